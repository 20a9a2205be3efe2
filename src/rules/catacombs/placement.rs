//! What lies on which cell of a board, kept in [`Things`] so that a copy is cheap.

use std::sync::Arc;

use super::{Position, Thing};

/// The things on one board. Every action copies its board, so copies share all but what play has changed.
#[derive(Clone, Debug)]
pub struct Things {
    columns: u8,
    /// The kind of thing on each cell, row by row. This says whether a cell holds anything, and the two lists say
    /// what exactly.
    kinds: Arc<[Kind]>,
    /// The things that copies share, in the order of their cells.
    dealt: Arc<Vec<(Position, Thing)>>,
    /// The things that have been put down since the board was first copied. They hide those in `dealt`.
    altered: Vec<(Position, Thing)>,
}

/// As much of a thing as a map needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Nothing,
    Enemy,
    Tower,
    Weapon,
    Bonus,
}

impl Things {
    pub(super) fn none(rows: u8, columns: u8) -> Self {
        let kinds = vec![Kind::Nothing; usize::from(rows) * usize::from(columns)];
        Self { columns, kinds: kinds.into(), dealt: Arc::default(), altered: Vec::new() }
    }

    pub(super) fn kind(&self, at: Position) -> Kind {
        at.index(self.columns).and_then(|index| self.kinds.get(index)).copied().unwrap_or(Kind::Nothing)
    }

    /// Counts the enemies next to a cell, which must be on the board.
    pub(super) fn enemies_beside(&self, at: Position) -> u8 {
        let (columns, Some(index)) = (usize::from(self.columns), at.index(self.columns)) else { return 0 };
        let enemy = |index: usize| u8::from(matches!(self.kinds.get(index), Some(Kind::Enemy)));
        let in_row = u8::from(at.column > 1) * enemy(index.wrapping_sub(1))
            + u8::from(at.column < self.columns) * enemy(index + 1);
        in_row + enemy(index.wrapping_sub(columns)) + enemy(index + columns)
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
            Thing::Weapon(_) => Kind::Weapon,
            Thing::Bonus(..) => Kind::Bonus,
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

    /// Returns each cell that differs from a board of the same size, with what is on it now.
    pub fn changes_since(&self, earlier: &Self) -> Vec<(Position, Option<Thing>)> {
        let share_the_rest = Arc::ptr_eq(&self.dealt, &earlier.dealt);
        let mut suspects: Vec<Position> = self.altered.iter().chain(&earlier.altered).map(|(at, _)| *at).collect();
        if !share_the_rest || !Arc::ptr_eq(&self.kinds, &earlier.kinds) {
            let (kinds, columns) = (self.kinds.iter().zip(&*earlier.kinds).enumerate(), usize::from(self.columns));
            let cell =
                |index: usize| Position { row: (index / columns + 1) as u8, column: (index % columns + 1) as u8 };
            suspects
                .extend(kinds.filter(|(_, (now, then))| !share_the_rest || now != then).map(|(index, _)| cell(index)));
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
        if let Some(cell) = at.index(self.columns).and_then(|index| Arc::make_mut(&mut self.kinds).get_mut(index)) {
            *cell = kind;
        }
    }
}

impl PartialEq for Things {
    fn eq(&self, other: &Self) -> bool {
        let shared = Arc::ptr_eq(&self.kinds, &other.kinds) && Arc::ptr_eq(&self.dealt, &other.dealt);
        let same_size = (self.columns, self.kinds.len()) == (other.columns, other.kinds.len());
        shared && self.altered == other.altered || same_size && self.changes_since(other).is_empty()
    }
}

impl Eq for Things {}

impl Extend<(Position, Thing)> for Things {
    fn extend<I: IntoIterator<Item = (Position, Thing)>>(&mut self, things: I) {
        for (at, thing) in things {
            self.insert(at, thing);
        }
    }
}
