//! The tables of `data/world.toml`. [`WorldRules`] has the numbers of all that players share.

use serde::Deserialize;

use super::checked::{chance, positive, up_to};
use crate::rules::Ratio;

/// All of `world.toml`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WorldRules {
    pub market: MarketRules,
    pub post: PostRules,
    pub risen: RisenRules,
    pub siege: SiegeRules,
}

/// The market's fee, and how many lots one player may list.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MarketRules {
    #[serde(deserialize_with = "chance")]
    pub fee: Ratio,
    #[serde(deserialize_with = "up_to::<_, 1, 1000>")]
    pub lots_per_player: u64,
}

/// How much post may wait for one player.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PostRules {
    pub letters: PostCap,
    pub gifts: PostCap,
}

/// How many letters or gifts may wait for one player, in all and from any one sender.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PostCap {
    #[serde(deserialize_with = "up_to::<_, 1, 1000>")]
    pub total: u64,
    #[serde(deserialize_with = "up_to::<_, 1, 1000>")]
    pub from_one: u64,
}

/// How strong and how common the risen are, and how long they last.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RisenRules {
    #[serde(deserialize_with = "positive")]
    pub hp: u64,
    #[serde(deserialize_with = "chance")]
    pub chance: Ratio,
    #[serde(deserialize_with = "up_to::<_, 1, 10_000>")]
    pub lasts_hours: u64,
    #[serde(deserialize_with = "up_to::<_, 1, 100>")]
    pub per_player: u64,
}

impl RisenRules {
    pub fn lasts_ms(&self) -> u64 {
        self.lasts_hours * 3_600_000
    }
}

/// How strong a horde is, what its defenders earn, and what fortifying buys.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SiegeRules {
    #[serde(deserialize_with = "positive")]
    pub base_hp: u64,
    pub hp_per_player: u64,
    pub coins_per_damage: u64,
    #[serde(deserialize_with = "positive")]
    pub fortify_coins_per_hp: u64,
}
