//! The document [`Report`], which a player leaves for the staff, and its lists.

use serde::{Deserialize, Serialize};

use crate::{
    framework::{self, PersonalData, Renaming, Services},
    rules::Nickname,
    storage::{Document, Entry, List, Query, StorageError, Transaction, id_of},
};

/// One player's open reports, the oldest first. The group without a name has everyone's.
pub const BY_AUTHOR: List = List::plain("reports");
/// One player's closed reports. The group without a name has everyone's, by the time of their closing.
pub const CLOSED: List = List::plain("reports_closed");
const ABOUT: List = List::plain("reports_about");
const QUOTING: List = List::plain("reports_quoting");

/// A closed report is kept for so many days.
pub const DAYS_KEPT: u64 = 30;

/// What a player has told the staff.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Report {
    pub from: Nickname,
    pub message: String,
    pub at_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<Nickname>,
    /// This is the latest chat that the author could see, the oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chat: Vec<Quote>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<Closing>,
}

/// One message, as the server has delivered it.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Quote {
    pub at_ms: u64,
    pub from: Nickname,
    /// This is the name of its push, such as `say` or `tell`, or `mail`.
    pub channel: String,
    pub message: String,
}

/// The staff's answer to a report.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Closing {
    pub at_ms: u64,
    pub message: String,
    pub is_told: bool,
}

impl Document for Report {
    const COLLECTION: &'static str = "reports";

    fn entries(&self, key: &str) -> Vec<Entry> {
        let (list, order) = self.answer.as_ref().map_or((BY_AUTHOR, id_of(key)), |answer| (CLOSED, answer.at_ms));
        let mut entries = Vec::from(["", self.from.key()].map(|group| list.entry(group, &[order])));
        let quoted = std::collections::BTreeSet::from_iter(self.chat.iter().map(|quote| quote.from.key()));
        entries.extend(self.about.iter().map(|player| ABOUT.entry(player.key(), &[])));
        entries.extend(quoted.into_iter().map(|player| QUOTING.entry(player, &[])));
        entries
    }
}

/// Counts the reports that name a player, open or closed.
pub async fn count_about(services: &Services, player: &Nickname) -> Result<u64, StorageError> {
    services.storage.count(Query::of(ABOUT, player.key())).await
}

pub async fn forget(services: &Services, player: &Nickname, transaction: &mut Transaction) -> Result<(), StorageError> {
    let unquote = |report: &mut Report| report.chat.retain(|quote| !quote.from.is(player));
    framework::rewrite_listed(services, (QUOTING, player), transaction, unquote).await?;
    for list in [BY_AUTHOR, CLOSED, ABOUT] {
        framework::discard_listed::<Report>(services, Query::of(list, player.key()), transaction).await?;
    }
    Ok(())
}

pub async fn rename(
    services: &Services,
    renaming: Renaming<'_>,
    transaction: &mut Transaction,
) -> Result<(), StorageError> {
    for list in [BY_AUTHOR, CLOSED, ABOUT, QUOTING] {
        let follow = |Report { from, about, chat, .. }: &mut Report| {
            let names = chat.iter_mut().map(|quote| &mut quote.from).chain(about).chain([from]);
            names.for_each(|name| renaming.apply(name));
        };
        framework::rewrite_listed(services, (list, renaming.old), transaction, follow).await?;
    }
    Ok(())
}

/// The reports of others are theirs, and would give their authors away.
pub async fn export(services: &Services, player: &Nickname, data: &mut PersonalData) -> Result<(), StorageError> {
    data.add_listed::<Report>(services, ("open_reports", BY_AUTHOR), player).await?;
    data.add_listed::<Report>(services, ("closed_reports", CLOSED), player).await
}
