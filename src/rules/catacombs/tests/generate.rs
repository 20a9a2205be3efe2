//! How levels are made.

use std::collections::BTreeSet;

use super::{board, map, on_board, play};
use crate::rules::{
    Situation,
    catacombs::{AbandonRun, Difficulty, EnemyKind, Position, StartRun, Thing, WeaponKind},
    tests::{Game, span},
};

#[test]
fn rows_and_columns_are_rolled_apart_and_each_multiplier_is_a_share_of_the_cells() {
    let mut game = Game::new();
    for (difficulty, sides, percents) in [
        (Difficulty::Easy, (5, 7), [10, 40, 15, 3]),
        (Difficulty::Normal, (8, 11), [20, 30, 10, 2]),
        (Difficulty::Hard, (12, 15), [40, 20, 5, 1]),
    ] {
        let mut sizes = BTreeSet::new();
        for _ in 0..100 {
            game.play(&StartRun { difficulty });
            let (board, mut counts) = (board(&game), [0; 4]);
            for thing in board.cells().filter_map(|at| board.things.get(at)) {
                counts[match thing {
                    Thing::Enemy(_) => 0,
                    Thing::Bonus(..) => 1,
                    Thing::Weapon(_) => 2,
                    Thing::Tower { .. } => 3,
                }] += 1;
                assert!(!matches!(thing, Thing::Weapon(it) if it.kind == WeaponKind::Bow && it.max_damage != 35));
            }
            let (rows, columns) = (u64::from(board.rows), u64::from(board.columns));
            assert_eq!(counts, percents.map(|percent| ((rows * columns * percent + 50) / 100).max(1)));
            assert!(board.things.get(Position::START).is_none() && board.enemy(board.stairs()).unwrap().hp >= 60);
            sizes.insert((rows, columns));
            game.play(&AbandonRun);
        }
        assert_eq!([span(sizes.iter().map(|size| size.0)), span(sizes.iter().map(|size| size.1))], [sides; 2]);
        assert!(sizes.contains(&sides) && sizes.contains(&(sides.1, sides.0)), "{sizes:?}");
    }
}

#[test]
fn without_enemies_there_is_no_keeper_and_the_stairs_are_enough() {
    let bare = r#"{"board_min": 2, "board_max": 2,
        "enemy_multiplier": 0, "bonus_multiplier": 0, "weapon_multiplier": 0, "tower_multiplier": 0}"#;
    let mut game = Game::new();
    game.rules.layouts =
        serde_json::from_str(&format!(r#"{{"easy": {bare}, "normal": {bare}, "hard": {bare}}}"#)).unwrap();
    game.play(&StartRun { difficulty: Difficulty::Hard });
    assert_eq!(map(&game), "0? ?>");
    assert_eq!(play(&mut game, "(ds)").after.situation(), Situation::Stairs);
}

#[test]
fn enemies_grow_with_the_depth() {
    let mut game = on_board(&[]);
    let run = game.run.as_mut().unwrap();
    (run.difficulty, run.depth) = (Difficulty::Hard, 9);
    play(&mut game, ">");
    let board = board(&game);
    let enemies = board.cells().filter(|at| *at != board.stairs()).filter_map(|at| board.enemy(at));
    let rats = enemies.filter(|enemy| enemy.kind == EnemyKind::Rat);
    let kinds: BTreeSet<_> = rats.map(|rat| [rat.level, rat.hp, rat.max_damage, rat.coins]).collect();
    // These are 30, 10 and 40 times 1.18 to the ninth, and to the tenth.
    assert_eq!(kinds, BTreeSet::from([[10, 133, 44, 177], [11, 157, 52, 209]]));
}
