//! [`SimulatedDisk`] is a disk in memory that keeps only what was synced for certain, and fails when it is told to.
//!
//! A database on it is a real SQLite in memory, which a power cut takes back to any commit since its last sync.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, ErrorKind, Read},
    ops::Range,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use parking_lot::{Mutex, MutexGuard};
use rusqlite::{Connection, backup::Backup};

use crate::{
    rules::{Dice, Span},
    storage::files::disk::{Disk, OpenFile, Stamp},
};

/// A sector is small, so that even a short write can arrive in part and out of order.
const SECTOR_BYTES: usize = 64;

#[derive(Clone)]
pub struct SimulatedDisk(Arc<Mutex<State>>);

pub struct State {
    pub operations: u64,
    /// The operations that fail, by their number.
    pub failing: Range<u64>,
    /// These syncs in this folder do nothing, as if the code lacked them.
    pub forgotten_sync: Option<(Synced, &'static str)>,
    /// Whether commits and syncs of the database fail, while all else works.
    pub refuses_database: bool,
    pub refuses_removals: bool,
    /// What another thread does while files are next written.
    pub during_next_write: Option<Box<dyn FnOnce() + Send>>,
    dice: Dice,
    files: Vec<Contents>,
    /// Each name's durable file comes first, and then each file that it has had since.
    names: BTreeMap<PathBuf, Vec<Option<usize>>>,
    /// The renames within one folder since its last sync. A power cut leaves such a file under exactly one name.
    renames: Vec<(PathBuf, PathBuf, usize)>,
}

/// What a sync makes durable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Synced {
    Bytes,
    Names,
    Database,
}

#[derive(Default)]
struct Contents {
    durable: Vec<u8>,
    cached: Vec<u8>,
    /// After a failed sync Linux calls these bytes clean: they can be read, and are never written.
    abandoned: Range<usize>,
    modified: u64,
    database: Option<Database>,
}

struct Database {
    uri: String,
    /// The database lives as long as this connection does.
    current: Connection,
    /// The durable state comes first, and then the state after each commit since.
    history: Vec<Connection>,
}

struct Handle(SimulatedDisk, PathBuf, usize);

impl SimulatedDisk {
    pub fn new(seed: u64) -> Self {
        Self(Arc::new(Mutex::new(State {
            operations: 0,
            failing: 0..0,
            forgotten_sync: None,
            refuses_database: false,
            refuses_removals: false,
            during_next_write: None,
            dice: Dice::new([0; 32]).for_level(seed),
            files: Vec::new(),
            names: BTreeMap::new(),
            renames: Vec::new(),
        })))
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock()
    }

    /// Each name, each sector and each commit that was not synced may or may not have got there.
    pub fn lose_power(&self) {
        let State { dice, files, names, renames, .. } = &mut *self.state();
        for history in names.values_mut() {
            *history = vec![*dice.pick(history).unwrap()];
        }
        for (from, to, file) in renames.drain(..) {
            let has_happened = names[&to] == [Some(file)];
            names.insert(from, vec![Some(file).filter(|_| !has_happened)]);
        }
        for Database { current, history, .. } in files.iter_mut().filter_map(|file| file.database.as_mut()) {
            let kept = history.swap_remove(dice.roll(Span { min: 0, max: history.len() as u64 - 1 }) as usize);
            Backup::new(&kept, current).unwrap().step(-1).unwrap();
            *history = vec![kept];
        }
        for file in files.iter_mut().filter(|file| file.durable != file.cached) {
            let Contents { durable, cached, abandoned, .. } = file;
            let (shorter, longer) = (durable.len().min(cached.len()), durable.len().max(cached.len()));
            let any = dice.roll(Span { min: shorter as u64, max: longer as u64 }) as usize;
            let (length, in_order) =
                (*dice.pick(&[durable.len(), cached.len(), any]).unwrap(), *dice.pick(&[true, false]).unwrap());
            durable.resize(length, 0);
            for (old, new) in durable.chunks_mut(SECTOR_BYTES).zip(cached.chunks(SECTOR_BYTES)) {
                if in_order || *dice.pick(&[true, false]).unwrap() {
                    old.iter_mut().zip(new).for_each(|(old, new)| *old = *new);
                }
            }
            (*cached, *abandoned) = (durable.clone(), 0..0);
        }
    }

    /// Reads a file, without counting as an operation.
    pub fn get(&self, file: &str) -> Option<Vec<u8>> {
        let state = self.state();
        Some(state.files[state.find(Path::new(file)).ok()?].cached.clone())
    }

    /// Writes a file durably.
    pub fn put(&self, file: &str, bytes: &[u8]) {
        let mut open = self.open(Path::new(file), 0).unwrap();
        open.append(bytes).and_then(|()| open.sync()).unwrap();
        self.sync_folder(Path::new(file).parent().unwrap()).unwrap();
    }

    fn operation(&self) -> io::Result<MutexGuard<'_, State>> {
        let mut state = self.state();
        if state.fails() { Err(ErrorKind::StorageFull.into()) } else { Ok(state) }
    }

    fn change_database(&self, name: &Path, change: impl FnOnce(&mut Database)) -> io::Result<()> {
        let mut state = self.operation()?;
        let file = state.find(name)?;
        if state.refuses_database {
            return Err(ErrorKind::StorageFull.into());
        }
        change(state.files[file].database.as_mut().unwrap());
        Ok(())
    }
}

impl State {
    fn fails(&mut self) -> bool {
        self.operations += 1;
        self.failing.contains(&(self.operations - 1))
    }

    fn find(&self, name: &Path) -> io::Result<usize> {
        self.names.get(name).and_then(|history| *history.last()?).ok_or(ErrorKind::NotFound.into())
    }

    fn name(&mut self, name: &Path, file: Option<usize>) {
        self.names.entry(name.to_owned()).or_insert(vec![None]).push(file);
    }

    fn forgets(&self, what: Synced, folder: &Path) -> bool {
        self.forgotten_sync.is_some_and(|(forgotten, name)| forgotten == what && folder.ends_with(name))
    }

    fn sync(&mut self, name: &Path, file: usize) -> io::Result<()> {
        let (fails, forgets) = (self.fails(), self.forgets(Synced::Bytes, name.parent().unwrap()));
        let Contents { durable, cached, abandoned, database, .. } = &mut self.files[file];
        if fails {
            *abandoned = durable.len()..cached.len();
            return Err(ErrorKind::StorageFull.into());
        }
        if !forgets {
            *durable = cached.clone();
            durable.iter_mut().take(abandoned.end).skip(abandoned.start).for_each(|byte| *byte = 0);
            if let Some(database) = database {
                database.sync();
            }
        }
        Ok(())
    }
}

impl Database {
    fn new() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let uri = format!("file:/{}?vfs=memdb", COUNT.fetch_add(1, Ordering::Relaxed));
        let current = Connection::open(&uri).unwrap();
        // With small pages, the many copies are quick.
        current.execute_batch("PRAGMA page_size = 512; PRAGMA user_version = 0").unwrap();
        let mut database = Self { uri, current, history: Vec::new() };
        database.remember();
        database
    }

    fn remember(&mut self) {
        let mut copy = Connection::open_in_memory().unwrap();
        Backup::new(&self.current, &mut copy).unwrap().step(-1).unwrap();
        self.history.push(copy);
    }

    fn sync(&mut self) {
        self.history.drain(..self.history.len() - 1);
    }
}

impl Disk for SimulatedDisk {
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let state = self.operation()?;
        let is_inside = |name: &&PathBuf| name.parent() == Some(folder) && state.find(name).is_ok();
        Ok(state.names.keys().filter(is_inside).cloned().collect())
    }

    fn exists(&self, file: &Path) -> io::Result<bool> {
        Ok(self.operation()?.find(file).is_ok())
    }

    fn stamp(&self, file: &Path) -> io::Result<Stamp> {
        let state = self.operation()?;
        let contents = &state.files[state.find(file)?];
        Ok(Stamp { length: contents.cached.len() as u64, modified_ns: contents.modified as i64 })
    }

    fn read(&self, file: &Path, _max_bytes: u64) -> io::Result<Vec<u8>> {
        let state = self.operation()?;
        Ok(state.files[state.find(file)?].cached.clone())
    }

    fn stream(&self, file: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(self.read(file, u64::MAX)?)))
    }

    fn open(&self, name: &Path, keep_bytes: u64) -> io::Result<Box<dyn OpenFile>> {
        let mut state = self.operation()?;
        let file = state.find(name).unwrap_or_else(|_| {
            let new = state.files.len();
            state.files.push(Contents::default());
            state.name(name, Some(new));
            new
        });
        state.files[file].modified = state.operations;
        let Contents { cached, abandoned, .. } = &mut state.files[file];
        cached.resize(keep_bytes as usize, 0);
        abandoned.end = abandoned.end.min(cached.len());
        Ok(Box::new(Handle(self.clone(), name.to_owned(), file)))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut state = self.operation()?;
        let file = state.find(from)?;
        if from.parent() == to.parent() && state.names[from] == [Some(file)] {
            state.renames.push((from.to_owned(), to.to_owned(), file));
        }
        state.name(from, None);
        state.name(to, Some(file));
        Ok(())
    }

    fn remove(&self, file: &Path) -> io::Result<()> {
        let mut state = self.operation()?;
        if state.refuses_removals {
            return Err(ErrorKind::PermissionDenied.into());
        }
        state.name(file, None);
        Ok(())
    }

    fn sync_folder(&self, folder: &Path) -> io::Result<()> {
        let mut state = self.operation()?;
        if !state.forgets(Synced::Names, folder) {
            state.renames.retain(|(from, ..)| from.parent() != Some(folder));
            for (_, history) in state.names.iter_mut().filter(|(name, _)| name.parent() == Some(folder)) {
                history.drain(..history.len() - 1);
            }
        }
        Ok(())
    }

    fn sync_written(&self, _folder: &Path, write: &mut dyn FnMut() -> Vec<PathBuf>) -> io::Result<()> {
        let meanwhile = self.state().during_next_write.take();
        if let Some(happen) = meanwhile {
            happen();
        }
        write().iter().try_for_each(|name| {
            let mut state = self.state();
            let file = state.find(name)?;
            state.sync(name, file)
        })
    }

    fn connect(&self, name: &Path) -> io::Result<Connection> {
        let mut state = self.operation()?;
        let file = state.find(name)?;
        Ok(Connection::open(&state.files[file].database.get_or_insert_with(Database::new).uri).unwrap())
    }

    fn commit_database(&self, name: &Path, connection: &Connection) -> io::Result<()> {
        self.change_database(name, |database| {
            connection.execute_batch("COMMIT").unwrap();
            database.remember();
        })
    }

    fn sync_database(&self, name: &Path, _patience: Duration) -> io::Result<()> {
        let forgets = self.state().forgets(Synced::Database, name.parent().unwrap());
        self.change_database(name, if forgets { |_: &mut Database| {} } else { Database::sync })
    }
}

impl OpenFile for Handle {
    /// An append that fails has written a part, and perhaps all.
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut state = self.0.state();
        let fails = state.fails();
        let part = *state.dice.pick(&[0, bytes.len() / 2, bytes.len()]).unwrap();
        state.files[self.2].cached.extend(&bytes[..if fails { part } else { bytes.len() }]);
        if fails { Err(ErrorKind::StorageFull.into()) } else { Ok(()) }
    }

    fn sync(&mut self) -> io::Result<()> {
        self.0.state().sync(&self.1, self.2)
    }
}
