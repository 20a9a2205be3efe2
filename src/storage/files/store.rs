//! The [`Store`] is the files, the database and the journal as one truth, and [`Writer`] is the right to change it.
//!
//! Every call blocks. The threads are elsewhere, so a simulation can make these calls in any order.

use std::{
    io,
    sync::atomic::{AtomicU64, Ordering},
};

use parking_lot::Mutex;

use super::{
    Directory,
    database::{Database, Pool, documents, documents::Content, numbers},
    folder::Folder,
    journal::{Changes, Journal, Position, Segment},
    slot::{Index, State},
};
use crate::storage::{
    Collection, Health, Version,
    alarm::Alarm,
    collection::{self, unknown},
};

/// An open state directory. Its locks are taken in the order of its fields.
pub struct Store {
    pub directory: Directory,
    pub collections: Vec<Collection>,
    /// How many backups are being taken. While any is, the journal is not cut. It is locked during a cut.
    pub backups: Mutex<usize>,
    pub writer: Mutex<Writer>,
    pub journal: Mutex<Journal>,
    /// It is locked from a commit of the database until the slots have that batch too.
    pub publishing: Mutex<()>,
    pub folders: Vec<Folder>,
    pub readers: Pool,
    /// The highest id so far of each of `collections`.
    pub last_ids: Vec<AtomicU64>,
    pub journal_bytes: AtomicU64,
    pub alarms: Alarms,
}

/// What only one thread at a time may use. Whoever holds it sees no commit half done.
pub struct Writer {
    pub database: Database,
    /// The line that is being put together. It is kept here so that its memory is used again.
    pub changes: Changes,
    pub last_version: Version,
    pub last_position: Position,
    /// The position that the database says it has.
    pub applied: Position,
    /// The last batch that wrote to the database, unless the database has been synced since.
    pub unsynced: Option<Position>,
}

/// The parts of saving that can fail.
#[derive(Default)]
pub struct Alarms {
    pub journal: Alarm,
    pub database: Alarm,
    pub checkpoints: Alarm,
}

impl Store {
    pub fn collection(&self, name: &str) -> io::Result<&Collection> {
        collection::named(&self.collections, name)
    }

    /// Returns the folder of a collection, if it has files.
    pub fn folder(&self, name: &str) -> Option<&Folder> {
        self.folders.iter().find(|folder| folder.collection.name == name)
    }

    pub fn last_id(&self, name: &str) -> io::Result<&AtomicU64> {
        let mut counters = self.collections.iter().zip(&self.last_ids);
        counters.find(|(collection, _)| collection.name == name).map(|(_, id)| id).ok_or_else(|| unknown(name))
    }

    pub fn health(&self) -> Health {
        Health {
            saving_fails: self.commits_fail() || self.alarms.checkpoints.is_on(),
            database_is_away: false,
            journal_bytes: self.journal_bytes.load(Ordering::Relaxed),
        }
    }

    pub fn commits_fail(&self) -> bool {
        self.alarms.journal.is_on() || self.alarms.database.is_on()
    }

    /// Returns the journal as far as it is committed.
    pub fn segments(&self) -> Vec<Segment> {
        let _writer = self.writer.lock();
        self.journal.lock().segments()
    }

    /// Appends the writer's changes to the journal.
    pub fn append(&self, writer: &Writer) -> io::Result<Position> {
        let mut journal = self.journal.lock();
        let position = journal.append(&writer.changes)?;
        self.journal_bytes.store(journal.bytes(), Ordering::Relaxed);
        Ok(position)
    }

    /// Cuts off the line that was appended last.
    pub fn take_back(&self) {
        let mut journal = self.journal.lock();
        journal.take_back();
        self.journal_bytes.store(journal.bytes(), Ordering::Relaxed);
    }

    /// Records the stamps of the files that were written, so that the next start doesn't have to read them.
    pub fn record_stamps(&self) -> io::Result<()> {
        let mut writer = self.writer.lock();
        for folder in &self.folders {
            let mut stamps = Vec::new();
            for (key, slot) in folder.slots.lock().iter_mut() {
                if slot.index == Index::Unstamped && matches!(slot.state, State::Filed) {
                    slot.index = Index::Current;
                    stamps.push((key.clone(), Content::File(slot.stamp)));
                }
            }
            stamps.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
            if !stamps.is_empty() {
                let name = folder.collection.name;
                writer.database.transact(|connection| {
                    stamps.iter().try_for_each(|(key, stamp)| documents::update(connection, name, key, *stamp))
                })?;
            }
        }
        Ok(())
    }

    /// Closes every connection to the database.
    pub fn close_database(&self) -> io::Result<()> {
        self.readers.close();
        self.writer.lock().database.close()
    }
}

impl Writer {
    /// Commits the database's open transaction, or an empty one, as the state after the batch at `position`.
    pub fn commit_database(&mut self, position: Position) -> io::Result<()> {
        self.database.transact(|connection| numbers::set_applied(connection, position))?;
        self.applied = position;
        Ok(())
    }
}
