//! A server in a directory of its own, and two kinds of client for it.

mod bot;
mod database;
pub mod postgres;
mod programs;
pub mod schema;
mod server;
pub mod stage;
mod terminal;

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

pub use bot::{Bot, Reply};
pub use programs::{Running, find_program, installed};
pub use server::{Home, OTHER_BINARY, Server};
pub use terminal::Terminal;

pub const PASSWORD: &str = "correct horse";
/// Only a failing test waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(30);

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < TIMEOUT, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A different valid nickname for each number.
pub fn nickname(number: usize) -> String {
    let letters = format!("{number:04}").bytes().map(|digit| char::from(digit - b'0' + b'a')).collect::<String>();
    format!("Player{letters}")
}

#[track_caller]
pub fn number(value: &serde_json::Value) -> u64 {
    value.as_u64().unwrap_or_else(|| panic!("not a count: {value}"))
}

/// A path in the repository.
pub fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The directories of `tests/fixtures` whose names start with `prefix`. There is at least one.
pub fn fixtures(prefix: &str) -> Vec<PathBuf> {
    let mut found = list(&source("tests/fixtures"));
    found.retain(|path| path.file_name().unwrap().to_string_lossy().starts_with(prefix));
    assert!(!found.is_empty(), "no fixture starts with {prefix}");
    found
}

/// The entries of a directory, in order.
pub fn list(directory: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<_> = directory.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries
}

/// Copies a file, or a directory with all that is in it.
pub fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        for entry in list(from) {
            copy(&entry, &to.join(entry.file_name().unwrap()));
        }
    } else {
        fs::create_dir_all(to.parent().unwrap()).unwrap();
        fs::copy(from, to).unwrap();
    }
}
