//! The document [`Delivery`] and its lists. The rules' parcel is stored through a mirror of it, which the compiler holds to
//! the original.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, de::Error};

use crate::{
    account::format::stacks,
    rules::{Id, Nickname, backpack::Backpack, trade::Parcel},
    storage::{Document, Entry, List, id_of},
};

/// A player's parcels, the oldest first.
pub const BY_RECIPIENT: List = List::plain("parcels_to");
/// The parcels that name a player as their giver, buyer or killer.
pub const NAMING: List = List::plain("parcels_naming");

/// A parcel, and whom it is for.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Delivery {
    pub to: Nickname,
    #[serde(with = "StoredParcel")]
    pub parcel: Parcel,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, remote = "Parcel", rename_all = "snake_case")]
enum StoredParcel {
    Gift {
        #[serde(deserialize_with = "sender")]
        from: Nickname,
        coins: u64,
        #[serde(with = "stacks")]
        items: Backpack,
    },
    Sale {
        #[serde(deserialize_with = "sender")]
        buyer: Nickname,
        item: Id,
        count: u64,
        coins: u64,
    },
    Remains {
        #[serde(deserialize_with = "sender")]
        killer: Nickname,
        #[serde(with = "stacks")]
        items: Backpack,
    },
    Medkit {
        #[serde(deserialize_with = "sender")]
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
    Spoils {
        outpost: u64,
        xp: u64,
        coins: u64,
        #[serde(with = "stacks")]
        items: Backpack,
    },
}

impl Delivery {
    /// Returns who has sent the parcel, if it is a gift.
    pub fn giver(&self) -> Option<&Nickname> {
        if let Parcel::Gift { from, .. } | Parcel::Medkit { from } = &self.parcel { Some(from) } else { None }
    }

    pub fn rename(&mut self, renaming: crate::framework::Renaming) {
        named_in(&mut self.parcel).into_iter().chain([&mut self.to]).for_each(|name| renaming.apply(name));
    }

    pub fn without_sender(&self) -> Self {
        let mut delivery = self.clone();
        if let Some(name) = named_in(&mut delivery.parcel) {
            *name = Nickname::nobody();
        }
        delivery
    }
}

impl Document for Delivery {
    const COLLECTION: &'static str = "parcels";

    fn entries(&self, key: &str) -> Vec<Entry> {
        let naming = named_in(&mut self.parcel.clone()).map(|player| NAMING.entry(player.key(), &[]));
        [BY_RECIPIENT.entry(self.to.key(), &[id_of(key)])].into_iter().chain(naming).collect()
    }
}

fn named_in(parcel: &mut Parcel) -> Option<&mut Nickname> {
    match parcel {
        Parcel::Gift { from: name, .. }
        | Parcel::Sale { buyer: name, .. }
        | Parcel::Remains { killer: name, .. }
        | Parcel::Medkit { from: name } => Some(name),
        Parcel::Bounty { .. } | Parcel::Refund { .. } | Parcel::Spoils { .. } => None,
    }
}

/// Reads a nickname, or the mark that stands for a deleted player's.
fn sender<'de, D: Deserializer<'de>>(from: D) -> Result<Nickname, D::Error> {
    let (name, nobody) = (String::deserialize(from)?, Nickname::nobody());
    if name == nobody.as_str() { Ok(nobody) } else { Nickname::parse(&name).map_err(D::Error::custom) }
}
