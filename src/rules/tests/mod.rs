//! What the tests of every area share, and the tests of the modules that belong to no area.
//!
//! A [`Game`] plays actions against the built-in content, and each action leaves a [`Step`] to look at. The dice are
//! seeded, so no sample varies.

mod levels;
mod siege;
mod survivor;
mod trade;

use std::{
    collections::BTreeMap,
    ops::{Deref, DerefMut},
};

use super::{
    Action, Changed, Dice, Event, Hero, Id, Nickname, Ratio, Refusal, Rules, Survivor,
    backpack::{Backpack, Stack},
    hunts::{
        combat::Zombie,
        hunt::{Encounter, Hunt},
    },
};
use crate::content::built_in;

/// This is more of anything than a test can use up.
pub const PLENTY: u64 = 1_000_000;
pub const HOUR: u64 = 3_600_000;
/// Every game begins at this time, which is noon on 2030-01-15.
pub const START: u64 = (21_929 * 24 + 12) * HOUR;

/// One survivor with rules and a clock that a test may change. It dereferences to the survivor.
#[derive(Clone)]
pub struct Game {
    pub survivor: Survivor,
    pub rules: Rules,
    pub now_ms: u64,
}

/// One action that was played, with the state on either side of it.
pub struct Step {
    pub before: Survivor,
    pub after: Survivor,
    pub events: Vec<Event>,
}

impl Game {
    pub fn new() -> Self {
        let rules = built_in().rules.clone();
        Self { survivor: Survivor::new(Dice::new([1; 32]), &rules), rules, now_ms: START }
    }

    /// Returns a game whose hero neither dies, tires, runs out nor gains a level.
    pub fn tireless(armour: &'static str, weapon: &'static str) -> Self {
        let mut game = Self::new();
        let hero = &mut game.hero;
        (hero.level, hero.armour, hero.weapon) = (10_000, id(armour), id(weapon));
        [hero.hp, hero.gifts.hp, hero.energy, hero.max_energy, hero.ammo] = [PLENTY; 5];
        hero.weapons = BTreeMap::from([(hero.weapon, PLENTY)]);
        game
    }

    /// Returns a game whose new hero faces a normal zombie at the first crate of the risky hunt.
    pub fn in_combat() -> Self {
        let mut game = Self::new();
        let encounter = Some(Encounter::Fight(Zombie { kind: id("normal"), hp: 100, risen: None }));
        game.hunt =
            Some(Hunt { kind: id("risky"), crates_done: 0, zombies_active: false, threat: 1, encounter, place: 0 });
        game
    }

    pub fn allows(&self, action: &dyn Action) -> bool {
        self.check(action, &self.rules, self.now_ms).is_ok()
    }

    #[track_caller]
    pub fn play(&mut self, action: &dyn Action) -> Step {
        let changed = self.apply(action, &self.rules, self.now_ms).unwrap();
        self.accept(changed).0
    }

    /// Plays the first of `wishes` that the rules allow.
    #[track_caller]
    pub fn play_first(&mut self, wishes: &[&dyn Action]) -> Step {
        let wish = *wishes.iter().find(|wish| self.allows(**wish)).unwrap();
        self.play(wish)
    }

    /// Takes over the result of a change, and returns it with what it handed to the world.
    pub fn accept<T>(&mut self, changed: Changed<T>) -> (Step, T) {
        let before = std::mem::replace(&mut self.survivor, changed.survivor.clone());
        (Step { before, after: changed.survivor, events: changed.events }, changed.outcome)
    }

    /// Requires that a menu and the action itself give this refusal.
    #[track_caller]
    pub fn refused(&self, action: &dyn Action, refusal: Refusal) {
        assert_eq!(self.check(action, &self.rules, self.now_ms), Err(refusal));
        assert_eq!(self.apply(action, &self.rules, self.now_ms).err(), Some(refusal));
    }
}

impl Deref for Game {
    type Target = Survivor;

    fn deref(&self) -> &Survivor {
        &self.survivor
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut Survivor {
        &mut self.survivor
    }
}

impl Step {
    pub fn spent(&self, counter: fn(&Hero) -> u64) -> u64 {
        counter(&self.before.hero) - counter(&self.after.hero)
    }
}

/// Returns a value for each event of a step that matches, as in `all!(step, Combat(Kill { xp }) => xp)`.
macro_rules! all {
    ($step:expr, $area:ident($event:pat) => $value:expr) => {
        $step.events.iter().filter_map(|event| match event.clone() {
            $crate::rules::Event::$area($event) => Some($value),
            _ => None,
        })
    };
}

/// Says whether a step has an event that matches, as in `has!(step, Combat(Miss))`.
macro_rules! has {
    ($step:expr, $area:ident($event:pat)) => {
        $step.events.iter().any(|event| matches!(event, $crate::rules::Event::$area($event)))
    };
}

pub(super) use all;
pub(super) use has;

pub fn id(text: &'static str) -> Id {
    Id::of(text)
}

pub fn name(text: &str) -> Nickname {
    Nickname::parse(text).unwrap()
}

pub fn ratio(value: f64) -> Ratio {
    value.try_into().unwrap()
}

/// Returns a backpack of these items, each with its count and its price.
pub fn stacks(stacks: &[(&'static str, u64, u64)]) -> Backpack {
    stacks.iter().map(|&(item, count, price)| Stack { item: id(item), count, price }).collect()
}

/// Returns the least and the greatest of `values`.
#[track_caller]
pub fn span(values: impl IntoIterator<Item = u64>) -> (u64, u64) {
    let values: Vec<u64> = values.into_iter().collect();
    (*values.iter().min().unwrap(), *values.iter().max().unwrap())
}

/// Requires that the share of `outcomes` that are true is within three standard deviations of `chance`.
#[track_caller]
pub fn assert_chance(outcomes: impl IntoIterator<Item = bool>, chance: f64) {
    let outcomes: Vec<bool> = outcomes.into_iter().collect();
    let (tries, hits) = (outcomes.len() as f64, outcomes.iter().filter(|hit| **hit).count() as f64);
    assert!(tries >= 100.0, "only {tries} tries");
    let spread = 3.0 * (tries * chance * (1.0 - chance)).sqrt();
    assert!((hits - tries * chance).abs() <= spread, "{hits} of {tries} is not {chance}");
}
