use std::sync::Arc;

use super::{
    contracts::{self, Contract, NOTHING_TO_CLAIM},
    *,
};
use crate::rules::{
    Action, Named, Ratio, Situation,
    catacombs::{Difficulty, Direction, Move, StartRun},
    hunts::{
        combat::Shoot,
        hunt::{Search, StartHunt},
        stealth::{Evade, Tactic},
    },
    tables::Need,
    tests::*,
};

const TODAY: Day = Day(21_929);

/// A game whose every change is witnessed, as a server does it.
struct Life {
    game: Game,
    career: Arc<Career>,
    tally: Tally,
    deeds: Vec<Deed>,
}

impl Life {
    fn of(game: Game) -> Self {
        Self { game, career: Arc::default(), tally: Tally::default(), deeds: Vec::new() }
    }

    fn play(&mut self, wishes: &[&dyn Action]) {
        let step = self.game.play_first(wishes);
        let mut seen = witness((&step.before, &step.after), &step.events, self.tally, &self.game.rules);
        if !step.events.iter().any(is_noteworthy) {
            assert!(seen.deeds.is_empty() && seen.met.is_empty() && seen.tally == self.tally, "{:?}", step.events);
        }
        seen.deeds.extend(seen.met.into_iter().filter_map(|(habitat, enemy)| meet(&mut self.career, habitat, enemy)));
        self.tally = seen.tally;
        self.deeds.extend(seen.deeds.clone());
        self.record(seen.deeds, TODAY);
    }

    fn record(&mut self, deeds: Vec<Deed>, day: Day) -> Vec<Event> {
        record(&mut self.career, deeds, &self.game.hero, &self.game.rules, day)
    }

    fn hunt(&mut self, kind: &'static str, tactic: Tactic) {
        self.play(&[&StartHunt { kind: id(kind) }]);
        while self.game.situation() != Situation::Base {
            self.play(&[&Search, &Shoot, &Evade { tactic }]);
        }
    }

    fn has(&self, achievement: &'static str) -> bool {
        self.career.achievements.contains(&id(achievement))
    }

    /// Deals the player the contract for one won siege, and finishes it.
    fn work(&mut self, day: u32) {
        let contracts = &mut Arc::make_mut(&mut self.career).contracts;
        (contracts.day, contracts.dealt) =
            (Some(Day(day)), vec![Contract { id: id("wall_win"), weapon: None, done: 0 }]);
        self.record(vec![deed!(Siege, damage = 100_u64); 2], Day(day));
    }
}

#[test]
fn there_are_fifty_achievements_in_every_area_and_few_are_for_doing_something_often() {
    let rules = Game::new().rules;
    let all = &rules.career.achievements;
    assert!(all.len() >= 50 && all.iter().filter(|terms| terms.times > 1).count() * 10 < all.len());
    for area in ["hunts", "catacombs", "wall", "outposts"] {
        assert!(all.iter().filter(|terms| terms.area == id(area)).count() >= 8, "{area}");
    }
    assert!(DeedKind::all().all(|kind| all.iter().any(|terms| terms.deed == kind)));
}

#[test]
fn a_hunt_is_judged_by_what_happened_in_it_and_in_no_earlier_one() {
    let mut life = Life::of(Game::tireless("light", "awp"));
    life.game.rules.hunts.combat.hit_chance = ratio(0.05);
    while !life.has("shirtsleeves") {
        life.hunt("risky", Tactic::Hide);
    }
    assert!(life.has("first_blood") && !life.has("not_a_miss") && !life.has("by_a_thread"));
    assert_eq!(life.tally, Tally::default());
    life.game.rules.hunts.combat.hit_chance = Ratio::ONE;
    for _ in 0..30 {
        life.hunt("risky", Tactic::Hide);
    }
    assert!(life.has("not_a_miss") && life.has("one_shot") && !life.has("harvester"));
    let kills = life.deeds.iter().filter(|deed| deed.is(DeedKind::Kill, &BTreeMap::new())).count() as u64;
    assert_eq!(life.career.progress[&id("harvester")], kills);

    life.game.rules.hunts.stealth.sneak = Ratio::ZERO;
    life.game.hero.armour = id("heavy");
    (0..10).for_each(|_| life.hunt("stealth", Tactic::Sneak));
    assert!(!life.has("ghost") && !life.has("iron_whisper") && life.career.knows(Habitat::Hunts, id(LURKER)));
    life.game.rules.hunts.stealth.sneak = ratio(2.0);
    (0..20).for_each(|_| life.hunt("stealth", Tactic::Sneak));
    assert!(["ghost", "iron_whisper", "light_fingers"].iter().all(|earned| life.has(earned)));
}

#[test]
fn a_level_counts_its_own_kills_wounds_and_weapons() {
    let mut game = Game::tireless("heavy", "pistol");
    game.rules.catacombs.runner.hp = PLENTY;
    let mut life = Life::of(game);
    life.play(&[&StartRun { difficulty: Difficulty::Normal }]);
    let [down, right] = [Direction::Down, Direction::Right].map(|direction| Move::Walk(vec![direction]));
    let (fist, mut hp, mut deeds_before) = (Move::Attack(Some(crate::rules::catacombs::WeaponKind::Fist)), PLENTY, 0);
    for depth in 1..=4_u64 {
        let mut lowest = hp;
        while life.game.situation() != Situation::Stairs {
            lowest = life.game.run.as_ref().unwrap().runner.hp;
            life.play(&[&fist, &down, &right]);
        }
        let deeds = &life.deeds[deeds_before..];
        let kills = deeds.iter().filter(|deed| deed.is(DeedKind::Slay, &BTreeMap::new())).count() as u64;
        let level = deeds.iter().find(|deed| deed.is(DeedKind::Level, &BTreeMap::new())).unwrap();
        for (fact, value) in [("depth", depth), ("kills", kills), ("hurt", hp - lowest)] {
            assert!(level.has(fact, Condition::Number(value)), "{fact} is not {value} in {level:?}");
        }
        assert_eq!(life.has("bare_knuckles"), depth == 4);
        life.play(&[&Move::Descend]);
        (hp, deeds_before) = (life.game.run.as_ref().unwrap().runner.hp, life.deeds.len());
    }
    assert!(life.has("downstairs") && life.career.knows(Habitat::Catacombs, id(KEEPER)));
}

#[test]
fn a_day_has_three_contracts_that_the_hero_and_the_world_make_possible() {
    let (game, mut contracts, mut seen) = (Game::new(), Contracts::default(), BTreeSet::new());
    for day in 0..200 {
        let (yesterday, needs) =
            (contracts.dealt.clone(), if day < 100 { &[][..] } else { &[Need::Siege, Need::Risen] });
        contracts.deal((Day(day), [day as u8; 32]), &game.hero, needs, &game.rules);
        assert_eq!(contracts.of_day(Day(day), &game.rules).count(), 3);
        assert_eq!(contracts.of_day(Day(day + 1), &game.rules).count(), 0);
        for (contract, terms) in contracts.of_day(Day(day), &game.rules) {
            assert!(
                terms.needs.is_none_or(|need| needs.contains(&need))
                    && yesterday.iter().all(|old| old.id != contract.id)
            );
            assert_eq!(contract.weapon, terms.own_weapon.then(|| id("pistol")));
            seen.insert(contract.id);
        }
    }
    assert_eq!(seen.len(), game.rules.career.contracts.kinds.len());
}

#[test]
fn a_contract_with_a_weapon_counts_only_that_weapons_kills() {
    for (weapon, done) in [("pistol", 0), ("awp", 5)] {
        let mut life = Life::of(Game::tireless("heavy", weapon));
        let contracts = &mut Arc::make_mut(&mut life.career).contracts;
        (contracts.day, contracts.dealt) =
            (Some(TODAY), vec![Contract { id: id("weapon_kills"), weapon: Some(id("awp")), done: 0 }]);
        (0..10).for_each(|_| life.hunt("risky", Tactic::Hide));
        assert_eq!((life.career.contracts.dealt[0].done, life.career.contracts.owed.contracts), (done, done / 5));
    }
}

#[test]
fn a_streak_forgives_one_missed_day_and_not_two_and_its_seventh_day_brings_a_prize() {
    let mut life = Life::of(Game::new());
    for (day, streak) in [(10, 1), (11, 2), (11, 2), (13, 3), (16, 1), (17, 2), (15, 2)] {
        life.work(day);
        assert_eq!(life.career.contracts.streak(Day(day), &life.game.rules), streak, "day {day}");
    }
    assert_eq!([17, 18].map(|day| life.career.contracts.streak(Day(day), &life.game.rules)), [2, 0]);
    (20..27).for_each(|day| life.work(day));
    let Contracts { owed, best_streak, .. } = life.career.contracts;
    assert_eq!((owed.contracts, owed.prizes, best_streak, life.has("regular")), (14, 1, 7, true));
}

#[test]
fn pay_goes_by_level_and_reaches_the_hero_only_when_it_is_claimed() {
    let mut life = Life::of(Game::new());
    let (before, rules) = (life.game.survivor.clone(), life.game.rules.clone());
    assert_eq!(contracts::claim(&before, life.career.contracts.owed, &rules).err(), Some(NOTHING_TO_CLAIM));
    life.work(1);
    assert_eq!(life.game.survivor, before);
    life.game.hero.level = 10;
    life.work(2);
    let paid = contracts::claim(&life.game, life.career.contracts.owed, &rules).unwrap().survivor;
    assert_eq!(
        (paid.hero.coins, paid.hero.xp, paid.hero.stash.count(id("trophy_tag"))),
        (500 + 1750 + 4000, 31 + 375, 2)
    );
    assert_eq!(paid.dice, before.dice);
}

#[test]
fn an_older_hero_is_honoured_for_what_their_state_proves_once() {
    let (mut game, mut career) = (Game::new(), Arc::default());
    assert_eq!(honour_the_past(&mut career, &game, &game.rules), []);
    game.records.insert(Difficulty::Hard, crate::rules::catacombs::Score { max_level: 8, coins: 0 });
    game.hero.farm.rigs = 10;
    assert_eq!(honour_the_past(&mut career, &game, &game.rules).len(), 3);
    assert_eq!(career.achievements, ["downstairs", "rock_bottom", "full_shed"].map(id));
    assert_eq!(honour_the_past(&mut career, &game, &game.rules), []);
}
