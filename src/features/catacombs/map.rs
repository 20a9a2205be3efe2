//! The catacomb map as a grid.

use super::runner::belongings;
use crate::{
    framework::View,
    rules::catacombs::{Board, Position, Run, Tile, hostile_cells},
    text::{Canvas, Tone, memo, mode, say, wrap},
};

const ROW_LABEL_COLUMNS: usize = 3;
const PANEL_GAP: &str = "   ";
/// A taller map has its legend above it, where that can scroll away without taking the top of the map along.
const LEGEND_BELOW_MAX_ROWS: u8 = 8;
const PANEL_MIN_COLUMNS: usize = 24;
/// Text shows this for fog that is proven to hide an enemy.
const PROVEN: char = '!';

/// Returns a cell's symbol, which is the same in text and in JSON.
pub fn symbol(tile: Tile) -> char {
    match tile {
        Tile::Fog => '?',
        Tile::Visited { enemies_beside, .. } => char::from(b'0' + enemies_beside),
        Tile::Empty => '.',
        Tile::Enemy => 'E',
        Tile::Weapon => 'W',
        Tile::Bonus => 'B',
        Tile::Tower => 'T',
        Tile::Stairs => '>',
    }
}

/// The runner's state goes beside the grid if there is room, else under it.
pub fn draw(canvas: &mut Canvas, view: &View, run: &Run, board: &Board, with_legend: bool) {
    let words = view.words();
    let grid_columns = |cell: usize| ROW_LABEL_COLUMNS + cell * usize::from(board.columns);
    let cell = if grid_columns(3) <= canvas.width { 3 } else { 2 };
    let room = canvas.width.saturating_sub(grid_columns(cell) + PANEL_GAP.len());

    // Most steps change none of this.
    let daily = view.survivor().is_some_and(|survivor| survivor.in_daily);
    let inputs = ("panel", words.0.serial, daily, run.depth, run.difficulty, &run.runner.weapons, &run.runner.pockets);
    let boosts = run.fight.as_ref().map(|fight| &fight.boosts);
    let panel = memo::recall((inputs, boosts, room, with_legend), || {
        let difficulty = if daily { say!(words, "daily-short").into() } else { mode(run.difficulty) };
        let mut panel = vec![say!(words, "map-level", level = run.depth, difficulty)];
        panel.extend(belongings(view, run));
        if room < PANEL_MIN_COLUMNS {
            return panel.join(" ");
        }
        panel.extend(with_legend.then(|| say!(words, "map-legend")));
        panel.iter().flat_map(|text| text.lines()).map(|line| wrap(line, room, 0, 0)).collect::<Vec<_>>().join("\n")
    });
    let (beside, below) = if room < PANEL_MIN_COLUMNS { ("", &*panel) } else { (&*panel, "") };

    let (mut beside, mut stretch) = (beside.lines(), String::with_capacity(canvas.width.min(256)));
    let (has_a_legend_apart, proven) = (with_legend && room < PANEL_MIN_COLUMNS, hostile_cells(board));
    let legend = |canvas: &mut Canvas, is_below: bool| {
        if has_a_legend_apart && is_below == (board.rows <= LEGEND_BELOW_MAX_ROWS) {
            canvas.line(Tone::Quiet, &say!(words, "map-legend"));
        }
    };
    legend(canvas, false);
    if cell < 3 && board.columns > 9 {
        // A narrow column has room for one digit, so its number is written downwards.
        canvas.paint(
            Tone::Quiet,
            &header(board, |column| if column < 10 { "  ".to_owned() } else { format!(" {}", column / 10) }),
        );
        canvas.end_line();
    }
    for row in 0..=board.rows {
        if row == 0 {
            let label = |column: u8| if cell == 3 { format!("{column:2} ") } else { format!(" {}", column % 10) };
            canvas.paint(Tone::Quiet, &memo::recall(("header", board.columns, cell), || header(board, label)));
        } else {
            draw_row(canvas, (board, &proven), row, cell, &mut stretch);
        }
        if let Some(line) = beside.next() {
            canvas.paint(Tone::Plain, PANEL_GAP);
            canvas.paint(Tone::Plain, line);
        }
        canvas.end_line();
    }
    for line in beside {
        canvas.line(Tone::Plain, &format!("{:1$}{line}", "", grid_columns(cell) + PANEL_GAP.len()));
    }
    canvas.line(Tone::Plain, below);
    legend(canvas, true);
}

fn header(board: &Board, label: impl Fn(u8) -> String) -> String {
    [" ".repeat(ROW_LABEL_COLUMNS)].into_iter().chain((1..=board.columns).map(label)).collect()
}

/// Cells of one tone are painted together.
fn draw_row(
    canvas: &mut Canvas,
    (board, proven): (&Board, &[Position]),
    row: u8,
    columns: usize,
    stretch: &mut String,
) {
    let digit = |number: u8| char::from(b'0' + number % 10);
    let mut stretch_tone = Tone::Quiet;
    stretch.clear();
    stretch.extend([if row < 10 { ' ' } else { digit(row / 10) }, digit(row), ' ']);
    for at in board.row(row) {
        let tile = board.tile(at);
        let is_proven = tile == Tile::Fog && proven.binary_search(&at).is_ok();
        let (before, after) = match tile {
            _ if at == board.position => (if columns == 3 { '[' } else { '@' }, ']'),
            Tile::Visited { left_behind: true, .. } => ('*', ' '),
            _ => (' ', ' '),
        };
        let tone = if at == board.position { Tone::Title } else { tone(if is_proven { Tile::Enemy } else { tile }) };
        if canvas.color && tone != stretch_tone {
            canvas.paint(std::mem::replace(&mut stretch_tone, tone), stretch);
            stretch.clear();
        }
        stretch.push(before);
        stretch.push(if is_proven { PROVEN } else { symbol(tile) });
        if columns == 3 {
            stretch.push(after);
        }
    }
    canvas.paint(stretch_tone, stretch);
}

fn tone(tile: Tile) -> Tone {
    match tile {
        Tile::Fog => Tone::Quiet,
        Tile::Enemy => Tone::Bad,
        Tile::Visited { enemies_beside: 1.., .. } => Tone::Loot,
        Tile::Weapon | Tile::Bonus | Tile::Tower | Tile::Stairs => Tone::Chat,
        Tile::Visited { .. } | Tile::Empty => Tone::Plain,
    }
}
