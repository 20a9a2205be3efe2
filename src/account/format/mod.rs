//! A player as JSON. These types are apart from the game's, so that refactoring the game can't change a format by accident.
//!
//! [`PlayerFile`] is a whole player, and [`Patch`] is what one commit has changed. Other stored documents and files share
//! [`StoredRun`], [`stacks`], [`score`] and [`parse`].

mod hero;
mod object;
mod patch;
mod play;
mod player;
mod ranks;
mod save;

use std::path::Path;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

pub use hero::stacks;
pub(super) use patch::Patch;
pub use play::StoredPlay;
pub(super) use player::PlayerFile;
pub use save::StoredRun;

use crate::{
    rules::{Dice, catacombs::Score, dice::Seed, number::COUNTER_MAX},
    textfile::{self, Problem},
};

/// The format of the files that people can read. A key that may be left out is added under the same number, and any other
/// change needs a new one.
pub const FORMAT: u64 = 1;

/// A key whose value parses and still makes no sense, and why.
type Invalid = (&'static str, String);

/// Why a file that states its format can't be used.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Damaged(#[from] Problem),
    #[error(transparent)]
    Newer(Problem),
}

impl ReadError {
    pub fn into_problem(self) -> Problem {
        let (Self::Damaged(problem) | Self::Newer(problem)) = self;
        problem
    }
}

/// Reads a file that states its format. A later one may have any shape, so the number is looked at before anything else.
pub fn parse<T: DeserializeOwned>(file: &Path, text: &str) -> Result<T, ReadError> {
    #[derive(Deserialize)]
    struct Header {
        format: u64,
    }
    match textfile::from_json::<Header>(file, text)?.format {
        FORMAT => Ok(textfile::from_json(file, text)?),
        0 => Err(Problem::new(file, "there is no format 0").key("format").into()),
        newer => {
            let cause = format!("is in format {newer}, and this server knows formats up to {FORMAT}");
            Err(ReadError::Newer(Problem::new(file, cause).key("format").remedy("Upgrade the server.")))
        }
    }
}

/// A key for the dice, and the number of draws made.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct StoredDice {
    #[serde(with = "hex")]
    seed: Seed,
    position: u64,
}

impl From<&Dice> for StoredDice {
    fn from(dice: &Dice) -> Self {
        Self { seed: dice.seed, position: dice.position }
    }
}

impl From<StoredDice> for Dice {
    fn from(StoredDice { seed, position }: StoredDice) -> Self {
        Self { seed, position }
    }
}

/// A run's result.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct StoredScore {
    pub max_level: u64,
    pub coins: u64,
}

impl From<Score> for StoredScore {
    fn from(Score { max_level, coins }: Score) -> Self {
        Self { max_level, coins }
    }
}

impl From<StoredScore> for Score {
    fn from(StoredScore { max_level, coins }: StoredScore) -> Self {
        Self { max_level: max_level.min(COUNTER_MAX), coins: coins.min(COUNTER_MAX) }
    }
}

/// This stores a [`Score`], for `#[serde(with)]`.
pub mod score {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Score, StoredScore};

    pub fn serialize<S: Serializer>(score: &Score, serializer: S) -> Result<S::Ok, S::Error> {
        StoredScore::from(*score).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Score, D::Error> {
        StoredScore::deserialize(from).map(Into::into)
    }
}
