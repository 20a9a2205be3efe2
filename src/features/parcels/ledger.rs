//! What has passed between players lately, for the staff to inspect.
//!
//! One document sums up a pair of players for a day, so that many small gifts can neither fill the disk nor hide a large one.

use serde::{Deserialize, Serialize};

use crate::{
    framework::{FORGOTTEN_AT_ONCE, Renaming, Services},
    rules::{Nickname, catacombs::daily::Day, number::add, trade::Parcel},
    storage::{Document, Entry, Key, List, Query, StorageError, Stored, Transaction},
};

pub const DAYS_KEPT: u64 = 30;
/// Both lists have the oldest first.
pub const BY_PLAYER: List = List::plain("dealings");
pub const BY_AGE: List = List::plain("dealings_by_age");

/// What one player has given to another in one day, and what they have bought from them. Items are counted by their worth.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Dealings {
    pub from: Nickname,
    pub to: Nickname,
    /// This is the Unix time of the day's first.
    pub at_ms: u64,
    pub gifts: u64,
    pub coins_given: u64,
    pub worth_given: u64,
    pub lots_bought: u64,
    pub coins_paid: u64,
}

impl Dealings {
    fn key(&self) -> Key {
        format!("{}/{}/{}", self.from.key(), self.to.key(), Day::of(self.at_ms)).into()
    }
}

impl Document for Dealings {
    const COLLECTION: &'static str = "dealings";

    fn entries(&self, _: &str) -> Vec<Entry> {
        let order = [self.at_ms];
        let mut entries = vec![BY_AGE.entry("", &order), BY_PLAYER.entry(self.from.key(), &order)];
        entries.extend((!self.to.is(&self.from)).then(|| BY_PLAYER.entry(self.to.key(), &order)));
        entries
    }

    fn has_same_entries(&self, other: &Self) -> bool {
        (&self.from, &self.to, self.at_ms) == (&other.from, &other.to, other.at_ms)
    }
}

/// Returns a player's latest dealings, the newest first.
pub async fn latest(services: &Services, player: &Nickname, count: u64) -> Result<Vec<Stored<Dealings>>, StorageError> {
    services.storage.documents(Query::of(BY_PLAYER, player.key()).reversed().take(count)).await
}

/// Adds a parcel to the day's sums, if it is a gift or the price of a lot.
pub(super) async fn note(
    services: &Services,
    transaction: &mut Transaction,
    to: &Nickname,
    parcel: &Parcel,
) -> Result<(), StorageError> {
    let (from, [gifts, coins_given, worth_given, lots_bought, coins_paid]) = match parcel {
        Parcel::Gift { from, coins, items } => (from.clone(), [1, *coins, items.worth(), 0, 0]),
        Parcel::Sale { buyer, coins, .. } => (buyer.clone(), [0, 0, 0, 1, *coins]),
        _ => return Ok(()),
    };
    let new = Dealings {
        from,
        to: to.clone(),
        at_ms: services.now_ms(),
        gifts,
        coins_given,
        worth_given,
        lots_bought,
        coins_paid,
    };
    let Some(known) = services.storage.get::<Dealings>(&new.key()).await? else {
        transaction.insert::<Dealings>(new.key(), new);
        return Ok(());
    };
    let sums = Dealings {
        gifts: add(known.gifts, gifts),
        coins_given: add(known.coins_given, coins_given),
        worth_given: add(known.worth_given, worth_given),
        lots_bought: add(known.lots_bought, lots_bought),
        coins_paid: add(known.coins_paid, coins_paid),
        ..Dealings::clone(&known)
    };
    transaction.replace::<Dealings>(&known, sums);
    Ok(())
}

pub(super) async fn rename(
    services: &Services,
    renaming: Renaming<'_>,
    transaction: &mut Transaction,
) -> Result<(), StorageError> {
    for known in latest(services, renaming.old, FORGOTTEN_AT_ONCE).await? {
        let mut renamed = Dealings::clone(&known);
        renaming.apply(&mut renamed.from);
        renaming.apply(&mut renamed.to);
        transaction.remove(&known);
        transaction.put::<Dealings>(renamed.key(), renamed);
    }
    Ok(())
}
