//! [`StoredRank`] is one of the `ranks` of a player file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::StoredScore;
use crate::{
    account::ranks::{Proof, Rank, Seal},
    rules::{
        catacombs::{Difficulty, EngineVersion, Replay},
        dice::Seed,
    },
};

/// A row, and the replay that led to it.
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
    /// The moves name their engine too, so this is only for whoever reads the file.
    engine: Option<EngineVersion>,
    difficulty: Difficulty,
    #[serde(with = "hex")]
    seed: Seed,
    moves: Arc<str>,
    #[serde(with = "hex")]
    seal: Seal,
}

impl From<&Rank> for StoredRank {
    fn from(Rank { row, set_at_ms, record, proof }: &Rank) -> Self {
        let replay = proof.as_deref().map(|Proof { replay, seal }| StoredProof {
            engine: Some(replay.engine()),
            difficulty: replay.difficulty,
            seed: replay.seed,
            moves: replay.moves.clone(),
            seal: *seal,
        });
        Self { row: row.map(Into::into), set_at_ms: *set_at_ms, record: record.map(Into::into), replay }
    }
}

impl From<StoredRank> for Rank {
    fn from(StoredRank { row, set_at_ms, record, replay }: StoredRank) -> Self {
        let proof = replay.map(|StoredProof { difficulty, seed, moves, seal, .. }| {
            Arc::new(Proof { replay: Replay { difficulty, seed, moves }, seal })
        });
        Self { row: row.map(Into::into), set_at_ms, record: record.map(Into::into), proof }
    }
}
