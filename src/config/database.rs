//! Defines [`Database`], the section that puts the world on PostgreSQL.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The section `[database]`. Its URL may have a password in it, so it can't be printed.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Database {
    url: String,
}

impl Database {
    /// Returns `None` if the world is in the state directory.
    pub fn url(&self) -> Option<&str> {
        Some(self.url.trim()).filter(|url| !url.is_empty() && !url.eq_ignore_ascii_case("off"))
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database").finish_non_exhaustive()
    }
}
