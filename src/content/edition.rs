//! The part of the content that a replay depends on, as it was written.

use std::path::Path;

use sha2::{Digest, Sha256};

use super::files;
use crate::{
    rules::{Rules, catacombs::EditionId},
    textfile::{self, Problem},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edition {
    pub catacombs: String,
    pub difficulty: String,
}

impl Edition {
    pub fn id(&self) -> EditionId {
        let digest = Sha256::new().chain_update(&self.catacombs).chain_update([0]).chain_update(&self.difficulty);
        digest.finalize().first_chunk().copied().map_or(0, EditionId::from_be_bytes)
    }

    /// `others` with this edition's catacombs.
    pub fn rules(&self, others: &Rules) -> Result<Rules, Problem> {
        Ok(Rules {
            catacombs: textfile::from_toml(Path::new(files::CATACOMBS), &self.catacombs)?,
            layouts: textfile::from_json(Path::new(files::DIFFICULTY), &self.difficulty)?,
            edition: self.id(),
            ..others.clone()
        })
    }
}
