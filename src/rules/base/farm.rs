//! The mining [`Farm`], which a hero tends with [`Build`], [`Charge`] and [`Collect`]. It has no timers: what it has
//! done is worked out from the clock when someone asks.

use serde::{Deserialize, Serialize};

use super::crafting::{self, Cost};
use crate::rules::{
    Action, Hero, Refusal, Rules, Survivor, Turn,
    number::{COUNTER_MAX, add, times},
    tables::FarmRules,
};

pub const NO_RIG: Refusal = Refusal::Plain("no_rig");
pub const FARM_COMPLETE: Refusal = Refusal::Plain("farm_complete");
pub const FARM_CHARGED: Refusal = Refusal::Plain("farm_charged");
pub const NOTHING_MINED: Refusal = Refusal::Plain("nothing_mined");

/// What happens on the farm.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum FarmEvent {
    RigBuilt { rigs: u64, coins: u64 },
    FarmCharged { batteries: u64, lasts_ms: u64 },
    Collected { coins: u64 },
}

/// A hero's farm as it stood at one time. Work is counted in milliseconds of one rig, so no rounding depends on when
/// anyone looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Farm {
    pub rigs: u64,
    /// The work that is left in the batteries.
    pub charge_ms: u64,
    pub worked_ms: u64,
    /// The coins already collected for `worked_ms`.
    pub paid: u64,
    /// The Unix time up to which the work is counted.
    pub counted_to_ms: u64,
}

impl Farm {
    /// Returns the farm as it stands at `now_ms`. A clock that was set back mines nothing until it has caught up. A
    /// clock that is behind by more than a full charge lasts is taken to have been wrong before, or the farm could
    /// stand still for years.
    pub fn at(self, now_ms: u64, rules: &FarmRules) -> Self {
        let work = times(now_ms.saturating_sub(self.counted_to_ms), self.rigs).min(self.charge_ms);
        let behind_ms = self.counted_to_ms.saturating_sub(now_ms);
        let waits = self.charge_ms > 0 && behind_ms <= rules.battery_ms() * rules.batteries_per_rig;
        Self {
            charge_ms: self.charge_ms - work,
            worked_ms: add(self.worked_ms, work),
            counted_to_ms: if waits { now_ms.max(self.counted_to_ms) } else { now_ms },
            ..self
        }
    }

    /// Returns the coins that have been mined and not collected.
    pub fn waiting(&self, rules: &FarmRules) -> u64 {
        self.earned(rules).saturating_sub(self.paid)
    }

    pub fn lasts_ms(&self) -> u64 {
        self.charge_ms.checked_div(self.rigs).unwrap_or(0)
    }

    /// Returns how many more batteries fit.
    pub fn room(&self, rules: &FarmRules) -> u64 {
        times(self.rigs, rules.batteries_per_rig).saturating_sub(self.charge_ms.div_ceil(rules.battery_ms()))
    }

    /// Returns the cost of the next rig, or `None` if the farm has every rig.
    pub fn next_rig<'a>(&self, rules: &'a FarmRules) -> Option<Cost<'a>> {
        (self.rigs < rules.max_rigs)
            .then(|| Cost { coins: rules.rig_coins(self.rigs + 1), materials: &rules.rig.materials })
    }

    fn earned(&self, rules: &FarmRules) -> u64 {
        let coins = u128::from(self.worked_ms) * u128::from(rules.battery_coins) / u128::from(rules.battery_ms());
        coins.min(COUNTER_MAX.into()) as u64
    }

    fn collect(&mut self, rules: &FarmRules) -> u64 {
        let coins = self.waiting(rules);
        self.worked_ms %= rules.battery_ms();
        self.paid = self.earned(rules);
        coins
    }
}

/// Returns the hero's farm as it stands at this time.
pub fn at(hero: &Hero, now_ms: u64, rules: &Rules) -> Farm {
    hero.farm.at(now_ms, &rules.home.farm)
}

/// Brings back a farm that was last tended under a clock that was far ahead. It mines nothing until its time has
/// been stored anew, so this is done at login and with every action, not only with those on the farm.
pub(in crate::rules) fn follow_the_clock(hero: &mut Hero, rules: &Rules, now_ms: u64) {
    if hero.farm.counted_to_ms > now_ms {
        hero.farm = at(hero, now_ms, rules);
    }
}

/// Returns the farm as it stands, if the survivor is at the base and has a rig.
fn working_farm(survivor: &Survivor, rules: &Rules, now_ms: u64) -> Result<Farm, Refusal> {
    survivor.check_at_base()?;
    NO_RIG.unless(survivor.hero.farm.rigs > 0)?;
    Ok(at(&survivor.hero, now_ms, rules))
}

/// Builds the next rig.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Build;

impl Action for Build {
    fn check(&self, survivor: &Survivor, rules: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_at_base()?;
        let cost = survivor.hero.farm.next_rig(&rules.home.farm).ok_or(FARM_COMPLETE)?;
        crafting::check_cost(&survivor.hero, cost)
    }

    fn perform(&self, Survivor { hero, .. }: &mut Survivor, turn: &mut Turn) {
        hero.farm = at(hero, turn.now_ms, turn.rules);
        let Some(cost) = hero.farm.next_rig(&turn.rules.home.farm) else { return };
        crafting::pay(hero, cost);
        hero.farm.rigs += 1;
        turn.tell(FarmEvent::RigBuilt { rigs: hero.farm.rigs, coins: cost.coins });
    }
}

/// Puts in as many of the hero's batteries as fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charge;

impl Action for Charge {
    fn check(&self, survivor: &Survivor, rules: &Rules, now_ms: u64) -> Result<(), Refusal> {
        let terms = &rules.home.farm;
        FARM_CHARGED.unless(working_farm(survivor, rules, now_ms)?.room(terms) > 0)?;
        Refusal::NotEnoughItems { item: terms.battery, short_by: 1 }.unless(survivor.hero.owned(terms.battery) > 0)
    }

    fn perform(&self, Survivor { hero, .. }: &mut Survivor, turn: &mut Turn) {
        let terms = &turn.rules.home.farm;
        hero.farm = at(hero, turn.now_ms, turn.rules);
        let batteries = hero.farm.room(terms).min(hero.owned(terms.battery));
        hero.use_up(terms.battery, batteries);
        hero.farm.charge_ms = add(hero.farm.charge_ms, times(batteries, terms.battery_ms()));
        turn.tell(FarmEvent::FarmCharged { batteries, lasts_ms: hero.farm.lasts_ms() });
    }
}

/// Takes the coins that have been mined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Collect;

impl Action for Collect {
    fn check(&self, survivor: &Survivor, rules: &Rules, now_ms: u64) -> Result<(), Refusal> {
        NOTHING_MINED.unless(working_farm(survivor, rules, now_ms)?.waiting(&rules.home.farm) > 0)
    }

    fn perform(&self, Survivor { hero, .. }: &mut Survivor, turn: &mut Turn) {
        hero.farm = at(hero, turn.now_ms, turn.rules);
        let coins = hero.farm.collect(&turn.rules.home.farm);
        hero.coins = add(hero.coins, coins);
        turn.tell(FarmEvent::Collected { coins });
    }
}
