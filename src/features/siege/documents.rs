//! The documents of a siege: the one [`Gate`], and an [`Effort`] for each defender.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    rules::{Id, Nickname, hunts::combat::Zombie, siege::Stand},
    storage::{Document, Entry, List, id_of},
};

pub const GATE_KEY: &str = "0";
/// Every effort, in the order in which the defenders began.
pub const EFFORTS: List = List::plain("efforts");

/// The gate, and whatever stands before it.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Gate {
    /// These are the coins given against the next horde.
    pub fortified: u64,
    pub horde: Option<Horde>,
}

/// A horde as it came. The efforts tell what it has lost since.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Horde {
    pub hp: u64,
    /// This is what it would have had without fortifications, which the pay goes by.
    #[serde(default)]
    pub full_hp: u64,
    pub leaves_at_ms: u64,
}

/// One defender's part in the siege that is on.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Effort {
    pub defender: Nickname,
    /// These are the kind and the HP of the zombie in front of them.
    zombie: Option<(Id, u64)>,
    pub damage: u64,
    kills: u64,
    /// These are the rounds fired from each weapon.
    pub rounds: BTreeMap<Id, u64>,
    pub medkits: u64,
}

impl Effort {
    pub fn new(defender: Nickname, Stand { zombie, damage, kills, rounds, medkits }: Stand) -> Self {
        Self { defender, zombie: zombie.map(|zombie| (zombie.kind, zombie.hp)), damage, kills, rounds, medkits }
    }

    pub fn stand(&self) -> Stand {
        let zombie = self.zombie.map(|(kind, hp)| Zombie { kind, hp, risen: None });
        Stand { zombie, damage: self.damage, kills: self.kills, rounds: self.rounds.clone(), medkits: self.medkits }
    }
}

impl Document for Gate {
    const COLLECTION: &'static str = "gate";
}

impl Document for Effort {
    const COLLECTION: &'static str = "efforts";

    fn entries(&self, key: &str) -> Vec<Entry> {
        vec![EFFORTS.entry("", &[id_of(key)])]
    }

    fn has_same_entries(&self, _: &Self) -> bool {
        true
    }
}
