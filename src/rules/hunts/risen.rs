//! Heroes who died with loot, as zombies in other people's hunts. [`RisenIdentity`] says whose a zombie is.
//!
//! The shared world knows who has risen, so it calls these functions to amend an action's result before that
//! is committed.

use serde::{Deserialize, Serialize};

use super::{
    combat::CombatEvent,
    halves,
    hunt::{Encounter, HuntEvent},
};
use crate::rules::{Event, Nickname, Rules, Survivor, backpack::Backpack};

/// What happens between a hero and one of the risen.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum RisenEvent {
    RisenMet { name: Nickname, worth: u64 },
    RisenSlain { name: Nickname, own: bool, loot: Backpack },
}

/// Which of the risen a zombie is: its number in the shared world, and the hero whose death made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RisenIdentity {
    pub id: u64,
    pub name: Nickname,
}

/// Returns the risen that the survivor is fighting, if any.
pub fn opponent(survivor: &Survivor) -> Option<&RisenIdentity> {
    match survivor.encounter()? {
        Encounter::Fight(zombie) => zombie.risen.as_ref(),
        Encounter::Stealth { .. } => None,
    }
}

/// Makes an ordinary zombie of the risen that the survivor is fighting, if it is this owner's, and returns whether it was.
pub fn make_ordinary(survivor: &mut Survivor, owner: &Nickname) -> bool {
    let Some(Encounter::Fight(zombie)) = survivor.hunt.as_mut().and_then(|hunt| hunt.encounter.as_mut()) else {
        return false;
    };
    zombie.risen.take_if(|risen| risen.name.is(owner)).is_some()
}

pub fn opponent_mut(survivor: &mut Survivor) -> Option<&mut RisenIdentity> {
    let Encounter::Fight(zombie) = survivor.hunt.as_mut()?.encounter.as_mut()? else { return None };
    zombie.risen.as_mut()
}

/// Rolls whether the zombie that has just appeared is one of the risen.
pub fn appears(survivor: &mut Survivor, rules: &Rules) -> bool {
    survivor.dice.chance(rules.world.risen.chance)
}

/// Turns the zombie that has just appeared into this risen, whose loot is worth `worth`.
pub fn face(survivor: &mut Survivor, risen: RisenIdentity, worth: u64, rules: &Rules, events: &mut Vec<Event>) {
    if let Some(Encounter::Fight(zombie)) = survivor.hunt.as_mut().and_then(|hunt| hunt.encounter.as_mut()) {
        events.push(RisenEvent::RisenMet { name: risen.name.clone(), worth }.into());
        (zombie.hp, zombie.risen) = (rules.world.risen.hp, Some(risen));
    }
}

/// Gives the killer their share of `loot`, which is half by value, or all of their `own`. Returns the owner's share.
pub fn loot(survivor: &mut Survivor, name: &Nickname, own: bool, loot: &Backpack, events: &mut Vec<Event>) -> Backpack {
    let (taken, left) = if own { (loot.clone(), Backpack::default()) } else { halves::split(loot) };
    for stack in taken.stacks() {
        survivor.hero.backpack.put(*stack);
    }
    for event in events.iter_mut() {
        if let Event::Hunt(HuntEvent::HuntEnded { backpack_worth }) = event {
            *backpack_worth = survivor.hero.backpack.worth();
        }
    }
    let kill = events.iter().position(|event| matches!(event, Event::Combat(CombatEvent::Kill { .. })));
    let slain = RisenEvent::RisenSlain { name: name.clone(), own, loot: taken };
    events.insert(kill.map_or(0, |at| at + 1), slain.into());
    left
}
