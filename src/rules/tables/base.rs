//! The tables of `data/base.toml`. [`BaseRules`] has the prices at the base, and each [`Armour`] and [`Weapon`].

use schemars::JsonSchema;
use serde::Deserialize;

use super::checked::{Table, chance, factor, positive, rows};
use crate::rules::{Id, Ratio};

/// All of `base.toml`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BaseRules {
    /// The price of healing.
    pub hospital: Hospital,
    /// The prices and the limits of repairs, ammunition and medkits.
    pub bench: Bench,
    /// When the buyer remarks on the size of a sale.
    pub buyer: Buyer,
    /// What a rest does for an exhausted hero.
    pub rest: Rest,
    /// The armours, in the order of their menu.
    #[serde(rename = "armour")]
    pub armours: Table<Armour>,
    /// The weapons, in the order of their menu.
    #[serde(rename = "weapon")]
    pub weapons: Table<Weapon>,
}

/// The price of healing.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hospital {
    /// The price of healing 1 HP.
    pub coins_per_hp: u64,
}

/// The prices and the caps of repairs, ammunition and medkits.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Bench {
    /// The price of repairing a weapon.
    pub repair_price: u64,
    /// How many shots a new or repaired weapon lasts.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub durability: u64,
    /// The price of one round.
    pub ammo_price: u64,
    /// The most rounds that a hero can carry.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub ammo_max: u64,
    /// The price of one medkit.
    pub medkit_price: u64,
    /// The most medkits that a hero can carry.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub medkit_max: u64,
}

/// The sums at which the buyer calls a sale huge or pitiful.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Buyer {
    /// A sale of at least this many coins is huge.
    pub huge_from: u64,
    /// A sale of at most this many coins is pitiful.
    pub pitiful_up_to: u64,
}

/// How tired a hero must be for a rest to raise their maximum energy, and by how much it does.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rest {
    /// A hero with at most this much energy is exhausted.
    pub exhausted_at: u64,
    /// How much a rest raises an exhausted hero's maximum energy.
    pub max_energy_gain: u64,
}

/// One armour that a hero can wear.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Armour {
    /// Its id. The message `armour-ID` names it.
    pub id: Id,
    /// The share of a zombie's strike that it stops. A negative share adds to the strike.
    pub absorption: Ratio,
    /// The wearer's maximum HP, before any gifts.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub max_hp: u64,
    /// The wearer's damage is multiplied by this.
    #[serde(deserialize_with = "factor")]
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub damage: Ratio,
    /// The speed of a search is multiplied by this.
    #[serde(deserialize_with = "factor")]
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub loot_speed: Ratio,
    /// This is added to every chance in stealth, and may be negative.
    pub stealth: Ratio,
}

/// One weapon that a hero can own.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// Its id. The message `weapon-ID` names it.
    pub id: Id,
    /// Its price in the workshop.
    pub price: u64,
    /// The hero's damage is multiplied by this.
    #[serde(deserialize_with = "factor")]
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub damage: Ratio,
    /// Each point adds `hit_chance_per_accuracy` to the chance of a hit.
    pub accuracy: u64,
    /// The speed of a search is multiplied by this.
    #[serde(deserialize_with = "factor")]
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub loot_speed: Ratio,
    /// The chance that a hit kills at once.
    #[serde(default, deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub instant_kill: Ratio,
    /// The chance that a second hit follows the first.
    #[serde(default, deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub double_shot: Ratio,
}

rows!(Armour, Weapon);
