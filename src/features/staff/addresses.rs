//! Where players have logged in from lately. An IPv6 address counts by its /64, as it does in the limits.

use ipnet::IpNet;
use serde::{Deserialize, Serialize};

use crate::{
    account::Account,
    features::timekeeper::{self, DAY_MS},
    framework::{self, Context, FORGOTTEN_AT_ONCE, Renaming, Services, presence},
    rate::Origin,
    rules::Nickname,
    storage::{Document, Entry, Key, List, Query, StorageError, Stored, Transaction},
};

pub const DAYS_KEPT: u64 = 30;
/// Each of these lists has the oldest first.
pub const BY_PLAYER: List = List::plain("addresses");
pub const BY_AGE: List = List::plain("addresses_by_age");
const BY_NETWORK: List = List::plain("addresses_by_network");

/// A player's last login from one address. Its time is right to a day, so that most logins write nothing.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct AddressUse {
    pub player: Nickname,
    pub network: IpNet,
    pub at_ms: u64,
}

impl AddressUse {
    fn key(&self) -> Key {
        format!("{} {}", self.player.key(), self.network).into()
    }
}

impl Document for AddressUse {
    const COLLECTION: &'static str = "addresses";

    fn entries(&self, _: &str) -> Vec<Entry> {
        let groups = [(BY_AGE, ""), (BY_PLAYER, self.player.key()), (BY_NETWORK, &self.network.to_string())];
        groups.map(|(list, group)| list.entry(group, &[self.at_ms])).into()
    }
}

/// Notes a login. A disk that fails keeps nobody out.
pub async fn note(context: &mut Context<'_>) {
    let (services, network, mut transaction) =
        (context.services, Origin::from(context.address).network(), Transaction::default());
    let Ok(player) = context.account().map(|account| account.nickname.clone()) else { return };
    let visit = AddressUse { player, network, at_ms: timekeeper::stamp_ms(services) };
    let known = services.storage.get::<AddressUse>(&visit.key()).await;
    if known.is_ok_and(|known| known.is_none_or(|known| known.at_ms.abs_diff(visit.at_ms) >= DAY_MS)) {
        transaction.expect_exists::<Account>(visit.player.key().clone());
        transaction.put::<AddressUse>(visit.key(), visit);
        drop(services.storage.commit(transaction).await);
    }
}

/// Returns a player's latest addresses, the newest first.
pub async fn of(services: &Services, player: &Nickname, count: u64) -> Result<Vec<Stored<AddressUse>>, StorageError> {
    services.storage.documents(Query::of(BY_PLAYER, player.key()).reversed().take(count)).await
}

/// Returns the latest visitors from one address, the newest first.
pub async fn visitors(
    services: &Services,
    network: &IpNet,
    count: u64,
) -> Result<Vec<Stored<AddressUse>>, StorageError> {
    services.storage.documents(Query::of(BY_NETWORK, &network.to_string()).reversed().take(count)).await
}

/// Returns whether a player is in a network now, or has logged in from it lately.
pub async fn has_come_from(services: &Services, player: &Nickname, network: &IpNet) -> Result<bool, StorageError> {
    let overlaps = |visit: &Stored<AddressUse>| network.contains(&visit.network) || visit.network.contains(network);
    let is_there = presence::find(services, player).await?.is_some_and(|online| network.contains(&online.address));
    Ok(is_there || of(services, player, FORGOTTEN_AT_ONCE).await?.iter().any(overlaps))
}

pub async fn forget(services: &Services, player: &Nickname, transaction: &mut Transaction) -> Result<(), StorageError> {
    framework::discard_listed::<AddressUse>(services, Query::of(BY_PLAYER, player.key()), transaction).await
}

pub async fn rename(
    services: &Services,
    renaming: Renaming<'_>,
    transaction: &mut Transaction,
) -> Result<(), StorageError> {
    for known in of(services, renaming.old, FORGOTTEN_AT_ONCE).await? {
        let visit = AddressUse { player: renaming.new.clone(), ..*known };
        transaction.remove(&known);
        transaction.put::<AddressUse>(visit.key(), visit);
    }
    Ok(())
}
