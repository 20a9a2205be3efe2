//! `world.sqlite` holds the documents that have no files, the entries of all lists, and the stamps of the files.
//!
//! [`Database`] is the one connection that writes, and [`Pool`] lends out those that read. The database is written
//! through SQLite's log and is not synced at a commit: the journal keeps each change until a checkpoint has synced it.

pub mod connection;
pub mod documents;
mod import;
pub mod lists;
pub mod numbers;
mod pool;
mod spans;

use std::{
    io::{self, ErrorKind},
    path::Path,
    time::Duration,
};

use rusqlite::Connection;

pub use connection::failure;
pub use import::Import;
pub use pool::Pool;

use super::{Directory, FORMAT, later_format, stopping};
use crate::textfile::Problem;

const TABLES: &str = "
    CREATE TABLE documents (
        collection TEXT NOT NULL, key TEXT NOT NULL, version INTEGER, file_length INTEGER, file_modified_ns INTEGER,
        places BLOB NOT NULL, body TEXT, PRIMARY KEY (collection, key)
    ) WITHOUT ROWID;
    CREATE TABLE entries (place BLOB PRIMARY KEY, summary TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE spans (start BLOB PRIMARY KEY, length INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TABLE numbers (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;";

/// A start may have every file to index, so the cache is larger until [`Database::shrink_cache`].
const SETTINGS: &str = "PRAGMA cache_size = -16384; PRAGMA temp_store = MEMORY; PRAGMA wal_autocheckpoint = 0;
    PRAGMA journal_size_limit = 8388608; PRAGMA checkpoint_fullfsync = ON";
/// Every commit waits as long as the writer does, so it doesn't wait long for another program.
const WRITER_PATIENCE: Duration = Duration::from_millis(250);
/// SQLite needs about this much room to begin a log and its index. With less, even reading through a log would fail.
const LOG_ROOM_BYTES: usize = 48 << 10;
const STATEMENTS_KEPT: usize = 40;

/// The connection that writes.
pub struct Database {
    directory: Directory,
    /// It is `None` once the database is closed.
    connection: Option<Connection>,
    has_log: bool,
}

impl Database {
    /// Opens the database of a directory. On a full disk it can still be read.
    pub fn open(directory: &Directory) -> Result<Self, Problem> {
        let file = directory.database();
        let unreadable = |error| connection::unreadable(&file, &error);
        let connection = directory.disk.connect(&file).map_err(unreadable)?;
        // After a crash, the first read makes SQLite write the index of its log anew.
        if let Err(error) = connection::touch(&connection).map_err(failure) {
            return Err(if error.kind() == ErrorKind::StorageFull {
                directory.unwritable(&error)
            } else {
                unreadable(error)
            });
        }
        check_format(&file, &connection)?;
        let settings = connection.execute_batch(SETTINGS).and_then(|()| connection.busy_timeout(WRITER_PATIENCE));
        settings.map_err(failure).map_err(unreadable)?;
        connection.set_prepared_statement_cache_capacity(STATEMENTS_KEPT);
        let mut database = Self { directory: directory.clone(), connection: Some(connection), has_log: false };
        // If this fails, the first write tries again.
        drop(database.begin_log());
        Ok(database)
    }

    /// Returns the connection for reading. It sees the open transaction, if there is one.
    pub fn read(&self) -> io::Result<&Connection> {
        self.connection.as_ref().ok_or_else(stopping)
    }

    /// Runs `work` in the open transaction, which it begins if there is none.
    pub fn write<T>(&mut self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> io::Result<T> {
        if !self.is_writing() {
            self.begin_log()?;
            self.read()?.execute_batch("BEGIN IMMEDIATE").map_err(failure)?;
        }
        work(self.read()?).map_err(failure)
    }

    pub fn is_writing(&self) -> bool {
        self.connection.as_ref().is_some_and(|connection| !connection.is_autocommit())
    }

    /// Commits the open transaction if `written` is a success, and otherwise rolls it back.
    pub fn finish(&mut self, written: io::Result<()>) -> io::Result<()> {
        let commit = |()| match self.is_writing() {
            true => self.directory.disk.commit_database(&self.directory.database(), self.read()?),
            false => Ok(()),
        };
        written.and_then(commit).inspect_err(|_| self.roll_back())
    }

    /// Runs `work` as a transaction of its own.
    pub fn transact(&mut self, work: impl FnOnce(&Connection) -> rusqlite::Result<()>) -> io::Result<()> {
        let written = self.write(work);
        self.finish(written)
    }

    pub fn roll_back(&mut self) {
        if let Some(connection) = self.connection.as_ref().filter(|_| self.is_writing()) {
            // A rollback through the log writes nothing, so it has no reason to fail.
            drop(connection.execute_batch("ROLLBACK"));
        }
    }

    /// Gives back the memory that the start has used.
    pub fn shrink_cache(&self) {
        if let Some(connection) = &self.connection {
            drop(connection.execute_batch("PRAGMA cache_size = -2048; PRAGMA shrink_memory"));
        }
    }

    /// Moves the rest of the log into the file and empties it, unless a reader is in the way.
    pub fn empty_log(&self) -> io::Result<()> {
        self.read()?.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |_| Ok(())).map_err(failure)
    }

    /// Closes the database. If no other connection is open, that leaves one plain file.
    pub fn close(&mut self) -> io::Result<()> {
        let Some(connection) = self.connection.take() else { return Ok(()) };
        connection.execute_batch("PRAGMA synchronous = FULL").map_err(failure)?;
        connection.query_row("PRAGMA journal_mode = DELETE", [], |_| Ok(())).map_err(failure)
    }

    fn begin_log(&mut self) -> io::Result<()> {
        if self.has_log {
            return Ok(());
        }
        let connection = self.read()?;
        let lacks_log = |pragma| connection.query_row(pragma, [], |row| Ok(row.get::<_, String>(0)? == "delete"));
        if lacks_log("PRAGMA journal_mode").map_err(failure)? {
            self.directory.check_room(LOG_ROOM_BYTES)?;
            if lacks_log("PRAGMA journal_mode = WAL").map_err(failure)? {
                return Err(io::Error::other("the file system doesn't support SQLite's write-ahead log"));
            }
            // The first read creates the log and its index, while there is room for them.
            numbers::applied(connection).map_err(failure)?;
        }
        connection.execute_batch("PRAGMA synchronous = NORMAL").map_err(failure)?;
        self.has_log = true;
        Ok(())
    }
}

/// Makes the tables of an empty database.
fn create_tables(connection: &Connection) -> rusqlite::Result<()> {
    connection.set_prepared_statement_cache_capacity(STATEMENTS_KEPT);
    connection.execute_batch(&format!("{TABLES} PRAGMA user_version = {FORMAT}"))
}

/// Fails unless this version of the server can use the database.
pub fn check_format(file: &Path, connection: &Connection) -> Result<(), Problem> {
    let format = connection.query_row("PRAGMA user_version", [], |row| row.get::<_, i64>(0));
    match format.map_err(|error| connection::unreadable(file, &failure(error)))?.unsigned_abs() {
        FORMAT => Ok(()),
        format if format > FORMAT => Err(later_format(file, format)),
        _ => Err(Problem::new(file, "is damaged: it is empty, or is another program's").remedy(connection::REMEDY)),
    }
}
