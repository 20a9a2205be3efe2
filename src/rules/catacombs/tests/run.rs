//! The stairs, leaving a run and coming back to it, and what its end counts for.

use super::{at, board, on_board, play, run, runner};
use crate::rules::{
    Event, NOT_NOW, Refusal, Situation,
    catacombs::{
        AbandonRun,
        Difficulty::{Easy, Hard, Normal},
        Kit, Leaderboard, Move, ReturnToRun,
        RunEvent::*,
        Score, StartRun, Surface,
    },
    hero::{CANNOT_CARRY_MORE, HeroEvent::Death},
    tests::{all, has},
};

/// A run from [`on_board`] has this score as it stands.
const SCORE: Score = Score { max_level: 3, coins: 200 };

#[test]
fn the_stairs_heal_pay_the_hero_and_sell_kit() {
    let mut game = on_board(&["..", ".r"]);
    runner(&mut game).hp = 50;
    assert!(has!(play(&mut game, "(ds)"), Run(Enemy { keeper: true, .. })));
    let cleared = play(&mut game, "x");
    assert_eq!(cleared.events.last(), Some(&LevelCleared { depth: 3, max_hp: 15, healed: 41, xp: 30 }.into()));
    assert_eq!((game.situation(), game.hero.xp, run(&game).resumes_at()), (Situation::Stairs, 30, 4));
    let stats = runner(&mut game);
    assert_eq!([stats.hp, stats.max_hp, stats.coins], [50 + 41, 165, 240]);
    play(&mut game, "+m+r+c");
    game.refused(&Move::Buy(Kit::Medkit), Refusal::NotEnoughCoins { short_by: 10 });
    play(&mut game, "m>");
    assert_eq!((run(&game).runner.hp, run(&game).depth, board(&game).position), (131, 4, at(1, 1)));
}

#[test]
fn the_shop_sells_no_more_than_can_be_carried() {
    let mut game = on_board(&[]);
    play(&mut game, "+r+r+r");
    game.refused(&Move::Buy(Kit::Rage), CANNOT_CARRY_MORE);
}

#[test]
fn surfacing_keeps_the_run_as_it_is_and_no_other_can_begin() {
    for rows in [&[".b.", "$..", "..r"][..], &[]] {
        let mut game = on_board(rows);
        let left = game.play(&Surface);
        assert_eq!((game.situation(), game.hero.coins), (Situation::Base, 500));
        game.refused(&StartRun { difficulty: Easy }, NOT_NOW);
        game.play(&ReturnToRun);
        assert_eq!((game.situation(), &game.run), (left.before.situation(), &left.before.run));
    }
}

#[test]
fn a_fall_leaves_no_run_but_a_record_and_costs_the_hero_nothing() {
    let mut game = on_board(&[".R", ".r"]);
    let end = play(&mut game, "dx");
    assert!(has!(end, Run(RunnerFell)) && !has!(end, Hero(Death { .. })));
    assert!(has!(end, Run(RunEnded { difficulty: Easy, score: SCORE, record: true, daily: false, .. })));
    let result = end.events.iter().find_map(Event::run_result).unwrap();
    assert_eq!((result.leaderboard, result.score, &result.replay), (Leaderboard::Runs(Easy), SCORE, &None));
    assert_eq!((game.situation(), game.hero.hp, game.hero.coins), (Situation::Base, 100, 700));
    assert_eq!((&game.run, &game.records), (&None, &[(Easy, SCORE)].into()));
}

#[test]
fn a_record_takes_a_higher_level_or_the_same_with_more_coins() {
    for (max_level, coins, beaten) in [(2, 9000, true), (3, 199, true), (3, 200, false), (3, 201, false), (4, 0, false)]
    {
        let (mut game, old) = (on_board(&[]), Score { max_level, coins });
        game.records = [(Easy, old), (Hard, old)].into();
        assert!(all!(game.play(&AbandonRun), Run(RunEnded { record, .. }) => record).eq([beaten]));
        assert_eq!(game.records, [(Easy, if beaten { SCORE } else { old }), (Hard, old)].into());
    }
}

#[test]
fn a_level_gained_below_waits_for_the_base_and_lets_a_new_run_begin() {
    let mut game = on_board(&["..", ".r"]);
    game.hero.xp = 200;
    assert_eq!((play(&mut game, "(ds)x").after.situation(), game.hero.level), (Situation::Stairs, 2));
    assert_eq!(game.play(&AbandonRun).after.situation(), Situation::Gift);
    game.play(&StartRun { difficulty: Normal });
    assert_eq!((game.situation(), run(&game).depth, game.last_difficulty), (Situation::Board, 1, Some(Normal)));
    assert_eq!(game.play(&Surface).after.situation(), Situation::Gift);
}
