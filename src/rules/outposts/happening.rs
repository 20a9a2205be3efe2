//! A [`Happening`] is something that members are [`Told`] of. It holds nothing that its listeners may not know.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Direction, Goods, MemberId, Motion, Order, PlaceId, Report, Transfer,
    fight::{Act, Blow},
    member::Outing,
    tables::Topic,
    talk::Channel,
};
use crate::rules::Id;

/// One happening, and the members who hear of it.
#[derive(Clone, Debug)]
pub struct Told {
    pub to: Vec<MemberId>,
    pub what: Happening,
}

/// Something that has happened in an outpost. Where it names nobody, it has happened to whoever is told.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub enum Happening {
    /// An order that has nothing more to tell has been carried out.
    Done(Order),
    /// A line of flavour, by its place among its topic's.
    Line {
        topic: Topic,
        wording: usize,
    },

    Walked {
        place: PlaceId,
        is_new: bool,
    },
    Arrived {
        who: MemberId,
    },
    /// Without a direction, they have gone through the gate, gone home or gone down.
    Left {
        who: MemberId,
        direction: Option<Direction>,
    },
    CameHome {
        hp: i64,
        debt: i64,
        stored: Goods,
    },
    /// `dropped` had no room in the pack.
    Found {
        goods: Goods,
        dropped: Goods,
    },
    Got {
        who: MemberId,
        goods: Goods,
    },
    Dropped {
        who: MemberId,
        goods: Goods,
    },
    Used {
        item: Id,
        hp: i64,
        daylight: i64,
    },
    Settled {
        scene: Id,
        choice: usize,
        is_success: bool,
    },

    Met {
        enemies: Vec<Id>,
        is_ambush: bool,
    },
    JoinedFight {
        who: MemberId,
    },
    Chose {
        who: MemberId,
        act: Act,
    },
    Round {
        number: i64,
        blows: Vec<Blow>,
    },
    AutoStopped,
    Won {
        mended: i64,
    },
    WentDown {
        who: MemberId,
        place: PlaceId,
        daylight: i64,
    },
    BossSlain {
        boss: Id,
        part: Id,
    },
    Rescued {
        resident: Id,
    },

    Stores {
        transfer: Transfer,
        item: Id,
        count: i64,
    },
    Worked {
        project: Id,
    },
    Built {
        project: Id,
    },
    Asleep {
        who: MemberId,
    },
    /// Without seconds, the countdown is called off.
    Countdown {
        seconds: Option<i64>,
    },
    Night(Arc<Report>),

    Joined {
        who: MemberId,
    },
    Departed {
        who: MemberId,
        is_expelled: bool,
    },
    Voted {
        who: MemberId,
        motion: Motion,
        is_for: bool,
        votes: i64,
        needed: i64,
    },
    Invited {
        leader: MemberId,
        who: MemberId,
    },
    AskedToFollow {
        leader: MemberId,
        who: MemberId,
    },
    Follows {
        leader: MemberId,
        who: MemberId,
    },
    LeftParty {
        who: MemberId,
    },
    /// The follower has stayed, because the way home would cost more than they have.
    StayedBehind {
        leader: MemberId,
        who: MemberId,
        direction: Option<Direction>,
    },
    LoanEnded {
        owner: MemberId,
    },
    WasLent(Outing),
    Said {
        channel: Channel,
        who: MemberId,
        message: String,
    },
}
