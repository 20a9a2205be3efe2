//! The [`Numbers`] of `numbers.toml`, whose comments explain each one. A season keeps the file that it began under, so a key
//! that is added later needs a default.

use serde::Deserialize;

use crate::rules::{
    Id,
    outposts::{Bonuses, Goods},
};

/// The numbers that belong to no one thing.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Numbers {
    pub survivor: Survivor,
    pub fight: Fight,
    pub city: City,
    pub camp: Camp,
    pub night: Night,
    pub crew: Crew,
    pub end: End,
}

/// What every survivor starts with, and pays for things.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Survivor {
    pub base: Bonuses,
    pub kit: Goods,
    pub bank_days: i64,
    pub hp_per_step_in_the_dark: i64,
    pub down_daylight: i64,
    pub down_hp_percent: i64,
    pub perk_mornings: Vec<i64>,
}

/// The numbers of a fight.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fight {
    pub cartridge: Id,
    pub round_seconds: i64,
    pub auto_hp_percent: i64,
    pub lent_shots: i64,
}

/// How a city is made, searched and filled again.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct City {
    pub districts: i64,
    pub places_per_district: i64,
    pub street_percent: i64,
    pub scenes: i64,
    pub occupied_percent: i64,
    pub danger_by_depth: Vec<i64>,
    pub nights_per_danger: i64,
    pub finds_by_depth: Vec<i64>,
    pub rare_percent_by_depth: Vec<i64>,
    pub lair_depths: Vec<i64>,
    pub lair_hp_percent: Vec<i64>,
    pub boss_heals_percent: i64,
    pub ambush_percent: i64,
    pub ambush_percent_per_noise: i64,
    pub refill_percent: i64,
    pub refill_percent_per_noise: i64,
}

/// The stores and the building site.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Camp {
    pub stores: Goods,
    pub shift_daylight: i64,
    pub brace_daylight: i64,
    pub brace_defence: i64,
    pub braces_per_day: i64,
    pub makes_per_day: i64,
    pub rebuild_percent: i64,
}

/// The horde, and what it does.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Night {
    pub horde: Vec<i64>,
    pub side_percent: [i64; 3],
    pub noise_per_percent: i64,
    pub spread_percent: i64,
    pub integrity: i64,
    pub worst_wound: i64,
    pub wreck_from: i64,
    pub spoiled_percent_per_point: i64,
    pub spoiled_percent_at_most: i64,
    pub active_seconds: i64,
    pub countdown_seconds: i64,
}

/// How the game grows with its crew.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crew {
    pub sizes: Vec<i64>,
    pub horde_percent: Vec<i64>,
    pub boss_percent: Vec<i64>,
}

/// The score, and what members take home.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct End {
    pub score_per_night: i64,
    pub score_per_part: i64,
    pub score_per_project: i64,
    pub score_per_resident: i64,
    pub score_per_integrity: i64,
    pub xp_per_night: i64,
    pub coins_per_night: i64,
    pub evacuated_percent: i64,
    pub percent_per_tier: i64,
    pub fallen_percent: i64,
}

impl Numbers {
    /// Returns how many nights a season has.
    pub fn nights(&self) -> i64 {
        self.night.horde.len() as i64
    }

    /// Returns the night after which nobody can join.
    pub fn last_night_to_join(&self) -> i64 {
        self.nights() / 2
    }
}
