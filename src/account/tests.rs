//! Whatever state play leads to comes back the same from a player's file and from the journal's patches.

use std::{collections::BTreeSet, path::Path};

use super::Account;
use crate::{
    content::built_in,
    rules::{
        Action, Amount, Dice, Event, Id, Named, Nickname, Situation, Survivor,
        base::{
            buyer::Sell,
            rest::Rest,
            workshop::{Buy, Supply, Wear},
        },
        catacombs::{
            AbandonRun, Difficulty, Direction, Kit, Leaderboard, Move, Position, RunResult, Score, StartRun, daily::Day,
        },
        hunts::{
            combat::{Panic, Retreat, Shoot},
            hunt::{Search, StartHunt},
            stealth::{Evade, Tactic},
        },
        levels::{Gift, TakeGift},
    },
    storage::{Document, FileDocument},
    textfile,
};

const HASH: &str = "$argon2id$v=19$m=8,t=1,p=1$c2FsdHNhbHRzYWx0$aGFzaGhhc2hoYXNoaGFzaGhhc2hoYXNoaGFzaGhhc2g";

fn newcomer() -> Account {
    Account::new(
        Nickname::parse("Wanderer").unwrap(),
        HASH.into(),
        Survivor::new(Dice::new([8; 32]), &built_in().rules),
    )
}

fn play(account: &Account, action: &dyn Action) -> Option<Account> {
    let changed = account.survivor.apply(action, &built_in().rules, 1).ok()?;
    let mut next = account.with(changed.survivor);
    if let Some(result) = changed.events.iter().find_map(Event::run_result) {
        next.rank_run(account, result, account.sequence);
    }
    Some(next.next())
}

/// Returns the next commit of a player who does anything that the rules allow.
fn wander(account: &Account, dice: &mut Dice) -> Account {
    let mut actions: Vec<Box<dyn Action>> =
        vec![Box::new(Sell), Box::new(Rest), Box::new(Search), Box::new(Shoot), Box::new(Retreat), Box::new(Panic)];
    actions.extend(["risky", "stealth"].map(|kind| Box::new(StartHunt { kind: Id::of(kind) }) as _));
    actions.extend(["heavy", "light"].map(|armour| Box::new(Wear { armour: Id::of(armour) }) as _));
    actions.extend(Supply::all().map(|supply| Box::new(Buy { supply, amount: Amount::All }) as _));
    actions.extend(Tactic::all().map(|tactic| Box::new(Evade { tactic }) as _));
    actions.extend(Gift::all().map(|gift| Box::new(TakeGift { gift }) as _));
    actions.extend(Difficulty::all().map(|difficulty| Box::new(StartRun { difficulty }) as _));
    actions.extend(Direction::all().map(|direction| Box::new(Move::Walk(vec![direction])) as _));
    actions.extend(Kit::all().flat_map(|kit| [Move::Use(kit), Move::Buy(kit)]).map(|step| Box::new(step) as _));
    actions.extend([Move::Explore, Move::Attack(None), Move::Retreat, Move::Descend].map(|step| Box::new(step) as _));
    if dice.chance(0.02.try_into().unwrap()) {
        actions.push(Box::new(AbandonRun));
    }
    std::iter::repeat_with(|| play(account, &*dice.draw(&mut actions).unwrap())).flatten().next().unwrap()
}

fn patch(before: &Account, after: &Account) -> Option<String> {
    let mut json = Vec::new();
    after.write_patch(before, &mut json).then(|| String::from_utf8(json).unwrap())
}

fn whole(account: &Account) -> String {
    serde_json::to_string(account).unwrap()
}

fn rebuilt(whole: &str, patches: &[String]) -> (Account, usize) {
    Account::apply_patches(Path::new("journal"), whole, &patches.iter().map(String::as_str).collect::<Vec<_>>())
        .unwrap()
}

#[test]
fn every_state_of_a_long_game_survives_its_file_and_its_patches() {
    let (mut account, mut dice, mut situations) = (newcomer(), Dice::new([2; 32]), BTreeSet::new());
    for _ in 0..400 {
        let (mut first, mut patches) = (whole(&account), Vec::new());
        for _ in 0..12 {
            let next = wander(&account, &mut dice);
            match patch(&account, &next) {
                Some(patch) => patches.push(patch),
                None => (first, patches) = (whole(&next), Vec::new()),
            }
            assert!(!next.has_same_entries(&account) || next.entries("wanderer") == account.entries("wanderer"));
            account = next;
            situations.insert(account.survivor.situation());
            let text = String::from_utf8(textfile::print_json(&account).unwrap()).unwrap();
            assert_eq!(Account::parse(Path::new("file"), "wanderer", &text).unwrap(), account);
        }
        assert_eq!(rebuilt(&first, &patches), (account.clone(), patches.len()));
    }
    assert!(Situation::all().eq(situations));
    assert!(!account.ranks.by_difficulty.is_empty());
}

#[test]
fn patches_are_applied_only_as_far_as_each_follows_from_the_one_before() {
    let states: Vec<Account> =
        std::iter::successors(Some(newcomer()), |account| play(account, &Sell)).take(4).collect();
    let patches = [patch(&states[0], &states[1]).unwrap(), patch(&states[2], &states[3]).unwrap()];
    assert_eq!(rebuilt(&whole(&states[0]), &patches), (states[1].clone(), 1));
}

#[test]
fn a_step_on_a_large_board_does_not_write_the_board_again() {
    let below = play(&newcomer(), &StartRun { difficulty: Difficulty::Hard }).unwrap();
    let moved = play(&below, &Move::Walk(vec![Direction::Down])).unwrap();
    assert!(patch(&below, &moved).unwrap().len() < whole(&below).len() / 5);
}

#[test]
fn a_move_late_in_a_long_run_writes_no_more_than_an_early_one() {
    let there_and_back = Move::Walk(vec![Direction::Down, Direction::Up]);
    let mut account = play(&newcomer(), &StartRun { difficulty: Difficulty::Easy }).unwrap();
    account = play(&account, &there_and_back).unwrap();
    account = play(&account, &Move::Go(Position::START)).unwrap_or(account);
    let sizes = [(); 3000].map(|()| {
        let next = play(&account, &there_and_back).unwrap();
        patch(&std::mem::replace(&mut account, next), &account).unwrap().len()
    });
    assert!(sizes[2999] < sizes[0] + 16, "{}, then {}", sizes[0], sizes[2999]);

    let mut on_the_stairs = account.clone().next();
    on_the_stairs.survivor.run.as_mut().unwrap().board = None;
    let last = patch(&account, &on_the_stairs).unwrap();
    assert!(last.len() < 1000);
    assert_eq!(rebuilt(&whole(&account), &[last]).0, on_the_stairs);
    assert!(on_the_stairs.survivor.run.unwrap().replay().unwrap().count_moves() > 3000);
}

#[test]
fn a_daily_under_a_wrong_clock_pushes_out_no_day_that_is_shown() {
    let mut account = newcomer();
    for day in (100..=106).chain([465, 107, 108]) {
        let result = RunResult {
            leaderboard: Leaderboard::Daily(Day(day)),
            score: Score { max_level: 1, coins: 0 },
            replay: None,
        };
        account.rank_run(&account.clone(), &result, 0);
        assert!(
            (day.min(106) - 6..=day.min(106))
                .all(|shown| shown < 102 || account.ranks.by_day.contains_key(&Day(shown)))
        );
    }
    assert!(account.ranks.by_day.keys().map(|day| day.0).eq(101..=108));
}
