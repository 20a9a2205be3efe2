//! Opens a [`Store`]: it migrates the directory, replays the journal, and indexes the files that have changed.

use std::{io, sync::atomic::AtomicU64};

use parking_lot::Mutex;

use super::{
    Directory, SALVAGE_REMEDY,
    checkpoint::Checkpoint,
    database::{Database, Pool, connection, documents, documents::Content, failure, numbers},
    folder::Folder,
    journal::{Changes, Journal, JournalState, Position, position},
    migration,
    scan::{Findings, Latest, Scan, Scanned},
    slot::{Index, Slot, State},
    store::{Alarms, Store, Writer},
};
use crate::{
    clock,
    storage::{AnyDocument, Collection, Entry, Version, id_of},
    textfile::Problem,
};

/// What a start does about a damaged journal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnDamage {
    Refuse,
    /// The start keeps every change that can still be read and follows on from one that can.
    Skip,
}

/// A start that has opened the database and the journal.
struct Recovery<'a> {
    directory: &'a Directory,
    replay: JournalState,
    findings: Findings,
    database: Database,
    /// The version of all that this start finds or replays. Every commit's is higher.
    version: Version,
}

/// Brings a directory that the caller has locked to its latest committed state, and marks it as running.
pub fn recover(
    directory: Directory,
    collections: Vec<Collection>,
    on_damage: OnDamage,
) -> Result<(Store, Findings), Problem> {
    let unwritable = |error: io::Error| directory.unwritable(&error);
    let (mut replay, findings) = read_journal(&directory, &collections, on_damage)?;
    directory.clear_scratch().map_err(unwritable)?;
    migration::run(&directory, &collections)?;
    let database = Database::open(&directory)?;
    let mut applied = read(&directory, &database, numbers::applied)?;
    if !findings.damaged_journal.is_empty() {
        replay.keep_copies(&directory, &format!("damaged-{}", clock::unix_ms() / 1000)).map_err(unwritable)?;
    }
    if !replay.torn_bytes.is_empty() {
        // The bytes are kept for whoever doubts that they were only torn. A full disk must not stop the start for that.
        drop(directory.replace(&directory.root().join("journal.torn-end"), std::mem::take(&mut replay.torn_bytes)));
    }
    // The journal is synced first, so that the database never has a batch that a power cut can take from the journal.
    let journal = Journal::resume(directory.clone(), replay.segments.clone(), applied).map_err(unwritable)?;
    let (version, last_position) = (position(journal.next_segment(), 0), replay.end.max(applied));
    // A killed server may have committed to the database and not synced it.
    let unsynced = (!replay.segments.is_empty()).then_some(last_position);

    let mut recovery = Recovery { directory: &directory, replay, findings, database, version };
    applied = recovery.apply_journal(&collections, applied)?;
    let folders: Vec<Folder> = collections.iter().filter_map(|collection| Folder::of(&directory, collection)).collect();
    for folder in &folders {
        recovery.open_folder(folder)?;
    }
    let Recovery { findings, database, .. } = recovery;
    database.shrink_cache();
    let last_id = |collection: &Collection| {
        read(&directory, &database, |connection| numbers::last_id(connection, collection.name)).map(AtomicU64::new)
    };
    let last_ids = collections.iter().map(last_id).collect::<Result<_, _>>()?;
    directory.disk.open(&directory.running_mark(), 0).map_err(unwritable)?;
    directory.disk.sync_folder(directory.root()).map_err(unwritable)?;

    let writer =
        Writer { database, changes: Changes::default(), last_version: version, last_position, applied, unsynced };
    let store = Store {
        collections,
        backups: Mutex::new(0),
        writer: Mutex::new(writer),
        journal_bytes: journal.bytes().into(),
        journal: Mutex::new(journal),
        publishing: Mutex::new(()),
        folders,
        readers: Pool::new(directory.clone()),
        last_ids,
        alarms: Alarms::default(),
        directory,
    };
    if let Err(error) = Checkpoint::run(&store) {
        tracing::warn!(%error, "the journal can't be moved into the files yet");
    }
    Ok((store, findings))
}

/// Reads the journal, and fails if a start must not go on from it.
fn read_journal(
    directory: &Directory,
    collections: &[Collection],
    on_damage: OnDamage,
) -> Result<(JournalState, Findings), Problem> {
    let mut replay = JournalState::of(directory, collections)?;
    if let Some(name) = &replay.other_collection {
        let cause = format!("has changes to `{name}`, which this server doesn't know");
        return Err(Problem::new(&directory.journal(), cause).remedy("Upgrade the server."));
    }
    let findings = Findings::of(directory, &mut replay)?;
    match findings.damaged_journal.first() {
        Some(damage) if on_damage == OnDamage::Refuse => Err(damage.clone().with_remedy(SALVAGE_REMEDY)),
        _ => Ok((replay, findings)),
    }
}

fn read<T>(
    directory: &Directory,
    database: &Database,
    work: impl FnOnce(&rusqlite::Connection) -> rusqlite::Result<T>,
) -> Result<T, Problem> {
    let value = database.read().and_then(|connection| work(connection).map_err(failure));
    value.map_err(|error| connection::unreadable(&directory.database(), &error))
}

impl Recovery<'_> {
    /// Gives the database the documents without files that were written after `applied`, and returns its new position.
    fn apply_journal(&mut self, collections: &[Collection], applied: Position) -> Result<Position, Problem> {
        let mut written = Ok(());
        for collection in collections.iter().filter(|collection| collection.files.is_none()) {
            for (key, journaled) in self.replay.take(collection.name) {
                if written.is_ok() && journaled.position > applied {
                    written = self.apply(collection, &key, journaled.document, journaled.was_ever_put);
                }
            }
        }
        let end = self.replay.end;
        let has_written = self.database.is_writing();
        if has_written {
            written = written.and_then(|()| self.database.write(|connection| numbers::set_applied(connection, end)));
        }
        self.database.finish(written).map_err(|error| self.write_problem(&error))?;
        Ok(if has_written { end } else { applied })
    }

    fn apply(
        &mut self,
        collection: &Collection,
        key: &str,
        document: Option<AnyDocument>,
        was_put: bool,
    ) -> io::Result<()> {
        let name = collection.name;
        let Some(document) = document else {
            let id = if was_put { id_of(key) } else { 0 };
            return self.database.write(|connection| {
                numbers::raise_last_id(connection, name, id)?;
                documents::remove(connection, name, key)
            });
        };
        let (mut json, entries) = (Vec::new(), (collection.entries)(&*document, key));
        (collection.encode)(&*document, &mut json)?;
        let body = Content::Body(self.version, str::from_utf8(&json).map_err(io::Error::other)?);
        self.database.write(|connection| documents::put(connection, name, key, body, &entries))
    }

    /// Fills a folder's slots, and brings the entries of its documents up to date if the database can be written.
    fn open_folder(&mut self, folder: &Folder) -> Result<(), Problem> {
        let (directory, name) = (self.directory, folder.collection.name);
        // A killed server may have renamed files that are read here, and not synced that.
        directory.disk.sync_folder(&folder.path).map_err(|error| directory.unwritable(&error))?;
        let stamps = read(directory, &self.database, |connection| documents::stamps(connection, name))?;
        let (mut slots, mut written, mut indexed) = (folder.slots.lock(), Ok(()), Vec::new());
        slots.reserve(stamps.len());
        let scan = Scan { directory, folder, journaled: self.replay.take(name), stamps, reads_unchanged_files: false };
        scan.run(&mut self.findings, |scanned| {
            if !matches!(scanned.latest, Latest::Unchanged(_)) {
                indexed.push(scanned.key.clone());
                if written.is_ok() {
                    written = index(&mut self.database, folder, &scanned);
                }
            }
            let (state, stamp) = match scanned.latest {
                Latest::Unchanged(stamp) | Latest::InFile(stamp, _) => (State::Filed, Some(stamp)),
                Latest::InJournal(document) => (State::Unfiled { document, segment: 0 }, None),
                Latest::Unreadable(journaled) => (State::Blocked(journaled), None),
                Latest::Removed => (State::Removed, None),
                Latest::Gone => return,
            };
            slots.insert(
                scanned.key,
                Slot { version: self.version, state, name: scanned.name, stamp, index: Index::Current },
            );
        })?;
        match self.database.finish(written) {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::InvalidData => return Err(self.write_problem(&error)),
            Err(error) => {
                tracing::warn!(%error, "the lists lack the changes in {name} until each file is read or a start works");
                for key in indexed {
                    if let Some(slot) = slots.get_mut(&key) {
                        (slot.stamp, slot.index) = (None, Index::Doubtful);
                    }
                }
            }
        }
        Ok(())
    }

    fn write_problem(&self, error: &io::Error) -> Problem {
        match error.kind() {
            io::ErrorKind::InvalidData => connection::unreadable(&self.directory.database(), error),
            _ => self.directory.unwritable(error),
        }
    }
}

/// Gives a file document the row that its latest state calls for.
fn index(database: &mut Database, folder: &Folder, scanned: &Scanned) -> io::Result<()> {
    let (name, key) = (folder.collection.name, &*scanned.key);
    let entries_of = |document: &AnyDocument| (folder.collection.entries)(&**document, key);
    let (stamp, entries): (_, Vec<Entry>) = match &scanned.latest {
        Latest::Unchanged(_) => return Ok(()),
        Latest::InFile(stamp, document) => (Some(*stamp), entries_of(document)),
        Latest::InJournal(document) | Latest::Unreadable(Some(document)) => (None, entries_of(document)),
        // The row keeps its entries. Without a stamp, its file is looked at again at each start.
        Latest::Unreadable(None) if scanned.has_row => {
            return database.write(|connection| documents::update(connection, name, key, Content::File(None)));
        }
        Latest::Unreadable(None) => (None, (folder.functions.entries_of_unreadable)(key)),
        Latest::Removed | Latest::Gone => return database.write(|connection| documents::remove(connection, name, key)),
    };
    database.write(|connection| documents::put(connection, name, key, Content::File(stamp), &entries))
}
