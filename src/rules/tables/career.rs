//! The tables of `achievements.toml`, `contracts.toml` and `monuments.toml`, which together are the [`CareerRules`].

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{
    Recipe,
    checked::{Table, chance, positive, rows, up_to},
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
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AchievementFile {
    pub achievement: Table<Achievement>,
}

/// What earns one achievement.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Achievement {
    pub id: Id,
    /// The heading that it is listed under.
    pub area: Id,
    pub deed: DeedKind,
    #[serde(default)]
    pub when: BTreeMap<Id, Condition>,
    #[serde(default = "once", deserialize_with = "positive")]
    pub times: u64,
    #[serde(default)]
    pub title: bool,
}

/// All of `contracts.toml`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ContractRules {
    pub pay: PayRules,
    pub streak: StreakRules,
    #[serde(rename = "contract")]
    pub kinds: Table<ContractTerms>,
}

/// What one contract pays.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PayRules {
    pub coins: u64,
    pub coins_per_level: u64,
    #[serde(deserialize_with = "chance")]
    pub xp: Ratio,
    pub trophy: Trophy,
}

/// What keeps a streak going, and what it brings.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StreakRules {
    pub forgiven_days: u64,
    #[serde(deserialize_with = "positive")]
    pub prize_every: u64,
    pub prize: Trophy,
}

/// An item that no hunt has, and what the buyer pays for it.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trophy {
    pub item: Id,
    #[serde(deserialize_with = "up_to::<_, 0, 1_000_000_000>")]
    pub price: u64,
}

/// What finishes one contract, and when it may be dealt.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ContractTerms {
    pub id: Id,
    pub slot: Id,
    pub deed: DeedKind,
    #[serde(default)]
    pub when: BTreeMap<Id, Condition>,
    #[serde(default = "once", deserialize_with = "positive")]
    pub times: u64,
    #[serde(default)]
    pub own_weapon: bool,
    pub needs: Option<Need>,
}

named! {
    /// What the world must have for a contract to be possible.
    Need { Siege, Risen }
}

/// All of `monuments.toml`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MonumentRules {
    #[serde(deserialize_with = "up_to::<_, 1, 200>")]
    pub letters: u64,
    #[serde(rename = "monument")]
    pub kinds: Table<MonumentKind>,
}

/// One kind of monument.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MonumentKind {
    pub id: Id,
    pub place: Site,
    #[serde(deserialize_with = "up_to::<_, 1, 36_500>")]
    pub days: u64,
    pub recipe: Recipe,
}

named! {
    /// Where a monument stands, which decides who reads it.
    Site { Square, Wall, Grave }
}

fn once() -> u64 {
    1
}

rows!(Achievement, ContractTerms, MonumentKind);
