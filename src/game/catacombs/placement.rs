//! What lies on which cell.

use std::{cmp::Ordering, sync::Arc};

use super::{Position, Thing};

/// In order of cell. Every command copies its board and few change a thing, so copies share these.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Things(Arc<Vec<(Position, Thing)>>);

impl Things {
    pub fn get(&self, at: Position) -> Option<&Thing> {
        self.0.get(self.place(at).ok()?).map(|(_, thing)| thing)
    }

    pub fn insert(&mut self, at: Position, thing: Thing) {
        let replaced = self.place(at).map_or_else(|gap| gap..gap, |place| place..place + 1);
        Arc::make_mut(&mut self.0).splice(replaced, [(at, thing)]);
    }

    pub fn remove(&mut self, at: Position) -> Option<Thing> {
        let place = self.place(at).ok()?;
        Some(Arc::make_mut(&mut self.0).remove(place).1)
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Position, Thing)> {
        self.0.iter()
    }

    /// Each cell that differs, with what is on it now.
    pub fn changes_since(&self, earlier: &Self) -> Vec<(Position, Option<Thing>)> {
        let (mut now, mut then, mut changes) = (self.iter().peekable(), earlier.iter().peekable(), Vec::new());
        while !Arc::ptr_eq(&self.0, &earlier.0) {
            let order = match (now.peek(), then.peek()) {
                (Some(new), Some(old)) => new.0.cmp(&old.0),
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
                (None, None) => break,
            };
            match (now.next_if(|_| order.is_le()), then.next_if(|_| order.is_ge())) {
                (Some(new), old) if old != Some(new) => changes.push((new.0, Some(new.1))),
                (None, Some(old)) => changes.push((old.0, None)),
                _ => {}
            }
        }
        changes
    }

    fn place(&self, at: Position) -> Result<usize, usize> {
        self.0.binary_search_by_key(&at, |(cell, _)| *cell)
    }
}

impl Extend<(Position, Thing)> for Things {
    fn extend<I: IntoIterator<Item = (Position, Thing)>>(&mut self, things: I) {
        things.into_iter().for_each(|(at, thing)| self.insert(at, thing));
    }
}
