//! A disk in memory that keeps only what was synced for certain, and fails when it is told to.

use std::{
    collections::BTreeMap,
    io::{self, ErrorKind},
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
};

use parking_lot::{Mutex, MutexGuard};

use crate::{
    rules::{Dice, Span},
    store::disk::{Disk, OpenFile},
};

/// Small, so that even a short write can arrive in part and out of order.
const SECTOR_BYTES: usize = 64;

#[derive(Clone)]
pub struct SimulatedDisk(Arc<Mutex<State>>);

pub struct State {
    pub operations: u64,
    /// The operations that fail, by their number.
    pub failing: Range<u64>,
    /// Syncs of the bytes or of the names in this folder do nothing, as if the code lacked them.
    pub forgotten_sync: Option<(Synced, &'static str)>,
    pub refuses_removals: bool,
    /// What another thread does meanwhile.
    pub during_next_write: Option<Box<dyn FnOnce() + Send>>,
    dice: Dice,
    files: Vec<Contents>,
    /// Each name's durable file first, then each that it has had since.
    names: BTreeMap<PathBuf, Vec<Option<usize>>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Synced {
    Bytes,
    Names,
}

#[derive(Default)]
struct Contents {
    durable: Vec<u8>,
    cached: Vec<u8>,
    /// After a failed sync Linux calls these bytes clean: they can be read, and are never written.
    abandoned: Range<usize>,
}

struct Handle(SimulatedDisk, PathBuf, usize);

impl SimulatedDisk {
    pub fn new(seed: u64) -> Self {
        let (dice, files, names) = (Dice::new([0; 32]).for_level(seed), Vec::new(), BTreeMap::new());
        let state = State {
            operations: 0,
            failing: 0..0,
            forgotten_sync: None,
            refuses_removals: false,
            during_next_write: None,
            dice,
            files,
            names,
        };
        Self(Arc::new(Mutex::new(state)))
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock()
    }

    /// Each name and each sector that was not synced may or may not have got there.
    pub fn lose_power(&self) {
        let State { dice, files, names, .. } = &mut *self.state();
        for history in names.values_mut() {
            *history = vec![*dice.pick(history).unwrap()];
        }
        for Contents { durable, cached, abandoned } in files.iter_mut().filter(|file| file.durable != file.cached) {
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

    pub fn get(&self, file: &str) -> Vec<u8> {
        self.read(Path::new(file), u64::MAX).unwrap()
    }

    pub fn put(&self, file: &str, bytes: &[u8]) {
        self.open(Path::new(file), 0).unwrap().append(bytes).unwrap();
    }

    fn operation(&self) -> io::Result<MutexGuard<'_, State>> {
        let mut state = self.state();
        if state.fails() { Err(ErrorKind::StorageFull.into()) } else { Ok(state) }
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
        let Contents { durable, cached, abandoned } = &mut self.files[file];
        if fails {
            *abandoned = durable.len()..cached.len();
            return Err(ErrorKind::StorageFull.into());
        }
        if !forgets {
            *durable = cached.clone();
            durable.iter_mut().take(abandoned.end).skip(abandoned.start).for_each(|byte| *byte = 0);
        }
        Ok(())
    }
}

impl Disk for SimulatedDisk {
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let state = self.operation()?;
        Ok(state
            .names
            .keys()
            .filter(|name| name.parent() == Some(folder) && state.find(name).is_ok())
            .cloned()
            .collect())
    }

    fn exists(&self, file: &Path) -> io::Result<bool> {
        Ok(self.operation()?.find(file).is_ok())
    }

    fn read(&self, file: &Path, _max_bytes: u64) -> io::Result<Vec<u8>> {
        let state = self.operation()?;
        Ok(state.files[state.find(file)?].cached.clone())
    }

    fn open(&self, name: &Path, keep_bytes: u64) -> io::Result<Box<dyn OpenFile>> {
        let mut state = self.operation()?;
        let file = state.find(name).unwrap_or_else(|_| {
            let new = state.files.len();
            state.files.push(Contents::default());
            state.name(name, Some(new));
            new
        });
        let Contents { cached, abandoned, .. } = &mut state.files[file];
        cached.resize(keep_bytes as usize, 0);
        abandoned.end = abandoned.end.min(cached.len());
        Ok(Box::new(Handle(self.clone(), name.to_owned(), file)))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut state = self.operation()?;
        let file = state.find(from)?;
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
            let inside = state.names.iter_mut().filter(|(name, _)| name.parent() == Some(folder));
            inside.for_each(|(_, history)| drop(history.drain(..history.len() - 1)));
        }
        Ok(())
    }

    fn sync_written(&self, _folder: &Path, write: &mut dyn FnMut() -> Vec<PathBuf>) -> io::Result<()> {
        let meanwhile = self.state().during_next_write.take();
        meanwhile.into_iter().for_each(|happen| happen());
        write().iter().try_for_each(|name| {
            let mut state = self.state();
            let file = state.find(name)?;
            state.sync(name, file)
        })
    }
}

impl OpenFile for Handle {
    /// One that fails has written a part, perhaps all.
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
