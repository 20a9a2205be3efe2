//! Reading lists: a [`Query`] names a stretch of one, and its answer is a [`Listing`] of [`Row`]s.

use super::{AnyDocument, Key, List, Version};

/// A stretch of one group of one list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    pub list: List,
    pub group: String,
    /// The stretch begins with the first entry whose order and key are at least these.
    pub from: Option<(Vec<u64>, Key)>,
    /// The stretch ends before the first entry whose order and key are at least these.
    pub before: Option<(Vec<u64>, Key)>,
    /// Whether the rows come from the last to the first.
    pub reversed: bool,
    pub skip: u64,
    pub take: u64,
}

/// What a back end should return for a [`Query`]. All of it is read at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wanted {
    /// Whether to count the whole stretch.
    pub total: bool,
    /// Whether to read each row's document. Only lists of documents that have no files allow it.
    pub documents: bool,
}

/// The answer to a [`Query`].
#[derive(Default)]
pub struct Listing {
    pub rows: Vec<Row>,
    /// The length of the whole stretch, whatever was skipped or taken. It is 0 unless it was wanted.
    pub total: u64,
}

/// One entry of a list.
pub struct Row {
    pub key: Key,
    pub order: Vec<u64>,
    pub summary: String,
    /// The document and its version, if they were wanted.
    pub document: Option<(Version, AnyDocument)>,
}

impl Query {
    /// Names all of one group, from its first entry to its last.
    pub fn of(list: List, group: &str) -> Self {
        Self { list, group: group.to_owned(), from: None, before: None, reversed: false, skip: 0, take: u64::MAX }
    }

    /// Leaves out the entries whose order is below this one.
    pub fn from(self, order: &[u64]) -> Self {
        Self { from: Some((order.to_vec(), Key::default())), ..self }
    }

    /// Keeps only the entries whose order is below this one.
    pub fn before(self, order: &[u64]) -> Self {
        Self { before: Some((order.to_vec(), Key::default())), ..self }
    }

    pub fn reversed(self) -> Self {
        Self { reversed: true, ..self }
    }

    pub fn skip(self, skip: u64) -> Self {
        Self { skip, ..self }
    }

    pub fn take(self, take: u64) -> Self {
        Self { take, ..self }
    }
}
