//! What belongs to no one player: numbered entries on shelves, a file to each shelf.
//!
//! The journal holds each entry as it came to be, or that it is gone. Replaying that over a file
//! of any age since the last checkpoint gives the same shelf.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    directory::Directory,
    format::{self, ReadError, entry::Entry},
};
use crate::{
    rules::{Named, named},
    textfile::{self, Problem},
};

const FILE_MAX_BYTES: u64 = 1 << 30;
const REMEDY: &str =
    "Correct the file or restore it from a backup. Without it the server starts, and has lost what it held.";

named!(Shelf { Market, Mail, Parcels, Risen, Siege, News, Reports, Sanctions, Archive });

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    Put(u64, Arc<Entry>),
    Remove(Shelf, u64),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    /// The highest that has ever been used, so that none is used twice.
    pub last_id: u64,
    pub entries: BTreeMap<u64, Arc<Entry>>,
}

#[derive(Clone, Debug, Default)]
pub struct Shelves {
    pub contents: BTreeMap<Shelf, Contents>,
    unfiled: Vec<Shelf>,
}

impl Edit {
    pub fn put(id: u64, entry: Entry) -> Self {
        Self::Put(id, Arc::new(entry))
    }

    pub fn shelf(&self) -> Shelf {
        match self {
            Self::Put(_, entry) => entry.shelf(),
            Self::Remove(shelf, _) => *shelf,
        }
    }
}

impl Shelves {
    pub(super) fn read(directory: &Directory) -> Result<Self, Problem> {
        let mut shelves = Self::default();
        for shelf in Shelf::all() {
            let file = directory.shelf(shelf);
            if directory.disk.exists(&file).map_err(|error| textfile::unreadable(&file, &error))? {
                let contents = format::shelf::parse(&file, &directory.read_text(&file, FILE_MAX_BYTES)?, shelf)
                    .map_err(|(ReadError::Damaged(problem) | ReadError::Newer(problem))| problem.remedy(REMEDY))?;
                shelves.contents.insert(shelf, contents);
            }
        }
        Ok(shelves)
    }

    pub(super) fn apply(&mut self, edit: &Edit) {
        self.mark_unfiled(edit.shelf());
        let contents = self.contents.entry(edit.shelf()).or_default();
        match edit {
            Edit::Put(id, entry) => {
                contents.last_id = contents.last_id.max(*id);
                contents.entries.insert(*id, entry.clone())
            }
            Edit::Remove(_, id) => contents.entries.remove(id),
        };
    }

    /// Copies of those that have changed since the last call.
    pub(super) fn take_unfiled(&mut self) -> Vec<(Shelf, Contents)> {
        let copy = |shelf| Some((shelf, self.contents.get(&shelf)?.clone()));
        std::mem::take(&mut self.unfiled).into_iter().filter_map(copy).collect()
    }

    pub(super) fn mark_unfiled(&mut self, shelf: Shelf) {
        if !self.unfiled.contains(&shelf) {
            self.unfiled.push(shelf);
        }
    }
}
