//! The files as they are on disk. These types are apart from the game's, so that refactoring the
//! game cannot change a format by accident.

pub mod batch;
pub mod certificate;
pub mod entry;
pub mod export;
mod hero;
pub mod leaderboard;
mod object;
pub mod player;
mod ranks;
mod save;
pub mod shelf;

use std::path::Path;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    rules::{Dice, catacombs::Score, dice::Seed, number::COUNTER_MAX},
    textfile::{self, Problem, print_json as print},
};

/// A key that may be left out is added under the same number. Any other change needs a new one.
const FORMAT: u64 = 1;

/// A key whose value parses and still makes no sense, and why.
type Invalid = (&'static str, String);

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    Damaged(#[from] Problem),
    #[error(transparent)]
    Newer(Problem),
}

/// A later format may have any shape, so its number is looked at before any other complaint.
fn parse<T: DeserializeOwned>(file: &Path, text: &str) -> Result<T, ReadError> {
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

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct StoredScore {
    max_level: u64,
    coins: u64,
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

/// For `#[serde(with)]`.
mod score {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Score, StoredScore};

    pub fn serialize<S: Serializer>(score: &Score, serializer: S) -> Result<S::Ok, S::Error> {
        StoredScore::from(*score).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Score, D::Error> {
        StoredScore::deserialize(from).map(Into::into)
    }
}
