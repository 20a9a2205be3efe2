//! The entries of the shelves. The game's types are stored through mirrors of them, which the
//! compiler holds to the originals.

use std::collections::BTreeMap;

use ipnet::IpNet;
use serde::{Deserialize, Serialize};

use super::{hero::stacks, score};
use crate::{
    content::ContentVersion,
    rules::{
        Id, Nickname,
        backpack::Backpack,
        catacombs::daily::Day,
        catacombs::{Difficulty, Score},
        dice::Seed,
        named,
        trade::{Lot, Parcel},
    },
    store::Shelf,
};

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Entry {
    Lot(#[serde(with = "StoredLot")] Lot),
    Letter(Letter),
    Delivery(Delivery),
    Risen(Risen),
    Gate(Gate),
    Effort(Effort),
    News(News),
    Report(Report),
    Sanction(Sanction),
    Founding(Founding),
    Edition(#[serde(with = "StoredEdition")] ContentVersion),
    Descent(Descent),
}

impl Entry {
    pub fn shelf(&self) -> Shelf {
        match self {
            Self::Lot(_) => Shelf::Market,
            Self::Letter(_) => Shelf::Mail,
            Self::Delivery(_) => Shelf::Parcels,
            Self::Risen(_) => Shelf::Risen,
            Self::Gate(_) | Self::Effort(_) => Shelf::Siege,
            Self::News(_) => Shelf::News,
            Self::Report(_) => Shelf::Reports,
            Self::Sanction(_) => Shelf::Sanctions,
            Self::Founding(_) | Self::Edition(_) | Self::Descent(_) => Shelf::Archive,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Letter {
    pub to: Nickname,
    pub from: Nickname,
    pub message: String,
    pub sent_at_ms: u64,
    pub read: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Delivery {
    pub to: Nickname,
    #[serde(with = "StoredParcel")]
    pub parcel: Parcel,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Risen {
    pub owner: Nickname,
    #[serde(with = "stacks")]
    pub loot: Backpack,
    pub rose_at_ms: u64,
    pub opponent: Option<Nickname>,
    pub met_at_ms: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Gate {
    /// The coins given against the next horde.
    pub fortified: u64,
    pub horde: Option<Horde>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Horde {
    /// As it came. The efforts tell what it has lost since.
    pub hp: u64,
    pub leaves_at_ms: u64,
}

/// One defender's part in the siege that is on.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Effort {
    pub defender: Nickname,
    /// The kind and the HP of the one in front of them.
    pub zombie: Option<(Id, u64)>,
    pub damage: u64,
    pub kills: u64,
    /// By weapon.
    pub rounds: BTreeMap<Id, u64>,
    pub medkits: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct News {
    pub at_ms: u64,
    pub story: Story,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Story {
    Record {
        nickname: Nickname,
        difficulty: Difficulty,
        #[serde(with = "score")]
        score: Score,
    },
    DailyRecord {
        nickname: Nickname,
        day: Day,
        #[serde(with = "score")]
        score: Score,
    },
    Death {
        nickname: Nickname,
        /// What they rose with.
        worth: u64,
    },
    RisenSlain {
        nickname: Nickname,
        owner: Nickname,
    },
    Siege {
        won: bool,
        defenders: u64,
        best: Option<Nickname>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Report {
    pub from: Nickname,
    pub message: String,
    pub at_ms: u64,
}

named!(Penalty { Ban, Mute });

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Sanction {
    pub penalty: Penalty,
    pub target: Target,
    /// `None` is for good.
    pub until_ms: Option<u64>,
    pub reason: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Player(Nickname),
    Address(IpNet),
}

/// Made once for a state directory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Founding {
    /// Sieges are counted from it.
    pub at_ms: u64,
    /// Each day's seed is made from it.
    #[serde(with = "hex")]
    pub secret: Seed,
}

/// The latest daily that anyone has begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Descent {
    pub day: Day,
    /// The number of the entry that holds its content.
    pub edition: u64,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, remote = "ContentVersion")]
pub(super) struct StoredEdition {
    catacombs: String,
    difficulty: String,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, remote = "Lot")]
struct StoredLot {
    seller: Nickname,
    #[serde(with = "stacks")]
    items: Backpack,
    price: u64,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, remote = "Parcel", rename_all = "snake_case")]
enum StoredParcel {
    Gift {
        from: Nickname,
        coins: u64,
        #[serde(with = "stacks")]
        items: Backpack,
    },
    Sale {
        buyer: Nickname,
        item: Id,
        count: u64,
        coins: u64,
    },
    Remains {
        killer: Nickname,
        #[serde(with = "stacks")]
        items: Backpack,
    },
    Medkit {
        from: Nickname,
    },
    Bounty {
        damage: u64,
        coins: u64,
    },
    Refund {
        rounds: BTreeMap<Id, u64>,
        medkits: u64,
    },
}
