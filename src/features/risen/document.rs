//! The document [`Risen`] and its lists.

use serde::{Deserialize, Serialize};

use crate::{
    account::format::stacks,
    rules::{Nickname, backpack::Backpack},
    storage::{Document, Entry, List, id_of},
};

/// Every risen, by the time at which it rose.
pub const BY_AGE: List = List::plain("risen");
/// Those that have no opponent, by that time and then by number.
pub const ROAMING: List = List::plain("risen_roaming");
/// Those that have an opponent, grouped by that player. The group without a name has all of them.
pub const HELD: List = List::plain("risen_held");
/// One player's risen, the oldest first.
pub const BY_OWNER: List = List::plain("risen_by_owner");

/// A dead hero's backpack, walking.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Risen {
    pub owner: Nickname,
    #[serde(with = "stacks")]
    pub loot: Backpack,
    pub rose_at_ms: u64,
    pub opponent: Option<Nickname>,
    pub met_at_ms: u64,
}

impl Risen {
    pub fn released(&self) -> Self {
        Self { opponent: None, ..self.clone() }
    }
}

impl Document for Risen {
    const COLLECTION: &'static str = "risen";

    fn entries(&self, key: &str) -> Vec<Entry> {
        let mut entries = vec![BY_AGE.entry("", &[self.rose_at_ms]), BY_OWNER.entry(self.owner.key(), &[id_of(key)])];
        match &self.opponent {
            Some(opponent) => entries.extend([HELD.entry("", &[]), HELD.entry(opponent.key(), &[])]),
            None => entries.push(ROAMING.entry("", &[self.rose_at_ms, id_of(key)])),
        }
        entries
    }
}
