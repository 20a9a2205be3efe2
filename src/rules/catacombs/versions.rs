//! The versions of the content that recordings name. A [`ContentId`] names one, and [`ContentVersions`] holds
//! them all, ready to be played under.

use std::{collections::BTreeMap, sync::Arc};

use super::ReplayError;
use crate::rules::Rules;

/// The name of one version of the catacombs' content, which is a hash of its text.
pub type ContentId = u64;

/// The rules as they have been at any time. A version whose text could not be parsed is kept with the cause, so
/// that a replay which needs it can say what is wrong.
#[derive(Clone, Debug, Default)]
pub struct ContentVersions(BTreeMap<ContentId, Result<Arc<Rules>, Arc<str>>>);

impl ContentVersions {
    /// Adds a version, or the reason why it could not be parsed.
    pub fn insert(&mut self, id: ContentId, parsed: Result<Rules, String>) {
        self.0.insert(id, parsed.map(Arc::new).map_err(Arc::from));
    }

    pub fn get(&self, id: ContentId) -> Result<&Arc<Rules>, ReplayError> {
        match self.0.get(&id) {
            Some(Ok(rules)) => Ok(rules),
            Some(Err(cause)) => Err(ReplayError::UnreadableContent { id, cause: cause.clone() }),
            None => Err(ReplayError::UnknownContent(id)),
        }
    }

    /// Returns the name of every version, whether or not it could be parsed.
    pub fn ids(&self) -> impl Iterator<Item = ContentId> {
        self.0.keys().copied()
    }

    /// Returns the error of each version that could not be parsed.
    pub fn failures(&self) -> impl Iterator<Item = ReplayError> {
        self.ids().filter_map(|id| self.get(id).err())
    }
}
