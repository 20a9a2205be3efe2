//! The tables of `data/hunts.toml`. [`HuntRules`] has each [`HuntKind`] and [`ZombieKind`], the prices of loot, and
//! the odds of combat and stealth.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::checked::{Table, chance, factor, positive, rows, up_to};
use crate::rules::{Id, Ratio, Span, named};

/// All of `hunts.toml`.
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

named! {
    /// What guards the crates of a hunt.
    Danger { None, Fight, Stealth }
}

/// One hunt that a hero can go on.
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

/// The odds and the costs of a fight with a zombie.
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

/// One kind of zombie, and how hard it strikes.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ZombieKind {
    pub id: Id,
    pub damage: Span,
    #[serde(deserialize_with = "factor")]
    pub multiplier: Ratio,
}

/// The odds and the prizes of each tactic, and the damage for being caught.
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
