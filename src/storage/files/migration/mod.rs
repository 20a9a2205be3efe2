//! Brings a directory from format 1, in which `world/` held a shelf of JSON for each kind of thing, to the database. A
//! new directory goes the same way, with no shelves. [`Layout`] says how far a directory has come.
//!
//! The steps are ordered so that a crash can come at any point, and so that a server of format 1 finds either all of
//! its files as they were, or a file that it refuses:
//!
//! 1. The shelves are imported into `world.sqlite.new`, which counts for nothing yet.
//! 2. `world/archive.json` is replaced by the fence, which says only that the format is 2. There is no way back now.
//! 3. The other shelves are removed.
//! 4. The import is renamed to `world.sqlite`.
//!
//! The journal is not converted. Its lines of format 1 are replayed onto the database like any others.

mod line;
mod shelf;
mod stream;
mod table;

use std::{
    io,
    path::{Path, PathBuf},
    time::Instant,
};

use serde::Deserialize;

pub use line::parse_line;
pub use shelf::read_shelves;
pub use table::PLAYERS;

use super::{
    Directory, FORMAT,
    database::{Import, connection, failure, numbers},
    later_format,
};
use crate::{
    storage::Collection,
    textfile::{self, Problem},
};
use table::Shelf;

const FENCE: &str =
    "{\"format\": 2, \"note\": \"The shared world is in world.sqlite. This file keeps older servers out.\"}\n";
const FENCE_MAX_BYTES: u64 = 4096;
const MIXED_REMEDY: &str = "Two states are mixed here. To use the files in `world`, move world.sqlite away; to use \
                            world.sqlite, move the folder `world` away.";

/// Where a directory keeps the documents that have no files.
pub enum Layout {
    /// They are on the shelves of format 1, or there are none yet.
    Shelves,
    /// They are in this database, and the migration has yet to clear up.
    Imported(PathBuf),
    Current,
}

/// What `world/archive.json` is.
#[derive(PartialEq)]
enum Archive {
    Fence,
    Shelf,
    MissingOrDamaged,
}

/// Migrates a directory, or finishes a migration that was cut short.
pub fn run(directory: &Directory, collections: &[Collection]) -> Result<(), Problem> {
    let unwritable = |error: io::Error| directory.unwritable(&error);
    let import = import_file(directory);
    match layout(directory)? {
        Layout::Current => return keep_up(directory),
        Layout::Imported(_) => {}
        Layout::Shelves => {
            import_shelves(directory, collections, &import).inspect_err(|_| drop(directory.disk.remove(&import)))?;
            write_fence(directory).map_err(unwritable)?;
        }
    }
    // A killed server may have put the fence there and not synced that.
    directory.disk.sync_folder(&directory.world()).map_err(unwritable)?;
    for shelf in Shelf::ALL.into_iter().filter(|shelf| *shelf != Shelf::Archive) {
        directory.disk.remove(&shelf.file(directory)).map_err(unwritable)?;
    }
    directory.disk.sync_folder(&directory.world()).map_err(unwritable)?;
    directory.rename(&import, &directory.database()).map_err(unwritable)
}

/// Finds out how far a directory has come. It fails if the directory's files contradict each other.
pub fn layout(directory: &Directory) -> Result<Layout, Problem> {
    let (file, import) = (directory.database(), import_file(directory));
    match (archive(directory)?, directory.exists(&file)?) {
        (Archive::Shelf, true) => {
            let cause = "is in format 1, and world.sqlite, which replaces it, is there too";
            Err(Problem::new(&Shelf::Archive.file(directory), cause).remedy(MIXED_REMEDY))
        }
        (_, true) => Ok(Layout::Current),
        (Archive::Fence, false) if directory.exists(&import)? => Ok(Layout::Imported(import)),
        (Archive::Fence, false) => Err(Problem::new(&file, "is missing").remedy(connection::REMEDY)),
        (_, false) => Ok(Layout::Shelves),
    }
}

/// Writes the file that makes a server of format 1 refuse the directory, instead of starting on an empty world.
pub fn write_fence(directory: &Directory) -> io::Result<()> {
    directory.replace(&Shelf::Archive.file(directory), FENCE.into())
}

fn import_file(directory: &Directory) -> PathBuf {
    connection::beside(&directory.database(), ".new")
}

fn archive(directory: &Directory) -> Result<Archive, Problem> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }
    let file = Shelf::Archive.file(directory);
    if !directory.exists(&file)? {
        return Ok(Archive::MissingOrDamaged);
    }
    if directory.stamp(&file)?.length > FENCE_MAX_BYTES {
        return Ok(Archive::Shelf);
    }
    match textfile::from_json::<Header>(&file, &directory.read_text(&file, FENCE_MAX_BYTES)?) {
        Ok(Header { format: FORMAT }) => Ok(Archive::Fence),
        Ok(Header { format }) if format > FORMAT => Err(later_format(&file, format)),
        Ok(_) => Ok(Archive::Shelf),
        Err(_) => Ok(Archive::MissingOrDamaged),
    }
}

/// Looks after a directory that needs no migration.
fn keep_up(directory: &Directory) -> Result<(), Problem> {
    // A killed server may have renamed the import and not synced that.
    directory.disk.sync_folder(directory.root()).map_err(|error| directory.unwritable(&error))?;
    if archive(directory)? != Archive::Fence {
        // A full disk must not stop the start for this, and the next start tries again.
        drop(write_fence(directory));
    }
    let shelves = Shelf::ALL.into_iter().filter(|shelf| *shelf != Shelf::Archive).map(|shelf| shelf.file(directory));
    let present = directory.list(&directory.world())?;
    for file in shelves.filter(|file| present.contains(file)) {
        tracing::warn!("{} is not used: the shared world is in world.sqlite", file.display());
    }
    Ok(())
}

/// Builds a durable database from the shelves.
fn import_shelves(directory: &Directory, collections: &[Collection], import: &Path) -> Result<(), Problem> {
    let (disk, began_at, mut count) = (&directory.disk, Instant::now(), 0_u64);
    let unwritable = |error: io::Error| directory.unwritable(&error);
    let sql_failed = |error| unwritable(failure(error));
    let present = directory.list(&directory.world())?;
    let has_shelves = Shelf::ALL.iter().any(|shelf| present.contains(&shelf.file(directory)));
    if has_shelves {
        tracing::info!("moving the files in `world` into world.sqlite; this happens once, and may take a minute");
    }
    // SQLite would apply the log of a database that has been moved away to the new one.
    for suffix in ["-wal", "-shm", "-journal", ".new"] {
        disk.remove(&connection::beside(&directory.database(), suffix)).map_err(unwritable)?;
    }
    // The file is created here, because SQLite would let others read it.
    disk.open(import, 0).map_err(unwritable)?;
    let connection = disk.connect(import).map_err(unwritable)?;
    let mut documents = Import::begin(&connection).map_err(sql_failed)?;
    let summary = read_shelves(directory, collections, &mut |shelved| {
        let entries = (shelved.collection.entries)(&*shelved.document, &shelved.key);
        count += 1;
        documents.add(shelved.collection.name, &shelved.key, shelved.body, &entries).map_err(sql_failed)
    })?;
    documents.finish().map_err(sql_failed)?;
    if let Some(name) = summary.other_collection {
        return Err(Problem::new(&directory.world(), format!("has {name}, which this server doesn't keep")));
    }
    for (name, last_id) in summary.last_ids {
        numbers::raise_last_id(&connection, name, last_id).map_err(sql_failed)?;
    }
    disk.commit_database(import, &connection).map_err(unwritable)?;
    drop(connection);
    disk.sync_written(directory.root(), &mut || vec![import.to_owned()]).map_err(unwritable)?;
    disk.sync_folder(directory.root()).map_err(unwritable)?;
    if has_shelves {
        tracing::info!(documents = count, time = ?began_at.elapsed(), "moved the shared world into world.sqlite");
    }
    Ok(())
}
