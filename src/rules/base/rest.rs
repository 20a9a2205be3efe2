//! Resting at home. [`Rest`] restores energy, once between outings.

use serde::{Deserialize, Serialize};

use crate::rules::{Action, Refusal, Rules, Survivor, Turn, number::add};

pub const ALREADY_RESTED: Refusal = Refusal::Plain("already_rested");

/// What happens at home.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum HomeEvent {
    /// The hero has `energy` now, and their maximum grew by `gained`.
    Rested { energy: u64, gained: u64 },
}

/// Restores all energy. A hero who was exhausted also raises their maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rest;

impl Action for Rest {
    fn check(&self, survivor: &Survivor, _: &Rules, _: u64) -> Result<(), Refusal> {
        survivor.check_at_base()?;
        ALREADY_RESTED.unless(!survivor.hero.rested)
    }

    fn perform(&self, Survivor { hero, .. }: &mut Survivor, turn: &mut Turn) {
        let rest = &turn.rules.base.rest;
        let gained = if hero.energy <= rest.exhausted_at { rest.max_energy_gain } else { 0 };
        hero.max_energy = add(hero.max_energy, gained);
        hero.energy = hero.max_energy;
        hero.rested = true;
        turn.tell(HomeEvent::Rested { energy: hero.energy, gained });
    }
}
