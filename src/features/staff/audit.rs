//! The audit log, which has an [`AuditEntry`] for each order that changes something or looks into a player's affairs.

use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Giver, Order};
use crate::{
    account::STAFF,
    features::{moderation::Target, timekeeper},
    framework::{
        self, PersonalData, Renaming, Services,
        orders::{Answer, NOT_SAVED, date, listed},
    },
    rules::{Named, Nickname, named},
    storage::{Document, Entry, Key, List, Query, StorageError, Stored, Transaction, id_of, key_of},
    text::{fact, typed},
};

pub const DAYS_KEPT: u64 = 365;
pub const BY_AGE: List = List::plain("audit_by_age");
/// The entries that name one player, the oldest first. The group without a name has all of them.
const NAMING: List = List::plain("audit");

const PER_PAGE: u64 = 20;
/// These stand where a nickname would, and none can be one.
const OPERATOR: &str = "(operator)";
const DELETED: &str = "(deleted)";

named! {
    /// What has come of an order. One that is `Refused` was beyond its giver.
    Outcome { Done, Failed, Refused }
}

/// One order, and who has given it.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct AuditEntry {
    at_ms: u64,
    by: String,
    order: String,
    /// This is a nickname or an address.
    target: Option<String>,
    details: Option<String>,
    outcome: Outcome,
}

impl AuditEntry {
    fn names_mut(&mut self, player: &Nickname) -> impl Iterator<Item = &mut String> {
        self.target.iter_mut().chain([&mut self.by]).filter(move |name| is_named(name, player))
    }
}

impl Document for AuditEntry {
    const COLLECTION: &'static str = "audit";

    fn entries(&self, key: &str) -> Vec<Entry> {
        let players = self.target.iter().chain([&self.by]).filter_map(|name| Nickname::parse(name).ok());
        let groups =
            std::collections::BTreeSet::from_iter(players.map(|player| player.key().clone()).chain(["".into()]));
        groups.iter().map(|group| NAMING.entry(group, &[id_of(key)])).chain([BY_AGE.entry("", &[self.at_ms])]).collect()
    }
}

/// Writes an order down before it is carried out, so that none is ever left out, and returns its key. If it can't be saved,
/// only the operator's order goes on, since that may be what mends the server.
pub async fn begin(
    services: &Services,
    giver: &Giver,
    order: &Order,
    target: Option<Target>,
    is_allowed: bool,
) -> anyhow::Result<Option<Key>> {
    let only_lists = matches!(
        order,
        Order::Status | Order::Who | Order::Bans | Order::Audit { .. } | Order::Reports { id: None, clear: false }
    );
    if only_lists {
        return Ok(None);
    }
    let (name, details) = order.name_and_details();
    let entry = AuditEntry {
        at_ms: timekeeper::stamp_ms(services),
        by: giver.nickname().map_or(OPERATOR, Nickname::as_str).to_owned(),
        order: name.to_owned(),
        target: target.map(|target| target.to_string()),
        details: details.as_deref().map(typed::clean),
        outcome: if is_allowed { Outcome::Done } else { Outcome::Refused },
    };
    let write = async {
        let mut transaction = Transaction::default();
        let id = services.storage.add(&mut transaction, entry).await?;
        services.storage.commit(transaction).await.map(|_| key_of(id))
    };
    match giver {
        Giver::Operator => Ok(write.await.ok()),
        Giver::Staff(..) => write.await.map(Some).context(NOT_SAVED),
    }
}

/// If this can't be saved, the server's log still tells of the failure.
pub async fn note_failure(services: &Services, key: Key) {
    if let Ok(Some(entry)) = services.storage.get::<AuditEntry>(&key).await {
        let mut transaction = Transaction::default();
        transaction.replace::<AuditEntry>(&entry, AuditEntry { outcome: Outcome::Failed, ..AuditEntry::clone(&entry) });
        drop(services.storage.commit(transaction).await);
    }
}

pub async fn list(services: &Services, reader: &Giver, only: Option<&Nickname>, page: u64) -> anyhow::Result<Answer> {
    let newest = Query::of(NAMING, only.map_or("", |player| player.key())).reversed();
    let skipped = page.saturating_sub(1).saturating_mul(PER_PAGE).min(u32::MAX.into());
    let mut entries = services.storage.documents::<AuditEntry>(newest.skip(skipped).take(PER_PAGE)).await?;
    entries.reverse();
    // What is done with a report is as secret as the report.
    for member in framework::accounts_listed(services, Query::of(STAFF, "")).await? {
        let is_about_them =
            |entry: &AuditEntry| entry.target.as_ref().is_some_and(|target| is_named(target, &member.nickname));
        let is_secret = |entry: &AuditEntry| ["reports", "close"].contains(&&*entry.order) && is_about_them(entry);
        entries.retain(|entry| reader.outranks(member.status.role) || !is_secret(entry));
    }
    let row = |entry: &Stored<AuditEntry>| {
        let words = [&entry.by, &entry.order].into_iter().chain(&entry.target).chain(&entry.details);
        let order = Vec::from_iter(words.map(|word| typed::clean(word))).join(" ");
        fact!("audit_entry", date = date(entry.at_ms), outcome = entry.outcome.name(), order)
    };
    let fields = json!({"page": page, "entries": Vec::from_iter(entries.iter().map(|entry| &**entry))});
    Ok(Answer { lines: listed(entries.iter().map(row), "no_orders"), fields })
}

/// The entries stay, without the player's name and without what was said about them. The name does stay where the staff must
/// answer for it: on an order that the player gave, on their appointment, and on their deletion by a member of the staff.
pub async fn forget(services: &Services, player: &Nickname, transaction: &mut Transaction) -> Result<(), StorageError> {
    let unname = |entry: &mut AuditEntry| {
        let kept = format!("(deleted {player})");
        if let Some(target) = entry.target.as_mut().filter(|target| is_named(target, player)) {
            let is_kept = entry.order == "role" || entry.order == "delete" && entry.by != OPERATOR;
            *target = if is_kept { kept.clone() } else { DELETED.to_owned() };
            entry.details.take_if(|_| !is_kept);
        }
        entry.names_mut(player).for_each(|name| name.clone_from(&kept));
    };
    framework::rewrite_listed(services, (NAMING, player), transaction, unname).await
}

pub async fn rename(
    services: &Services,
    renaming: Renaming<'_>,
    transaction: &mut Transaction,
) -> Result<(), StorageError> {
    let follow =
        |entry: &mut AuditEntry| entry.names_mut(renaming.old).for_each(|name| *name = renaming.new.to_string());
    framework::rewrite_listed(services, (NAMING, renaming.old), transaction, follow).await
}

/// A player learns which orders have concerned them, but not who has given them or what a report has said.
pub async fn export(services: &Services, player: &Nickname, data: &mut PersonalData) -> Result<(), StorageError> {
    let entries = services.storage.documents::<AuditEntry>(Query::of(NAMING, player.key())).await?;
    let shown = |entry: &Stored<AuditEntry>| json!({"at_ms": entry.at_ms, "order": entry.order, "own": is_named(&entry.by, player)});
    data.add("staff_orders", &Vec::from_iter(entries.iter().map(shown)));
    Ok(())
}

fn is_named(name: &str, player: &Nickname) -> bool {
    Nickname::parse(name).is_ok_and(|name| name.is(player))
}
