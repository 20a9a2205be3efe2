//! What lies on which cell.

use std::sync::Arc;

use super::{Find, Position, Thing};

/// Every command copies its board, so the bulk of one is shared and only what play has changed is not.
#[derive(Clone, Debug)]
pub struct Things {
    columns: u8,
    /// Row by row. This says whether a cell holds anything; the lists say what exactly.
    kinds: Vec<Kind>,
    /// In order of cell.
    dealt: Arc<Vec<(Position, Thing)>>,
    altered: Vec<(Position, Thing)>,
}

/// As much of a thing as a map needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Nothing,
    Enemy,
    Tower,
    Find(Find),
}

impl Things {
    pub(super) fn none(rows: u8, columns: u8) -> Self {
        let kinds = vec![Kind::Nothing; usize::from(rows) * usize::from(columns)];
        Self { columns, kinds, dealt: Arc::default(), altered: Vec::new() }
    }

    pub(super) fn kind(&self, at: Position) -> Kind {
        at.index(self.columns).and_then(|index| self.kinds.get(index)).copied().unwrap_or(Kind::Nothing)
    }

    pub fn get(&self, at: Position) -> Option<&Thing> {
        (self.kind(at) != Kind::Nothing).then_some(())?;
        let dealt = || self.dealt.get(self.dealt.binary_search_by_key(&at, |(cell, _)| *cell).ok()?);
        self.altered.iter().find(|(cell, _)| *cell == at).or_else(dealt).map(|(_, thing)| thing)
    }

    pub fn insert(&mut self, at: Position, thing: Thing) {
        let kind = match thing {
            Thing::Enemy(_) => Kind::Enemy,
            Thing::Tower { .. } => Kind::Tower,
            Thing::Weapon(weapon) => Kind::Find(Find::Weapon(weapon.kind)),
            Thing::Bonus(bonus, _) => Kind::Find(Find::Bonus(bonus)),
        };
        self.mark(at, kind);
        let Some(dealt) = Arc::get_mut(&mut self.dealt) else { return self.altered.push((at, thing)) };
        let place = dealt.binary_search_by_key(&at, |(cell, _)| *cell);
        dealt.splice(place.map_or_else(|gap| gap..gap, |place| place..place + 1), [(at, thing)]);
    }

    pub fn remove(&mut self, at: Position) -> Option<Thing> {
        let thing = *self.get(at)?;
        self.mark(at, Kind::Nothing);
        Some(thing)
    }

    /// Each cell that differs on a board of the same size, with what is on it now.
    pub fn changes_since(&self, earlier: &Self) -> Vec<(Position, Option<Thing>)> {
        let share_the_rest = Arc::ptr_eq(&self.dealt, &earlier.dealt);
        let cells = (1..=u8::MAX).flat_map(|row| (1..=self.columns).map(move |column| Position { row, column }));
        let mut suspects: Vec<Position> = self.altered.iter().chain(&earlier.altered).map(|(at, _)| *at).collect();
        if !share_the_rest || self.kinds != earlier.kinds {
            let kinds = self.kinds.iter().zip(&earlier.kinds).zip(cells);
            suspects.extend(kinds.filter(|((now, then), _)| !share_the_rest || now != then).map(|(_, at)| at));
        }
        suspects.sort_unstable();
        suspects.dedup();
        suspects
            .into_iter()
            .filter(|at| self.get(*at) != earlier.get(*at))
            .map(|at| (at, self.get(at).copied()))
            .collect()
    }

    fn mark(&mut self, at: Position, kind: Kind) {
        self.altered.retain(|(cell, _)| *cell != at);
        at.index(self.columns).and_then(|index| self.kinds.get_mut(index)).into_iter().for_each(|cell| *cell = kind);
    }
}

impl PartialEq for Things {
    fn eq(&self, other: &Self) -> bool {
        self.columns == other.columns && self.kinds == other.kinds && self.changes_since(other).is_empty()
    }
}

impl Eq for Things {}

impl Extend<(Position, Thing)> for Things {
    fn extend<I: IntoIterator<Item = (Position, Thing)>>(&mut self, things: I) {
        things.into_iter().for_each(|(at, thing)| self.insert(at, thing));
    }
}
