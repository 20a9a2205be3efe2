//! An [`Enemy`] is some numbers, some [`Traits`], and a pattern of [`Move`]s that are made from a closed set of [`Effect`]s.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Text;
use crate::rules::{Id, named};

named! {
    /// How far an enemy is from the survivors.
    Range { Close, Near, Far }
}

named! {
    /// What an enemy can do in one round.
    Effect { Advance, Retreat, Bite, Lunge, Spit, Sweep, Grab, Swell, Burst, Scream, Mend, Rage, Harden }
}

/// One kind of enemy.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Enemy {
    /// Its id.
    pub id: Id,
    /// Its name.
    pub name: Text,
    /// What it is, and what it asks of a survivor.
    pub text: Text,
    /// What gives it away from the next street.
    pub sign: Text,
    /// Its HP.
    pub hp: i64,
    /// What it counts for when a group is put together. A boss has none.
    #[serde(default)]
    pub danger: i64,
    /// Whether it is a boss, which guards a part of the transmitter in a lair.
    #[serde(default)]
    pub is_boss: bool,
    /// Who stands with a boss at the start of each attempt.
    #[serde(default)]
    pub escort: Vec<Id>,
    /// How far away it is when a fight begins.
    pub starts: Range,
    /// How many ranges it advances while its next move is out of reach.
    #[serde(default = "one")]
    pub speed: i64,
    /// Its moves, which it plays in order, over and over.
    pub pattern: Vec<Move>,
    /// Whether the dice pick each move, in place of the pattern's order.
    #[serde(default)]
    pub is_erratic: bool,
    /// The rules that hold for it all the time.
    #[serde(default)]
    pub traits: Traits,
}

/// One step of a pattern.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    /// What it does.
    #[serde(rename = "do")]
    pub effect: Effect,
    /// How much of that it does.
    #[serde(default = "one")]
    pub amount: i64,
    /// Whom a scream brings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub calls: Option<Id>,
}

/// The rules that hold for an enemy all the time.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Traits {
    /// This is taken off every shot.
    pub plating: i64,
    /// This is taken off every strike.
    pub padding: i64,
    /// This is taken off all damage while another enemy stands.
    pub sheltered: i64,
    /// This is added to all damage while it swells.
    pub open: i64,
    /// Whoever strikes or shoves it loses this many HP.
    pub spines: i64,
    /// If it dies close, every survivor loses this many HP.
    pub blast: i64,
    /// It heals this much in a round in which it was not hurt.
    pub regrows: i64,
    /// Each shot that hits it adds this to its damage.
    pub fury: i64,
    /// Nothing can move it or spoil its action.
    pub steady: bool,
    /// These take its place when it dies.
    pub splits: Vec<Id>,
    /// One of these falls off it at each shot.
    pub sheds: Option<Id>,
}

impl Range {
    /// Returns the range that is `steps` farther away, or nearer if that is negative.
    pub fn moved(self, steps: i64) -> Self {
        match self as i64 + steps {
            ..=0 => Self::Close,
            1 => Self::Near,
            _ => Self::Far,
        }
    }
}

impl Effect {
    /// Returns the farthest range from which the effect can be played.
    pub fn reach(self) -> Range {
        match self {
            Self::Bite | Self::Sweep | Self::Grab | Self::Burst => Range::Close,
            Self::Lunge => Range::Near,
            _ => Range::Far,
        }
    }

    pub fn hits_one(self) -> bool {
        matches!(self, Self::Bite | Self::Lunge | Self::Spit | Self::Grab)
    }

    pub fn hits_all(self) -> bool {
        matches!(self, Self::Sweep | Self::Burst)
    }
}

pub(super) fn one() -> i64 {
    1
}
