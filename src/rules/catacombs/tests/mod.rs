//! Tests of the catacombs. Most put the runner on a board that [`on_board`] reads from a small picture.

mod daily;
mod engine_1;
mod fight;
mod generate;
mod replay;
mod run;
mod walk;

use super::{
    Board, Bonus, Difficulty, Direction, Enemy, EnemyKind, Move, Position, RecordedItem, Run, Runner, Thing, Tile,
    Weapon, WeaponKind,
};
use crate::rules::{
    Dice,
    tests::{Game, PLENTY, Step},
};

/// Returns a run on easy, on level 3 with 200 coins, at the top left of this board. With no rows, the run is on the
/// stairs after that level.
///
/// `r` is a rat that falls to one blow, `R` one that kills with one, `S` a sturdy spider, `$` 60 coins, `m` a medkit,
/// `g` rage, `b` a bow, `a` 5 arrows and `T` a tower.
fn on_board(rows: &[&str]) -> Game {
    let enemy = |kind, hp, max_damage| Thing::Enemy(Enemy { kind, level: 1, hp, max_hp: hp, max_damage, coins: 40 });
    let mut board = rows.first().map(|first| Board::new(rows.len() as u8, first.len() as u8));
    for (row, cells) in (1..).zip(rows) {
        for (column, cell) in (1..).zip(cells.chars()) {
            let thing = match cell {
                'r' => enemy(EnemyKind::Rat, 1, 10),
                'R' => enemy(EnemyKind::Rat, PLENTY, PLENTY),
                'S' => enemy(EnemyKind::Spider, PLENTY, 2),
                '$' => Thing::Bonus(Bonus::Coins, 60),
                'm' => Thing::Bonus(Bonus::Medkit, 1),
                'g' => Thing::Bonus(Bonus::Rage, 1),
                'a' => Thing::Bonus(Bonus::Arrows, 5),
                'b' => Thing::Weapon(Weapon { kind: WeaponKind::Bow, max_damage: 35, uses: 12 }),
                'T' => Thing::Tower { radius: 2 },
                _ => continue,
            };
            board.as_mut().unwrap().things.insert(at(row, column), thing);
        }
    }
    let mut game = Game::new();
    let (runner, dice) = (Runner { coins: 200, ..Runner::new(&game.rules.catacombs) }, Dice::new([7; 32]));
    game.run = Some(Run { difficulty: Difficulty::Easy, depth: 3, runner, board, fight: None, dice, recording: None });
    game.in_catacombs = true;
    game
}

fn at(row: u8, column: u8) -> Position {
    Position { row, column }
}

fn run(game: &Game) -> &Run {
    game.current_run().unwrap()
}

fn board(game: &Game) -> &Board {
    run(game).board.as_ref().unwrap()
}

fn runner(game: &mut Game) -> &mut Runner {
    &mut game.run.as_mut().unwrap().runner
}

/// Plays moves that are written as in a recording, and returns the last step.
#[track_caller]
fn play(game: &mut Game, moves: &str) -> Step {
    let Some((RecordedItem::Move(step), rest)) = RecordedItem::read(moves) else { panic!("{moves}") };
    let played = game.play(&step);
    if rest.is_empty() { played } else { play(game, rest) }
}

/// Plays one move on the way to the next level, going as far as it can in the `first` direction.
fn crawl(game: &mut Game, first: Direction) -> Step {
    let [first, down, right] = [first, Direction::Down, Direction::Right].map(|direction| Move::Walk(vec![direction]));
    game.play_first(&[&Move::Attack(None), &Move::Descend, &first, &down, &right])
}

/// Returns the board as the player knows it, with its rows parted by spaces.
fn map(game: &Game) -> String {
    let board = board(game);
    let symbol = |at| match board.tile(at) {
        Tile::Fog => '?',
        Tile::Visited { enemies_beside, .. } => char::from(b'0' + enemies_beside),
        Tile::Empty => '.',
        Tile::Enemy => 'E',
        Tile::Weapon => 'W',
        Tile::Bonus => 'B',
        Tile::Tower => 'T',
        Tile::Stairs => '>',
    };
    (1..=board.rows).map(|row| board.row(row).map(symbol).collect()).collect::<Vec<String>>().join(" ")
}
