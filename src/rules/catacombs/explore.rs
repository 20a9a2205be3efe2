//! Exploring, which visits every cell that the map proves safe. The proof uses only what the player can see.

use super::{Board, Position, RunEvent, Runner, Sight, Tile, walk};
use crate::rules::Turn;

pub(super) fn explore(board: &mut Board, runner: &mut Runner, turn: &mut Turn) {
    let summary_at = turn.events.len();
    let left_behind = |at: &Position| matches!(board.tile(*at), Tile::Visited { left_behind: true, .. });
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
    turn.events.insert(summary_at, RunEvent::Explored { cells }.into());
}

/// What the map proves about one cell.
#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    /// The cell is visited, or is not beside a visited cell.
    Irrelevant,
    Unknown,
    Hostile,
    Safe,
}

/// Returns the unvisited cells that are one step from a visited one and proven to hold no enemy.
pub(super) fn safe_cells(board: &Board) -> Vec<Position> {
    let verdicts = judge(board);
    board.cells().filter(|at| verdicts.of(*at) == Verdict::Safe).collect()
}

/// Returns the cells under fog that are proven to hold an enemy.
pub fn hostile_cells(board: &Board) -> Vec<Position> {
    let verdicts = judge(board);
    board.cells().filter(|at| verdicts.of(*at) == Verdict::Hostile && board.tile(*at) == Tile::Fog).collect()
}

fn judge(board: &Board) -> Verdicts {
    let cells = usize::from(board.rows) * usize::from(board.columns);
    let mut verdicts = Verdicts { columns: board.columns, cells: vec![Verdict::Irrelevant; cells] };
    let mut counts = Vec::new();
    for at in board.cells().filter(|at| board.sight(*at) == Sight::Visited) {
        let mut borders_on_fog = false;
        for side in
            board.neighbours(at).filter(|side| board.sight(*side) != Sight::Visited || board.enemy(*side).is_some())
        {
            let verdict = match board.tile(side) {
                Tile::Fog => Verdict::Unknown,
                Tile::Enemy => Verdict::Hostile,
                // The keeper always stands on the stairs, so this gives no secret away.
                Tile::Stairs if board.enemy(side).is_some() => Verdict::Hostile,
                Tile::Stairs | Tile::Visited { .. } => Verdict::Irrelevant,
                Tile::Empty | Tile::Weapon | Tile::Bonus | Tile::Tower => Verdict::Safe,
            };
            borders_on_fog |= verdict == Verdict::Unknown;
            verdicts.set(side, verdict);
        }
        if borders_on_fog && let Tile::Visited { enemies_beside, .. } = board.tile(at) {
            counts.push((at, usize::from(enemies_beside)));
        }
    }
    loop {
        let undecided = counts.len();
        counts.retain(|&(at, enemies)| !verdicts.deduce(board, at, enemies));
        if counts.len() == undecided {
            return verdicts;
        }
    }
}

struct Verdicts {
    columns: u8,
    cells: Vec<Verdict>,
}

impl Verdicts {
    fn of(&self, at: Position) -> Verdict {
        at.index(self.columns).and_then(|index| self.cells.get(index)).copied().unwrap_or(Verdict::Irrelevant)
    }

    fn set(&mut self, at: Position, verdict: Verdict) {
        if let Some(cell) = at.index(self.columns).and_then(|index| self.cells.get_mut(index)) {
            *cell = verdict;
        }
    }

    /// Settles all the fog beside a cell if its count of enemies is enough for that, and says whether it was.
    fn deduce(&mut self, board: &Board, at: Position, enemies: usize) -> bool {
        let beside = |wanted| board.neighbours(at).filter(|side| self.of(*side) == wanted).count();
        let verdict = match enemies.saturating_sub(beside(Verdict::Hostile)) {
            0 => Verdict::Safe,
            unplaced if unplaced == beside(Verdict::Unknown) => Verdict::Hostile,
            _ => return false,
        };
        for side in board.neighbours(at) {
            if self.of(side) == Verdict::Unknown {
                self.set(side, verdict);
            }
        }
        true
    }
}
