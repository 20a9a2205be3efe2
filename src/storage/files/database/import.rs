//! An [`Import`] fills a new database with many documents at once, in bounded memory.
//!
//! Adding entries one by one would touch the index at random. So they are gathered and added in sorted runs, and the
//! spans are made in one pass at the end.

use rusqlite::{Connection, Result};

use super::{
    create_tables,
    documents::{self, Content},
    spans,
};
use crate::storage::{Entry, place};

/// Nothing counts until the caller has synced the whole file, so SQLite needs no journal and no syncs of its own.
const SETTINGS: &str = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -8192;
    PRAGMA temp_store = MEMORY; BEGIN";
const RUN_BYTES: usize = 32 << 20;
/// This is about what a gathered entry takes in memory, beyond its place and its summary.
const ENTRY_OVERHEAD_BYTES: usize = 64;

/// An open transaction on a new database. It leaves the collections' last ids to the caller.
pub struct Import<'a> {
    connection: &'a Connection,
    run: Vec<(Box<[u8]>, Box<str>)>,
    run_bytes: usize,
}

impl<'a> Import<'a> {
    pub fn begin(connection: &'a Connection) -> Result<Self> {
        connection.execute_batch(SETTINGS)?;
        create_tables(connection)?;
        Ok(Self { connection, run: Vec::new(), run_bytes: 0 })
    }

    /// Adds a document. It replaces an earlier one with the same key.
    pub fn add(&mut self, collection: &str, key: &str, body: &str, entries: &[Entry]) -> Result<()> {
        let (heads, tail) = (place::heads_of(entries), place::tail(collection, key));
        if let Some(old) = documents::places(self.connection, collection, key)? {
            self.write_run()?;
            for head in documents::split_heads(&old)? {
                self.connection.execute("DELETE FROM entries WHERE place = ?", [[head, &tail].concat()])?;
            }
        }
        documents::write_row(self.connection, collection, key, Content::Body(0, body), &heads)?;
        for (head, summary) in heads {
            self.run_bytes += head.len() + tail.len() + summary.len() + ENTRY_OVERHEAD_BYTES;
            self.run.push(([head.as_slice(), &tail].concat().into(), summary.into()));
        }
        if self.run_bytes >= RUN_BYTES { self.write_run() } else { Ok(()) }
    }

    /// Completes the lists. The caller commits.
    pub fn finish(mut self) -> Result<()> {
        self.write_run()?;
        spans::build(self.connection)
    }

    fn write_run(&mut self) -> Result<()> {
        self.run.sort_unstable();
        self.run_bytes = 0;
        let mut insert = self.connection.prepare_cached("INSERT INTO entries VALUES (?, ?)")?;
        self.run.drain(..).try_for_each(|(place, summary)| insert.execute((&*place, &*summary)).map(drop))
    }
}
