//! The daily descent, under right and wrong clocks.

use super::{board, crawl, run};
use crate::rules::{
    Event, NOT_NOW, Refusal, Situation,
    catacombs::{
        AbandonRun, Difficulty,
        Direction::{Down, Right},
        Leaderboard,
        RunEvent::RunEnded,
        Score, StartRun, Surface,
        daily::{self, DAILY_DONE, DailyEvent::*, Day},
    },
    tests::{Game, HOUR, PLENTY, START, Step, has},
};

const DAY: u64 = 24 * HOUR;

/// Returns a game whose runners can't die.
fn sturdy() -> Game {
    let mut game = Game::new();
    game.rules.catacombs.runner.hp = PLENTY;
    game
}

fn enter(game: &mut Game) -> Result<Step, Refusal> {
    let entered = daily::enter(game, [9; 32], &game.rules, game.now_ms);
    assert_eq!(daily::check(game, game.now_ms).err(), entered.as_ref().err().copied());
    Ok(game.accept(entered?).0)
}

fn ranked(step: &Step) -> Option<(Leaderboard, Score)> {
    step.events.iter().find_map(Event::run_result).map(|result| (result.leaderboard, result.score))
}

#[test]
fn a_day_is_written_as_its_utc_date() {
    let day = Day::of(START);
    assert_eq!(
        (day.to_string().as_str(), " 2030-01-15".parse(), day.ms_left(START)),
        ("2030-01-15", Ok(day), 12 * HOUR)
    );
    assert_eq!(day.oldest_kept().to_string(), "2030-01-09");
    assert!(["1969-12-31", "2030-02-30", "today"].iter().all(|text| text.parse::<Day>().is_err()));
}

#[test]
fn everyone_gets_the_same_levels_by_any_route_and_the_ordinary_run_is_left_alone() {
    let (mut anna, mut bernard) = (sturdy(), sturdy());
    let ordinary = anna.play(&StartRun { difficulty: Difficulty::Hard }).after.run;
    assert_eq!(enter(&mut anna).err(), Some(NOT_NOW));
    anna.play(&Surface);
    let seen = [(&mut anna, Down), (&mut bernard, Right)].map(|(game, route)| {
        assert_eq!(enter(game).unwrap().events[0], DailyStarted { day: Day::of(START), left_ms: 12 * HOUR }.into());
        let first = board(game).clone();
        while run(game).depth < 2 {
            crawl(game, route);
        }
        (run(game).difficulty, first, board(game).clone())
    });
    assert!(seen[0] == seen[1] && seen[0].0 == Difficulty::Normal && seen[0].1 != seen[0].2);
    assert_eq!(anna.run, ordinary);
}

#[test]
fn there_is_one_try_a_day_which_pays_and_sets_no_record() {
    let mut game = sturdy();
    enter(&mut game).unwrap();
    while game.situation() != Situation::Stairs {
        crawl(&mut game, Down);
    }
    let (score, left) = (run(&game).score(), game.play(&Surface));
    game.hero.gifts = Default::default();
    assert_eq!(enter(&mut game).unwrap().after.daily, left.before.daily);
    let end = game.play(&AbandonRun);
    assert!(has!(end, Run(RunEnded { daily: true, record: false, .. })) && game.records.is_empty());
    assert_eq!((ranked(&end), game.hero.coins), (Some((Leaderboard::Daily(Day::of(START)), score)), 500 + score.coins));
    game.now_ms = START + 12 * HOUR - 1;
    assert_eq!(enter(&mut game).err(), Some(DAILY_DONE));
    game.now_ms += 1;
    assert!(has!(enter(&mut game).unwrap(), Daily(DailyStarted { .. })));
}

#[test]
fn a_try_goes_on_after_midnight_and_is_ranked_as_it_stood_then() {
    let mut game = sturdy();
    enter(&mut game).unwrap();
    while run(&game).depth < 2 {
        crawl(&mut game, Down);
    }
    let at_midnight = run(&game).score();
    game.now_ms += 12 * HOUR;
    assert_eq!(ranked(&crawl(&mut game, Down)), Some((Leaderboard::Daily(Day::of(START)), at_midnight)));
    while run(&game).depth < 3 {
        assert_eq!(ranked(&crawl(&mut game, Down)), None);
    }
    let (coins, end) = (run(&game).runner.coins, game.play(&AbandonRun));
    assert_eq!((ranked(&end), game.hero.coins, game.last_daily), (None, 500 + coins, Some(Day::of(START))));
}

#[test]
fn a_try_that_was_left_at_the_base_is_closed_when_its_player_goes_back_to_it() {
    let mut game = sturdy();
    enter(&mut game).unwrap();
    game.play(&Surface);
    game.now_ms += 30 * DAY;
    let back = enter(&mut game).unwrap();
    assert!(has!(back, Daily(DayClosed { .. })) && !has!(back, Daily(DailyStarted { .. })));
}

#[test]
fn a_try_dated_tomorrow_counts_as_done_and_a_later_one_was_a_wrong_clock() {
    for (days_ahead, refusal) in [(0, Some(DAILY_DONE)), (1, Some(DAILY_DONE)), (2, None), (365, None)] {
        let mut game = sturdy();
        game.now_ms = START + days_ahead * DAY;
        enter(&mut game).unwrap();
        game.play(&AbandonRun);
        game.now_ms = START;
        assert_eq!(enter(&mut game).err(), refusal, "{days_ahead}");
    }
}

#[test]
fn a_try_that_a_clock_closed_early_quietly_reopens_when_the_clock_is_corrected() {
    let mut game = sturdy();
    enter(&mut game).unwrap();
    game.now_ms = START + 365 * DAY;
    assert!(has!(crawl(&mut game, Down), Daily(DayClosed { .. })));
    game.now_ms = START;
    while game.situation() != Situation::Stairs {
        assert!(!has!(crawl(&mut game, Down), Daily(_)));
    }
    let score = run(&game).score();
    assert_eq!(ranked(&game.play(&AbandonRun)), Some((Leaderboard::Daily(Day::of(START)), score)));
}
