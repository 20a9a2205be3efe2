//! The tables of `achievements.toml`, `contracts.toml` and `monuments.toml`, which together are the [`CareerRules`].

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{
    Recipe,
    checked::{Table, chance, one, positive, rows, up_to},
};
use crate::rules::{
    Id, Ratio,
    career::{Condition, DeedKind},
    named,
};

/// All three files.
#[derive(Debug)]
pub struct CareerRules {
    pub achievements: Table<Achievement>,
    pub contracts: ContractRules,
    pub monuments: MonumentRules,
}

/// All of `achievements.toml`.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AchievementFile {
    /// The achievements, in the order in which they are listed.
    pub achievement: Table<Achievement>,
}

/// What earns one achievement.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Achievement {
    /// Its id. The message `achievement-ID` names it, and its `.about` says what to do.
    pub id: Id,
    /// The heading that it is listed under.
    pub area: Id,
    /// The kind of deed that counts.
    pub deed: DeedKind,
    /// The conditions that the deed's facts must meet.
    #[serde(default)]
    pub when: BTreeMap<Id, Condition>,
    /// How many such deeds earn it.
    #[serde(default = "one", deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub times: u64,
    /// Whether it gives a title, which the message `title-ID` names.
    #[serde(default)]
    pub title: bool,
}

/// All of `contracts.toml`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ContractRules {
    /// What one contract pays.
    pub pay: PayRules,
    /// The reward for finishing contracts day after day.
    pub streak: StreakRules,
    /// The contracts that can be dealt.
    #[serde(rename = "contract")]
    pub kinds: Table<ContractTerms>,
}

/// What one contract pays.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PayRules {
    /// The coins that every hero is paid.
    pub coins: u64,
    /// The further coins for each of the hero's levels.
    pub coins_per_level: u64,
    /// The XP, as a share of what the hero's next level takes.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub xp: Ratio,
    /// The item that comes with the pay.
    pub trophy: Trophy,
}

/// What keeps a streak going, and what it brings.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StreakRules {
    /// How many days in a row can be missed without ending a streak.
    pub forgiven_days: u64,
    /// A prize is given each time that a streak has grown by this many days.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub prize_every: u64,
    /// The item that is given as that prize.
    pub prize: Trophy,
}

/// An item that no hunt has, and what the buyer pays for it.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trophy {
    /// The item's id. The message `item-ID` names it.
    pub item: Id,
    /// What the buyer pays for it.
    #[serde(deserialize_with = "up_to::<_, 0, 1_000_000_000>")]
    #[schemars(range(min = 0, max = 1_000_000_000))]
    pub price: u64,
}

/// What finishes one contract, and when it may be dealt.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ContractTerms {
    /// Its id. The message `contract-ID` names it, and its `.about` says what to do.
    pub id: Id,
    /// Each day a player is dealt one contract of each slot. A new id makes a new slot.
    pub slot: Id,
    /// The kind of deed that counts.
    pub deed: DeedKind,
    /// The conditions that the deed's facts must meet.
    #[serde(default)]
    pub when: BTreeMap<Id, Condition>,
    /// How many such deeds finish it.
    #[serde(default = "one", deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub times: u64,
    /// Whether one of the hero's weapons is picked, and the kills must be made with it.
    #[serde(default)]
    pub own_weapon: bool,
    /// It is dealt only while sieges are on, or only while one of the risen is walking.
    pub needs: Option<Need>,
}

named! {
    /// What the world must have for a contract to be possible.
    Need { Siege, Risen }
}

/// All of `monuments.toml`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MonumentRules {
    /// The most letters that an inscription may have.
    #[serde(deserialize_with = "up_to::<_, 1, 200>")]
    #[schemars(range(min = 1, max = 200))]
    pub letters: u64,
    /// The monuments, in the order of their menu.
    #[serde(rename = "monument")]
    pub kinds: Table<MonumentKind>,
}

/// One kind of monument.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MonumentKind {
    /// Its id. The message `monument-ID` names it.
    pub id: Id,
    /// Where it stands.
    pub place: Site,
    /// How many days it stands.
    #[serde(deserialize_with = "up_to::<_, 1, 36_500>")]
    #[schemars(range(min = 1, max = 36_500))]
    pub days: u64,
    /// What it costs.
    pub recipe: Recipe,
}

named! {
    /// Where a monument stands, which decides who reads it.
    Site { Square, Wall, Grave }
}

rows!(Achievement, ContractTerms, MonumentKind);
