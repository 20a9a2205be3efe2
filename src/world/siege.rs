//! Sieges: when they come, how the horde stands, and paying the defenders.
//!
//! Each shot is committed with its defender's effort, and one commit turns all the efforts into
//! parcels, so a restart resumes the siege and pays nobody twice.

use tokio::sync::{RwLockReadGuard, RwLockWriteGuard};

use super::{Deal, Push, World, commons::Commons, push::SiegeCall};
use crate::{
    rules::{
        Nickname, Refusal,
        hunts::combat::Zombie,
        number::{add, times},
        siege::Stand,
        trade::Parcel,
    },
    store::{
        Entry, Shelf,
        entry::{Effort, Gate, Horde, Story},
    },
};

const GATE_ID: u64 = 0;
/// A bulletin names this many, and counts the rest.
const NAMES_PER_BULLETIN: usize = 3;

#[derive(Clone, Copy, Debug, Default)]
pub struct Timetable {
    /// 0 is never.
    pub every_ms: u64,
    pub warning_ms: u64,
    pub duration_ms: u64,
}

/// What a restart may forget.
#[derive(Default)]
pub struct Watchtower {
    next_at_ms: Option<u64>,
    warned: bool,
    bulletin: Bulletin,
}

/// What has happened on the wall since the last one. Its size doesn't depend on the crowd's.
#[derive(Clone, Debug, Default)]
pub struct Bulletin {
    pub killers: Vec<Nickname>,
    pub kills: u64,
    pub downed: Vec<Nickname>,
    pub horde_hp: u64,
}

#[derive(Clone, Copy, Debug)]
pub enum Outlook {
    Calm { next_in_ms: Option<u64>, warned: bool, fortified: u64 },
    Siege { hp: u64, max_hp: u64, left_ms: u64 },
}

impl Commons {
    fn horde_hp(&self) -> Option<u64> {
        self.gate.horde.map(|horde| horde.hp.saturating_sub(self.horde_damage))
    }
}

impl World {
    pub fn outlook(&self) -> Outlook {
        let (now_ms, commons) = (self.clock.now_ms(), self.commons.lock());
        match commons.gate.horde.zip(commons.horde_hp()) {
            Some((horde, hp)) => {
                Outlook::Siege { hp, max_hp: horde.hp, left_ms: horde.leaves_at_ms.saturating_sub(now_ms) }
            }
            None => Outlook::Calm {
                next_in_ms: commons.watchtower.next_at_ms.map(|at| at.saturating_sub(now_ms)),
                warned: commons.watchtower.warned,
                fortified: commons.gate.fortified,
            },
        }
    }

    /// For a player who has come after everyone was warned.
    pub fn repeat_the_warning(&self, player: &Nickname) {
        if let Outlook::Calm { warned: true, next_in_ms: Some(in_ms), .. } = self.outlook() {
            self.online.send(player, Push::Siege(SiegeCall::Warning { in_ms }));
        }
    }

    pub fn stand_of(&self, defender: &Nickname) -> Stand {
        let commons = self.commons.lock();
        let Some((_, &Effort { zombie, damage, kills, ref rounds, medkits, .. })) = commons.efforts.of(defender).next()
        else {
            return Stand::default();
        };
        Stand {
            zombie: zombie.map(|(kind, hp)| Zombie { kind, hp, risen: None }),
            damage,
            kills,
            rounds: rounds.clone(),
            medkits,
        }
    }

    /// The siege can't end while the guard is held.
    pub async fn hold_the_siege(&self) -> Result<RwLockReadGuard<'_, ()>, Refusal> {
        let guard = self.gate_lock.read().await;
        matches!(self.outlook(), Outlook::Siege { hp: 1.., left_ms: 1.., .. })
            .then_some(guard)
            .ok_or(crate::rules::siege::NO_SIEGE)
    }

    /// No siege can begin, and nobody else can fortify, while the guard is held.
    pub async fn hold_the_calm(&self) -> Result<RwLockWriteGuard<'_, ()>, Refusal> {
        let calm = || self.commons.lock().gate.horde.is_none().then_some(()).ok_or(crate::rules::siege::UNDER_SIEGE);
        // First without the lock, which would hold up the defenders.
        calm()?;
        let guard = self.gate_lock.write().await;
        calm().map(|()| guard)
    }

    /// For what is already durable.
    pub fn note_on_the_wall(&self, defender: &Nickname, killed: bool, downed: bool) {
        let bulletin = &mut self.commons.lock().watchtower.bulletin;
        bulletin.kills += u64::from(killed);
        for (names, happened) in [(&mut bulletin.killers, killed), (&mut bulletin.downed, downed)] {
            if happened && names.len() < NAMES_PER_BULLETIN && !names.contains(defender) {
                names.push(defender.clone());
            }
        }
    }

    pub(super) fn send_bulletin(&self) {
        let mut commons = self.commons.lock();
        let horde_hp = commons.horde_hp().unwrap_or(0);
        let bulletin = Bulletin { horde_hp, ..std::mem::take(&mut commons.watchtower.bulletin) };
        drop(commons);
        if bulletin.kills > 0 || !bulletin.downed.is_empty() {
            self.online.send_to_the_wall(Push::Wall(bulletin));
        }
    }

    /// Does whatever is due. What can't be committed is due again at the next call.
    pub async fn advance_the_siege(&self) {
        let now_ms = self.clock.now_ms();
        match self.outlook() {
            Outlook::Siege { hp: 0, .. } | Outlook::Siege { left_ms: 0, .. } => self.end_the_siege(now_ms).await,
            Outlook::Siege { .. } => {}
            Outlook::Calm { next_in_ms: Some(0), .. } => self.begin_the_siege(now_ms).await,
            Outlook::Calm { next_in_ms: Some(in_ms), warned: false, .. } if in_ms <= self.timetable.warning_ms => {
                self.commons.lock().watchtower.warned = true;
                self.online.broadcast(Push::Siege(SiegeCall::Warning { in_ms }), None);
            }
            // The clock has been set back.
            Outlook::Calm { next_in_ms: Some(in_ms), .. }
                if in_ms > self.timetable.every_ms + self.timetable.warning_ms =>
            {
                self.schedule_after(now_ms);
            }
            Outlook::Calm { .. } => {}
        }
    }

    /// Sieges keep to the times counted from the world's founding, however often the server restarts.
    pub(super) fn schedule_after(&self, time_ms: u64) {
        let (founded_ms, every_ms) = (self.archive.founding.at_ms, self.timetable.every_ms);
        let since_one = founded_ms.checked_rem(every_ms).map(|phase| (time_ms + every_ms - phase) % every_ms);
        let watchtower = &mut self.commons.lock().watchtower;
        (watchtower.next_at_ms, watchtower.warned) = (since_one.map(|since| time_ms + every_ms - since), false);
    }

    async fn begin_the_siege(&self, now_ms: u64) {
        let Ok(_calm) = self.hold_the_calm().await else { return };
        let (players, lasts_ms) = (self.online.count() as u64, self.timetable.duration_ms);
        if players == 0 {
            return self.schedule_after(now_ms);
        }
        let hp = self.rules.world.siege.horde_hp(players, self.commons.lock().gate.fortified);
        let mut deal = self.deal();
        deal.draft.put(
            GATE_ID,
            Entry::Gate(Gate { fortified: 0, horde: Some(Horde { hp, leaves_at_ms: now_ms + lasts_ms }) }),
        );
        deal.draft.announcement = Some(Box::new(Push::Siege(SiegeCall::Start { hp, lasts_ms })));
        drop(deal.commit().await);
    }

    async fn end_the_siege(&self, now_ms: u64) {
        let _no_more_shots = self.gate_lock.write().await;
        let Some(mut deal) = self.deal().settling_the_siege(now_ms) else { return };
        self.send_bulletin();
        self.schedule_after(now_ms + self.timetable.warning_ms);
        drop(deal.commit().await);
    }
}

impl Deal<'_> {
    /// Only while the siege is held.
    pub fn record_stand(&mut self, defender: &Nickname, Stand { zombie, damage, kills, rounds, medkits }: Stand) {
        let commons = &mut *self.world.commons.lock();
        let known = commons.efforts.of(defender).next().map(|(id, _)| id);
        let zombie = zombie.map(|zombie| (zombie.kind, zombie.hp));
        let effort = Effort { defender: defender.clone(), zombie, damage, kills, rounds, medkits };
        self.draft.put(known.unwrap_or_else(|| commons.new_id(Shelf::Siege)), Entry::Effort(effort));
    }

    /// Only while the calm is held.
    pub fn fortify(&mut self, coins: u64) {
        let fortified = add(self.world.commons.lock().gate.fortified, coins);
        self.draft.put(GATE_ID, Entry::Gate(Gate { fortified, horde: None }));
    }

    /// `None` if it has been settled already.
    fn settling_the_siege(mut self, now_ms: u64) -> Option<Self> {
        let world = self.world;
        let commons = &mut *world.commons.lock();
        let won = commons.horde_hp()? == 0;
        let efforts: Vec<(u64, Effort)> = commons.efforts.iter().map(|(id, effort)| (id, effort.clone())).collect();
        let best = efforts.iter().rev().map(|(_, effort)| effort).filter(|effort| effort.damage > 0);
        let best = best.max_by_key(|effort| effort.damage).map(|effort| effort.defender.clone());
        let defenders = efforts.len() as u64;
        for (id, Effort { defender, damage, rounds, medkits, .. }) in efforts {
            self.draft.remove(Shelf::Siege, id);
            let coins = times(damage, world.rules.world.siege.coins_per_damage);
            match won {
                true if damage > 0 => self.draft.deliver(commons, defender, Parcel::Bounty { damage, coins }),
                false if !rounds.is_empty() || medkits > 0 => {
                    self.draft.deliver(commons, defender, Parcel::Refund { rounds, medkits })
                }
                _ => {}
            }
        }
        self.draft.put(GATE_ID, Entry::Gate(Gate::default()));
        self.draft.break_news(commons, Story::Siege { won, defenders, best: best.clone() }, now_ms);
        self.draft.announcement = Some(Box::new(Push::Siege(SiegeCall::End { won, defenders, best })));
        Some(self)
    }
}
