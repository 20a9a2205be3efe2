//! Numbered entries that can also be found by their player.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use crate::rules::{Nickname, nickname::Key};

pub struct Indexed<T> {
    all: BTreeMap<u64, T>,
    by_player: HashMap<Key, BTreeSet<u64>>,
    player: fn(&T) -> Option<&Nickname>,
}

impl<T> Indexed<T> {
    pub fn by(player: fn(&T) -> Option<&Nickname>) -> Self {
        Self { all: BTreeMap::new(), by_player: HashMap::default(), player }
    }

    pub fn get(&self, id: u64) -> Option<&T> {
        self.all.get(&id)
    }

    /// Oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u64, &T)> + ExactSizeIterator + Clone {
        self.all.iter().map(|(id, entry)| (*id, entry))
    }

    /// Oldest first.
    pub fn of(&self, player: &Nickname) -> impl DoubleEndedIterator<Item = (u64, &T)> + Clone + use<'_, T> {
        self.by_player.get(player.key()).into_iter().flatten().filter_map(|id| Some((*id, self.get(*id)?)))
    }

    /// Returns the entry that it replaces.
    pub fn put(&mut self, id: u64, entry: T) -> Option<T> {
        let old = self.remove(id);
        if let Some(player) = (self.player)(&entry) {
            self.by_player.entry(player.key().clone()).or_default().insert(id);
        }
        self.all.insert(id, entry);
        old
    }

    pub fn remove(&mut self, id: u64) -> Option<T> {
        let entry = self.all.remove(&id)?;
        if let Some(player) = (self.player)(&entry)
            && self.by_player.get_mut(player.key()).is_some_and(|ids| ids.remove(&id) && ids.is_empty())
        {
            self.by_player.remove(player.key());
        }
        Some(entry)
    }
}
