//! The document [`Monument`] and its lists.

use serde::{Deserialize, Serialize};

use crate::{
    account::Account,
    features::moderation,
    framework::Services,
    rules::{Id, Named, Nickname, tables::Site},
    storage::{Document, Entry, Key, List},
};

/// The monuments of each site, the dearest first, and then the one that will stand longest.
pub const BY_SITE: List = List::counted("monuments");
/// One player's monuments, in the same order.
pub const BY_OWNER: List = List::plain("monuments_by_owner");
pub const BY_EXPIRY: List = List::plain("monuments_by_expiry");

/// One player's monument of one kind.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Monument {
    pub owner: Nickname,
    pub kind: Id,
    pub site: Site,
    pub inscription: String,
    /// All the coins that have been spent on it.
    pub coins: u64,
    pub until_ms: u64,
}

impl Monument {
    pub fn key(owner: &Nickname, kind: Id) -> Key {
        format!("{}/{kind}", owner.key()).into()
    }

    pub fn stands(&self, services: &Services) -> bool {
        self.until_ms > services.now_ms()
    }

    /// An inscription is its owner's words, so whoever ignores them doesn't see it. Nobody does while they are muted or banned.
    pub fn is_shown_to(&self, services: &Services, reader: &Account) -> bool {
        self.stands(services) && !reader.radio.ignores(&self.owner) && !moderation::is_silenced(services, &self.owner)
    }
}

impl Document for Monument {
    const COLLECTION: &'static str = "monuments";

    fn entries(&self, _: &str) -> Vec<Entry> {
        let order = [!self.coins, !self.until_ms];
        vec![
            BY_SITE.entry(self.site.name(), &order),
            BY_OWNER.entry(self.owner.key(), &order),
            BY_EXPIRY.entry("", &[self.until_ms]),
        ]
    }
}
