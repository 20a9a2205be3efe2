//! The browsers in which a player stays logged in.

use serde::{Deserialize, Serialize};

use crate::storage::Document;

/// A player's sessions, the latest first. Its key is that player's.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Sessions {
    pub browsers: Vec<Session>,
}

/// One browser's right to log in without the password.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Session {
    /// The SHA-256 of the cookie's secret and of the password's hash, so that a new password ends the session.
    #[serde(with = "hex")]
    pub hash: [u8; 32],
    pub until_ms: u64,
    /// The token of the last connection that this browser has played on.
    pub connection: u64,
}

impl Document for Sessions {
    const COLLECTION: &'static str = "sessions";
}
