//! The table `numbers`: how much of the journal the database has, and the highest id of each collection.

use rusqlite::{Connection, OptionalExtension, Result};

use crate::storage::files::journal::Position;

/// No collection has this name, because a collection's name is also that of a folder.
const APPLIED: &str = "/journal";

/// Returns the position of the last batch that the database is known to have.
pub fn applied(connection: &Connection) -> Result<Position> {
    read(connection, APPLIED)
}

pub fn set_applied(connection: &Connection, position: Position) -> Result<()> {
    let sql = "INSERT OR REPLACE INTO numbers VALUES (?, ?)";
    connection.prepare_cached(sql)?.execute((APPLIED, position as i64)).map(drop)
}

/// Returns the highest number that has been a key of the collection.
pub fn last_id(connection: &Connection, collection: &str) -> Result<u64> {
    read(connection, collection)
}

/// Records that `id` has been a key of the collection.
pub fn raise_last_id(connection: &Connection, collection: &str, id: u64) -> Result<()> {
    if id <= last_id(connection, collection)? {
        return Ok(());
    }
    connection
        .prepare_cached("INSERT OR REPLACE INTO numbers VALUES (?, ?)")?
        .execute((collection, id as i64))
        .map(drop)
}

fn read(connection: &Connection, name: &str) -> Result<u64> {
    let mut select = connection.prepare_cached("SELECT value FROM numbers WHERE name = ?")?;
    Ok(select.query_row([name], |row| row.get::<_, i64>(0)).optional()?.unwrap_or(0) as u64)
}
