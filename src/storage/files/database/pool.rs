//! The [`Pool`] of connections that read the database. They never hold up the one that writes.

use std::io;

use parking_lot::{Mutex, RwLock};
use rusqlite::Connection;

use super::failure;
use crate::storage::files::{Directory, stopping};

const SETTINGS: &str = "PRAGMA cache_size = -512; PRAGMA temp_store = MEMORY; PRAGMA query_only = ON";

/// Connections that are opened as they are needed. The callers limit how many read at once.
pub struct Pool {
    directory: Directory,
    idle: Mutex<Vec<Connection>>,
    /// Each reader holds this lock, so that closing waits for them.
    is_open: RwLock<bool>,
}

impl Pool {
    pub fn new(directory: Directory) -> Self {
        Self { directory, idle: Mutex::default(), is_open: RwLock::new(true) }
    }

    /// Runs `work` on the database as it is at one moment.
    pub fn read<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> io::Result<T> {
        let is_open = self.is_open.read();
        if !*is_open {
            return Err(stopping());
        }
        let idle = self.idle.lock().pop();
        let connection = idle.map_or_else(|| self.connect(), Ok)?;
        let run = |sql| connection.prepare_cached(sql)?.execute([]);
        // After a failure the connection is dropped, which ends its transaction.
        let value = run("BEGIN").and_then(|_| work(&connection)).map_err(failure)?;
        run("COMMIT").map_err(failure)?;
        self.idle.lock().push(connection);
        Ok(value)
    }

    /// Waits for the reads under way, and refuses later ones.
    pub fn close(&self) {
        *self.is_open.write() = false;
        self.idle.lock().clear();
    }

    fn connect(&self) -> io::Result<Connection> {
        let connection = self.directory.disk.connect(&self.directory.database())?;
        connection.execute_batch(SETTINGS).map_err(failure)?;
        Ok(connection)
    }
}
