//! The catacomb map as a grid.

use super::{
    Scene, choice, denial, event, memo,
    page::{Page, Tone},
    words::{mode, say},
    wrap::wrap,
};
use crate::session::Command;
use crate::{
    rules::{
        Id, Named, Refusal,
        catacombs::{Board, Find, Move, Run, Tile, WeaponKind},
    },
    session::Action,
};

const ROW_LABEL_COLUMNS: usize = 3;
const PANEL_GAP: &str = "   ";
/// Under a taller map, the legend would push the top of it off the screen.
const LEGEND_BELOW_MAX_ROWS: u8 = 8;
const PANEL_MIN_COLUMNS: usize = 24;

/// The same in text and in JSON.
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
pub fn draw(page: &mut Page, scene: &Scene, run: &Run, board: &Board, with_legend: bool) {
    let words = scene.words();
    let grid_columns = |cell: usize| ROW_LABEL_COLUMNS + cell * usize::from(board.columns);
    let cell = if grid_columns(3) <= page.width { 3 } else { 2 };
    let room = page.width.saturating_sub(grid_columns(cell) + PANEL_GAP.len());

    // Most steps change none of this.
    let daily = scene.survivor().is_some_and(|survivor| survivor.in_daily);
    let inputs = ("panel", words.0.serial, daily, run.depth, run.difficulty, &run.runner.weapons, &run.runner.pockets);
    let boosts = run.fight.as_ref().map(|fight| &fight.boosts);
    let panel = memo::recall((inputs, boosts, room, with_legend), || {
        let difficulty = if daily { say!(words, "daily-short").into() } else { mode(run.difficulty) };
        let mut panel = vec![say!(words, "map-level", level = run.depth, difficulty)];
        panel.extend(belongings(scene, run));
        if room < PANEL_MIN_COLUMNS {
            return panel.join(" ");
        }
        panel.extend(with_legend.then(|| say!(words, "map-legend")));
        panel.iter().flat_map(|text| text.lines()).map(|line| wrap(line, room, 0, 0)).collect::<Vec<_>>().join("\n")
    });
    let (beside, below) = if room < PANEL_MIN_COLUMNS { ("", &*panel) } else { (&*panel, "") };

    let (mut beside, mut stretch) = (beside.lines(), String::with_capacity(page.width.min(256)));
    for row in 0..=board.rows {
        if row == 0 {
            page.paint(Tone::Quiet, &header(board, cell));
        } else {
            draw_row(page, board, row, cell, &mut stretch);
        }
        if let Some(line) = beside.next() {
            [PANEL_GAP, line].into_iter().for_each(|text| page.paint(Tone::Plain, text));
        }
        page.end_line();
    }
    for line in beside {
        page.line(Tone::Plain, &format!("{:1$}{line}", "", grid_columns(cell) + PANEL_GAP.len()));
    }
    page.line(Tone::Plain, below);
    if with_legend && room < PANEL_MIN_COLUMNS && board.rows <= LEGEND_BELOW_MAX_ROWS {
        page.line(Tone::Quiet, &say!(words, "map-legend"));
    }
}

pub fn belongings(scene: &Scene, run: &Run) -> Vec<String> {
    let words = scene.words();
    let weapons: Vec<String> = WeaponKind::all().filter_map(|kind| choice::runner_weapon(scene, kind)).collect();
    let pockets = run.runner.pockets.iter().map(|(bonus, count)| event::portion(words, Find::Bonus(*bonus), *count));
    let pockets = Some(pockets.collect::<Vec<_>>().join(", ")).filter(|things| !things.is_empty());
    let pockets = pockets.map(|things| say!(words, "runner-pockets", things));
    [say!(words, "runner-weapons", weapons = weapons.join(", "))].into_iter().chain(pockets).collect()
}

/// The board's menu, as a paragraph: the map has taken the rows.
pub fn commands(page: &mut Page, scene: &Scene) {
    let (words, choices) = (scene.words(), scene.choices());
    let is_step = |action: &Action| matches!(action, Action::Play(Command::Run(Move::Walk(_))));
    let others = choices.iter().filter(|choice| !is_step(&choice.action));
    let others: Vec<_> = others.map(|choice| (choice.group, choice.id, choice::refusal(scene, choice))).collect();
    let describe = |&(group, id, refusal): &(&str, Id, Option<Refusal>)| {
        let usage = choice::usage(words, group, &id);
        match refusal {
            Some(refusal) => format!("{usage} {}", say!(words, "unavailable", reason = denial::reason(words, refusal))),
            None => usage,
        }
    };
    page.recall(("commands", words.0.serial, &others), |page| {
        let others = others.iter().map(describe).collect::<Vec<_>>().join(", ");
        page.line(Tone::Quiet, &say!(words, "map-commands", others));
    });
}

fn header(board: &Board, cell: usize) -> String {
    let label = |column: u8| if cell == 3 { format!("{column:2} ") } else { format!(" {}", column % 10) };
    memo::recall(("header", board.columns, cell), || {
        [" ".repeat(ROW_LABEL_COLUMNS)].into_iter().chain((1..=board.columns).map(label)).collect()
    })
}

/// Cells of one tone are painted together.
fn draw_row(page: &mut Page, board: &Board, row: u8, columns: usize, stretch: &mut String) {
    let digit = |number: u8| char::from(b'0' + number % 10);
    let mut stretch_tone = Tone::Quiet;
    stretch.clear();
    stretch.extend([if row < 10 { ' ' } else { digit(row / 10) }, digit(row), ' ']);
    for at in board.row(row) {
        let tile = board.tile(at);
        let (before, after) = match tile {
            _ if at == board.position => (if columns == 3 { '[' } else { '@' }, ']'),
            Tile::Visited { left_behind: Some(_), .. } => ('*', ' '),
            _ => (' ', ' '),
        };
        let tone = if at == board.position { Tone::Title } else { tone(tile) };
        if page.color && tone != stretch_tone {
            page.paint(std::mem::replace(&mut stretch_tone, tone), stretch);
            stretch.clear();
        }
        stretch.push(before);
        stretch.push(symbol(tile));
        if columns == 3 {
            stretch.push(after);
        }
    }
    page.paint(stretch_tone, stretch);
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
