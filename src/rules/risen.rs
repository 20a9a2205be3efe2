//! Heroes who died with loot, as zombies in other people's hunts.

use super::{
    Event, Nickname, Rules, Survivor,
    backpack::{Backpack, Stack},
    hunt::Encounter,
};

/// Which of the risen a zombie is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Revenant {
    pub id: u64,
    pub name: Nickname,
}

/// These amend a command's result before it is committed.
impl Survivor {
    pub fn revenant(&self) -> Option<&Revenant> {
        match self.encounter()? {
            Encounter::Fight(zombie) => zombie.revenant.as_ref(),
            Encounter::Stealth { .. } => None,
        }
    }

    /// Rolls whether the zombie that has just appeared is one of the risen.
    pub fn draws_a_revenant(&mut self, rules: &Rules) -> bool {
        self.dice.chance(rules.world.risen.chance)
    }

    pub fn face(&mut self, revenant: Revenant, worth: u64, rules: &Rules, events: &mut Vec<Event>) {
        if let Some(Encounter::Fight(zombie)) = self.hunt.as_mut().and_then(|hunt| hunt.encounter.as_mut()) {
            events.push(Event::RisenMet { name: revenant.name.clone(), worth });
            (zombie.hp, zombie.revenant) = (rules.world.risen.hp, Some(revenant));
        }
    }

    /// Takes the killer's share of `loot`, and returns the owner's.
    pub fn loot_revenant(&mut self, name: &Nickname, own: bool, loot: &Backpack, events: &mut Vec<Event>) -> Backpack {
        let (mut taken, mut left, mut odd_one_is_taken) = (Backpack::default(), Backpack::default(), false);
        for stack in loot.stacks() {
            odd_one_is_taken ^= stack.count % 2 == 1;
            let half = if odd_one_is_taken { stack.count.div_ceil(2) } else { stack.count / 2 };
            let count = if own { stack.count } else { half };
            taken.put(Stack { count, ..*stack });
            left.put(Stack { count: stack.count - count, ..*stack });
        }
        taken.stacks().iter().for_each(|stack| self.hero.backpack.put(*stack));
        for event in events.iter_mut() {
            if let Event::HuntEnded { backpack_worth } = event {
                *backpack_worth = self.hero.backpack.worth();
            }
        }
        let after_the_kill = events.iter().position(|event| matches!(event, Event::Kill { .. })).map_or(0, |at| at + 1);
        events.insert(after_the_kill, Event::RisenSlain { name: name.clone(), own, loot: taken });
        left
    }
}
