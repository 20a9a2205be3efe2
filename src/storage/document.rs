//! What can be stored: a [`Document`], its entries in [`List`]s, and the [`Stored`] copy that a read returns.

use std::{any::Any, ops::Deref, path::Path, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};

use crate::textfile::Problem;

/// The name of a document within its collection.
pub type Key = Arc<str>;

/// A number that changes whenever its document does, and is never used for that document again.
pub type Version = u64;

/// A document whose type only its feature knows.
pub type AnyDocument = Arc<dyn Any + Send + Sync>;

/// A value that is stored as JSON, under a key, in the collection of its type.
pub trait Document: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The name of the collection. It is stored, so it never changes.
    const COLLECTION: &'static str;

    /// Returns the places that this document has in lists. The storage keeps them up to date.
    fn entries(&self, _key: &str) -> Vec<Entry> {
        Vec::new()
    }

    /// Returns true only if `other` surely has the same entries, which spares a commit from working them out.
    fn has_same_entries(&self, _other: &Self) -> bool {
        false
    }
}

/// A document that also has a file of its own, which a person can read and edit.
pub trait FileDocument: Document {
    /// Returns the key that a file's name stands for, given the name without `.json`.
    fn key_of(file_stem: &str) -> Option<Key>;

    /// Returns the name that a new file gets, without `.json`.
    fn file_stem(&self) -> String;

    /// Returns the entries of a document that is known only by its key, because its file can't be read.
    fn entries_of_unreadable(key: &str) -> Vec<Entry>;

    /// Returns how many commits led to this state. Of a file and the journal, the one with more is the newer.
    fn sequence(&self) -> u64;

    /// Reads the text of a file that may have been edited, and that should hold the document `key`.
    fn parse(file: &Path, key: &str, text: &str) -> Result<Self, Problem>;

    /// Appends to `json` a patch that leads from `before` to this state. It returns false, and appends nothing, if the
    /// change can't be written as a patch.
    fn write_patch(&self, before: &Self, json: &mut Vec<u8>) -> bool;

    /// Applies `patches` in order to the document `whole`, as far as each follows from the one before. It returns the
    /// result and how many were applied.
    fn apply_patches(journal: &Path, whole: &str, patches: &[&str]) -> Result<(Self, usize), Problem>;
}

/// A kind of sorted list of documents. Each group of it, such as one player's letters, is sorted by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct List {
    /// The name is stored, so it never changes.
    pub name: &'static str,
    /// Whether a group may be long and still has to be counted, ranked and paged quickly.
    pub counted: bool,
}

/// One document's place in one list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub list: List,
    pub group: String,
    /// A list is sorted by these numbers, and then by key. Every entry of a list has as many of them.
    pub order: Vec<u64>,
    /// What a page of the list shows of the document, so that the page doesn't have to read it.
    pub summary: String,
}

/// A document as it was read or committed, with the version that a transaction can expect of it.
#[derive(Debug)]
pub struct Stored<D> {
    pub key: Key,
    pub version: Version,
    pub document: Arc<D>,
}

impl List {
    /// Declares a list whose groups are short, or are only read from one end.
    pub const fn plain(name: &'static str) -> Self {
        Self { name, counted: false }
    }

    /// Declares a list that can be counted, ranked and paged at any length.
    pub const fn counted(name: &'static str) -> Self {
        Self { name, counted: true }
    }

    /// Makes an entry of this list, without a summary.
    pub fn entry(self, group: &str, order: &[u64]) -> Entry {
        Entry { list: self, group: group.to_owned(), order: order.to_vec(), summary: String::new() }
    }
}

impl<D> Stored<D> {
    /// Returns the number of a document that was added under one.
    pub fn id(&self) -> u64 {
        id_of(&self.key)
    }
}

impl<D> Clone for Stored<D> {
    fn clone(&self) -> Self {
        Self { key: self.key.clone(), version: self.version, document: self.document.clone() }
    }
}

impl<D> Deref for Stored<D> {
    type Target = D;

    fn deref(&self) -> &D {
        &self.document
    }
}

/// Returns the key of the document that has this number.
pub fn key_of(id: u64) -> Key {
    id.to_string().into()
}

/// Returns the number that a key stands for, or 0 if the key is not a number.
pub fn id_of(key: &str) -> u64 {
    key.parse().unwrap_or(0)
}
