//! The back end that needs no service: [`FileBackend`] keeps everything in one [`Directory`].
//!
//! A commit is durable once its line of the `journal` is synced. Documents that have files reach them at a
//! `checkpoint`, and until then their `slot` holds them. All other documents, and all lists, are in the `database`,
//! which each commit writes and only a checkpoint syncs. The `store` ties these together without any thread, and the
//! `committer` and the `checkpointer` are the two threads that drive it. A start is in `recovery`, and [`inspect`]
//! reads a directory without starting.

mod backend;
pub mod backup;
pub(super) mod checkpoint;
mod checkpointer;
pub(super) mod commit;
mod committer;
mod database;
mod directory;
pub(super) mod disk;
mod folder;
mod inspection;
mod journal;
mod migration;
pub(super) mod reading;
pub(super) mod recovery;
mod restore;
mod scan;
mod slot;
pub(super) mod staging;
pub(super) mod store;

use std::{io, path::Path};

pub use backend::{FileBackend, MAX_OPEN_FILES};
pub use directory::Directory;
pub use inspection::{census, inspect, look_up};
pub use recovery::OnDamage;
pub use restore::Restorer;
pub use scan::Findings;

use super::collection::{DOCUMENT_MAX_BYTES, too_large};
use crate::textfile::Problem;

/// What an operator can do about a damaged journal.
pub const SALVAGE_REMEDY: &str =
    "Restore the state from a backup, or run `undead-harvest salvage` to keep all that can still be read.";

/// The format of the journal's lines, of the database and of the directory as a whole.
const FORMAT: u64 = 2;

fn later_format(file: &Path, format: u64) -> Problem {
    let cause = format!("is in format {format}, and this server knows formats up to {FORMAT}");
    Problem::new(file, cause).key("format").remedy("Upgrade the server.")
}

fn stopping() -> io::Error {
    io::Error::other("the server is stopping")
}
