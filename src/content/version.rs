//! The part of the content that a replay depends on. A [`ContentVersion`] is its text, as it was written.

use std::path::Path;

use sha2::{Digest, Sha256};

use super::files;
use crate::{
    rules::{
        Rules,
        catacombs::{ContentId, ContentVersions},
    },
    textfile::{self, Problem},
};

/// One version of `catacombs.toml` and `difficulty.json`, which are all that a replay needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ContentVersion {
    pub catacombs: String,
    pub difficulty: String,
}

impl ContentVersion {
    /// Returns the name by which recordings know this version. Any edit of the text changes it.
    pub fn id(&self) -> ContentId {
        let digest = Sha256::new().chain_update(&self.catacombs).chain_update([0]).chain_update(&self.difficulty);
        digest.finalize().first_chunk().copied().map_or(0, ContentId::from_be_bytes)
    }

    /// Returns `others` with this version's catacombs in place of their own.
    pub fn rules(&self, others: &Rules) -> Result<Rules, Problem> {
        Ok(Rules {
            catacombs: textfile::from_toml(Path::new(files::CATACOMBS), &self.catacombs)?,
            layouts: textfile::from_json(Path::new(files::DIFFICULTY), &self.difficulty)?,
            content_id: self.id(),
            ..others.clone()
        })
    }

    /// Parses each version with [`Self::rules`]. One that fails is kept, with the cause.
    pub fn parse_all<'a>(versions: impl IntoIterator<Item = &'a Self>, others: &Rules) -> ContentVersions {
        let mut parsed = ContentVersions::default();
        for version in versions {
            parsed.insert(version.id(), version.rules(others).map_err(|problem| problem.to_string()));
        }
        parsed
    }
}
