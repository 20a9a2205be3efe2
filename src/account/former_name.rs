//! The [`FormerName`] that a renamed player leaves behind.

use serde::{Deserialize, Serialize};

use crate::{
    rules::Nickname,
    storage::{Document, Entry, List},
};

/// The former nicknames of one player.
pub const FORMER_NAMES: List = List::plain("former_names");

/// Who a nickname has become. Its key is that nickname's, and nobody can register it again while its holder exists.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct FormerName {
    pub was: Nickname,
    pub now: Nickname,
}

impl Document for FormerName {
    const COLLECTION: &'static str = "former_names";

    fn entries(&self, _: &str) -> Vec<Entry> {
        vec![FORMER_NAMES.entry(self.now.key(), &[])]
    }
}
