//! The promise: no change that a player was told of is ever lost.

mod crash;
mod edits;
#[cfg(target_os = "linux")]
mod failing_disk;
mod formats;
mod transfer;
mod wreckage;

pub use formats::contains;

use std::path::PathBuf;

use crate::support::Home;

fn journal_files(home: &Home) -> Vec<PathBuf> {
    let mut files: Vec<_> = home.path("state/journal").read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}
