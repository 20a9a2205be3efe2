//! The catacomb map as sentences, for screen readers. It tells all that the grid shows.

use super::{
    Scene, map,
    page::{Page, Tone},
    words::{Words, key, say},
};
use crate::rules::{
    Named,
    catacombs::{Board, Direction, Position, Tile},
};

/// With `whole`, everything known about the level; else only what is around the runner.
pub fn write(page: &mut Page, scene: &Scene, board: &Board, whole: bool) {
    let words = scene.words();
    let Position { row, column } = board.position;
    if let Some(run) = scene.run().filter(|_| whole) {
        page.line(
            Tone::Plain,
            &say!(words, "reader-level", level = run.depth, rows = board.rows, columns = board.columns),
        );
        page.line(Tone::Plain, &map::belongings(scene, run).join(" "));
    }
    let enemies = match board.tile(board.position) {
        Tile::Visited { enemies_beside, .. } => enemies_beside,
        _ => 0,
    };
    let side = |direction: Direction| {
        let what = board.beside(board.position, direction).map(|at| tile(words, board.tile(at)));
        say!(words, &key(["reader-side.", direction.name()]), what = what.unwrap_or_else(|| say!(words, "tile-wall")))
    };
    let sides: Vec<String> = Direction::all().map(side).collect();
    page.line(Tone::Plain, &say!(words, "reader-here", row, column, enemies, sides = sides.join(" ")));
    if whole {
        landmarks(page, words, board);
    }
}

fn landmarks(page: &mut Page, words: Words, board: &Board) {
    let beside_fog = |at: Position| board.neighbours(at).any(|next| board.tile(next) == Tile::Fog);
    let notable = |at: &Position| match board.tile(*at) {
        Tile::Visited { left_behind, .. } => left_behind.is_some() || beside_fog(*at),
        Tile::Fog | Tile::Empty | Tile::Stairs => false,
        Tile::Enemy | Tile::Weapon | Tile::Bonus | Tile::Tower => true,
    };
    for row in 1..=board.rows {
        let cell =
            |at: Position| say!(words, "reader-row.cell", column = at.column, what = tile(words, board.tile(at)));
        let cells: Vec<String> = board.row(row).filter(|at| *at != board.position).filter(notable).map(cell).collect();
        if !cells.is_empty() {
            page.line(Tone::Plain, &say!(words, "reader-row", row, cells = cells.join("; ")));
        }
    }
}

fn tile(words: Words, tile: Tile) -> String {
    let key = match tile {
        Tile::Visited { enemies_beside, left_behind } => {
            return say!(words, "tile-visited", enemies = enemies_beside, leftovers = left_behind.is_some());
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
