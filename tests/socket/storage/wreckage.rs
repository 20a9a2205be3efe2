//! What an interrupted backup or a broken disk leaves behind is named in a few words, and never taken for a state.

use std::{
    io::{BufRead, BufReader},
    process::{Output, Stdio},
};

use crate::support::{Home, list, source};

/// Runs the binary to its end, and kills it if it begins to serve.
fn run_unless_it_serves(home: &Home, arguments: &[&str]) -> Output {
    let mut process = home.command().args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(process.stdout.take().unwrap()).lines().map_while(Result::ok);
    if lines.any(|line| line.starts_with("listening on")) {
        process.kill().unwrap();
    }
    process.wait_with_output().unwrap()
}

#[track_caller]
fn assert_refused(output: &Output, name: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    let is_named = message.contains(name) && message.len() < 1000;
    assert!(output.status.code() == Some(1) && is_named, "{}: {message:.1000}", output.status);
}

#[test]
fn a_backup_that_was_interrupted_is_refused_by_name_and_left_alone() {
    let state = source("tests/fixtures/release-1/states/stopped/state");
    // It was cut short before anything was copied, during the copying, or while the copy was being moved into place.
    for (drafted, moved) in [(&[][..], &[][..]), (&["players"], &[]), (&["world", "leaderboard.json"], &["players"])] {
        let home = Home::new();
        std::fs::create_dir_all(home.path("backup/incomplete")).unwrap();
        for (parts, folder) in [(drafted, "backup/incomplete"), (moved, "backup")] {
            for part in parts {
                home.copy(&state.join(part), &format!("{folder}/{part}"));
            }
        }
        for arguments in [&["--state-dir", "backup", "check"][..], &["--state-dir", "backup"]] {
            assert_refused(&run_unless_it_serves(&home, arguments), "incomplete");
        }
        assert_eq!(list(&home.path("backup/incomplete")).len(), drafted.len());
        assert!(!home.path("backup/world").exists());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_huge_junk_leaderboard_is_named_and_rebuilt_within_a_memory_cap() {
    use crate::support::eventually;

    for beginning in ["", r#"{"format": 1, "easy": [{"nickname": ""#] {
        // Each of glibc's arenas reserves address space, which the cap counts, and their number follows the cores.
        let home = Home::new().after_shell("ulimit -v 800000 && export MALLOC_ARENA_MAX=2");
        home.copy(&source("tests/fixtures/release-1/states/stopped"), ".");
        let (file, whole) = ("state/leaderboard.json", home.json("state/leaderboard.json"));
        home.write(file, beginning);
        std::fs::File::options().write(true).open(home.path(file)).unwrap().set_len(900_000_000).unwrap();
        assert_refused(&home.run(&["check"]), "leaderboard.json");

        let mut server = home.start();
        eventually("the log names the file", || server.log().contains("leaderboard.json"));
        assert_eq!(server.login("Dominic").ok("top easy")["rows"][1]["nickname"], whole["easy"][1]["nickname"]);
        server.stop();
        assert!(server.log().len() < 10_000);
        assert_eq!(server.home.json(file), whole);
        assert!(server.home.run(&["check"]).status.success());
    }
}
