//! The first start on a state of the first format migrates it, and may be killed at any moment.

use std::{
    fs::File,
    path::{Path, PathBuf},
    time::Instant,
};

use super::{STATES, restored, visit};
use crate::support::{Home, TIMEOUT, source};

/// Lists every file under a directory with its size. One that goes away meanwhile is left out.
fn outline(directory: &Path) -> Vec<(PathBuf, u64)> {
    let mut files = Vec::new();
    for entry in directory.read_dir().into_iter().flatten().flatten() {
        match entry.metadata() {
            Ok(metadata) if metadata.is_dir() => files.extend(outline(&entry.path())),
            Ok(metadata) => files.push((entry.path(), metadata.len())),
            Err(_) => {}
        }
    }
    files.sort();
    files
}

/// Kills a start once it has been seen to change the state so many times. Returns whether it was ready by then.
fn kill_a_start(home: &Home, changes: usize) -> bool {
    let [printed, log] = ["printed", "log"].map(|name| File::create(home.path(name)).unwrap());
    let (mut known, mut seen, since) = (outline(&home.path("state")), 0, Instant::now());
    let mut process = home.command().stdout(printed).stderr(log).spawn().unwrap();
    let is_ready = || home.read("printed").contains("listening on");
    while seen < changes && !is_ready() && since.elapsed() < TIMEOUT && process.try_wait().unwrap().is_none() {
        let now = outline(&home.path("state"));
        seen += usize::from(now != known);
        known = now;
    }
    process.kill().unwrap();
    assert_eq!(process.wait().unwrap().code(), None, "{}", home.read("log"));
    is_ready()
}

#[test]
fn a_state_opens_whole_and_in_the_new_format_wherever_its_first_start_is_killed() {
    let release = source("tests/fixtures/release-1");
    for (state, name) in STATES {
        for changes in [1, 2, 3, 5, 8, 13, 21] {
            eprintln!("The first start on the {state} state is killed after {changes} changes.");
            let home = restored(&release, state);
            let was_ready = kill_a_start(&home, changes);
            // The start that picks up the pieces is killed too.
            kill_a_start(&home, 2);
            let visited = visit(&release, name, home);
            // The release refuses this number, so it can't take the directory for an empty world.
            assert_eq!(visited.home().json("state/world/archive.json")["format"], 2);
            if was_ready {
                break;
            }
        }
    }
}
