//! [`Staging`] checks the transactions of a batch in order, and writes those that hold into the journal's next line and
//! the database's open transaction. Nobody sees any of it until the batch is durable.
//!
//! Replacing a file document whose entries stay the same touches only its slot, and never the database.

use std::{
    io,
    ops::Range,
    sync::{Arc, atomic::Ordering},
};

use foldhash::{HashMap, HashMapExt};

use super::{
    DOCUMENT_MAX_BYTES,
    commit::Verdict,
    database::{documents, documents::Content, failure, lists},
    folder::Folder,
    journal::position,
    slot::{Index, Slot, State},
    store::{Store, Writer},
    too_large,
};
use crate::storage::{
    AnyDocument, Collection, Entry, Key, StorageError, Transaction, Version, Write, id_of, transaction::Condition,
};

/// With this limit, no line makes its segment too large to be read.
const TRANSACTION_MAX_BYTES: usize = 256 << 20;

/// What a batch may write to. A transaction that needs more is refused with the error.
pub enum Reach {
    Everything,
    Journal(Arc<io::Error>),
    Nothing(Arc<io::Error>),
}

/// A batch that is being put together.
pub struct Staging<'a> {
    store: &'a Store,
    reach: &'a Reach,
    segment: u32,
    /// The file documents that the batch has written so far, by collection and key.
    files: HashMap<(&'static str, &'a Key), StagedFile<'a>>,
    /// The steps of the transaction at hand.
    steps: Vec<Step<'a>>,
}

struct StagedFile<'a> {
    folder: &'a Folder,
    version: Version,
    document: Option<&'a AnyDocument>,
    /// The name for the slot, in case the document has none yet.
    name: Option<Box<str>>,
}

/// One write that is in the line, with what is left to do for it.
struct Step<'a> {
    write: &'a Write,
    folder: Option<&'a Folder>,
    name: Option<Box<str>>,
    row: RowChange,
}

/// What a write does to the database. A range says where the document's JSON is in the line.
enum RowChange {
    Nothing,
    Body(Range<usize>),
    BodyAndEntries(Range<usize>, Vec<Entry>),
    FileEntries(Vec<Entry>),
    Remove,
}

/// What is known of a file document before a write.
struct Before {
    /// The state from which the journal can go on with a patch.
    base: Option<AnyDocument>,
    has_trusted_entries: bool,
}

impl<'a> Staging<'a> {
    pub fn new(store: &'a Store, reach: &'a Reach, transactions: usize) -> Self {
        let segment = store.journal.lock().next_segment();
        Self { store, reach, segment, files: HashMap::with_capacity(transactions), steps: Vec::new() }
    }

    /// Stages one transaction, or refuses it and leaves no trace. An outer error fails the whole batch.
    pub fn add(&mut self, writer: &mut Writer, transaction: &'a Transaction) -> io::Result<Verdict> {
        let (length, was_writing) = (writer.changes.len(), writer.database.is_writing());
        self.steps.clear();
        if let Err(refusal) = self.prepare(writer, transaction) {
            writer.changes.truncate(length);
            // SQLite rolls back by itself after some failures, even of a read.
            return if was_writing && !writer.database.is_writing() {
                Err(io::Error::other(refusal))
            } else {
                Ok(Err(refusal))
            };
        }
        if !self.steps.is_empty() {
            writer.last_version = writer.last_version.max(position(self.segment, 0)).saturating_add(1);
        }
        let version = writer.last_version;
        for Step { write, folder, name, row } in self.steps.drain(..) {
            write_row(writer, write, row, version)?;
            if let Some(folder) = folder {
                let document = write.document.as_ref();
                let staged = self.files.entry((write.collection, &write.key));
                let staged = staged.or_insert(StagedFile { folder, version, document, name });
                (staged.version, staged.document) = (version, document);
            }
        }
        Ok(Ok(version))
    }

    /// Shows the batch, which is durable now, in the slots.
    pub fn publish(self) {
        for ((_, key), StagedFile { folder, version, document, name }) in self.files {
            let state = match document {
                Some(document) => State::Unfiled { document: document.clone(), segment: self.segment },
                None => State::Removed,
            };
            let mut slots = folder.slots.lock();
            let slot = match slots.get_mut(key) {
                Some(slot) => slot,
                None => slots.entry(key.clone()).or_insert(Slot::new(version, State::Filed, name)),
            };
            (slot.version, slot.index) = (version, Index::Unstamped);
            // The older document is freed once the lock is released.
            let _older = std::mem::replace(&mut slot.state, state);
            drop(slots);
        }
    }

    /// Does all that can refuse a transaction. It only reads the database.
    fn prepare(&mut self, writer: &mut Writer, transaction: &'a Transaction) -> Result<(), StorageError> {
        for condition in &transaction.conditions {
            if !self.holds(writer, condition)? {
                return Err(StorageError::Conflict);
            }
        }
        let start = writer.changes.len();
        for write in &transaction.writes {
            let step = match self.store.folder(write.collection) {
                Some(folder) => self.prepare_file(writer, folder, write)?,
                None => prepare_row(writer, self.store.collection(write.collection)?, write)?,
            };
            let Some(step) = step else { continue };
            match (self.reach, &step.row) {
                (Reach::Everything, _) | (Reach::Journal(_), RowChange::Nothing) => {}
                (Reach::Journal(error) | Reach::Nothing(error), _) => return Err(StorageError::Failed(error.clone())),
            }
            if writer.changes.len() - start > TRANSACTION_MAX_BYTES {
                return Err(io::Error::other("a transaction is too large for the journal").into());
            }
            if matches!(step.row, RowChange::BodyAndEntries(..) | RowChange::FileEntries(_)) {
                self.store.last_id(write.collection)?.fetch_max(id_of(&write.key), Ordering::Relaxed);
            }
            self.steps.push(step);
        }
        Ok(())
    }

    fn holds(&self, writer: &Writer, condition: &Condition) -> io::Result<bool> {
        Ok(match condition {
            Condition::Version { collection, key, version } => self.version(writer, collection, key)? == *version,
            Condition::Exists { collection, key } => self.version(writer, collection, key)?.is_some(),
            Condition::AtMost { query, most } => {
                lists::count(writer.database.read()?, query).map_err(failure)? <= *most
            }
        })
    }

    fn version(&self, writer: &Writer, collection: &'static str, key: &Key) -> io::Result<Option<Version>> {
        let Some(folder) = self.store.folder(collection) else {
            let name = self.store.collection(collection)?.name;
            return documents::version(writer.database.read()?, name, key).map_err(failure);
        };
        Ok(match self.files.get(&(collection, key)) {
            Some(staged) => staged.document.map(|_| staged.version),
            None => folder.slots.lock().get(key).and_then(Slot::live_version),
        })
    }

    /// Puts a write of a file document into the line. It returns `None` if the write changes nothing.
    fn prepare_file(
        &self,
        writer: &mut Writer,
        folder: &'a Folder,
        write: &'a Write,
    ) -> Result<Option<Step<'a>>, StorageError> {
        let (collection, key) = (&folder.collection, &write.key);
        let step = |name, row| Ok(Some(Step { write, folder: Some(folder), name, row }));
        let Some(document) = &write.document else {
            if self.version(writer, collection.name, key)?.is_none() {
                return Ok(None);
            }
            writer.changes.remove(collection, key)?;
            return step(None, RowChange::Remove);
        };
        let (before, name) = match self.before(folder, key)? {
            Some(before) => (before, None),
            None => {
                (Before { base: None, has_trusted_entries: false }, self.claim_name(writer, folder, key, document)?)
            }
        };
        if !before.base.is_some_and(|base| writer.changes.patch(collection, key, &base, document)) {
            put_whole(writer, collection, key, document)?;
        }
        if write.same_entries && before.has_trusted_entries {
            return step(name, RowChange::Nothing);
        }
        let entries = (collection.entries)(&**document, key);
        match documents::has_entries(writer.database.read()?, collection.name, key, &entries).map_err(failure)? {
            true => step(name, RowChange::Nothing),
            false => step(name, RowChange::FileEntries(entries)),
        }
    }

    /// Returns `None` for a new document. It conflicts if the key's file is blocked, or has yet to be removed.
    fn before(&self, folder: &Folder, key: &Key) -> Result<Option<Before>, StorageError> {
        if let Some(staged) = self.files.get(&(folder.collection.name, key)) {
            let base = staged.document.ok_or(StorageError::Conflict)?;
            return Ok(Some(Before { base: Some(base.clone()), has_trusted_entries: true }));
        }
        let slots = folder.slots.lock();
        let Some(slot) = slots.get(key) else { return Ok(None) };
        let base = match &slot.state {
            State::Blocked(_) | State::Removed => return Err(StorageError::Conflict),
            State::Unfiled { document, segment } if *segment == self.segment => Some(document.clone()),
            State::Unfiled { .. } | State::Filed => None,
        };
        Ok(Some(Before { base, has_trusted_entries: slot.index != Index::Doubtful }))
    }

    /// Returns the name for a new document's slot. A file that someone has put there since the start keeps the key.
    fn claim_name(
        &self,
        writer: &Writer,
        folder: &Folder,
        key: &Key,
        document: &AnyDocument,
    ) -> Result<Option<Box<str>>, StorageError> {
        let name = folder.new_name(key, document);
        if !self.store.directory.disk.exists(&folder.file(key, name.as_deref()))? {
            return Ok(name);
        }
        folder.slots.lock().insert(key.clone(), Slot::new(writer.last_version, State::Blocked(None), name));
        Err(StorageError::Conflict)
    }
}

/// Puts a write of a document that has no file into the line. It returns `None` if the write changes nothing.
fn prepare_row<'a>(writer: &mut Writer, collection: &Collection, write: &'a Write) -> io::Result<Option<Step<'a>>> {
    let key = &write.key;
    let row = match &write.document {
        Some(document) if write.same_entries => RowChange::Body(put_whole(writer, collection, key, document)?),
        Some(document) => {
            let entries = (collection.entries)(&**document, key);
            RowChange::BodyAndEntries(put_whole(writer, collection, key, document)?, entries)
        }
        None if documents::version(writer.database.read()?, collection.name, key).map_err(failure)?.is_none() => {
            return Ok(None);
        }
        None => writer.changes.remove(collection, key).map(|()| RowChange::Remove)?,
    };
    Ok(Some(Step { write, folder: None, name: None, row }))
}

fn put_whole(
    writer: &mut Writer,
    collection: &Collection,
    key: &str,
    document: &AnyDocument,
) -> io::Result<Range<usize>> {
    let json = writer.changes.put(collection, key, document)?;
    if json.len() > DOCUMENT_MAX_BYTES { Err(too_large()) } else { Ok(json) }
}

fn write_row(writer: &mut Writer, write: &Write, row: RowChange, version: Version) -> io::Result<()> {
    let (Writer { database, changes, .. }, Write { collection, key, .. }) = (writer, write);
    match row {
        RowChange::Nothing => Ok(()),
        RowChange::Body(json) => {
            let body = Content::Body(version, changes.json(json)?);
            database.write(|connection| documents::update(connection, collection, key, body))
        }
        RowChange::BodyAndEntries(json, entries) => {
            let body = Content::Body(version, changes.json(json)?);
            database.write(|connection| documents::put(connection, collection, key, body, &entries))
        }
        RowChange::FileEntries(entries) => {
            database.write(|connection| documents::put(connection, collection, key, Content::File(None), &entries))
        }
        RowChange::Remove => database.write(|connection| documents::remove(connection, collection, key)),
    }
}
