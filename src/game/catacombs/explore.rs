//! Visiting every cell that the map proves safe.

use std::collections::BTreeSet;

use super::{Board, Position, Runner, Tile, walk};
use crate::game::{Event, Turn};

pub(super) fn explore(board: &mut Board, runner: &mut Runner, turn: &mut Turn) {
    let summary_at = turn.events.len();
    let left_behind = |at: &Position| matches!(board.tile(*at), Tile::Visited { left_behind: Some(_), .. });
    for cell in board.cells().filter(left_behind).collect::<Vec<_>>() {
        walk::enter(board, runner, cell, turn);
    }
    let mut cells = 0;
    while let wave @ [_, ..] = &safe_cells(board)[..] {
        for cell in wave {
            walk::enter(board, runner, *cell, turn);
            cells += 1;
        }
    }
    turn.events.insert(summary_at, Event::Explored { cells });
}

/// The unvisited cells that are one step from a visited one and proven to hold no enemy.
pub(super) fn safe_cells(board: &Board) -> Vec<Position> {
    let count = |at: Position| match board.tile(at) {
        Tile::Visited { enemies_beside, .. } => Some((at, usize::from(enemies_beside))),
        _ => None,
    };
    let counts: Vec<(Position, usize)> = board.cells().filter_map(count).collect();
    let (mut hostile, mut safe, mut unknown) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for at in counts.iter().flat_map(|(at, _)| board.neighbours(*at)) {
        match board.tile(at) {
            Tile::Visited { .. } => false,
            Tile::Fog => unknown.insert(at),
            Tile::Enemy => hostile.insert(at),
            // That the keeper stands on the stairs is a rule, not a secret.
            Tile::Stairs => board.enemy(at).is_some() && hostile.insert(at),
            Tile::Empty | Tile::Weapon | Tile::Bonus | Tile::Tower => safe.insert(at),
        };
    }
    loop {
        let undecided = unknown.len();
        for &(at, enemies) in &counts {
            let open: Vec<Position> = board.neighbours(at).filter(|cell| unknown.contains(cell)).collect();
            let unplaced = enemies.saturating_sub(board.neighbours(at).filter(|cell| hostile.contains(cell)).count());
            let verdict = match unplaced {
                0 => &mut safe,
                _ if unplaced == open.len() => &mut hostile,
                _ => continue,
            };
            for cell in open {
                unknown.remove(&cell);
                verdict.insert(cell);
            }
        }
        if unknown.len() == undecided {
            return safe.into_iter().collect();
        }
    }
}
