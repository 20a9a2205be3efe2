//! The JSON of one line of the journal. [`Changes`] writes it, and [`parse`] reads it as a [`Batch`] of [`Record`]s.
//!
//! A record holds resulting state, never a command, so replaying it needs neither the rules nor the version that wrote
//! it.

use std::{
    io::{self, Write},
    ops::Range,
    path::Path,
};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::KEPT_BUFFER_BYTES;
use crate::{
    storage::{
        AnyDocument, Collection, Key,
        files::{FORMAT, later_format, migration},
    },
    textfile::{self, Problem},
};

/// A line of this size takes no more transactions.
const LINE_FULL_BYTES: usize = 32 << 20;

/// The records of a line that has yet to be written.
#[derive(Default)]
pub struct Changes(Vec<u8>);

/// One line as it was read.
pub struct Batch<'a> {
    /// The batches of a segment count from 1.
    pub number: u32,
    pub records: Vec<Record<'a>>,
}

/// What a batch did to one document.
pub struct Record<'a> {
    pub collection: &'a str,
    pub key: Key,
    pub change: Change<'a>,
}

/// The kinds of record, with their JSON.
pub enum Change<'a> {
    Put(&'a str),
    Patch(&'a str),
    Remove,
}

/// Why a line with a sound checksum can't be used.
pub enum LineError {
    Damaged(Problem),
    /// A later version of the server wrote it.
    Newer(Problem),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredBatch<'a> {
    format: u64,
    batch: u32,
    #[serde(borrow)]
    changes: Vec<StoredRecord<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredRecord<'a> {
    Put(&'a str, Key, &'a RawValue),
    Patch(&'a str, Key, &'a RawValue),
    Remove(&'a str, Key),
}

impl Changes {
    /// Adds a whole document, and returns where its JSON is.
    pub fn put(&mut self, collection: &Collection, key: &str, document: &AnyDocument) -> io::Result<Range<usize>> {
        self.open("put", collection.name, key)?;
        self.0.push(b',');
        let start = self.0.len();
        (collection.encode)(&**document, &mut self.0)?;
        Ok(self.close(start))
    }

    /// Adds the patch from `before` to `after`. It returns false, and adds nothing, if there is no such patch.
    pub fn patch(&mut self, collection: &Collection, key: &str, before: &AnyDocument, after: &AnyDocument) -> bool {
        let length = self.len();
        if let Some(files) = &collection.files
            && self.open("patch", collection.name, key).is_ok()
        {
            self.0.push(b',');
            let start = self.0.len();
            if (files.write_patch)(&**after, &**before, &mut self.0) {
                self.close(start);
                return true;
            }
        }
        self.truncate(length);
        false
    }

    pub fn remove(&mut self, collection: &Collection, key: &str) -> io::Result<()> {
        self.open("remove", collection.name, key)?;
        self.close(self.len());
        Ok(())
    }

    /// Adds blank space, with which a probe asks as much of the disk as a real commit does.
    pub fn pad(&mut self, bytes: usize) {
        self.0.resize(self.len() + bytes, b' ');
    }

    /// Returns the JSON of a document that [`Self::put`] has added.
    pub fn json(&self, range: Range<usize>) -> io::Result<&str> {
        str::from_utf8(self.0.get(range).unwrap_or_default()).map_err(io::Error::other)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.len() >= LINE_FULL_BYTES
    }

    /// Drops what was added since the changes had this length.
    pub fn truncate(&mut self, length: usize) {
        self.0.truncate(length);
    }

    pub fn clear(&mut self) {
        self.0.clear();
        self.0.shrink_to(KEPT_BUFFER_BYTES);
    }

    pub(super) fn print(&self, batch: u32, json: &mut Vec<u8>) -> io::Result<()> {
        write!(json, r#"{{"format":{FORMAT},"batch":{batch},"changes":["#)?;
        json.extend_from_slice(&self.0);
        json.write_all(b"]}")
    }

    fn open(&mut self, kind: &str, collection: &str, key: &str) -> io::Result<()> {
        let comma = if self.is_empty() { "" } else { "," };
        for part in [comma, "{\"", kind, "\":[\"", collection, "\","] {
            self.0.extend_from_slice(part.as_bytes());
        }
        Ok(serde_json::to_writer(&mut self.0, key)?)
    }

    /// Ends a record whose JSON began at `start`, and returns where that JSON is.
    fn close(&mut self, start: usize) -> Range<usize> {
        let json = start..self.len();
        // In JSON a line break is only ever blank space, and here it would split the line.
        if let Some(bytes) = self.0.get_mut(json.clone()).filter(|bytes| bytes.contains(&b'\n')) {
            for byte in bytes.iter_mut().filter(|byte| **byte == b'\n') {
                *byte = b' ';
            }
        }
        self.0.extend_from_slice(b"]}");
        json
    }
}

/// Reads a line of any format that this server knows.
pub fn parse<'a>(segment: &Path, json: &'a str, collections: &[Collection]) -> Result<Batch<'a>, LineError> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }
    let cause = match serde_json::from_str::<StoredBatch>(json) {
        Ok(StoredBatch { format: FORMAT, batch, changes }) => {
            return Ok(Batch { number: batch, records: changes.into_iter().map(Record::from).collect() });
        }
        Ok(StoredBatch { format, .. }) => format!("there is no format {format}"),
        Err(error) => error.to_string(),
    };
    // Another format may have any shape, so its number is looked at before any other complaint.
    match textfile::from_json::<Header>(segment, json).map_err(LineError::Damaged)?.format {
        1 => migration::parse_line(segment, json, collections).map_err(LineError::Damaged),
        format if format > FORMAT => Err(LineError::Newer(later_format(segment, format))),
        _ => Err(LineError::Damaged(Problem::new(segment, cause))),
    }
}

impl<'a> From<StoredRecord<'a>> for Record<'a> {
    fn from(stored: StoredRecord<'a>) -> Self {
        match stored {
            StoredRecord::Put(collection, key, json) => Self { collection, key, change: Change::Put(json.get()) },
            StoredRecord::Patch(collection, key, json) => Self { collection, key, change: Change::Patch(json.get()) },
            StoredRecord::Remove(collection, key) => Self { collection, key, change: Change::Remove },
        }
    }
}
