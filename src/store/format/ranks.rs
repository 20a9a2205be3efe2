//! A player's rows, and the replays behind them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::StoredScore;
use crate::{
    rules::{
        catacombs::{Difficulty, Replay},
        dice::Seed,
    },
    store::ranks::{Proof, Rank, Seal},
};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct StoredRank {
    row: Option<StoredScore>,
    set_at_ms: u64,
    record: Option<StoredScore>,
    #[serde(skip_serializing_if = "Option::is_none")]
    replay: Option<StoredProof>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct StoredProof {
    difficulty: Difficulty,
    #[serde(with = "hex")]
    seed: Seed,
    moves: Arc<str>,
    #[serde(with = "hex")]
    seal: Seal,
}

impl From<&Rank> for StoredRank {
    fn from(Rank { row, set_at_ms, record, proof }: &Rank) -> Self {
        let replay = proof.as_deref().cloned().map(|Proof { replay: Replay { difficulty, seed, moves }, seal }| {
            StoredProof { difficulty, seed, moves, seal }
        });
        Self { row: row.map(Into::into), set_at_ms: *set_at_ms, record: record.map(Into::into), replay }
    }
}

impl From<StoredRank> for Rank {
    fn from(StoredRank { row, set_at_ms, record, replay }: StoredRank) -> Self {
        let proof = replay.map(|StoredProof { difficulty, seed, moves, seal }| {
            Arc::new(Proof { replay: Replay { difficulty, seed, moves }, seal })
        });
        Self { row: row.map(Into::into), set_at_ms, record: record.map(Into::into), proof }
    }
}
