//! A [`Member`] is one player's survivor in one outpost. Everything about them is known to the whole crew.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    GATE, Goods, Motion, PlaceId, WHOLE,
    tables::{Side, Topic},
};
use crate::rules::{Id, named};

/// A member's place in the roster. It stays theirs after they have left.
pub type MemberId = u16;

/// A member counts by the daylight that they have spent in this many days.
const DAYS_COUNTED: usize = 3;

named! {
    /// What a member has to deal with next.
    Phase { Profession, Clash, Scene, Perk, Street, Outpost }
}

/// One survivor.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Member {
    pub profession: Option<Id>,
    pub weapon: Id,
    pub armour: Id,
    pub perks: Vec<Id>,
    pub hp: i64,
    /// Below 0, this is owed from tomorrow.
    pub daylight: i64,
    pub pack: Goods,
    pub place: PlaceId,
    /// Whether they are behind the gate.
    pub is_inside: bool,
    /// Where they flee to.
    pub came_from: PlaceId,
    pub post: Side,
    pub today: Deeds,
    /// The deeds of the days before today.
    pub earlier: Deeds,
    /// The daylight spent on each of the last days, from yesterday back.
    pub spent: [i64; DAYS_COUNTED],
    pub acted_at_ms: u64,
    /// The nights that had been played when they joined.
    pub joined_after: i64,
    /// The last night whose report they have been shown.
    pub report_seen: i64,
    /// How often each topic has come up, so that its wordings take turns.
    pub heard: BTreeMap<Topic, i64>,

    #[serde(default, skip_serializing_if = "is_default")]
    pub perks_due: i64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub perk_offer: Vec<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_in_scene: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_asleep: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_waited_for: bool,
    /// The project that they want built next.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plan: Option<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub motions: Vec<Motion>,
    /// What they have taken from the stores today, less what they have put back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub taken: Goods,
    #[serde(default, skip_serializing_if = "is_default")]
    pub made: i64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub braces: i64,

    #[serde(default, skip_serializing_if = "is_default")]
    pub leader: Option<MemberId>,
    /// Those whom they have invited to follow them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub invited: Vec<MemberId>,
    /// Whom they have asked to follow, and had no invitation from yet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub asked: Option<MemberId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lends: bool,
    /// The daylight that has overflowed their bank, on which a party can borrow them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spare: i64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub borrowed: Option<Loan>,
    /// What their survivor has done on loan since they were last told.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outing: Option<Outing>,
}

/// What a member has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Deeds {
    pub daylight: i64,
    pub found: i64,
    pub kills: i64,
    pub shifts: i64,
    pub brought: i64,
}

/// A survivor who walks with a party while their owner is away. Their wounds are not the owner's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Loan {
    pub owner: MemberId,
    pub hp: i64,
}

/// What the owner of a lent survivor is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub struct Outing {
    pub with: MemberId,
    pub steps: i64,
    pub kills: i64,
    pub went_down: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Member {
    pub(super) fn new((weapon, armour): (Id, Id), post: Side, nights: i64) -> Self {
        let (profession, perks, hp, daylight, pack, today, earlier, spent, acted_at_ms, heard) = Default::default();
        let (perks_due, perk_offer, is_in_scene, is_asleep, is_waited_for, plan, motions) = Default::default();
        let (taken, made, braces, leader, invited, asked, lends, spare, borrowed, outing) = Default::default();
        let (place, came_from, is_inside, joined_after, report_seen) = (GATE, GATE, false, nights, nights);
        Self {
            profession,
            weapon,
            armour,
            perks,
            hp,
            daylight,
            pack,
            place,
            is_inside,
            came_from,
            post,
            today,
            earlier,
            spent,
            acted_at_ms,
            joined_after,
            report_seen,
            heard,
            perks_due,
            perk_offer,
            is_in_scene,
            is_asleep,
            is_waited_for,
            plan,
            motions,
            taken,
            made,
            braces,
            leader,
            invited,
            asked,
            lends,
            spare,
            borrowed,
            outing,
        }
    }

    /// Returns how much of a player they have been lately, from 0 to [`WHOLE`]. Today counts once it raises that.
    pub fn share(&self, daily: i64, nights: i64) -> i64 {
        let over = |spent: i64, days: i64| spent * WHOLE / (daily * days.clamp(1, DAYS_COUNTED as i64)).max(1);
        let ([yesterday, before, oldest], days) = (self.spent, nights - self.joined_after);
        let with_today = over(self.today.daylight + yesterday + before, days + 1);
        over(yesterday + before + oldest, days).max(with_today).min(WHOLE)
    }

    pub fn is_with(&self, other: &Self) -> bool {
        (self.place, self.is_inside) == (other.place, other.is_inside)
    }

    pub fn season(&self) -> Deeds {
        let (Deeds { daylight, found, kills, shifts, brought }, earlier) = (self.today, self.earlier);
        Deeds {
            daylight: daylight + earlier.daylight,
            found: found + earlier.found,
            kills: kills + earlier.kills,
            shifts: shifts + earlier.shifts,
            brought: brought + earlier.brought,
        }
    }

    /// Pays for something that counts as playing.
    pub(super) fn spend(&mut self, daylight: i64) {
        self.daylight -= daylight;
        self.today.daylight += daylight;
    }
}
