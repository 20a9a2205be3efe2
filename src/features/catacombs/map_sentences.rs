//! The catacomb map as sentences, for screen readers. It tells all that the grid shows.

use super::runner::belongings;
use crate::{
    framework::View,
    rules::{
        Named,
        catacombs::{Board, Direction, Position, Tile, hostile_cells},
    },
    text::{Canvas, Tone, Words, key, say},
};

/// With `whole`, this tells all that is known of the level, and otherwise only what is around the runner.
pub fn write(canvas: &mut Canvas, view: &View, board: &Board, whole: bool) {
    let words = view.words();
    let Position { row, column } = board.position;
    if let Some(run) = view.run().filter(|_| whole) {
        canvas.line(
            Tone::Plain,
            &say!(words, "reader-level", level = run.depth, rows = board.rows, columns = board.columns),
        );
        canvas.line(Tone::Plain, &belongings(view, run).join(" "));
    }
    let enemies = match board.tile(board.position) {
        Tile::Visited { enemies_beside, .. } => enemies_beside,
        _ => 0,
    };
    let proven = hostile_cells(board);
    let what =
        |at: Position| if proven.contains(&at) { say!(words, "tile-proven") } else { tile(words, board.tile(at)) };
    let side = |direction: Direction| {
        let what = board.beside(board.position, direction).map(what);
        say!(words, &key(["reader-side.", direction.name()]), what = what.unwrap_or_else(|| say!(words, "tile-wall")))
    };
    let sides: Vec<String> = Direction::all().map(side).collect();
    canvas.line(Tone::Plain, &say!(words, "reader-here", row, column, enemies, sides = sides.join(" ")));
    if whole {
        landmarks(canvas, words, (board, &proven), what);
    }
}

fn landmarks(
    canvas: &mut Canvas,
    words: Words,
    (board, proven): (&Board, &[Position]),
    what: impl Fn(Position) -> String,
) {
    let beside_fog = |at: Position| board.neighbours(at).any(|next| board.tile(next) == Tile::Fog);
    let notable = |at: &Position| match board.tile(*at) {
        Tile::Visited { left_behind, .. } => left_behind || beside_fog(*at),
        Tile::Fog => proven.contains(at),
        Tile::Empty | Tile::Stairs => false,
        Tile::Enemy | Tile::Weapon | Tile::Bonus | Tile::Tower => true,
    };
    for row in 1..=board.rows {
        let cell = |at: Position| say!(words, "reader-row.cell", column = at.column, what = what(at));
        let cells: Vec<String> = board.row(row).filter(|at| *at != board.position).filter(notable).map(cell).collect();
        if !cells.is_empty() {
            canvas.line(Tone::Plain, &say!(words, "reader-row", row, cells = cells.join("; ")));
        }
    }
}

fn tile(words: Words, tile: Tile) -> String {
    let key = match tile {
        Tile::Visited { enemies_beside, left_behind } => {
            return say!(words, "tile-visited", enemies = enemies_beside, leftovers = left_behind);
        }
        Tile::Fog => "tile-fog",
        Tile::Empty => "tile-empty",
        Tile::Enemy => "tile-enemy",
        Tile::Weapon => "tile-weapon",
        Tile::Bonus => "tile-bonus",
        Tile::Tower => "tile-tower",
        Tile::Stairs => "tile-stairs",
    };
    say!(words, key)
}
