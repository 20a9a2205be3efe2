//! The [`Numbers`] of `numbers.toml`, whose comments explain each one. A season keeps the file that it began under, so a key
//! that is added later needs a default.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::rules::{
    Id,
    outposts::{Bonuses, Goods},
};

/// The numbers that belong to no one thing.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Numbers {
    /// What every survivor starts with, and pays for things.
    pub survivor: Survivor,
    /// The numbers of a fight.
    pub fight: Fight,
    /// How a city is made, searched and filled again.
    pub city: City,
    /// The stores and the building site.
    pub camp: Camp,
    /// The horde, and what it does.
    pub night: Night,
    /// How the game grows with its crew.
    pub crew: Crew,
    /// The score, and what members take home.
    pub end: End,
}

/// What every survivor starts with, and pays for things.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Survivor {
    /// The stats that all bonuses are added to.
    pub base: Bonuses,
    /// What a member gets on first joining an outpost.
    pub kit: Goods,
    /// On the slow pace, daylight is kept for this many days.
    pub bank_days: i64,
    /// The HP lost for each step home that daylight can't cover.
    pub hp_per_step_in_the_dark: i64,
    /// The daylight lost by a survivor who goes down.
    pub down_daylight: i64,
    /// The percentage of their HP that they wake with.
    pub down_hp_percent: i64,
    /// A perk is offered on the morning after each of these nights.
    pub perk_mornings: Vec<i64>,
}

/// The numbers of a fight.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fight {
    /// The item that a shot uses up.
    pub cartridge: Id,
    /// In company, `auto` chooses for whoever has not chosen by then.
    pub round_seconds: i64,
    /// `auto` stops before a round that would cost more than this percentage of the HP that is left.
    pub auto_hp_percent: i64,
    /// How many shots a lent survivor has in each fight.
    pub lent_shots: i64,
}

/// How a city is made, searched and filled again.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct City {
    /// How many districts a city has.
    pub districts: i64,
    /// How many places each has. The whole city must have from 8 to 60.
    pub places_per_district: i64,
    /// The chance of each street between neighbours, beyond those that are needed to reach every place.
    pub street_percent: i64,
    /// How many scenes a season is dealt.
    pub scenes: i64,
    /// The chance that a place has enemies at the start.
    pub occupied_percent: i64,
    /// The danger of a group of enemies, by the steps from the gate. The last entry holds for all farther places.
    pub danger_by_depth: Vec<i64>,
    /// That danger grows by one in this many nights.
    pub nights_per_danger: i64,
    /// How many finds one search turns up, by the steps from the gate.
    pub finds_by_depth: Vec<i64>,
    /// The chance that a search also turns up something rare, by the steps from the gate.
    pub rare_percent_by_depth: Vec<i64>,
    /// How many steps from the gate each lair should be.
    pub lair_depths: Vec<i64>,
    /// The percentage of its HP that the boss of each lair has.
    pub lair_hp_percent: Vec<i64>,
    /// The percentage of its HP that a wounded boss heals.
    pub boss_heals_percent: i64,
    /// The chance that a search is interrupted.
    pub ambush_percent: i64,
    /// What each point of the district's noise adds to that chance.
    pub ambush_percent_per_noise: i64,
    /// The chance that an empty place fills with enemies in one night.
    pub refill_percent: i64,
    /// What each point of the district's noise adds to that chance.
    pub refill_percent_per_noise: i64,
}

/// The stores and the building site.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Camp {
    /// What the stores hold at the start.
    pub stores: Goods,
    /// The daylight that a shift of work takes.
    pub shift_daylight: i64,
    /// The daylight that bracing a side takes.
    pub brace_daylight: i64,
    /// The defence that bracing adds for one night.
    pub brace_defence: i64,
    /// How many times a member can brace in a day.
    pub braces_per_day: i64,
    /// How many times a member can make something in a day.
    pub makes_per_day: i64,
    /// The percentage of its shifts that a wrecked building needs.
    pub rebuild_percent: i64,
}

/// The horde, and what it does.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Night {
    /// The horde of each night. A season has as many nights as this list has entries.
    pub horde: Vec<i64>,
    /// The three shares of the horde, which the dice deal to the three sides.
    pub side_percent: [i64; 3],
    /// This much of the day's noise makes the horde 1% larger.
    pub noise_per_percent: i64,
    /// The most by which a side's wave differs from the forecast.
    pub spread_percent: i64,
    /// The outpost's integrity. Each of the dead that breaks in takes one point.
    pub integrity: i64,
    /// The most integrity that any night but the last can take.
    pub worst_wound: i64,
    /// A breach of this size wrecks a building.
    pub wreck_from: i64,
    /// The percentage of the stores that each point of a breach spoils.
    pub spoiled_percent_per_point: i64,
    /// The most that a breach spoils.
    pub spoiled_percent_at_most: i64,
    /// On the fast pace, the night waits for those who have acted this recently.
    pub active_seconds: i64,
    /// Once half of them are asleep, it waits only this long.
    pub countdown_seconds: i64,
}

/// How the game grows with its crew.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Crew {
    /// The sizes of crew that the next two lists are for, from the smallest up.
    pub sizes: Vec<i64>,
    /// The horde for each member, at each of those sizes.
    pub horde_percent: Vec<i64>,
    /// A boss's HP, at each of those sizes.
    pub boss_percent: Vec<i64>,
}

/// The score, and what members take home.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct End {
    /// The score for each night that the outpost held.
    pub score_per_night: i64,
    /// The score for each part of the transmitter.
    pub score_per_part: i64,
    /// The score for each project.
    pub score_per_project: i64,
    /// The score for each resident.
    pub score_per_resident: i64,
    /// The score for each point of integrity.
    pub score_per_integrity: i64,
    /// A member's XP for each night that they worked for.
    pub xp_per_night: i64,
    /// A member's coins for each night that they worked for.
    pub coins_per_night: i64,
    /// The percentage of that pay which an evacuation brings.
    pub evacuated_percent: i64,
    /// What each tier adds to the pay, in percent.
    pub percent_per_tier: i64,
    /// The percentage of the pay that is given if the outpost falls.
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
