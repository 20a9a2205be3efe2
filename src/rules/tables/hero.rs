//! The tables of `data/hero.toml`. [`HeroRules`] says how a hero begins, grows and dies.

use serde::Deserialize;

use super::checked::{chance, positive, up_to};
use crate::rules::{Id, Ratio, Span};

/// All of `hero.toml`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeroRules {
    pub nickname_letters: Span,
    pub start: Start,
    pub levels: Levels,
    pub gifts: GiftRules,
    pub death: Death,
}

/// What a new hero has.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub energy: u64,
    pub coins: u64,
    pub ammo: u64,
    pub medkits: u64,
    #[serde(deserialize_with = "positive")]
    pub base_damage: u64,
    pub armour: Id,
    pub weapon: Id,
}

/// How much experience a level takes, and how many gifts it offers.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Levels {
    #[serde(deserialize_with = "positive")]
    pub xp_per_level: u64,
    pub xp_per_level_squared: u64,
    #[serde(deserialize_with = "up_to::<_, 1, 6>")]
    pub gifts_offered: u64,
}

/// What each gift adds, and the caps of those that have one.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GiftRules {
    pub hp: u64,
    pub coins: u64,
    #[serde(deserialize_with = "chance")]
    pub damage: Ratio,
    #[serde(deserialize_with = "chance")]
    pub loot_speed: Ratio,
    #[serde(deserialize_with = "chance")]
    pub instant_kill: Ratio,
    #[serde(deserialize_with = "chance")]
    pub instant_kill_cap: Ratio,
    #[serde(deserialize_with = "chance")]
    pub absorption: Ratio,
    #[serde(deserialize_with = "chance")]
    pub absorption_cap: Ratio,
}

/// The shares of their coins and their health that a hero wakes with.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Death {
    #[serde(deserialize_with = "chance")]
    pub coins_kept: Ratio,
    #[serde(deserialize_with = "chance")]
    pub wakes_with_hp: Ratio,
}
