//! A hunt: a row of crates, some of them guarded.

use super::{
    Event, Hero, Id, Ratio, Rules, Turn,
    backpack::Stack,
    combat::Zombie,
    number::{add, product},
    tables::{Danger, HuntKind},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hunt {
    pub kind: Id,
    /// Crates opened or lost.
    pub crates_done: u64,
    pub zombies_active: bool,
    pub threat: u64,
    pub encounter: Option<Encounter>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Encounter {
    Fight(Zombie),
    Stealth { stone_thrown: bool },
}

/// Where an action leaves the crate in front of the hero.
pub(super) enum Outcome {
    Undecided,
    Opened { items: u64 },
    Lost,
    LeftHunt,
}

impl Hunt {
    pub(super) fn start(kind: Id, turn: &mut Turn) -> Self {
        turn.tell(Event::HuntStarted { hunt: kind });
        let zombies_active = turn.dice.chance(turn.rules.hunts.kinds.get(kind).active_chance);
        if zombies_active {
            turn.tell(Event::ZombiesActive);
        }
        Self { kind, crates_done: 0, zombies_active, threat: 1, encounter: None }
    }

    pub fn terms<'a>(&self, rules: &'a Rules) -> &'a HuntKind {
        rules.hunts.kinds.get(self.kind)
    }

    pub fn crate_number(&self) -> u64 {
        add(self.crates_done, 1)
    }

    pub(super) fn search(&mut self, hero: &mut Hero, turn: &mut Turn) -> Outcome {
        hero.rested = false;
        let terms = self.terms(turn.rules);
        let guarded = self.zombies_active || turn.dice.chance(terms.danger_chance);
        self.encounter = match terms.danger {
            Danger::Fight if guarded => Zombie::appear(turn).map(Encounter::Fight),
            Danger::Stealth if guarded => {
                turn.tell(Event::Lurker);
                Some(Encounter::Stealth { stone_thrown: false })
            }
            _ => None,
        };
        if self.encounter.is_some() { Outcome::Undecided } else { Outcome::Opened { items: 1 } }
    }

    /// Carries out what an action decided. `None` once the hunt is over.
    pub(super) fn proceed(mut self, outcome: Outcome, hero: &mut Hero, turn: &mut Turn) -> Option<Self> {
        if hero.hp == 0 {
            hero.die(turn);
            return None;
        }
        match outcome {
            Outcome::Undecided => return Some(self),
            Outcome::Opened { items } => self.open_crate(items, hero, turn),
            Outcome::Lost | Outcome::LeftHunt => {}
        }
        self.encounter = None;
        self.crates_done = self.crate_number();
        if matches!(outcome, Outcome::LeftHunt) || self.crates_done >= self.terms(turn.rules).crates {
            turn.tell(Event::HuntEnded { backpack_worth: hero.backpack.worth() });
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
        turn.tell(Event::Crate { loot, xp, number: self.crate_number() });
    }
}
