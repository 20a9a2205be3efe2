//! The mining farm. It has no timers: what it has done is worked out from the clock when asked.

use super::{
    Event, Hero, Refusal, Rules, Turn,
    crafting::Cost,
    named,
    number::{COUNTER_MAX, add, times},
    tables::FarmRules,
};

named!(Chore { Build, Charge, Collect });

/// Work is counted in milliseconds of one rig, so no rounding depends on when anyone looks.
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
    /// A clock that was set back mines nothing until it has caught up. One that is behind by more
    /// than a full charge lasts is taken to have been wrong before, or the farm could stand for years.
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

    pub fn waiting(&self, rules: &FarmRules) -> u64 {
        self.earned(rules).saturating_sub(self.paid)
    }

    pub fn lasts_ms(&self) -> u64 {
        self.charge_ms.checked_div(self.rigs).unwrap_or(0)
    }

    /// How many more batteries fit.
    pub fn room(&self, rules: &FarmRules) -> u64 {
        times(self.rigs, rules.batteries_per_rig).saturating_sub(self.charge_ms.div_ceil(rules.battery_ms()))
    }

    /// `None` if it has every rig.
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

impl Hero {
    pub fn farm_at(&self, now_ms: u64, rules: &Rules) -> Farm {
        self.farm.at(now_ms, &rules.home.farm)
    }

    pub(super) fn check_chore(&self, chore: Chore, rules: &Rules, now_ms: u64) -> Result<(), Refusal> {
        let (farm, terms) = (self.farm_at(now_ms, rules), &rules.home.farm);
        Refusal::NoRig.unless(chore == Chore::Build || farm.rigs > 0)?;
        match chore {
            Chore::Build => self.check_cost(farm.next_rig(terms).ok_or(Refusal::FarmComplete)?),
            Chore::Charge => {
                Refusal::FarmCharged.unless(farm.room(terms) > 0)?;
                Refusal::NotEnoughItems { item: terms.battery, short_by: 1 }.unless(self.owned(terms.battery) > 0)
            }
            Chore::Collect => Refusal::NothingMined.unless(farm.waiting(terms) > 0),
        }
    }

    pub(super) fn do_chore(&mut self, chore: Chore, now_ms: u64, turn: &mut Turn) {
        let terms = &turn.rules.home.farm;
        self.farm = self.farm.at(now_ms, terms);
        match chore {
            Chore::Build => {
                let Some(cost) = self.farm.next_rig(terms) else { return };
                self.pay(cost);
                self.farm.rigs += 1;
                turn.tell(Event::RigBuilt { rigs: self.farm.rigs, coins: cost.coins });
            }
            Chore::Charge => {
                let batteries = self.farm.room(terms).min(self.owned(terms.battery));
                self.use_up(terms.battery, batteries);
                self.farm.charge_ms = add(self.farm.charge_ms, times(batteries, terms.battery_ms()));
                turn.tell(Event::FarmCharged { batteries, lasts_ms: self.farm.lasts_ms() });
            }
            Chore::Collect => {
                let coins = self.farm.collect(terms);
                self.coins = add(self.coins, coins);
                turn.tell(Event::Collected { coins });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::{
        content::built_in,
        rules::{Command, Dice, Id, Survivor, backpack::Stack},
    };

    const HOUR: u64 = 3_600_000;
    const START: u64 = 500_000 * HOUR;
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

    /// Returns the coins collected. A refusal is no failure here.
    fn tend(farmer: &mut Survivor, chore: Chore, now_ms: u64, rules: &Rules) -> u64 {
        let Ok((next, events)) = farmer.apply(&Command::Farm(chore), rules, now_ms) else { return 0 };
        *farmer = next;
        if let [Event::Collected { coins }] = events[..] { coins } else { 0 }
    }

    fn chore() -> impl Strategy<Value = Chore> {
        prop_oneof![1 => Just(Chore::Build), 2 => Just(Chore::Charge), 6 => Just(Chore::Collect)]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn collecting_often_equals_collecting_once(
            battery_coins in 1..100_000_u64,
            steps in vec((prop_oneof![0..5000_u64, 0..12 * HOUR], chore()), 1..60),
        ) {
            let mut rules = built_in().rules.clone();
            rules.home.farm.battery_coins = battery_coins;
            let (mut often, mut once, mut now_ms, mut collected) = (farmer(&rules), farmer(&rules), START, 0);
            for (wait_ms, chore) in [(0, Chore::Build), (0, Chore::Charge)].into_iter().chain(steps) {
                now_ms += wait_ms;
                collected += tend(&mut often, chore, now_ms, &rules);
                if chore != Chore::Collect {
                    tend(&mut once, chore, now_ms, &rules);
                }
            }
            collected += tend(&mut often, Chore::Collect, now_ms, &rules);
            prop_assert_eq!(collected, tend(&mut once, Chore::Collect, now_ms, &rules));
        }

        #[test]
        fn no_clock_mints_more_than_the_batteries_hold(
            steps in vec((prop_oneof![START - 30 * HOUR..START + 30 * HOUR, any::<u64>(), Just(0)], chore()), 1..60),
        ) {
            let rules = &built_in().rules;
            let (mut farmer, mut collected) = (farmer(rules), 0);
            for (now_ms, chore) in [(START, Chore::Build), (START, Chore::Charge)].into_iter().chain(steps) {
                collected += tend(&mut farmer, chore, now_ms, rules);
                prop_assert!(collected <= (BATTERIES - farmer.hero.owned(Id::of("battery"))) * 9600);
            }
        }

        #[test]
        fn a_clock_set_back_mines_no_hour_twice(back_ms in 1..=24 * HOUR) {
            let rules = &built_in().rules;
            let mut farmer = farmer(rules);
            tend(&mut farmer, Chore::Build, START, rules);
            tend(&mut farmer, Chore::Charge, START, rules);
            prop_assert_eq!(tend(&mut farmer, Chore::Collect, START + HOUR, rules), 1200);
            tend(&mut farmer, Chore::Build, START + HOUR - back_ms, rules);
            prop_assert_eq!(tend(&mut farmer, Chore::Collect, START + HOUR, rules), 0);
            prop_assert_eq!(tend(&mut farmer, Chore::Collect, START + 2 * HOUR, rules), 2400);
        }
    }

    #[test]
    fn a_farm_charged_under_a_clock_that_was_years_ahead_goes_on_from_the_next_login() {
        let rules = &built_in().rules;
        let mut farmer = farmer(rules);
        tend(&mut farmer, Chore::Build, 2 * START, rules);
        tend(&mut farmer, Chore::Charge, 2 * START, rules);
        farmer.fit_to(rules, START);
        assert_eq!(tend(&mut farmer, Chore::Collect, START + HOUR, rules), 1200);
    }
}
