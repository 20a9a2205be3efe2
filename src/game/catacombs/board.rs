//! One level's grid, and what the player may know of it.

use super::{Enemy, Find, Thing, Things};
use crate::game::named;

/// The widest map that fits 80 columns.
pub const MAX_SIDE: u64 = 30;

named!(Direction { Up, Left, Down, Right });

/// Counted from 1, as players see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub row: u8,
    pub column: u8,
}

impl Position {
    pub const START: Self = Self { row: 1, column: 1 };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    Fog,
    Seen,
    Visited,
}

/// A cell as the player knows it. Screens get tiles, never things, so nothing hidden can leak.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Fog,
    Visited { enemies_beside: u8, left_behind: Option<Find> },
    Empty,
    Enemy,
    Weapon,
    Bonus,
    Tower,
    Stairs,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub rows: u8,
    pub columns: u8,
    pub position: Position,
    pub things: Things,
    sight: Vec<Sight>,
}

impl Board {
    /// Empty and fogged, with the runner in the top left corner.
    pub fn new(rows: u8, columns: u8) -> Self {
        let sight = vec![Sight::Fog; usize::from(rows) * usize::from(columns)];
        let mut board = Self { rows, columns, position: Position::START, things: Things::default(), sight };
        board.reveal(Position::START, Sight::Visited);
        board
    }

    pub fn stairs(&self) -> Position {
        Position { row: self.rows, column: self.columns }
    }

    pub fn contains(&self, at: Position) -> bool {
        (1..=self.rows).contains(&at.row) && (1..=self.columns).contains(&at.column)
    }

    pub fn row(&self, row: u8) -> impl Iterator<Item = Position> + use<> {
        (1..=self.columns).map(move |column| Position { row, column })
    }

    pub fn cells(&self) -> impl Iterator<Item = Position> {
        (1..=self.rows).flat_map(|row| self.row(row))
    }

    pub fn beside(&self, at: Position, direction: Direction) -> Option<Position> {
        let Position { row, column } = at;
        let next = match direction {
            Direction::Up => Position { row: row.checked_sub(1)?, column },
            Direction::Left => Position { row, column: column.checked_sub(1)? },
            Direction::Down => Position { row: row.checked_add(1)?, column },
            Direction::Right => Position { row, column: column.checked_add(1)? },
        };
        self.contains(next).then_some(next)
    }

    pub fn neighbours(&self, at: Position) -> impl Iterator<Item = Position> {
        use crate::game::Named;
        Direction::all().filter_map(move |direction| self.beside(at, direction))
    }

    pub fn sight(&self, at: Position) -> Sight {
        self.index(at).and_then(|index| self.sight.get(index)).copied().unwrap_or(Sight::Fog)
    }

    /// The rows in which this board and another of its size differ in what has been seen.
    pub fn rows_seen_otherwise<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = u8> {
        let [ours, theirs] = [self, other].map(|board| board.sight.chunks(self.columns.max(1).into()));
        (1..=self.rows).zip(ours.zip(theirs)).filter(|(_, (ours, theirs))| ours != theirs).map(|(row, _)| row)
    }

    /// Fog never comes back, and a visited cell stays visited.
    pub fn reveal(&mut self, at: Position, sight: Sight) {
        if let Some(cell) = self.index(at).and_then(|index| self.sight.get_mut(index)) {
            *cell = sight.max(*cell);
        }
    }

    pub fn enemy(&self, at: Position) -> Option<&Enemy> {
        match self.things.get(at) {
            Some(Thing::Enemy(enemy)) => Some(enemy),
            _ => None,
        }
    }

    pub fn tile(&self, at: Position) -> Tile {
        if at == self.stairs() {
            return Tile::Stairs;
        }
        let sight = self.sight(at);
        match (sight, if sight == Sight::Fog { None } else { self.things.get(at) }) {
            (Sight::Fog, _) => Tile::Fog,
            (_, Some(Thing::Enemy(_))) => Tile::Enemy,
            (Sight::Visited, thing) => Tile::Visited {
                enemies_beside: self.neighbours(at).filter(|at| self.enemy(*at).is_some()).count() as u8,
                left_behind: thing.and_then(Thing::as_find),
            },
            (Sight::Seen, None) => Tile::Empty,
            (Sight::Seen, Some(Thing::Weapon(_))) => Tile::Weapon,
            (Sight::Seen, Some(Thing::Bonus(..))) => Tile::Bonus,
            (Sight::Seen, Some(Thing::Tower { .. })) => Tile::Tower,
        }
    }

    fn index(&self, at: Position) -> Option<usize> {
        let index = || usize::from(at.row - 1) * usize::from(self.columns) + usize::from(at.column - 1);
        self.contains(at).then(index)
    }
}
