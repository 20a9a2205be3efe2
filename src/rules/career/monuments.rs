//! Paying for monuments, which give a hero nothing. The shared world keeps them.

use super::CareerEvent;
use crate::rules::{
    Changed, Id, Refusal, Rules, Survivor,
    action::ANY_TIME,
    base::crafting::{self, Cost},
    tables::MonumentKind,
    trade::{self, Offer},
};

impl MonumentKind {
    pub fn cost(&self) -> Cost<'_> {
        Cost { coins: self.recipe.coins, materials: &self.recipe.materials }
    }
}

pub fn check_raise(survivor: &Survivor, kind: &MonumentKind) -> Result<(), Refusal> {
    survivor.check_at_base()?;
    crafting::check_cost(&survivor.hero, kind.cost())
}

pub fn raise(survivor: &Survivor, kind: &MonumentKind, rules: &Rules) -> Result<Changed, Refusal> {
    check_raise(survivor, kind)?;
    survivor.change(rules, ANY_TIME, |next, turn| {
        crafting::pay(&mut next.hero, kind.cost());
        turn.tell(CareerEvent::MonumentRaised { kind: kind.id, coins: kind.recipe.coins });
        Ok(())
    })
}

/// Spends more coins on a monument that stands already.
pub fn gild(survivor: &Survivor, kind: Id, coins: u64, rules: &Rules) -> Result<Changed, Refusal> {
    survivor.check_at_base()?;
    survivor.change(rules, ANY_TIME, |next, turn| {
        trade::part_with(&mut next.hero, Offer::Coins(coins))?;
        turn.tell(CareerEvent::Gilded { kind, coins });
        Ok(())
    })
}
