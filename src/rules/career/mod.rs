//! What is remembered of a player. Each change of a survivor shows some [`Deed`]s, and a [`Career`] counts those towards
//! achievements and [`contracts`].
//!
//! None of this changes a hero or rolls their dice. Only claiming a contract's pay and raising [`monuments`] do.

pub mod contracts;
mod deed;
pub mod monuments;
mod tally;
#[cfg(test)]
mod tests;
mod witness;

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{
    Event, Hero, Id, Rules, Survivor, backpack::Backpack, catacombs::daily::Day, named, number::add,
    tables::Achievement,
};
use contracts::{Contract, Contracts};
pub(crate) use deed::deed;
pub use deed::{Condition, Deed, DeedKind};
pub use tally::Tally;
pub use witness::{KEEPER, LURKER, RISEN, is_noteworthy, witness};

const SEASONS_KEPT: usize = 5;

/// What a career has come to.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum CareerEvent {
    Achieved { achievement: Id, has_title: bool },
    ContractAdvanced { contract: Contract, times: u64 },
    ContractFinished { contract: Id, streak: u64 },
    Claimed { contracts: u64, coins: u64, xp: u64, items: Backpack },
    Placed { day: Day, rank: u64, players: u64 },
    MonumentRaised { kind: Id, coins: u64 },
    Gilded { kind: Id, coins: u64 },
}

named! {
    /// Where an enemy is met. Two enemies of different places may have one id.
    Habitat { Hunts, Catacombs, Outposts }
}

/// All that a player has earned, apart from what their hero owns.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Career {
    /// These are in the order in which they were earned.
    pub achievements: Vec<Id>,
    /// How often the deed of an achievement has been done, until it is earned.
    pub progress: BTreeMap<Id, u64>,
    /// The achievement whose title the player has chosen.
    pub title: Option<Id>,
    pub bestiary: BTreeMap<Habitat, BTreeSet<Id>>,
    pub contracts: Contracts,
    pub medals: Medals,
    /// The days whose daily the player has been told their place in, for as long as they have a row of that day.
    pub placed: BTreeSet<Day>,
    pub seasons: Seasons,
}

/// How often a player has been first, second and third in a daily.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Medals {
    pub gold: u64,
    pub silver: u64,
    pub bronze: u64,
}

/// The seasons that a player has seen through in outposts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Seasons {
    pub played: u64,
    pub evacuated: u64,
    /// The numbers of the last few outposts, the latest first.
    pub latest: Vec<u64>,
}

/// Counts deeds, and returns what has come of them. The career is copied only if it changes.
pub fn record(career: &mut Arc<Career>, deeds: Vec<Deed>, hero: &Hero, rules: &Rules, today: Day) -> Vec<Event> {
    let (mut deeds, mut events) = (VecDeque::from(deeds), Vec::new());
    while let Some(deed) = deeds.pop_front() {
        if career.contracts.wants(&deed, rules, today) {
            deeds.extend(Arc::make_mut(career).contracts.advance(&deed, hero, rules, &mut events));
        }
        for terms in rules.career.achievements.iter().filter(|terms| deed.is(terms.deed, &terms.when)) {
            events.extend(advance(career, terms));
        }
    }
    events
}

/// Awards what a survivor's state proves, whenever it was done. That can't show how often, so it counts towards nothing else.
pub fn honour_the_past(career: &mut Arc<Career>, survivor: &Survivor, rules: &Rules) -> Vec<Event> {
    let (deeds, mut events) = (witness::past_deeds(survivor), Vec::new());
    for terms in rules.career.achievements.iter().filter(|terms| terms.times == 1) {
        if deeds.iter().any(|deed| deed.is(terms.deed, &terms.when)) {
            events.extend(advance(career, terms));
        }
    }
    events
}

fn advance(career: &mut Arc<Career>, terms: &Achievement) -> Option<Event> {
    let is_earned = !career.achievements.contains(&terms.id) && Arc::make_mut(career).advance(terms.id, terms.times);
    is_earned.then(|| CareerEvent::Achieved { achievement: terms.id, has_title: terms.title }.into())
}

/// Puts an enemy into the bestiary, and returns the deed if it is a new one.
pub fn meet(career: &mut Arc<Career>, habitat: Habitat, enemy: Id) -> Option<Deed> {
    if career.knows(habitat, enemy) {
        return None;
    }
    Arc::make_mut(career).bestiary.entry(habitat).or_default().insert(enemy);
    Some(deed!(Meeting, known = career.bestiary.values().map(BTreeSet::len).sum::<usize>() as u64))
}

impl Career {
    pub fn knows(&self, habitat: Habitat, enemy: Id) -> bool {
        self.bestiary.get(&habitat).is_some_and(|known| known.contains(&enemy))
    }

    /// Returns the earned achievements that bring a title.
    pub fn titles(&self, rules: &Rules) -> Vec<Id> {
        let has_title = |id: &Id| rules.career.achievements.find(*id).is_some_and(|terms| terms.title);
        self.achievements.iter().copied().filter(has_title).collect()
    }

    /// Returns whether the achievement is earned now.
    fn advance(&mut self, achievement: Id, times: u64) -> bool {
        let done = add(self.progress.remove(&achievement).unwrap_or(0), 1);
        if done < times {
            self.progress.insert(achievement, done);
        } else {
            self.achievements.push(achievement);
        }
        done >= times
    }
}

impl Medals {
    /// Adds the medal for a place, if there is one.
    pub fn award(&mut self, rank: u64) {
        let count = match rank {
            1 => &mut self.gold,
            2 => &mut self.silver,
            3 => &mut self.bronze,
            _ => return,
        };
        *count = add(*count, 1);
    }
}

impl Seasons {
    pub fn add(&mut self, outpost: u64, is_evacuated: bool) {
        (self.played, self.evacuated) = (add(self.played, 1), add(self.evacuated, is_evacuated.into()));
        self.latest.insert(0, outpost);
        self.latest.truncate(SEASONS_KEPT);
    }
}
