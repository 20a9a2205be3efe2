//! One level's [`Board`], and the [`Tile`]s that are all the player may know of it.

use super::{Enemy, Thing, Things, placement::Kind};
use crate::rules::named;

/// The longest side of a board, which makes the widest map that fits 80 columns.
pub const MAX_SIDE: u64 = 30;

named! {
    /// The direction of one step.
    Direction { Up, Left, Down, Right }
}

/// A cell of a board. Rows and columns are counted from 1, as players see them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub row: u8,
    pub column: u8,
}

impl Position {
    pub const START: Self = Self { row: 1, column: 1 };

    /// Returns this cell's place among those of a board this wide, counted row by row.
    pub(super) fn index(self, columns: u8) -> Option<usize> {
        let (row, column) = (self.row.checked_sub(1)?, self.column.checked_sub(1).filter(|column| *column < columns)?);
        Some(usize::from(row) * usize::from(columns) + usize::from(column))
    }
}

/// How well the player knows a cell.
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
    Visited { enemies_beside: u8, left_behind: bool },
    Empty,
    Enemy,
    Weapon,
    Bonus,
    Tower,
    Stairs,
}

/// One level: what is on it, what has been seen of it, and where the runner is. The stairs are in the bottom right
/// corner.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub rows: u8,
    pub columns: u8,
    pub position: Position,
    pub things: Things,
    sight: Vec<Sight>,
}

impl Board {
    /// Makes an empty board under fog, with the runner in the top left corner.
    pub fn new(rows: u8, columns: u8) -> Self {
        let sight = vec![Sight::Fog; usize::from(rows) * usize::from(columns)];
        let mut board = Self { rows, columns, position: Position::START, things: Things::none(rows, columns), sight };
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
        (0..self.columns).map(move |before| Position { row, column: before + 1 })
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
        let Position { row, column } = at;
        let sides = [
            (row.wrapping_sub(1), column),
            (row, column.wrapping_sub(1)),
            (row.wrapping_add(1), column),
            (row, column.wrapping_add(1)),
        ];
        sides.into_iter().map(|(row, column)| Position { row, column }).filter(|side| self.contains(*side))
    }

    pub fn sight(&self, at: Position) -> Sight {
        at.index(self.columns).and_then(|index| self.sight.get(index)).copied().unwrap_or(Sight::Fog)
    }

    /// Returns the rows in which this board and another of its size differ in what has been seen.
    pub fn rows_seen_otherwise<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = u8> {
        let [ours, theirs] = [self, other].map(|board| board.sight.chunks(self.columns.max(1).into()));
        (1..=self.rows).zip(ours.zip(theirs)).filter(|(_, (ours, theirs))| ours != theirs).map(|(row, _)| row)
    }

    /// Makes a cell better known. Fog never comes back, and a visited cell stays visited.
    pub fn reveal(&mut self, at: Position, sight: Sight) {
        if let Some(cell) = at.index(self.columns).and_then(|index| self.sight.get_mut(index)) {
            *cell = sight.max(*cell);
        }
    }

    pub fn enemy(&self, at: Position) -> Option<&Enemy> {
        match self.things.get(at) {
            Some(Thing::Enemy(enemy)) => Some(enemy),
            _ => None,
        }
    }

    #[inline]
    pub fn tile(&self, at: Position) -> Tile {
        if at == self.stairs() {
            return Tile::Stairs;
        }
        match (self.sight(at), self.things.kind(at)) {
            (Sight::Fog, _) => Tile::Fog,
            (_, Kind::Enemy) => Tile::Enemy,
            (Sight::Visited, kind) => Tile::Visited {
                enemies_beside: self.things.enemies_beside(at),
                left_behind: matches!(kind, Kind::Weapon | Kind::Bonus),
            },
            (Sight::Seen, Kind::Nothing) => Tile::Empty,
            (Sight::Seen, Kind::Weapon) => Tile::Weapon,
            (Sight::Seen, Kind::Bonus) => Tile::Bonus,
            (Sight::Seen, Kind::Tower) => Tile::Tower,
        }
    }
}
