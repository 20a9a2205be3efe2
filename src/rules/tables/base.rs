//! The tables of `data/base.toml`. [`BaseRules`] has the prices at the base, and each [`Armour`] and [`Weapon`].

use serde::Deserialize;

use super::checked::{Table, chance, factor, positive, rows};
use crate::rules::{Id, Ratio};

/// All of `base.toml`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BaseRules {
    pub hospital: Hospital,
    pub bench: Bench,
    pub buyer: Buyer,
    pub rest: Rest,
    #[serde(rename = "armour")]
    pub armours: Table<Armour>,
    #[serde(rename = "weapon")]
    pub weapons: Table<Weapon>,
}

/// The price of healing.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hospital {
    pub coins_per_hp: u64,
}

/// The prices and the caps of repairs, ammunition and medkits.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bench {
    pub repair_price: u64,
    #[serde(deserialize_with = "positive")]
    pub durability: u64,
    pub ammo_price: u64,
    #[serde(deserialize_with = "positive")]
    pub ammo_max: u64,
    pub medkit_price: u64,
    #[serde(deserialize_with = "positive")]
    pub medkit_max: u64,
}

/// The sums at which the buyer calls a sale huge or pitiful.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Buyer {
    pub huge_from: u64,
    pub pitiful_up_to: u64,
}

/// How tired a hero must be for a rest to raise their maximum energy, and by how much it does.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rest {
    pub exhausted_at: u64,
    pub max_energy_gain: u64,
}

/// One armour that a hero can wear.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Armour {
    pub id: Id,
    pub absorption: Ratio,
    #[serde(deserialize_with = "positive")]
    pub max_hp: u64,
    #[serde(deserialize_with = "factor")]
    pub damage: Ratio,
    #[serde(deserialize_with = "factor")]
    pub loot_speed: Ratio,
    pub stealth: Ratio,
}

/// One weapon that a hero can own.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub id: Id,
    pub price: u64,
    #[serde(deserialize_with = "factor")]
    pub damage: Ratio,
    pub accuracy: u64,
    #[serde(deserialize_with = "factor")]
    pub loot_speed: Ratio,
    #[serde(default, deserialize_with = "chance")]
    pub instant_kill: Ratio,
    #[serde(default, deserialize_with = "chance")]
    pub double_shot: Ratio,
}

rows!(Armour, Weapon);
