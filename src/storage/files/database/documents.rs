//! The table `documents`, and keeping the entries of its documents up to date. [`Content`] is what a row holds.
//!
//! A document that has a file has a row too, without a body. If that row has a stamp, then a file with this stamp has
//! exactly the row's entries. Every row lists the places of its entries, so that they can be removed whatever has
//! become of the document.

use std::{collections::BTreeMap, path::Path};

use foldhash::HashMap;
use rusqlite::{Connection, OptionalExtension, Result};

use super::{
    connection::{REMEDY, corrupt},
    numbers, spans,
};
use crate::{
    storage::{
        AnyDocument, Collection, Entry, Key, Version,
        files::disk::Stamp,
        id_of,
        place::{self, heads_of},
    },
    textfile::Problem,
};

/// What the database keeps of a document, apart from its entries.
#[derive(Clone, Copy)]
pub enum Content<'a> {
    Body(Version, &'a str),
    /// The document is in a file. The stamp is `None` unless that file is known to be current.
    File(Option<Stamp>),
}

pub fn version(connection: &Connection, collection: &str, key: &str) -> Result<Option<Version>> {
    let mut select = connection.prepare_cached("SELECT version FROM documents WHERE collection = ? AND key = ?")?;
    select.query_row((collection, key), |row| Ok(row.get::<_, i64>(0)? as Version)).optional()
}

/// Returns the version and the JSON of a document that has no file.
pub fn body(connection: &Connection, collection: &str, key: &str) -> Result<Option<(Version, String)>> {
    let sql = "SELECT version, body FROM documents WHERE collection = ? AND key = ?";
    let columns = |row: &rusqlite::Row| Ok((row.get::<_, i64>(0)? as Version, row.get(1)?));
    connection.prepare_cached(sql)?.query_row((collection, key), columns).optional()
}

/// Turns a body that was read from the database `file` into its document.
pub fn decode(file: &Path, collection: &Collection, key: &str, body: &str) -> Result<AnyDocument, Problem> {
    let located = |problem: Problem| problem.line(None).key(format!("{}.{key}", collection.name)).remedy(REMEDY);
    (collection.decode)(file, body).map_err(located)
}

/// Shows `visit` the key and the body of each document of a collection, until it fails.
pub fn visit_bodies<E>(
    connection: &Connection,
    collection: &str,
    mut visit: impl FnMut(&str, &str) -> Result<(), E>,
) -> Result<Result<(), E>> {
    let mut select = connection.prepare("SELECT key, body FROM documents WHERE collection = ?")?;
    let mut rows = select.query([collection])?;
    while let Some(row) = rows.next()? {
        if let Err(error) = visit(row.get_ref(0)?.as_str()?, row.get_ref(1)?.as_str()?) {
            return Ok(Err(error));
        }
    }
    Ok(Ok(()))
}

/// Returns how many documents each collection has.
pub fn count_all(connection: &Connection) -> Result<BTreeMap<String, u64>> {
    let mut select = connection.prepare("SELECT collection, count(*) FROM documents GROUP BY collection")?;
    select.query_map([], |row| Ok((row.get(0)?, row.get::<_, i64>(1)?.unsigned_abs())))?.collect()
}

/// Returns the keys of a collection of files, each with its stamp if it has one.
pub fn stamps(connection: &Connection, collection: &str) -> Result<HashMap<Key, Option<Stamp>>> {
    let mut select =
        connection.prepare("SELECT key, file_length, file_modified_ns FROM documents WHERE collection = ?")?;
    let columns = |row: &rusqlite::Row| {
        let stamp = row.get::<_, Option<i64>>(1)?.zip(row.get(2)?);
        let stamp = stamp.map(|(length, modified_ns)| Stamp { length: length as u64, modified_ns });
        Ok((row.get_ref(0)?.as_str()?.into(), stamp))
    };
    select.query_map([collection], columns)?.collect()
}

/// Returns whether the document has a row, and exactly these entries.
pub fn has_entries(connection: &Connection, collection: &str, key: &str, entries: &[Entry]) -> Result<bool> {
    let (heads, tail) = (heads_of(entries), place::tail(collection, key));
    if places(connection, collection, key)? != Some(joined(&heads)) {
        return Ok(false);
    }
    let mut select = connection.prepare_cached("SELECT 1 FROM entries WHERE place = ? AND summary = ?")?;
    for (head, summary) in heads {
        if !select.exists(([&head[..], &tail].concat(), summary))? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Writes a document's row, and makes `entries` its only entries.
pub fn put(connection: &Connection, collection: &str, key: &str, content: Content, entries: &[Entry]) -> Result<()> {
    let (heads, old) = (heads_of(entries), places(connection, collection, key)?);
    if old.is_none() {
        numbers::raise_last_id(connection, collection, id_of(key))?;
    }
    replace_entries(connection, &place::tail(collection, key), &old.unwrap_or_default(), &heads)?;
    write_row(connection, collection, key, content, &heads)
}

/// Writes a document's row, and leaves its entries to the caller.
pub(super) fn write_row(
    connection: &Connection,
    collection: &str,
    key: &str,
    content: Content,
    heads: &[(Vec<u8>, &str)],
) -> Result<()> {
    let (version, body, stamp) = match content {
        Content::Body(version, body) => (Some(version as i64), Some(body), None),
        Content::File(stamp) => (None, None, stamp),
    };
    let (length, modified_ns) = stamp.map(|stamp| (stamp.length as i64, stamp.modified_ns)).unzip();
    let mut insert = connection.prepare_cached("INSERT OR REPLACE INTO documents VALUES (?, ?, ?, ?, ?, ?, ?)")?;
    insert.execute((collection, key, version, length, modified_ns, joined(heads), body)).map(drop)
}

/// Changes the row of a document whose entries stay as they are.
pub fn update(connection: &Connection, collection: &str, key: &str, content: Content) -> Result<()> {
    match content {
        Content::Body(version, body) => connection
            .prepare_cached("UPDATE documents SET version = ?, body = ? WHERE collection = ? AND key = ?")?
            .execute((version as i64, body, collection, key)),
        Content::File(stamp) => {
            let (length, modified_ns) = stamp.map(|stamp| (stamp.length as i64, stamp.modified_ns)).unzip();
            let sql = "UPDATE documents SET file_length = ?, file_modified_ns = ? WHERE collection = ? AND key = ?";
            connection.prepare_cached(sql)?.execute((length, modified_ns, collection, key))
        }
    }
    .map(drop)
}

/// Removes a document and its entries, if it is there.
pub fn remove(connection: &Connection, collection: &str, key: &str) -> Result<()> {
    let Some(old) = places(connection, collection, key)? else { return Ok(()) };
    replace_entries(connection, &place::tail(collection, key), &old, &[])?;
    let mut delete = connection.prepare_cached("DELETE FROM documents WHERE collection = ? AND key = ?")?;
    delete.execute((collection, key)).map(drop)
}

/// Returns the heads of a document's places, one after another.
pub(super) fn places(connection: &Connection, collection: &str, key: &str) -> Result<Option<Vec<u8>>> {
    let mut select = connection.prepare_cached("SELECT places FROM documents WHERE collection = ? AND key = ?")?;
    select.query_row((collection, key), |row| row.get(0)).optional()
}

pub(super) fn split_heads(joined: &[u8]) -> Result<Vec<&[u8]>> {
    place::split_heads(joined).ok_or_else(|| corrupt("a document's places can't be read"))
}

fn joined(heads: &[(Vec<u8>, &str)]) -> Vec<u8> {
    heads.iter().flat_map(|(head, _)| head).copied().collect()
}

fn replace_entries(connection: &Connection, tail: &[u8], old: &[u8], new: &[(Vec<u8>, &str)]) -> Result<()> {
    let old = split_heads(old)?;
    for head in old.iter().filter(|old| new.binary_search_by(|(head, _)| head.as_slice().cmp(old)).is_err()) {
        let place = [head, tail].concat();
        if connection.prepare_cached("DELETE FROM entries WHERE place = ?")?.execute([&place])? > 0 {
            spans::remove(connection, &place)?;
        }
    }
    for (head, summary) in new {
        let place = [head, tail].concat();
        if connection.prepare_cached("INSERT OR IGNORE INTO entries VALUES (?, ?)")?.execute((&place, summary))? > 0 {
            spans::add(connection, &place)?;
        } else {
            let sql = "UPDATE entries SET summary = ?2 WHERE place = ?1 AND summary <> ?2";
            connection.prepare_cached(sql)?.execute((&place, summary))?;
        }
    }
    Ok(())
}
