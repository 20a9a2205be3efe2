//! The tables of `data/hero.toml`. [`HeroRules`] says how a hero begins, grows and dies.

use schemars::JsonSchema;
use serde::Deserialize;

use super::checked::{chance, positive, up_to};
use crate::rules::{Id, Ratio, Span};

/// All of `hero.toml`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HeroRules {
    /// How many letters a new nickname may have.
    pub nickname_letters: Span,
    /// What a new hero has.
    pub start: Start,
    /// What a level takes and gives.
    pub levels: Levels,
    /// What the gifts of a new level add.
    pub gifts: GiftRules,
    /// What a hero keeps after dying.
    pub death: Death,
}

/// What a new hero has.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Start {
    /// The hero's energy, and its maximum.
    pub energy: u64,
    /// The hero's coins.
    pub coins: u64,
    /// The hero's rounds.
    pub ammo: u64,
    /// The hero's medkits.
    pub medkits: u64,
    /// The damage of a shot, before anything multiplies it.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub base_damage: u64,
    /// The armour that is worn.
    pub armour: Id,
    /// The weapon that is held.
    pub weapon: Id,
}

/// How much experience a level takes, and how many gifts it offers.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Levels {
    /// The next level takes this much XP, times the hero's level.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub xp_per_level: u64,
    /// It also takes this much, times the square of the level.
    pub xp_per_level_squared: u64,
    /// How many gifts the player chooses from.
    #[serde(deserialize_with = "up_to::<_, 1, 6>")]
    #[schemars(range(min = 1, max = 6))]
    pub gifts_offered: u64,
}

/// What each gift adds, and the caps of those that have one.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GiftRules {
    /// The maximum HP that one gift adds.
    pub hp: u64,
    /// The coins that one gift brings.
    pub coins: u64,
    /// The share that one gift adds to damage.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub damage: Ratio,
    /// The share that one gift adds to the speed of a search.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub loot_speed: Ratio,
    /// What one gift adds to the chance of an instant kill.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub instant_kill: Ratio,
    /// The highest chance of an instant kill, with the weapon's own.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub instant_kill_cap: Ratio,
    /// What one gift adds to the share of a strike that is stopped.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub absorption: Ratio,
    /// The largest share that can be stopped, with the armour's own.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub absorption_cap: Ratio,
}

/// The shares of their coins and their health that a hero wakes with.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Death {
    /// The share of the coins that is kept.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub coins_kept: Ratio,
    /// The share of the maximum HP that the hero wakes with.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub wakes_with_hp: Ratio,
}
