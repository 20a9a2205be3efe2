//! Behind the gateway, a line's commit stores a [`Receipt`], so that a game which is sent the line again doesn't run it twice.

use serde::{Deserialize, Serialize};

use crate::storage::Document;

/// How far a player's last line has got. It is part of the account if the commit changes that, and otherwise a document under
/// the player's key.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default)]
pub struct Receipt {
    pub connection: u64,
    pub line: u64,
    /// How many bytes of a line of several commands were left before this command, and after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chain: Option<[usize; 2]>,
    /// The command is one like `all`, which goes on for as long as the player is on this screen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goes_on_at: Option<String>,
    /// The screen that the command leads to.
    pub screen: String,
    /// What has happened, as JSON. Another version of the server may be unable to read it, and then tells none of it.
    pub events: String,
}

impl Document for Receipt {
    const COLLECTION: &'static str = "receipts";
}
