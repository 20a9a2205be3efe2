//! The tables of `data/world.toml`. [`WorldRules`] has the numbers of all that players share.

use schemars::JsonSchema;
use serde::Deserialize;

use super::checked::{chance, positive, up_to};
use crate::rules::Ratio;

/// All of `world.toml`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WorldRules {
    /// The market, where players sell to each other.
    pub market: MarketRules,
    /// How much may wait for one player.
    pub post: PostRules,
    /// The risen, who are dead heroes that walk in other players' hunts.
    pub risen: RisenRules,
    /// The horde of a siege, and the pay for fighting it.
    pub siege: SiegeRules,
}

/// The market's fee, and how many lots one player may list.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MarketRules {
    /// The share of a price that the seller doesn't get.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub fee: Ratio,
    /// How many lots one player may have on sale.
    #[serde(deserialize_with = "up_to::<_, 1, 1000>")]
    #[schemars(range(min = 1, max = 1000))]
    pub lots_per_player: u64,
}

/// How much post may wait for one player.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PostRules {
    /// The limits on letters.
    pub letters: PostCap,
    /// The limits on gifts.
    pub gifts: PostCap,
}

/// How many letters or gifts may wait for one player, in all and from any one sender.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PostCap {
    /// How many may wait in all.
    #[serde(deserialize_with = "up_to::<_, 1, 1000>")]
    #[schemars(range(min = 1, max = 1000))]
    pub total: u64,
    /// How many may wait from any one sender.
    #[serde(deserialize_with = "up_to::<_, 1, 1000>")]
    #[schemars(range(min = 1, max = 1000))]
    pub from_one: u64,
}

/// How strong and how common the risen are, and how long they last.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RisenRules {
    /// The HP of one of the risen.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub hp: u64,
    /// The chance that one takes an ordinary zombie's place.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub chance: Ratio,
    /// How many hours one walks.
    #[serde(deserialize_with = "up_to::<_, 1, 10_000>")]
    #[schemars(range(min = 1, max = 10_000))]
    pub lasts_hours: u64,
    /// How many of one player's may walk at once.
    #[serde(deserialize_with = "up_to::<_, 1, 100>")]
    #[schemars(range(min = 1, max = 100))]
    pub per_player: u64,
}

impl RisenRules {
    pub fn lasts_ms(&self) -> u64 {
        self.lasts_hours * 3_600_000
    }
}

/// How strong a horde is, what its defenders earn, and what fortifying buys.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SiegeRules {
    /// The HP that every horde has.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub base_hp: u64,
    /// Its further HP for each player who is online when it comes.
    pub hp_per_player: u64,
    /// What a defender is paid for each point of damage.
    pub coins_per_damage: u64,
    /// At first, this many coins given to the wall take 1 HP off the horde. Later coins do less.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub fortify_coins_per_hp: u64,
}
