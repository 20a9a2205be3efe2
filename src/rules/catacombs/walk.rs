//! Moving about a board: along a path, or by the shortest way to a visited cell.

use std::{
    collections::{BTreeMap, VecDeque},
    slice::Iter,
};

use super::{Board, Direction, Fight, Move, Position, RunEvent, Runner, Sight, Thing, Tile};
use crate::rules::{Named, Refusal, Turn};

pub const ALREADY_THERE: Refusal = Refusal::Plain("already_there");
pub const NOT_VISITED: Refusal = Refusal::Plain("not_visited");

/// Takes steps from `path` until anything happens.
pub(super) fn walk(
    board: &mut Board,
    runner: &mut Runner,
    path: &mut Iter<Direction>,
    turn: &mut Turn,
) -> Option<Fight> {
    for direction in path {
        let Some(next) = board.beside(board.position, *direction) else {
            turn.tell(RunEvent::Bumped);
            break;
        };
        if let Some(enemy) = board.enemy(next) {
            turn.tell(RunEvent::Enemy { kind: enemy.kind, keeper: next == board.stairs() });
            board.reveal(next, Sight::Seen);
            return Some(Fight::new(std::mem::replace(&mut board.position, next)));
        }
        let told = turn.events.len();
        enter(board, runner, next, turn);
        if turn.events.len() > told || next == board.stairs() {
            break;
        }
    }
    None
}

pub(super) fn go(board: &mut Board, runner: &mut Runner, target: Position, turn: &mut Turn) {
    for cell in route(board, target).unwrap_or_default() {
        enter(board, runner, cell, turn);
    }
}

/// Returns the shortest way to `target` over visited cells.
pub(super) fn route(board: &Board, target: Position) -> Result<Vec<Position>, Refusal> {
    let visited = |at: &Position| matches!(board.tile(*at), Tile::Visited { .. });
    ALREADY_THERE.unless(target != board.position)?;
    NOT_VISITED.unless(visited(&target))?;
    // Searching from the target leaves each cell pointing the way to it.
    let mut onward = BTreeMap::new();
    let mut frontier = VecDeque::from([target]);
    while let Some(cell) = frontier.pop_front() {
        for before in board.neighbours(cell).filter(visited) {
            if before != target && !onward.contains_key(&before) {
                onward.insert(before, cell);
                frontier.push_back(before);
            }
        }
    }
    let first = *onward.get(&board.position).ok_or(NOT_VISITED)?;
    Ok(std::iter::successors(Some(first), |cell| onward.get(cell).copied()).collect())
}

/// Puts the runner on a cell that has no enemy, and deals with what lies there.
pub(super) fn enter(board: &mut Board, runner: &mut Runner, at: Position, turn: &mut Turn) {
    let first_visit = board.sight(at) != Sight::Visited;
    board.position = at;
    board.reveal(at, Sight::Visited);
    match board.things.remove(at) {
        Some(Thing::Tower { radius }) => {
            let near =
                |cell: &Position| u64::from(cell.row.abs_diff(at.row).max(cell.column.abs_diff(at.column))) <= radius;
            for cell in board.cells().filter(near).collect::<Vec<_>>() {
                board.reveal(cell, Sight::Seen);
            }
            turn.tell(RunEvent::Tower);
        }
        Some(thing) => {
            let Some(left) = runner.pick_up(thing, turn) else { return };
            board.things.insert(at, left);
            if let Some(find) = left.as_find().filter(|_| first_visit) {
                turn.tell(RunEvent::LeftBehind { find });
            }
        }
        None => {}
    }
}

/// Returns the moves that lead to a cell: over visited cells, and then one step if it is not visited itself.
pub(super) fn approach(board: &Board, target: Position) -> Result<Vec<Move>, Refusal> {
    match route(board, target) {
        Err(NOT_VISITED) => {}
        found => return found.map(|_| vec![Move::Go(target)]),
    }
    let way_from = |from: Position| {
        let last = Direction::all().find(|direction| board.beside(from, *direction) == Some(target))?;
        let length = if from == board.position { 0 } else { route(board, from).ok()?.len() };
        Some((length, (length > 0).then_some(Move::Go(from)).into_iter().chain([Move::Walk(vec![last])]).collect()))
    };
    let shortest = board.neighbours(target).filter_map(way_from).min_by_key(|(length, _)| *length);
    shortest.map(|(_, moves)| moves).ok_or(NOT_VISITED)
}
