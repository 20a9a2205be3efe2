//! Whatever a release stored, loaded and answered still holds in this server.
//!
//! Each `tests/fixtures/release-N` was recorded from that release's binary by [`record`], and is never changed.

mod compare;
mod migration;
mod record;
mod scenes;
mod transcript;
mod worlds;

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Home, fixtures, list, source};
use compare::differences;
use transcript::{Theatre, replay};

/// The state directories of a release, each with the transcript of a visit to it.
const STATES: [(&str, &str); 3] = [("stopped", "world"), ("killed", "world"), ("newborn", "newborn")];

fn releases() -> Vec<PathBuf> {
    fixtures("release-")
}

/// A home with a copy of a release's state directory, at the time when that was left.
fn restored(release: &Path, state: &str) -> Home {
    let home = Home::new();
    home.copy(&release.join("states").join(state), ".");
    home
}

fn visit(release: &Path, name: &str, home: Home) -> Theatre {
    replay(&release.join(format!("visits/{name}.jsonl")), home)
}

/// Makes every run of the binary use the release's own content.
fn with_its_content(release: &Path, home: Home) -> Home {
    home.copy(&release.join("data"), "data");
    home.after_shell(r#"set -- --data-dir data "$@""#)
}

#[track_caller]
fn succeeds(home: &Home, arguments: &[&str]) -> String {
    let output = home.run(arguments);
    assert!(output.status.success(), "{arguments:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// A visit runs `check` and `verify` before the first start, and again after it.
#[test]
fn a_released_state_opens_whole() {
    for release in releases() {
        for (state, name) in STATES {
            visit(&release, name, restored(&release, state));
        }
    }
}

/// A stored format is pinned in the same way as soon as a server writes it.
#[test]
fn a_state_of_the_second_format_opens_whole() {
    let fixture = source("tests/fixtures/format-2");
    for (state, name) in STATES {
        visit(&fixture, name, restored(&fixture, state));
    }
}

#[test]
fn a_released_state_is_still_whole_after_a_stop_or_a_kill_of_this_server() {
    for release in releases() {
        for ((state, name), killed_first) in STATES.into_iter().flat_map(|state| [(state, false), (state, true)]) {
            let mut server = restored(&release, state).start();
            if killed_first {
                server.kill();
                server.start_again();
            }
            server.stop();
            let home = Home::new();
            for kept in ["state", "clock"] {
                home.copy(&server.home.path(kept), kept);
            }
            visit(&release, name, home);
        }
    }
}

#[test]
fn the_files_that_people_read_and_edit_come_out_as_the_release_wrote_them() {
    let promised = ["nickname", "password_hash", "preferences", "hero", "save", "records", "easy", "normal", "hard"];
    for release in releases() {
        let written = restored(&release, "stopped");
        let players = list(&written.path("state/players"));
        let players = players.iter().map(|file| format!("state/players/{}", file.file_name().unwrap().display()));
        let files: Vec<String> = players.chain(["state/leaderboard.json".into()]).collect();
        for state in ["stopped", "killed"] {
            let mut server = restored(&release, state).start();
            server.stop();
            for file in &files {
                let [released, now] = [&written, &server.home].map(|home| {
                    let mut json = home.json(file);
                    json.as_object_mut().unwrap().retain(|key, _| promised.contains(&key.as_str()));
                    json
                });
                assert_eq!(differences(&released, &now), [""; 0], "{state}, {file}");
            }
        }
    }
}

#[test]
fn a_replay_downloaded_from_a_release_verifies() {
    for release in releases() {
        let home = Home::new();
        home.copy(&release.join("replay.json"), "replay.json");
        succeeds(&home, &["verify", "replay.json"]);

        let mut boast = home.json("replay.json");
        boast["coins"] = Value::from(1_000_000);
        home.write("replay.json", boast.to_string());
        assert_eq!(home.run(&["verify", "replay.json"]).status.code(), Some(1));
    }
}

/// So a new key of the config or the content needs a default, and a released message never gains an attribute.
#[test]
fn a_released_config_and_content_still_serve() {
    for release in releases() {
        let home = restored(&release, "stopped");
        home.copy(&release.join("config.toml"), "config.toml");
        home.copy(&release.join("data"), "content");
        let any_ports = "export UNDEAD_HARVEST_LISTEN=127.0.0.1:0 UNDEAD_HARVEST_WEB_LISTEN=127.0.0.1:0";
        let home = home.after_shell(&format!(r#"{any_ports} && set -- --data-dir content "$@""#));
        succeeds(&home, &["check"]);
        let mut server = home.start();
        let mut bot = server.register("Survivor");
        for line in ["en", "ru"].into_iter().flat_map(|language| [language, "help", "stats", "who", "top", "news"]) {
            assert!(!bot.ok(line).text().contains('{'), "{line}: {}", *bot.last);
        }
        assert_eq!(server.login("Annette").last["hero"]["nickname"], "Annette");
        assert!(["/", "/leaderboard", "/healthz"].iter().all(|path| server.get(path).status == 200));
        server.stop();
    }
}

#[test]
fn a_released_transcript_gives_the_same_values() {
    for release in releases() {
        for transcript in list(&release.join("transcripts")) {
            replay(&transcript, Home::new().with_clock());
        }
    }
}

#[test]
fn a_released_transcript_gives_the_same_values_under_the_released_content() {
    for release in releases() {
        for transcript in list(&release.join("transcripts")) {
            replay(&transcript, with_its_content(&release, Home::new().with_clock()));
        }
    }
}
