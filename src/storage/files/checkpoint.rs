//! A [`Checkpoint`] makes the files and the database durable up to some point of the journal, and then cuts the journal
//! there. It goes in steps, between which commits go on. Every call blocks.

use std::{
    io,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use super::{
    database::connection,
    folder::Folder,
    journal::{Journal, Position},
    slot::{Slot, State},
    store::{Store, Writer},
};
use crate::storage::Key;

/// This many files are worth writing between two syncs.
pub const MANY_FILES: usize = 1024;
/// A checkpoint waits this long for a reader that keeps the database from being synced.
const PATIENCE: Duration = Duration::from_secs(2);
/// SQLite's log is emptied when it is this large, without waiting for a checkpoint.
const LOG_MAX_BYTES: u64 = 32 << 20;
const LOG_PATIENCE: Duration = Duration::from_millis(50);

/// A checkpoint that is under way.
pub struct Checkpoint<'a> {
    store: &'a Store,
    /// How many files it began with.
    pub files: usize,
    sealed: Option<u32>,
    /// The last batch of the sealed segments that wrote to the database, unless that is synced already.
    unsynced: Option<Position>,
    waiting: Vec<(&'a Folder, Vec<Key>)>,
    left_over: Vec<(&'a Folder, Key)>,
    failure: Option<Arc<io::Error>>,
}

impl<'a> Checkpoint<'a> {
    /// Makes a whole checkpoint, at full speed.
    pub fn run(store: &'a Store) -> Result<(), Arc<io::Error>> {
        let mut checkpoint = Self::begin(store);
        while checkpoint.advance(MANY_FILES) {}
        checkpoint.finish()
    }

    /// Seals the journal, and notes what has to be written before it can be cut there.
    pub fn begin(store: &'a Store) -> Self {
        let mut writer = store.writer.lock();
        let mut waiting: Vec<_> = store.folders.iter().map(|folder| (folder, folder.keys_behind())).collect();
        let (sealed, unsynced, position) = (store.journal.lock().seal(), writer.unsynced, writer.last_position);
        if writer.applied >> 32 < position >> 32 {
            // This only keeps a later start from using the segment's number again, which would do no harm.
            drop(writer.commit_database(position));
        }
        drop(writer);
        waiting.retain(|(_, keys)| !keys.is_empty());
        // The same order each time keeps each file's age the same.
        for (_, keys) in &mut waiting {
            keys.sort_unstable();
        }
        let files = waiting.iter().map(|(_, keys)| keys.len()).sum();
        Self { store, files, sealed, unsynced, waiting, left_over: Vec::new(), failure: None }
    }

    /// Writes up to `files` more, and returns whether any are still waiting.
    pub fn advance(&mut self, files: usize) -> bool {
        let Some((folder, waiting)) = self.waiting.last_mut() else { return false };
        let (folder, keys) = (*folder, waiting.split_off(waiting.len().saturating_sub(files)));
        if waiting.is_empty() {
            self.waiting.pop();
        }
        // The blocked ones are noted first, because a read may unblock one after the write has passed it over.
        let blocked = |key: &&Key| matches!(folder.slot(key), Some(Slot { state: State::Blocked(_), .. }));
        self.left_over.extend(keys.iter().filter(blocked).map(|key| (folder, key.clone())));
        for (key, failure) in folder.write_files(&keys) {
            self.left_over.push((folder, key));
            self.failure.get_or_insert(failure);
        }
        !self.waiting.is_empty()
    }

    /// Cuts the journal. A document whose file could not be written moves on to the journal's new segment, so one bad
    /// file holds up nobody else.
    pub fn finish(mut self) -> Result<(), Arc<io::Error>> {
        let store = self.store;
        self.sync_database()?;
        for (folder, keys) in std::mem::take(&mut self.waiting) {
            self.left_over.extend(keys.into_iter().map(|key| (folder, key)));
        }
        if !self.left_over.is_empty() {
            let mut writer = store.writer.lock();
            let carried = self.carry_over(&mut writer);
            writer.changes.clear();
            carried?;
        }
        let backups = store.backups.lock();
        let removed = match self.sealed.filter(|_| *backups == 0) {
            Some(sealed) => Journal::remove_through(&store.journal, sealed),
            None => Ok(()),
        };
        drop(backups);
        let journal = store.journal.lock();
        store.journal_bytes.store(journal.bytes(), Ordering::Relaxed);
        self.failure.map_or_else(|| removed.map_err(Arc::new), Err)
    }

    /// Syncs the database. That may fail if the sealed segments have nothing for it.
    fn sync_database(&self) -> io::Result<()> {
        let directory = &self.store.directory;
        let sync = |patience| directory.disk.sync_database(&directory.database(), patience);
        if self.unsynced.is_some() {
            sync(PATIENCE)?;
            self.store.writer.lock().unsynced.take_if(|latest| Some(*latest) == self.unsynced);
        } else if self.sealed.is_some() {
            drop(sync(LOG_PATIENCE));
        }
        Ok(())
    }

    fn carry_over(&self, writer: &mut Writer) -> io::Result<()> {
        let mut left_over = self.left_over.iter().peekable();
        while let Some((folder, key)) = left_over.next() {
            match folder.slot(key).map(|slot| slot.state) {
                Some(State::Unfiled { document, .. } | State::Blocked(Some(document))) => {
                    writer.changes.put(&folder.collection, key, &document)?;
                }
                Some(State::Removed) => writer.changes.remove(&folder.collection, key)?,
                Some(State::Filed | State::Blocked(None)) | None => {}
            }
            if writer.changes.is_full() || (left_over.peek().is_none() && !writer.changes.is_empty()) {
                writer.last_position = self.store.append(writer)?;
                writer.changes.clear();
            }
        }
        Ok(())
    }
}

/// Empties SQLite's log if it has grown large. Under steady writing it would otherwise never start anew.
pub fn trim_database_log(store: &Store) {
    let (disk, file) = (&store.directory.disk, store.directory.database());
    // Most of the log is moved while commits go on, and they wait only for the rest.
    if disk.stamp(&connection::beside(&file, "-wal")).is_ok_and(|log| log.length > LOG_MAX_BYTES)
        && disk.sync_database(&file, LOG_PATIENCE).is_ok()
    {
        // A failure here is the next checkpoint's to report.
        drop(store.writer.lock().database.empty_log());
    }
}
