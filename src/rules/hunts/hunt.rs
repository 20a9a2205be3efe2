//! A [`Hunt`] is a row of crates, and a guarded crate leads to an [`Encounter`]. The actions between crates are
//! [`StartHunt`], [`Search`], [`UseMedkit`] and [`LeaveHunt`].

use serde::{Deserialize, Serialize};

use super::{
    combat::{self, Zombie},
    stealth::StealthEvent,
};
use crate::rules::{
    Action, Hero, Id, NOT_NOW, Ratio, Refusal, Rules, Situation, Survivor, Turn,
    backpack::Stack,
    base::crafting,
    number::{add, product},
    tables::{Danger, HuntKind},
};

pub const NO_WAY_OUT: Refusal = Refusal::Plain("no_way_out");

/// What happens on a hunt, outside its encounters.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum HuntEvent {
    HuntStarted { hunt: Id },
    ZombiesActive,
    Crate { loot: Stack, xp: u64, number: u64 },
    HuntEnded { backpack_worth: u64 },
}

/// A hunt that is under way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hunt {
    pub kind: Id,
    /// The number of crates that have been opened or lost.
    pub crates_done: u64,
    /// When this is set, every crate is guarded and its loot is worth more.
    pub zombies_active: bool,
    /// The multiplier of the damage for being caught. It starts at 1 and grows with each failure at stealth.
    pub threat: u64,
    pub encounter: Option<Encounter>,
    /// This number picks the place that the hunt is in, which changes nothing but words.
    pub place: u64,
}

/// What stands between the hero and a guarded crate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Encounter {
    Fight(Zombie),
    Stealth { stone_thrown: bool },
}

/// Where an action leaves the crate in front of the hero.
pub(in crate::rules) enum CrateOutcome {
    Undecided,
    Opened { items: u64 },
    Lost,
    LeftHunt,
}

impl Hunt {
    fn start(kind: Id, place: u64, turn: &mut Turn) -> Self {
        turn.tell(HuntEvent::HuntStarted { hunt: kind });
        let zombies_active = turn.dice.chance(turn.rules.hunts.kinds.get(kind).active_chance);
        if zombies_active {
            turn.tell(HuntEvent::ZombiesActive);
        }
        Self { kind, crates_done: 0, zombies_active, threat: 1, encounter: None, place }
    }

    pub fn terms<'a>(&self, rules: &'a Rules) -> &'a HuntKind {
        rules.hunts.kinds.get(self.kind)
    }

    pub fn crate_number(&self) -> u64 {
        add(self.crates_done, 1)
    }

    fn search(&mut self, hero: &mut Hero, turn: &mut Turn) -> CrateOutcome {
        hero.rested = false;
        let terms = self.terms(turn.rules);
        let guarded = self.zombies_active || turn.dice.chance(terms.danger_chance);
        self.encounter = match terms.danger {
            Danger::Fight if guarded => Zombie::appear(terms, turn).map(Encounter::Fight),
            Danger::Stealth if guarded => {
                turn.tell(StealthEvent::Lurker);
                Some(Encounter::Stealth { stone_thrown: false })
            }
            _ => None,
        };
        if self.encounter.is_some() { CrateOutcome::Undecided } else { CrateOutcome::Opened { items: 1 } }
    }

    /// Carries out what an action decided, and returns the hunt unless it is over.
    fn proceed(mut self, outcome: CrateOutcome, hero: &mut Hero, turn: &mut Turn) -> Option<Self> {
        if hero.hp == 0 {
            hero.die(turn);
            return None;
        }
        match outcome {
            CrateOutcome::Undecided => return Some(self),
            CrateOutcome::Opened { items } => self.open_crate(items, hero, turn),
            CrateOutcome::Lost | CrateOutcome::LeftHunt => {}
        }
        self.encounter = None;
        self.crates_done = self.crate_number();
        if matches!(outcome, CrateOutcome::LeftHunt) || self.crates_done >= self.terms(turn.rules).crates {
            turn.tell(HuntEvent::HuntEnded { backpack_worth: hero.backpack.worth() });
            return None;
        }
        Some(self)
    }

    fn open_crate(&self, count: u64, hero: &mut Hero, turn: &mut Turn) {
        let (terms, hunts) = (self.terms(turn.rules), &turn.rules.hunts);
        let Some(&item) = turn.dice.pick(&terms.loot) else { return };
        let markup = if self.zombies_active { hunts.stealth.active_price } else { Ratio::ONE };
        let price = product(hunts.prices.get(&item).copied().unwrap_or(0), &[markup]);
        let (loot, xp) = (Stack { item, count, price }, turn.dice.roll(terms.crate_xp));
        hero.backpack.put(loot);
        hero.gain_xp(xp);
        turn.tell(HuntEvent::Crate { loot, xp, number: self.crate_number() });
    }
}

/// Lets `decide` deal with the crate in front of the hero, and then moves the hunt on or ends it.
pub(super) fn act(
    survivor: &mut Survivor,
    turn: &mut Turn,
    decide: impl FnOnce(&mut Hunt, &mut Hero, &mut Turn) -> CrateOutcome,
) {
    let Some(mut hunt) = survivor.hunt.take() else { return };
    let outcome = decide(&mut hunt, &mut survivor.hero, turn);
    survivor.hunt = hunt.proceed(outcome, &mut survivor.hero, turn);
    if survivor.hunt.is_none() {
        crafting::mention_stash(&mut survivor.hero, turn);
    }
}

/// Leaves the base for a hunt of this kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StartHunt {
    pub kind: Id,
}

impl Action for StartHunt {
    fn check(&self, survivor: &Survivor, rules: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_at_base()?;
        let level = rules.hunts.kinds.find(self.kind).ok_or(NOT_NOW)?.min_level;
        Refusal::LevelTooLow { level }.unless(survivor.hero.level >= level)
    }

    fn perform(&self, survivor: &mut Survivor, turn: &mut Turn) {
        survivor.hunt = Some(Hunt::start(self.kind, survivor.revision, turn));
    }
}

/// Searches the next crate, which either opens or turns out to be guarded. The wait for it is the caller's job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Search;

impl Action for Search {
    fn check(&self, survivor: &Survivor, _: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_in(&[Situation::Hunt])
    }

    fn perform(&self, survivor: &mut Survivor, turn: &mut Turn) {
        act(survivor, turn, Hunt::search);
    }
}

/// Uses a medkit between crates, or in combat, where it costs energy and the zombie doesn't strike back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UseMedkit;

impl Action for UseMedkit {
    fn check(&self, survivor: &Survivor, rules: &Rules, _: u64) -> Result<(), Refusal> {
        match survivor.situation() {
            Situation::Hunt => survivor.hero.check_medkit(rules),
            Situation::Combat => combat::check_medkit(&survivor.hero, rules),
            _ => Err(NOT_NOW),
        }
    }

    fn perform(&self, survivor: &mut Survivor, turn: &mut Turn) {
        if survivor.encounter().is_some() {
            combat::use_medkit(&mut survivor.hero, turn);
        } else {
            survivor.hero.use_medkit(turn);
        }
    }
}

/// Goes home between crates with the loot so far. A stealth hunt can only be left by fleeing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LeaveHunt;

impl Action for LeaveHunt {
    fn check(&self, survivor: &Survivor, rules: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_in(&[Situation::Hunt])?;
        NO_WAY_OUT.unless(survivor.hunt.as_ref().is_none_or(|hunt| hunt.terms(rules).danger != Danger::Stealth))
    }

    fn perform(&self, survivor: &mut Survivor, turn: &mut Turn) {
        act(survivor, turn, |_, _, _| CrateOutcome::LeftHunt);
    }
}
