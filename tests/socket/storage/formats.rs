//! What the first stored format has held opens, whole, in this server. A fixture is never changed.

use serde_json::Value;

use crate::support::{Home, fixtures};

/// A later version may add fields.
pub fn contains(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(_), Value::Object(fields)) => fields.iter().all(|(key, value)| contains(&actual[key], value)),
        (Value::Array(actual), Value::Array(items)) => {
            actual.len() == items.len() && actual.iter().zip(items).all(|(actual, item)| contains(actual, item))
        }
        _ => actual == expected,
    }
}

/// Each has `state` as a killed server left it, its players as `seen` last, and an export.
#[test]
fn every_fixture_opens_with_all_that_its_players_had_seen() {
    for fixture in fixtures("format-1") {
        let home = Home::new();
        home.copy(&fixture, ".");
        assert!(home.run(&["check"]).status.success() && home.run(&["verify"]).status.success());
        assert!(!home.path("replay.json").exists() || home.run(&["verify", "replay.json"]).status.success());
        let (seen, mut server) = (home.json("seen.json"), home.start());
        // From the journal, and then from the files that this version has written.
        for _ in 0..2 {
            for (nickname, replies) in seen.as_object().unwrap() {
                let mut bot = server.login(nickname);
                for (line, expected) in replies.as_object().unwrap() {
                    assert!(contains(&bot.ok(line), expected), "{nickname}, {line}: {}", *bot.last);
                }
            }
            server.stop();
            server.start_again();
        }
        server.stop();
        assert!(server.home.run(&["import", "--nickname", "Traveller", "export"]).status.success());
        assert!(contains(&server.player_file("Traveller")["save"], &server.home.json("export/save.json")));
    }
}
