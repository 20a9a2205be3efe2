//! A [`Transaction`] says what was read, what to write and whom to tell. It commits whole or not at all.

use std::{any::Any, sync::Arc};

use foldhash::HashSet;

use super::{AnyDocument, Document, Key, Message, Query, Stored, Version};

/// Something to tell players once a transaction is durable. The storage passes it on without looking into it.
pub type Notice = Box<dyn Any + Send + Sync>;

/// A plan for one commit. It holds no lock and changes nothing, so dropping it is always safe.
#[derive(Default)]
pub struct Transaction {
    pub(super) conditions: Vec<Condition>,
    pub(super) writes: Vec<Write>,
    pub(super) notices: Vec<Notice>,
    pub(super) messages: Vec<Box<dyn FnOnce() -> Message + Send + Sync>>,
}

/// What must hold at the commit. If one does not, the transaction conflicts.
pub(super) enum Condition {
    /// The document has this version. With `None`, there is no such document.
    Version { collection: &'static str, key: Key, version: Option<Version> },
    /// The document exists, in any version.
    Exists { collection: &'static str, key: Key },
    /// The stretch of a list has no more entries than this, before the transaction's own writes.
    AtMost { query: Box<Query>, most: u64 },
}

/// The new state of one document. Of two writes of one document, the later counts.
pub struct Write {
    pub collection: &'static str,
    pub key: Key,
    /// `None` removes the document.
    pub document: Option<AnyDocument>,
    /// Whether the document's entries are known to be those that are stored.
    pub(super) same_entries: bool,
}

impl Transaction {
    /// Makes the commit depend on a document that it has read and does not change.
    pub fn expect<D: Document>(&mut self, read: &Stored<D>) {
        self.expect_version::<D>(read.key.clone(), Some(read.version));
    }

    /// Makes the commit depend on a document's version. With `None`, the document must not exist.
    pub fn expect_version<D: Document>(&mut self, key: Key, version: Option<Version>) {
        self.conditions.push(Condition::Version { collection: D::COLLECTION, key, version });
    }

    /// Makes the commit depend on a document that may change meanwhile, but must not be removed.
    pub fn expect_exists<D: Document>(&mut self, key: Key) {
        self.conditions.push(Condition::Exists { collection: D::COLLECTION, key });
    }

    /// Makes the commit depend on a list that must not have grown past `most` entries.
    pub fn expect_at_most(&mut self, query: Query, most: u64) {
        self.conditions.push(Condition::AtMost { query: Box::new(query), most });
    }

    /// Adds a document, which must not exist yet.
    pub fn insert<D: Document>(&mut self, key: Key, document: impl Into<Arc<D>>) {
        self.expect_version::<D>(key.clone(), None);
        self.put(key, document);
    }

    /// Replaces a document, which must still be as it was read.
    pub fn replace<D: Document>(&mut self, read: &Stored<D>, document: impl Into<Arc<D>>) {
        let document = document.into();
        let same_entries = document.has_same_entries(read);
        self.expect(read);
        self.write::<D>(read.key.clone(), Some(document), same_entries);
    }

    /// Removes a document, which must still be as it was read.
    pub fn remove<D: Document>(&mut self, read: &Stored<D>) {
        self.expect(read);
        self.write::<D>(read.key.clone(), None, false);
    }

    /// Writes a document whatever is there now.
    pub fn put<D: Document>(&mut self, key: Key, document: impl Into<Arc<D>>) {
        let document: Arc<D> = document.into();
        self.write::<D>(key, Some(document), false);
    }

    /// Writes a document whatever is there now. The caller knows that one is there, and that it has the same entries.
    pub fn overwrite<D: Document>(&mut self, key: Key, document: D) {
        self.write::<D>(key, Some(Arc::new(document)), true);
    }

    /// Removes a document whatever is there now, if anything.
    pub fn discard<D: Document>(&mut self, key: Key) {
        self.write::<D>(key, None, false);
    }

    /// Adds a notice, which is sent once the transaction is durable, even if nobody waits for the commit any more.
    pub fn notify(&mut self, notice: impl Any + Send + Sync) {
        self.notices.push(Box::new(notice));
    }

    /// Adds a message to the other servers of the world. It is made only by a back end that can have others.
    pub fn relay(&mut self, message: impl FnOnce() -> Message + Send + Sync + 'static) {
        self.messages.push(Box::new(message));
    }

    /// Returns whether the transaction would write nothing.
    pub fn is_empty(&self) -> bool {
        self.writes.is_empty()
    }

    /// Drops each write that a later one of the same document overrules.
    pub(super) fn keep_last_writes(&mut self) {
        if self.writes.len() > 1 {
            let mut seen = HashSet::default();
            self.writes.reverse();
            self.writes.retain(|write| seen.insert((write.collection, write.key.clone())));
            self.writes.reverse();
        }
    }

    fn write<D: Document>(&mut self, key: Key, document: Option<AnyDocument>, same_entries: bool) {
        self.writes.push(Write { collection: D::COLLECTION, key, document, same_entries });
    }
}

impl Write {
    /// Returns false if the write is known to leave every list as it is.
    pub fn may_change_entries(&self) -> bool {
        !self.same_entries
    }

    /// Returns the document that is written, if it is a `D` and is not being removed.
    pub fn stored<D: Document>(&self, version: Version) -> Option<Stored<D>> {
        let document = self.document.as_ref().filter(|_| self.collection == D::COLLECTION)?.clone().downcast().ok()?;
        Some(Stored { key: self.key.clone(), version, document })
    }
}
