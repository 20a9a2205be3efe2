//! A [`Certificate`] is a row with all that it takes to play it again on another machine. `/api/replay/…` gives it out, and
//! `verify FILE` reads it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    account::{Standing, format::FORMAT},
    features::archive::ArchivedContent,
    rules::{
        Nickname,
        catacombs::{Difficulty, EngineVersion, Replay},
        dice::Seed,
    },
};

/// The file `replay.json`.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    format: u64,
    pub leaderboard: String,
    pub nickname: Nickname,
    pub max_level: u64,
    pub coins: u64,
    /// A file that has no engine is of the first.
    pub engine: Option<EngineVersion>,
    difficulty: Difficulty,
    #[serde(with = "hex")]
    seed: Seed,
    moves: Arc<str>,
    pub content: Vec<ArchivedContent>,
}

impl Certificate {
    pub fn new(row: Standing, replay: Replay, content: Vec<ArchivedContent>) -> Self {
        let (leaderboard, engine) = (row.leaderboard.to_string(), Some(replay.engine()));
        let (Replay { difficulty, seed, moves }, nickname) = (replay, row.nickname);
        let (max_level, coins) = (row.score.max_level, row.score.coins);
        Self { format: FORMAT, leaderboard, nickname, max_level, coins, engine, difficulty, seed, moves, content }
    }

    pub fn replay(&self) -> Replay {
        Replay { difficulty: self.difficulty, seed: self.seed, moves: self.moves.clone() }
    }
}
