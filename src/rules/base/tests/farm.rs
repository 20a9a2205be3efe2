//! The farm, under right and wrong clocks.

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use crate::{
    content::built_in,
    rules::{
        Action, Dice, Event, Id, Refusal, Rules, Survivor,
        backpack::Stack,
        base::{buyer::Sell, farm::*},
        tests::{Game, HOUR, PLENTY, START, id, stacks},
    },
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Task {
    Build,
    Charge,
    Collect,
}

const BATTERIES: u64 = 1000;

fn farmer(rules: &Rules) -> Survivor {
    let mut farmer = Survivor::new(Dice::new([0; 32]), rules);
    farmer.hero.coins = 1_000_000;
    farmer.hero.stash = ["scrap", "crystal", "battery"]
        .map(|item| Stack { item: Id::of(item), count: BATTERIES, price: 1 })
        .into_iter()
        .collect();
    farmer
}

/// Returns the coins that the task collected. A refusal is no failure here.
fn tend(farmer: &mut Survivor, task: Task, now_ms: u64, rules: &Rules) -> u64 {
    let action: &dyn Action = match task {
        Task::Build => &Build,
        Task::Charge => &Charge,
        Task::Collect => &Collect,
    };
    let Ok(changed) = farmer.apply(action, rules, now_ms) else { return 0 };
    *farmer = changed.survivor;
    if let [Event::Farm(FarmEvent::Collected { coins })] = changed.events[..] { coins } else { 0 }
}

fn task() -> impl Strategy<Value = Task> {
    prop_oneof![1 => Just(Task::Build), 2 => Just(Task::Charge), 6 => Just(Task::Collect)]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn collecting_often_equals_collecting_once(
        battery_coins in 1..100_000_u64,
        steps in vec((prop_oneof![0..5000_u64, 0..12 * HOUR], task()), 1..60),
    ) {
        let mut rules = built_in().rules.clone();
        rules.home.farm.battery_coins = battery_coins;
        let (mut often, mut once, mut now_ms, mut collected) = (farmer(&rules), farmer(&rules), START, 0);
        for (wait_ms, task) in [(0, Task::Build), (0, Task::Charge)].into_iter().chain(steps) {
            now_ms += wait_ms;
            collected += tend(&mut often, task, now_ms, &rules);
            if task != Task::Collect {
                tend(&mut once, task, now_ms, &rules);
            }
        }
        collected += tend(&mut often, Task::Collect, now_ms, &rules);
        prop_assert_eq!(collected, tend(&mut once, Task::Collect, now_ms, &rules));
    }

    #[test]
    fn no_clock_mints_more_than_the_batteries_hold(
        steps in vec((prop_oneof![START - 30 * HOUR..START + 30 * HOUR, any::<u64>(), Just(0)], task()), 1..60),
    ) {
        let rules = &built_in().rules;
        let (mut farmer, mut collected) = (farmer(rules), 0);
        for (now_ms, task) in [(START, Task::Build), (START, Task::Charge)].into_iter().chain(steps) {
            collected += tend(&mut farmer, task, now_ms, rules);
            prop_assert!(collected <= (BATTERIES - farmer.hero.owned(Id::of("battery"))) * 9600);
        }
    }

    #[test]
    fn a_clock_set_back_mines_no_hour_twice(back_ms in 1..=24 * HOUR) {
        let rules = &built_in().rules;
        let mut farmer = farmer(rules);
        tend(&mut farmer, Task::Build, START, rules);
        tend(&mut farmer, Task::Charge, START, rules);
        prop_assert_eq!(tend(&mut farmer, Task::Collect, START + HOUR, rules), 1200);
        tend(&mut farmer, Task::Build, START + HOUR - back_ms, rules);
        prop_assert_eq!(tend(&mut farmer, Task::Collect, START + HOUR, rules), 0);
        prop_assert_eq!(tend(&mut farmer, Task::Collect, START + 2 * HOUR, rules), 2400);
    }
}

#[test]
fn a_farm_charged_under_a_clock_that_was_years_ahead_goes_on_from_the_next_login() {
    let rules = &built_in().rules;
    let mut farmer = farmer(rules);
    tend(&mut farmer, Task::Build, 2 * START, rules);
    tend(&mut farmer, Task::Charge, 2 * START, rules);
    farmer.fit_to(rules, START);
    assert_eq!(tend(&mut farmer, Task::Collect, START + HOUR, rules), 1200);
}

/// Returns a game with one rig, and with `batteries` in the stash.
fn with_a_rig(batteries: u64) -> Game {
    let mut game = Game::new();
    game.hero.farm.rigs = 1;
    game.hero.stash = stacks(&[("battery", batteries, 25)]);
    game
}

#[test]
fn a_farm_charged_under_a_clock_a_year_ahead_goes_on_from_any_action_after_the_correction() {
    let mut game = with_a_rig(3);
    game.now_ms = START + 365 * 24 * HOUR;
    game.play(&Charge);
    game.now_ms = START;
    game.play(&Sell);
    game.now_ms += HOUR;
    assert_eq!(game.play(&Collect).events, [FarmEvent::Collected { coins: 1200 }.into()]);
}

#[test]
fn collecting_under_a_clock_a_year_ahead_loses_nothing_and_the_next_battery_works_at_once() {
    let mut game = with_a_rig(4);
    game.play(&Charge);
    game.now_ms = START + 365 * 24 * HOUR;
    assert_eq!(game.play(&Collect).after.hero.coins, 500 + 3 * 9600);
    game.now_ms = START;
    game.play(&Charge);
    game.now_ms += HOUR;
    assert_eq!(game.play(&Collect).events, [FarmEvent::Collected { coins: 1200 }.into()]);
}

#[test]
fn actions_under_a_clock_an_hour_back_change_nothing_once_it_is_corrected() {
    let mut game = with_a_rig(3);
    game.play(&Charge);
    game.now_ms = START - HOUR;
    game.play(&Sell);
    game.refused(&Collect, NOTHING_MINED);
    game.now_ms = START + HOUR;
    assert_eq!(game.play(&Collect).events, [FarmEvent::Collected { coins: 1200 }.into()]);
}

#[test]
fn each_rig_costs_more_and_the_farm_holds_three_batteries_a_rig() {
    let mut game = Game::new();
    game.hero.coins = PLENTY;
    game.refused(&Build, Refusal::NotEnoughItems { item: id("crystal"), short_by: 1 });
    game.hero.stash = stacks(&[("crystal", 11, 300), ("battery", 40, 25), ("scrap", 33, 10)]);
    game.refused(&Charge, NO_RIG);
    game.refused(&Collect, NO_RIG);
    for rig in 1..=10 {
        assert_eq!(game.play(&Build).spent(|hero| hero.coins), rig * 5000);
    }
    game.refused(&Build, FARM_COMPLETE);
    assert_eq!(game.play(&Charge).events, [FarmEvent::FarmCharged { batteries: 30, lasts_ms: 24 * HOUR }.into()]);
    assert_eq!(game.hero.stash, stacks(&[("crystal", 1, 300), ("battery", 10, 25), ("scrap", 3, 10)]));
    game.refused(&Charge, FARM_CHARGED);
}

#[test]
fn the_farm_mines_until_its_batteries_are_flat() {
    let mut game = with_a_rig(3);
    game.hero.farm.rigs = 2;
    game.play(&Charge);
    game.now_ms += 7 * 24 * HOUR;
    assert_eq!(game.play(&Collect).after.hero.coins, 500 + 28_800);
    game.refused(&Collect, NOTHING_MINED);
    game.refused(&Charge, Refusal::NotEnoughItems { item: id("battery"), short_by: 1 });
}
