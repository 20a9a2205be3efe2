//! The risen: who has risen, and who is fighting each.

use super::Deal;
use crate::rules::hero::HeroEvent;
use crate::rules::hunts::combat::CombatEvent;
use crate::{
    rules::{Event, Nickname, Survivor, backpack::Backpack, hunts::risen::RisenIdentity, trade::Parcel},
    store::{
        Account, Entry, Shelf,
        entry::{Risen, Story},
    },
};

/// How long one waits for an opponent who has gone offline.
const PATIENCE_MS: u64 = 10 * 60_000;

impl Deal<'_> {
    /// Amends what a command led to with the risen that it met, left, killed or made.
    pub fn attend_to_the_risen(&mut self, before: &Account, after: &mut Survivor, events: &mut Vec<Event>) {
        let player = &before.nickname;
        if let Some(revenant) = crate::rules::hunts::risen::opponent(&before.survivor)
            .filter(|_| crate::rules::hunts::risen::opponent(after).is_none())
        {
            self.part_from(revenant.id, player, after, events);
        }
        if events.iter().any(|event| matches!(event, Event::Combat(CombatEvent::Zombie { .. }))) {
            self.meet(player, after, events);
        }
        if events.iter().any(|event| matches!(event, Event::Hero(HeroEvent::Death { .. }))) {
            let loot = events
                .iter()
                .find_map(|event| if let Event::Hero(HeroEvent::Rose { loot }) = event { Some(loot) } else { None });
            self.break_news(Story::Death { nickname: player.clone(), worth: loot.map_or(0, Backpack::worth) });
            loot.into_iter().for_each(|loot| self.raise(player, loot.clone()));
        }
    }

    pub(super) fn crumble_old_risen(&mut self, now_ms: u64) {
        let commons = &mut *self.world.commons.lock();
        let old =
            commons.risen.iter().filter(|(_, risen)| self.has_crumbled(risen, now_ms)).map(|(id, _)| id).collect();
        self.draft.take_all(commons, Shelf::Risen, old);
    }

    /// The opponent's fight goes on when they return, but the loot may be gone by then.
    pub(super) fn release_deserted_risen(&mut self, now_ms: u64) {
        let (online, commons) = (&self.world.online, &mut *self.world.commons.lock());
        let is_deserted = |risen: &Risen| {
            let waited = now_ms.saturating_sub(risen.met_at_ms) >= PATIENCE_MS;
            risen.opponent.as_ref().is_some_and(|opponent| waited && online.stage_of(opponent).is_none())
        };
        let deserted: Vec<u64> =
            commons.risen.iter().filter(|(_, risen)| is_deserted(risen)).map(|(id, _)| id).collect();
        for id in deserted {
            if let Some(Entry::Risen(risen)) = self.draft.take(commons, Shelf::Risen, id) {
                self.draft.put(id, Entry::Risen(Risen { opponent: None, ..risen }));
            }
        }
    }

    fn has_crumbled(&self, risen: &Risen, now_ms: u64) -> bool {
        now_ms.saturating_sub(risen.rose_at_ms) >= self.world.rules.world.risen.lasts_ms()
    }

    /// The one that has roamed longest comes first.
    fn meet(&mut self, player: &Nickname, survivor: &mut Survivor, events: &mut Vec<Event>) {
        let (rules, now_ms) = (&self.world.rules, self.world.clock.now_ms());
        let commons = &mut *self.world.commons.lock();
        let walks = |id: &u64| commons.risen.get(*id).is_some_and(|risen| !self.has_crumbled(risen, now_ms));
        if let Some(id) = commons.roaming.iter().copied().find(walks)
            && crate::rules::hunts::risen::appears(survivor, rules)
            && let Some(Entry::Risen(risen)) = self.draft.take(commons, Shelf::Risen, id)
        {
            crate::rules::hunts::risen::face(
                survivor,
                RisenIdentity { id, name: risen.owner.clone() },
                risen.loot.worth(),
                rules,
                events,
            );
            self.draft.put(id, Entry::Risen(Risen { opponent: Some(player.clone()), met_at_ms: now_ms, ..risen }));
        }
    }

    /// One that has crumbled, or gone on to another opponent, leaves nothing.
    fn part_from(&mut self, id: u64, player: &Nickname, survivor: &mut Survivor, events: &mut Vec<Event>) {
        let commons = &mut *self.world.commons.lock();
        let held =
            commons.risen.get(id).is_some_and(|risen| risen.opponent.as_ref().is_none_or(|held| held.is(player)));
        let Some(Entry::Risen(risen)) = held.then(|| self.draft.take(commons, Shelf::Risen, id)).flatten() else {
            return;
        };
        if !events.iter().any(|event| matches!(event, Event::Combat(CombatEvent::Kill { .. }))) {
            return self.draft.put(id, Entry::Risen(Risen { opponent: None, ..risen }));
        }
        let Risen { owner, loot, .. } = risen;
        let items = crate::rules::hunts::risen::loot(survivor, &owner, owner.is(player), &loot, events);
        if !owner.is(player) {
            self.draft.deliver(commons, owner.clone(), Parcel::Remains { killer: player.clone(), items });
        }
        self.draft.break_news(
            commons,
            Story::RisenSlain { nickname: player.clone(), owner },
            self.world.clock.now_ms(),
        );
    }

    fn raise(&mut self, owner: &Nickname, loot: Backpack) {
        let (most, commons) = (self.world.rules.world.risen.per_player as usize, &mut *self.world.commons.lock());
        let surplus = commons.risen.of(owner).rev().skip(most - 1).filter(|(_, risen)| risen.opponent.is_none());
        let surplus = surplus.map(|(id, _)| id).collect();
        self.draft.take_all(commons, Shelf::Risen, surplus);
        let risen =
            Risen { owner: owner.clone(), loot, rose_at_ms: self.world.clock.now_ms(), opponent: None, met_at_ms: 0 };
        self.draft.add(commons, Entry::Risen(risen));
    }
}
