//! A player's [`Status`] in the community.

use serde::{Deserialize, Serialize};

use crate::rules::named;

named! {
    /// What a member of the staff may do. The later role outranks the earlier.
    Role { Moderator, Admin }
}

/// What the staff have decided about an account, and what its player has asked for it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Status {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<Role>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub bot: bool,
    /// A disqualified player keeps their results, but has no row on any leaderboard.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub disqualified: bool,
    /// This is the hash of the code that stands in for a forgotten password.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recovery_hash: Option<String>,
    /// The player has asked for the account to be deleted at this Unix time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deletion_at_ms: Option<u64>,
}
