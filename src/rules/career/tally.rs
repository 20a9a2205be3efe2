//! A [`Tally`] counts what has happened so far in whatever is under way, so that its end can be judged.

use serde::{Deserialize, Serialize};

use crate::rules::Id;

/// The counts of a player's hunt, of their zombie on the wall, and of the levels of their two runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tally {
    #[serde(skip_serializing_if = "is_default")]
    pub(super) hunt: HuntTally,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) zombie: ZombieTally,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) climber: ZombieTally,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) run: LevelTally,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) daily: LevelTally,
}

/// One hunt so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct HuntTally {
    pub kills: u64,
    pub shots: u64,
    pub misses: u64,
    pub retreats: u64,
    pub caught: u64,
    pub sneaks: u64,
    pub stones: u64,
}

/// The fight with one zombie so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ZombieTally {
    pub kind: Option<Id>,
    pub shots: u64,
}

/// One level of the catacombs so far, and its latest fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LevelTally {
    pub kills: u64,
    pub hurt: u64,
    pub armed: bool,
    pub explored: bool,
    pub fight_blows: u64,
    pub fight_hurt: u64,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
