//! Opens connections to the database file, syncs it, and turns SQLite's errors into ours.

use std::{
    fs::File,
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use rusqlite::{Connection, ErrorCode, OpenFlags, ffi};

use crate::textfile::{self, Problem};

/// What an operator can do about a database that is damaged or missing.
pub const REMEDY: &str = "Restore the state from a backup. Without world.sqlite and the folder `world` the server \
                          starts, and has lost what they held.";
const RETRY_PAUSE: Duration = Duration::from_millis(5);

/// Connects to a database that exists.
pub fn open(file: &Path) -> io::Result<Connection> {
    // SQLite would take a relative path that begins with `file:` for a URI.
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    Connection::open_with_flags(std::path::absolute(file)?, flags).map_err(failure)
}

/// Connects to a database without changing or creating any file, and begins to read it as it is at this moment.
pub fn open_snapshot(file: &Path) -> io::Result<Connection> {
    let uri = uri_of(file)?;
    let open = |options: &str, setup: &str| {
        let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(format!("{uri}?{options}"), flags)?;
        connection.execute_batch(setup)?;
        connection.execute_batch("BEGIN")?;
        touch(&connection).map(|()| connection)
    };
    let opened = if beside(file, "-shm").exists() {
        // A server is running, or was killed. If it has stopped since, the second way works.
        open("readonly_shm=1", "").or_else(|_| open("", ""))
    } else if beside(file, "-wal").exists() {
        // This is a copy without the log's index, which SQLite builds in memory if it thinks that it is alone.
        open(if cfg!(windows) { "vfs=win32-none" } else { "vfs=unix-none" }, "PRAGMA locking_mode = EXCLUSIVE")
    } else if expects_log(file)? || beside(file, "-journal").exists() {
        // SQLite would create the log, or undo a change of mode that was cut short. The file is whole without either.
        open("immutable=1", "")
    } else {
        open("", "")
    };
    opened.map_err(failure)
}

/// Moves SQLite's log into the database file, without holding up any reader or writer. That syncs both.
pub fn sync(file: &Path, patience: Duration) -> io::Result<()> {
    let (connection, began_at, mut goal) = (open(file)?, Instant::now(), None);
    connection.execute_batch("PRAGMA checkpoint_fullfsync = ON").and_then(|()| touch(&connection)).map_err(failure)?;
    loop {
        let columns = |row: &rusqlite::Row| Ok((row.get(0)?, row.get(1)?, row.get(2)?));
        let (busy, logged, moved): (bool, i64, i64) =
            connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], columns).map_err(failure)?;
        if !busy {
            // A log that has become shorter has been started anew, which happens only once all of it is moved.
            let goal = *goal.get_or_insert(logged);
            if moved >= goal || logged < goal {
                return Ok(());
            }
        }
        if began_at.elapsed() >= patience {
            return Err(io::Error::new(ErrorKind::ResourceBusy, "another program is reading the database"));
        }
        thread::sleep(RETRY_PAUSE);
    }
}

/// Returns the path of a file that SQLite keeps beside the database.
pub fn beside(file: &Path, suffix: &str) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Converts an error of SQLite. The kind `InvalidData` means that the database is damaged.
pub fn failure(error: rusqlite::Error) -> io::Error {
    let extended_code = error.sqlite_error().map(|error| error.extended_code.get());
    let kind = match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => ErrorKind::StorageFull,
        Some(_) if matches!(extended_code, Some(ffi::SQLITE_IOERR_SHMOPEN | ffi::SQLITE_IOERR_SHMSIZE)) => {
            ErrorKind::StorageFull
        }
        // An error without a code, or with the most general one, is about a value or a table that is not as written.
        None | Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase | ErrorCode::TooBig | ErrorCode::Unknown) => {
            ErrorKind::InvalidData
        }
        Some(_) => ErrorKind::Other,
    };
    io::Error::new(kind, error)
}

/// Returns the error for a value that SQLite can read and that this program can't have written.
pub fn corrupt(what: &str) -> rusqlite::Error {
    rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_CORRUPT), Some(what.to_owned()))
}

/// Tells the operator why the database can't be read.
pub fn unreadable(file: &Path, error: &io::Error) -> Problem {
    match error.kind() {
        ErrorKind::InvalidData => Problem::new(file, format!("is damaged: {error}")).remedy(REMEDY),
        _ => textfile::unreadable(file, error),
    }
}

/// Reads from the database, which is when a connection finds out whether there is a log.
pub fn touch(connection: &Connection) -> rusqlite::Result<()> {
    connection.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()))
}

/// Returns whether the file's header says that it is written through a log.
fn expects_log(file: &Path) -> io::Result<bool> {
    const WRITE_VERSION_OFFSET: usize = 18;
    let mut header = Vec::new();
    if !file.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    File::open(file)?.take(100).read_to_end(&mut header)?;
    Ok(header.get(WRITE_VERSION_OFFSET) == Some(&2))
}

fn uri_of(file: &Path) -> io::Result<String> {
    let mut uri = "file:".to_owned();
    for &byte in std::path::absolute(file)?.as_os_str().as_encoded_bytes() {
        if byte.is_ascii_alphanumeric() {
            uri.push(byte.into());
        } else {
            uri.push_str(&format!("%{byte:02X}"));
        }
    }
    Ok(uri)
}
