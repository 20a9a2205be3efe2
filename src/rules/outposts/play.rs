//! A [`Play`] is one change of an outpost while it is being made. The rules are functions that work on one.

use std::sync::Arc;

use super::{
    Bonuses, Goods, Happening, Member, MemberId, Milestone, Order, Outpost, PlaceId, Sight, Stat, Told, WHOLE,
    city::{self, Place},
    order,
    outpost::{Camp, Charter},
    tables::{Tables, Topic},
    timers,
};
use crate::rules::{NOT_NOW, Refusal};

const MILESTONES_KEPT: usize = 120;
/// A member hears no wording more often than this in a season.
const HEARINGS_AT_MOST: i64 = 8;

/// What the rules know of the world outside.
#[derive(Clone, Copy)]
pub struct Now<'a> {
    /// The Unix time.
    pub ms: u64,
    /// The members who are connected, and on one of this outpost's screens.
    pub present: &'a [MemberId],
}

/// One change, and all that has come of it so far.
pub struct Play<'a> {
    pub(super) outpost: &'a mut Outpost,
    pub(super) tables: &'a Tables,
    pub(super) now: Now<'a>,
    pub told: Vec<Told>,
    /// What has been found or made. Together with `used`, it accounts for every change in the outpost's goods.
    pub gained: Goods,
    pub used: Goods,
}

impl<'a> Play<'a> {
    pub fn new(outpost: &'a mut Outpost, tables: &'a Tables, now: Now<'a>) -> Self {
        Self { outpost, tables, now, told: Vec::new(), gained: Goods::default(), used: Goods::default() }
    }

    /// Carries out a member's order, and whatever it sets off. A refusal changes nothing.
    pub fn order(&mut self, me: MemberId, order: Order) -> Result<(), Refusal> {
        self.sight(me).ok_or(NOT_NOW)?.check(order)?;
        order::perform(self, me, order);
        timers::settle(self);
        Ok(())
    }

    pub fn sight(&self, me: MemberId) -> Option<Sight<'_>> {
        Sight::of(self.outpost, self.tables, me, self.now)
    }

    pub(super) fn member(&mut self, id: MemberId) -> Option<&mut Member> {
        self.outpost.members.get_mut(&id).map(Arc::make_mut)
    }

    pub(super) fn place(&mut self, id: PlaceId) -> Option<&mut Place> {
        self.outpost.places.get_mut(usize::from(id)).map(Arc::make_mut)
    }

    pub(super) fn camp(&mut self) -> &mut Camp {
        Arc::make_mut(&mut self.outpost.camp)
    }

    pub(super) fn charter(&mut self) -> &mut Charter {
        Arc::make_mut(&mut self.outpost.charter)
    }

    pub(super) fn bonuses(&self, id: MemberId) -> Option<Bonuses> {
        Some(self.outpost.bonuses_of(self.outpost.member(id)?, self.tables))
    }

    pub(super) fn is_present(&self, id: MemberId) -> bool {
        self.now.present.contains(&id)
    }

    pub(super) fn members_who(&self, is_meant: impl Fn(MemberId, &Member) -> bool) -> Vec<MemberId> {
        self.outpost.members().filter(|(id, member)| is_meant(*id, member)).map(|(id, _)| id).collect()
    }

    pub(super) fn happens(&mut self, percent: i64) -> bool {
        city::happens(&mut self.outpost.pulse.dice, percent)
    }

    pub(super) fn tell(&mut self, to: impl Into<Vec<MemberId>>, what: Happening) {
        let to = to.into();
        if !to.is_empty() {
            self.told.push(Told { to, what });
        }
    }

    pub(super) fn tell_everyone(&mut self, what: Happening) {
        self.tell(self.members_who(|_, _| true), what);
    }

    /// Returns those who are where a member is, and that member too.
    pub(super) fn company(&self, me: MemberId) -> Vec<MemberId> {
        self.members_who(|_, other| self.outpost.member(me).is_some_and(|member| member.is_with(other)))
    }

    /// Tells a member a line of flavour. Once they have heard every wording, they get one every other time.
    pub(super) fn remark(&mut self, to: MemberId, topic: Topic) -> Option<()> {
        let (wordings, offset) = (self.tables.lines_on(topic).count() as i64, self.outpost.charter.id as i64 % WHOLE);
        let heard = self.member(to)?.heard.entry(topic).or_default();
        let count = std::mem::replace(heard, *heard + 1);
        let turn = if count >= wordings * (2 * HEARINGS_AT_MOST - 1) {
            None
        } else if count < wordings {
            Some(count)
        } else {
            ((count - wordings) % 2 == 0).then_some((count - wordings) / 2)
        };
        self.tell([to], Happening::Line { topic, wording: (turn? + offset).checked_rem(wordings)? as usize });
        Some(())
    }

    pub(super) fn record(&mut self, milestone: Milestone) {
        let day = self.outpost.camp.nights + 1;
        if self.outpost.annals.milestones.len() < MILESTONES_KEPT {
            Arc::make_mut(&mut self.outpost.annals).milestones.push((day, milestone));
        }
    }

    pub(super) fn make_noise(&mut self, place: PlaceId, noise: i64) -> Option<()> {
        let (district, crew) = (self.outpost.city.site(place)?.district?, self.outpost.crew(self.tables));
        *self.outpost.pulse.noise.get_mut(district)? += noise.max(0) * WHOLE * WHOLE / crew;
        Some(())
    }

    /// Adds to a member's HP, within their maximum and never down to 0, and returns the change.
    pub(super) fn change_hp(&mut self, id: MemberId, change: i64) -> Option<i64> {
        let (max_hp, member) = (self.bonuses(id)?.get(Stat::MaxHp), self.member(id)?);
        let before = member.hp;
        member.hp = (before + change).min(max_hp).max(1);
        Some(member.hp - before)
    }

    /// Makes a perk due to a member, who is offered three as soon as they have picked any earlier one.
    pub(super) fn grant_perks(&mut self, id: MemberId, count: i64) -> Option<()> {
        const OFFERED: usize = 3;
        let (Outpost { members, pulse, .. }, tables) = (&mut *self.outpost, self.tables);
        let member = Arc::make_mut(members.get_mut(&id)?);
        member.perks_due += count;
        if member.perks_due > 0 && member.perk_offer.is_empty() {
            let mut deck = tables.perks.ids().filter(|perk| !member.perks.contains(perk)).collect();
            member.perk_offer = (0..OFFERED).map_while(|_| pulse.dice.draw(&mut deck)).collect();
            member.perks_due -= 1;
        }
        Some(())
    }
}
