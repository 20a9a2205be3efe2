//! What a released server stored opens, whole, in this one. A fixture is never changed.

use std::{fs, path::Path};

use serde_json::Value;

use crate::support::Home;

/// A later version may add fields.
fn contains(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (Value::Object(_), Value::Object(fields)) => fields.iter().all(|(key, value)| contains(&actual[key], value)),
        (Value::Array(actual), Value::Array(items)) => {
            actual.len() == items.len() && actual.iter().zip(items).all(|(actual, item)| contains(actual, item))
        }
        _ => actual == expected,
    }
}

fn copy(from: &Path, home: &Home, to: &str) {
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let to = format!("{to}/{}", entry.file_name().to_str().unwrap());
        if entry.path().is_dir() {
            copy(&entry.path(), home, &to)
        } else {
            home.write(&to, fs::read(entry.path()).unwrap())
        }
    }
}

/// Each has `state` as a killed server left it, its players as `seen` last, and an export.
#[test]
fn every_fixture_opens_with_all_that_its_players_had_seen() {
    let fixtures: Vec<_> = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").read_dir().unwrap().collect();
    assert!(!fixtures.is_empty());
    for fixture in fixtures {
        let home = Home::new();
        copy(&fixture.unwrap().path(), &home, ".");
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

/// So a message that has been released never gains an attribute: a copy of it would lack that.
#[test]
fn a_data_directory_copied_from_a_release_still_loads() {
    let home = Home::new();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released-content"), &home, "data");
    let server = home.start();
    let mut bot = server.register("Survivor");
    assert!(["help", "who", "top", "wall"].iter().all(|line| !bot.ok(line).text().contains('{')));
}
