//! A [`Folder`] is one collection of documents that have files, with a slot for each. This file reads and writes them.

use std::{io, path::PathBuf, sync::Arc};

use foldhash::HashMap;
use parking_lot::Mutex;

use super::{
    DOCUMENT_MAX_BYTES, Directory,
    disk::Stamp,
    slot::{Index, Slot, State, unusual_name},
    too_large,
};
use crate::{
    storage::{AnyDocument, Collection, Key, collection::FileFunctions},
    textfile::Problem,
};

const UNREADABLE_REMEDY: &str = "Correct the file or restore it from a backup; it is left as it is.";

/// The keys whose files could not be brought up to date, each with the reason.
pub type Failures = HashMap<Key, Arc<io::Error>>;

/// The files of one collection.
pub struct Folder {
    pub collection: Collection,
    pub(in crate::storage) functions: FileFunctions,
    pub path: PathBuf,
    /// Every document has a slot, even if its file can't be read. The lock is never held while the disk works.
    pub slots: Mutex<HashMap<Key, Slot>>,
    directory: Directory,
}

impl Folder {
    /// Returns `None` for a collection that has no files.
    pub fn of(directory: &Directory, collection: &Collection) -> Option<Self> {
        let (functions, path) = (collection.files?, directory.root().join(collection.name));
        Some(Self { collection: *collection, functions, path, slots: Mutex::default(), directory: directory.clone() })
    }

    pub fn slot(&self, key: &str) -> Option<Slot> {
        self.slots.lock().get(key).cloned()
    }

    /// Returns the path of a document's file, given the name in its slot.
    pub fn file(&self, key: &str, name: Option<&str>) -> PathBuf {
        match name {
            Some(name) => self.path.join(name),
            None => self.path.join(format!("{key}.json")),
        }
    }

    /// Returns the name for the slot of a document that has no file yet.
    pub fn new_name(&self, key: &str, document: &AnyDocument) -> Option<Box<str>> {
        unusual_name(key, &format!("{}.json", (self.functions.file_stem)(&**document)))
    }

    /// Lists the files by key. Of several with one key, our own lower-case spelling comes first.
    pub fn list(&self) -> Result<Vec<(Key, Box<str>)>, Problem> {
        let named = |file: PathBuf| {
            file.extension().filter(|extension| extension.eq_ignore_ascii_case("json"))?;
            Some(((self.functions.key_of)(file.file_stem()?.to_str()?)?, file.file_name()?.to_str()?.into()))
        };
        let mut files: Vec<(Key, Box<str>)> = self.directory.list(&self.path)?.into_iter().filter_map(named).collect();
        files.sort_unstable_by(|(a, a_name), (b, b_name)| a.cmp(b).then_with(|| b_name.cmp(a_name)));
        Ok(files)
    }

    /// Reads a file. Its stamp is taken first, so an edit in between shows the next time.
    pub fn read(&self, key: &str, name: Option<&str>) -> Result<(Stamp, AnyDocument), Problem> {
        let file = self.file(key, name);
        let read = || {
            let stamp = self.directory.stamp(&file)?;
            let text = self.directory.read_text(&file, DOCUMENT_MAX_BYTES as u64)?;
            Ok((stamp, (self.functions.parse)(&file, key, &text)?))
        };
        read().map_err(|problem: Problem| problem.remedy(UNREADABLE_REMEDY))
    }

    /// Returns whether more commits led to `document` than to `other`.
    pub fn is_newer(&self, document: &AnyDocument, other: &AnyDocument) -> bool {
        (self.functions.sequence)(&**document) > (self.functions.sequence)(&**other)
    }

    /// Looks again at a bad file whose document the journal has too, and returns whether there was one. It fails if
    /// the file is still there and still bad.
    pub fn unblock(&self, key: &str) -> Result<bool, Problem> {
        let Some(Slot { state: State::Blocked(Some(journaled)), name, .. }) = self.slot(key) else { return Ok(false) };
        let filed = match self.directory.disk.exists(&self.file(key, name.as_deref())) {
            Ok(false) => None,
            _ => Some(self.read(key, name.as_deref())?.1),
        };
        let document = filed.filter(|filed| !self.is_newer(&journaled, filed)).unwrap_or(journaled);
        if let Some(slot) = self.slots.lock().get_mut(key).filter(|slot| matches!(slot.state, State::Blocked(_))) {
            (slot.state, slot.index) = (State::Unfiled { document, segment: 0 }, Index::Doubtful);
        }
        Ok(true)
    }

    /// Has a file written again even if it should be current. `document` is the latest state.
    pub fn distrust_file(&self, key: &str, document: AnyDocument) {
        if let Some(slot) = self.slots.lock().get_mut(key).filter(|slot| matches!(slot.state, State::Filed)) {
            slot.state = State::Unfiled { document, segment: 0 };
        }
    }

    pub fn is_behind(&self, key: &str) -> bool {
        self.slots.lock().get(key).is_some_and(Slot::is_ahead_of_file)
    }

    /// Returns the keys of which the journal has something that their files lack.
    pub fn keys_behind(&self) -> Vec<Key> {
        self.slots.lock().iter().filter(|(_, slot)| slot.is_ahead_of_file()).map(|(key, _)| key.clone()).collect()
    }

    /// Brings these documents' files up to date, and passes over the blocked ones. Only one thread may call it.
    pub fn write_files(&self, keys: &[Key]) -> Failures {
        let (mut unfiled, mut failures) = (Vec::new(), Failures::default());
        for key in keys.iter().filter(|key| self.unblock(key).is_ok()) {
            let Some(Slot { state, name, .. }) = self.slot(key) else { continue };
            let file = self.file(key, name.as_deref());
            match state {
                State::Unfiled { document, .. } => unfiled.push((key, file, document)),
                // No commit writes a key whose removal is pending, so the slot is still the same afterwards.
                State::Removed => match self.directory.remove(&file) {
                    Ok(()) => drop(self.slots.lock().remove(key)),
                    Err(error) => drop(failures.insert(key.clone(), error.into())),
                },
                State::Filed | State::Blocked(_) => {}
            }
        }
        if unfiled.is_empty() {
            return failures;
        }
        let files = unfiled.iter().map(|(_, file, document)| (file.clone(), self.print(document)));
        let stamps = match self.directory.replace_all(&self.path, files).map_err(Arc::new) {
            Ok(stamps) => stamps.into_iter().map(|stamp| stamp.map_err(Arc::new)).collect(),
            Err(error) => vec![Err(error); unfiled.len()],
        };
        for ((key, _, written), stamp) in unfiled.iter().zip(stamps) {
            match stamp {
                Ok(stamp) => self.mark_filed(key, written, stamp),
                Err(error) => drop(failures.insert(Key::clone(key), error)),
            }
        }
        failures
    }

    /// Lets go of a document that is now in its file, unless a later one has been committed meanwhile.
    fn mark_filed(&self, key: &str, written: &AnyDocument, stamp: Stamp) {
        if let Some(slot) = self.slots.lock().get_mut(key)
            && matches!(&slot.state, State::Unfiled { document, .. } if Arc::ptr_eq(document, written))
        {
            slot.state = State::Filed;
            (slot.stamp, slot.index) = match slot.index {
                Index::Doubtful => (None, Index::Doubtful),
                Index::Current | Index::Unstamped => (Some(stamp), Index::Unstamped),
            };
        }
    }

    /// Returns the bytes of a file, which are never more than a later start would read.
    fn print(&self, document: &AnyDocument) -> io::Result<Vec<u8>> {
        let mut bytes = (self.functions.print)(&**document)?;
        if bytes.len() > DOCUMENT_MAX_BYTES {
            // Without its indentation, the document is as large as it was when a commit let it in.
            bytes.clear();
            (self.collection.encode)(&**document, &mut bytes)?;
        }
        if bytes.len() > DOCUMENT_MAX_BYTES { Err(too_large()) } else { Ok(bytes) }
    }
}
