//! `data/hunts.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::checked::{Table, chance, factor, positive, rows, up_to};
use crate::rules::{Id, Ratio, Span, named};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HuntRules {
    #[serde(deserialize_with = "positive")]
    pub medkit_hp: u64,
    pub prices: BTreeMap<Id, u64>,
    #[serde(rename = "hunt")]
    pub kinds: Table<HuntKind>,
    pub combat: Combat,
    #[serde(rename = "zombie")]
    pub zombies: Table<ZombieKind>,
    pub stealth: Stealth,
}

named!(Danger { None, Fight, Stealth });

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HuntKind {
    pub id: Id,
    #[serde(deserialize_with = "up_to::<_, 1, 100>")]
    pub crates: u64,
    pub crate_xp: Span,
    pub loot: Vec<Id>,
    pub danger: Danger,
    #[serde(default, deserialize_with = "chance")]
    pub danger_chance: Ratio,
    #[serde(default, deserialize_with = "chance")]
    pub active_chance: Ratio,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Combat {
    #[serde(deserialize_with = "positive")]
    pub zombie_hp: u64,
    pub kill_xp: Span,
    pub shoot_energy: u64,
    #[serde(deserialize_with = "chance")]
    pub hit_chance: Ratio,
    #[serde(deserialize_with = "chance")]
    pub hit_chance_per_accuracy: Ratio,
    #[serde(deserialize_with = "factor")]
    pub head: Ratio,
    #[serde(deserialize_with = "factor")]
    pub body: Ratio,
    #[serde(deserialize_with = "factor")]
    pub limb: Ratio,
    pub retreat_energy: u64,
    #[serde(deserialize_with = "chance")]
    pub retreat_chance: Ratio,
    pub medkit_energy: u64,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ZombieKind {
    pub id: Id,
    pub damage: Span,
    #[serde(deserialize_with = "factor")]
    pub multiplier: Ratio,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stealth {
    #[serde(deserialize_with = "factor")]
    pub active_price: Ratio,
    pub caught_damage: Span,
    #[serde(deserialize_with = "factor")]
    pub caught_multiplier: Ratio,
    #[serde(deserialize_with = "chance")]
    pub flee: Ratio,
    #[serde(deserialize_with = "chance")]
    pub hide: Ratio,
    #[serde(deserialize_with = "chance")]
    pub stone: Ratio,
    #[serde(deserialize_with = "chance")]
    pub sneak: Ratio,
    #[serde(deserialize_with = "positive")]
    pub sneak_items: u64,
}

rows!(HuntKind, ZombieKind);
