//! A player's [`Contracts`]: those of one day, the pay that waits for them to [`claim`] it, and their streak.

use serde::{Deserialize, Serialize};

use super::{CareerEvent, Condition, Deed, deed};
use crate::rules::{
    Changed, Dice, Event, Hero, Id, Refusal, Rules, Survivor,
    action::ANY_TIME,
    backpack::{Backpack, Stack},
    catacombs::daily::Day,
    dice::Seed,
    number::{add, product, times},
    tables::{ContractTerms, Need, Trophy},
    trade,
};

pub const NOTHING_TO_CLAIM: Refusal = Refusal::Plain("nothing_to_claim");

/// All that is kept of a player's contracts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Contracts {
    /// The day for which `dealt` holds.
    pub day: Option<Day>,
    pub dealt: Vec<Contract>,
    /// Pay waits for as long as the player likes.
    pub owed: Pay,
    /// The streak as it was on `worked_on`.
    streak: u64,
    pub best_streak: u64,
    /// The last day on which a contract was finished.
    worked_on: Option<Day>,
}

/// One contract that a player has been dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Contract {
    pub id: Id,
    /// The weapon that the deed must be done with, if any.
    pub weapon: Option<Id>,
    pub done: u64,
}

/// What some finished contracts have earned. Each of them also brings a trophy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pay {
    pub contracts: u64,
    pub coins: u64,
    pub xp: u64,
    /// The number of prizes for a streak.
    pub prizes: u64,
}

/// Returns what one contract pays this hero.
pub fn pay_for_one(hero: &Hero, rules: &Rules) -> Pay {
    let terms = &rules.career.contracts.pay;
    let coins = add(terms.coins, times(hero.level, terms.coins_per_level));
    Pay { contracts: 1, coins, xp: product(hero.xp_next(rules), &[terms.xp]), prizes: 0 }
}

pub fn check_claim(survivor: &Survivor, owed: Pay) -> Result<(), Refusal> {
    survivor.check_at_base()?;
    NOTHING_TO_CLAIM.unless(owed.contracts > 0)
}

/// Pays the hero what they are owed. The trophies go into the stash.
pub fn claim(survivor: &Survivor, owed: Pay, rules: &Rules) -> Result<Changed, Refusal> {
    check_claim(survivor, owed)?;
    survivor.change(rules, ANY_TIME, |Survivor { hero, .. }, turn| {
        let (Pay { contracts, coins, xp, .. }, items) = (owed, owed.items(rules));
        trade::accept(hero, coins, &items)?;
        hero.gain_xp(xp);
        turn.tell(CareerEvent::Claimed { contracts, coins, xp, items });
        Ok(())
    })
}

impl Pay {
    pub fn items(self, rules: &Rules) -> Backpack {
        let (terms, stack) = (&rules.career.contracts, |Trophy { item, price }, count| Stack { item, count, price });
        Backpack::from_iter([stack(terms.pay.trophy, self.contracts), stack(terms.streak.prize, self.prizes)])
    }
}

impl Contracts {
    /// Deals a contract of each slot, with dice of their own. None is the same as the last, if the slot has another.
    pub fn deal(&mut self, (day, seed): (Day, Seed), hero: &Hero, met_needs: &[Need], rules: &Rules) {
        let (all, mut dice, mut slots) = (&rules.career.contracts.kinds, Dice::new(seed), Vec::new());
        for terms in all.iter() {
            slots.extend((!slots.contains(&terms.slot)).then_some(terms.slot));
        }
        let weapons: Vec<Id> =
            rules.base.weapons.iter().map(|weapon| weapon.id).filter(|id| hero.weapons.contains_key(id)).collect();
        let deal_one = |slot: Id| {
            let is_possible =
                |terms: &&ContractTerms| terms.slot == slot && terms.needs.is_none_or(|need| met_needs.contains(&need));
            let (stale, fresh): (Vec<_>, Vec<_>) =
                all.iter().filter(is_possible).partition(|terms| self.dealt.iter().any(|last| last.id == terms.id));
            let terms = dice.pick(if fresh.is_empty() { &stale } else { &fresh })?;
            Some(Contract { id: terms.id, weapon: dice.pick(&weapons).copied().filter(|_| terms.own_weapon), done: 0 })
        };
        (self.dealt, self.day) = (slots.into_iter().filter_map(deal_one).collect(), Some(day));
    }

    /// Returns a day's contracts with their terms. One that the content has lost is left out.
    pub fn of_day<'a>(&'a self, day: Day, rules: &'a Rules) -> impl Iterator<Item = (Contract, &'a ContractTerms)> {
        let dealt = self.dealt.iter().filter(move |_| self.day == Some(day));
        dealt.filter_map(|contract| Some((*contract, rules.career.contracts.kinds.find(contract.id)?)))
    }

    /// Returns the number of days with a finished contract, since the last break that was too long to forgive.
    pub fn streak(&self, today: Day, rules: &Rules) -> u64 {
        let missed = self.worked_on.map_or(0, |last| today.0.saturating_sub(last.0).saturating_sub(1));
        if u64::from(missed) <= rules.career.contracts.streak.forgiven_days { self.streak } else { 0 }
    }

    pub(super) fn wants(&self, deed: &Deed, rules: &Rules, today: Day) -> bool {
        self.of_day(today, rules).any(|(contract, terms)| contract.wants(deed, terms))
    }

    /// Counts a deed, and returns the deed of finishing each contract that it finishes.
    pub(super) fn advance(&mut self, deed: &Deed, hero: &Hero, rules: &Rules, events: &mut Vec<Event>) -> Vec<Deed> {
        let (Some(today), mut finished) = (self.day, Vec::new()) else { return Vec::new() };
        for contract in &mut self.dealt {
            let Some(terms) =
                rules.career.contracts.kinds.find(contract.id).filter(|terms| contract.wants(deed, terms))
            else {
                continue;
            };
            contract.done += 1;
            if contract.done < terms.times {
                events.push(CareerEvent::ContractAdvanced { contract: *contract, times: terms.times }.into());
            } else {
                finished.push(contract.id);
            }
        }
        let all = self.of_day(today, rules).all(|(contract, terms)| contract.done >= terms.times);
        let finish = |contract| {
            self.earn(hero, rules, today);
            events.push(CareerEvent::ContractFinished { contract, streak: self.streak }.into());
            deed!(Contract, all, streak = self.streak)
        };
        finished.into_iter().map(finish).collect()
    }

    fn earn(&mut self, hero: &Hero, rules: &Rules, today: Day) {
        let mut pay = pay_for_one(hero, rules);
        // A later day came from a clock that was ahead. It neither breaks the streak nor adds to it.
        if self.worked_on.is_none_or(|last| last < today) {
            self.streak = add(self.streak(today, rules), 1);
            pay.prizes = self.streak.is_multiple_of(rules.career.contracts.streak.prize_every).into();
        }
        (self.worked_on, self.best_streak) = (Some(today), self.best_streak.max(self.streak));
        let Pay { contracts, coins, xp, prizes } = &mut self.owed;
        for (owed, more) in [(contracts, pay.contracts), (coins, pay.coins), (xp, pay.xp), (prizes, pay.prizes)] {
            *owed = add(*owed, more);
        }
    }
}

impl Contract {
    fn wants(&self, deed: &Deed, terms: &ContractTerms) -> bool {
        self.done < terms.times
            && deed.is(terms.deed, &terms.when)
            && self.weapon.is_none_or(|weapon| deed.has("weapon", Condition::Name(weapon)))
    }
}
