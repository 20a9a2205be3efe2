//! The document [`Letter`] and its lists.

use serde::{Deserialize, Serialize};

use crate::{
    rules::Nickname,
    storage::{Document, Entry, List, id_of},
};

/// A mailbox has the oldest letter first.
pub const BY_RECIPIENT: List = List::plain("letters_to");
pub const BY_SENDER: List = List::plain("letters_from");
pub const BY_EXPIRY: List = List::plain("letters_by_expiry");

const DAY_MS: u64 = 24 * 3_600_000;
const READ_LETTERS_LAST_MS: u64 = 30 * DAY_MS;
const UNREAD_LETTERS_LAST_MS: u64 = 365 * DAY_MS;

/// One player's message to another.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Letter {
    pub to: Nickname,
    pub from: Nickname,
    pub message: String,
    pub sent_at_ms: u64,
    pub read: bool,
}

impl Letter {
    pub fn expires_at_ms(&self) -> u64 {
        self.sent_at_ms.saturating_add(if self.read { READ_LETTERS_LAST_MS } else { UNREAD_LETTERS_LAST_MS })
    }
}

impl Document for Letter {
    const COLLECTION: &'static str = "letters";

    fn entries(&self, key: &str) -> Vec<Entry> {
        vec![
            BY_RECIPIENT.entry(self.to.key(), &[id_of(key)]),
            BY_SENDER.entry(self.from.key(), &[]),
            BY_EXPIRY.entry("", &[self.expires_at_ms()]),
        ]
    }
}
