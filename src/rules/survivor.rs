//! Everything that one player has, and the one door through which it changes. A [`Survivor`] is always in one
//! [`Situation`], and a change leaves it alone and returns a [`Changed`] copy.

use std::collections::BTreeMap;

use super::{
    Action, Dice, Event, Hero, NOT_NOW, Refusal, Rules, Turn,
    base::farm,
    catacombs::{
        Difficulty, Run, Score,
        daily::{self, Daily, Day},
    },
    hunts::hunt::{Encounter, Hunt},
    named,
    number::{COUNTER_MAX, add},
};

/// One player's whole state in the game: their hero, the hunt and the runs that are under way, their records and
/// their dice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survivor {
    pub hero: Hero,
    pub hunt: Option<Hunt>,
    pub run: Option<Run>,
    /// This is set while the player is with a run, and not at the base with a run kept for later.
    pub in_catacombs: bool,
    pub daily: Option<Box<Daily>>,
    /// This is set while the run that the player is with is the daily one.
    pub in_daily: bool,
    /// The day of the latest daily try that the player began.
    pub last_daily: Option<Day>,
    pub last_difficulty: Option<Difficulty>,
    pub records: BTreeMap<Difficulty, Score>,
    pub dice: Dice,
    /// The number of changes so far. An action that changes nothing doesn't count.
    pub revision: u64,
}

/// The state after a change, what it made happen, and whatever it hands to the world.
pub struct Changed<T = ()> {
    pub survivor: Survivor,
    pub events: Vec<Event>,
    pub outcome: T,
}

named! {
    /// What the player has to deal with next.
    Situation { Base, Gift, Hunt, Combat, Stealth, Board, Fight, Stairs }
}

impl Situation {
    pub fn is_combat(self) -> bool {
        matches!(self, Self::Combat | Self::Stealth | Self::Fight)
    }
}

impl Survivor {
    pub fn new(dice: Dice, rules: &Rules) -> Self {
        let mut survivor = Self {
            hero: Hero::new(rules),
            hunt: None,
            run: None,
            in_catacombs: false,
            daily: None,
            in_daily: false,
            last_daily: None,
            last_difficulty: None,
            records: BTreeMap::new(),
            dice,
            revision: 0,
        };
        survivor.fit_to(rules, 0);
        survivor
    }

    /// Returns the daily run while the player is with it, and otherwise the ordinary one.
    pub fn current_run(&self) -> Option<&Run> {
        if self.in_daily { self.daily.as_ref().map(|daily| &daily.run) } else { self.run.as_ref() }
    }

    /// Returns the ordinary run and the daily one, where they exist.
    pub fn runs_mut(&mut self) -> impl Iterator<Item = &mut Run> {
        self.run.iter_mut().chain(self.daily.iter_mut().map(|daily| &mut daily.run))
    }

    pub fn situation(&self) -> Situation {
        if let Some(run) = self.current_run().filter(|_| self.in_catacombs) {
            return run.situation();
        }
        match self.encounter() {
            Some(Encounter::Fight(_)) => Situation::Combat,
            Some(Encounter::Stealth { .. }) => Situation::Stealth,
            None if !self.hero.gifts.offer.is_empty() => Situation::Gift,
            None if self.hunt.is_some() => Situation::Hunt,
            None => Situation::Base,
        }
    }

    pub fn encounter(&self) -> Option<&Encounter> {
        self.hunt.as_ref()?.encounter.as_ref()
    }

    /// Refuses unless the survivor is at the base with nothing else to deal with.
    pub fn check_at_base(&self) -> Result<(), Refusal> {
        self.check_in(&[Situation::Base])
    }

    /// Refuses unless the survivor is in one of these situations.
    pub(super) fn check_in(&self, situations: &[Situation]) -> Result<(), Refusal> {
        NOT_NOW.unless(situations.contains(&self.situation()))
    }

    /// Says whether [`Self::apply`] would accept the action.
    pub fn check(&self, action: &dyn Action, rules: &Rules, now_ms: u64) -> Result<(), Refusal> {
        action.check(self, rules, now_ms)
    }

    /// Returns the state after `action`. This survivor is left as it is, to fall back on if saving fails.
    pub fn apply(&self, action: &dyn Action, rules: &Rules, now_ms: u64) -> Result<Changed, Refusal> {
        self.check(action, rules, now_ms)?;
        self.change(rules, now_ms, |next, turn| {
            farm::follow_the_clock(&mut next.hero, rules, now_ms);
            if next.in_daily {
                daily::follow_the_day(next, turn);
            }
            action.perform(next, turn);
            Ok(())
        })
    }

    /// Lets `act` work on a copy, which a refusal throws away.
    pub(super) fn change<T>(
        &self,
        rules: &Rules,
        now_ms: u64,
        act: impl FnOnce(&mut Self, &mut Turn) -> Result<T, Refusal>,
    ) -> Result<Changed<T>, Refusal> {
        let (mut next, mut dice, mut events) = (self.clone(), self.dice.clone(), Vec::new());
        let turn = &mut Turn { rules, dice: &mut dice, events: &mut events, now_ms };
        let outcome = act(&mut next, turn)?;
        next.hero.settle_levels(turn);
        next.dice = dice;
        if next != *self {
            next.revision = add(next.revision, 1);
        }
        Ok(Changed { survivor: next, events, outcome })
    }

    /// Brings a save that was edited, or made under other content, back within the rules.
    pub fn fit_to(&mut self, rules: &Rules, now_ms: u64) {
        let (hero, start) = (&mut self.hero, &rules.hero.start);
        if rules.base.armours.find(hero.armour).is_none() {
            hero.armour = start.armour;
        }
        if rules.base.weapons.find(hero.weapon).is_none() {
            hero.weapon = start.weapon;
        }
        hero.weapons.entry(hero.weapon).or_insert(rules.base.bench.durability);
        let Hero { level, xp, coins, max_energy, ammo, medkits, .. } = hero;
        for counter in [level, xp, coins, max_energy, ammo, medkits] {
            *counter = COUNTER_MAX.min(*counter);
        }
        hero.level = hero.level.max(1);
        hero.hp = hero.hp.min(hero.max_hp(rules)).max(1);
        hero.energy = hero.energy.min(hero.max_energy);
        farm::follow_the_clock(hero, rules, now_ms);
        self.hunt.take_if(|hunt| rules.hunts.kinds.find(hunt.kind).is_none());
        self.in_catacombs &= self.current_run().is_some();
        self.in_daily &= self.in_catacombs;
    }
}
