//! One writer for each hero, among all servers. The document [`Holder`] says whose the seat is, and its connection keeps a
//! [`Lease`].
//!
//! A login never waits for the server that it takes a hero from, which may be dead or frozen. It replaces the holder, and then
//! gives the account a new version. Each commit of the old holder now conflicts, and before it would try again on the latest
//! account it finds that the seat is another's.

use std::{borrow::Cow, net::IpAddr, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    Cluster, allowance,
    relay::{Handled, Relayed, relay},
    rooms::Room,
    writer::Change,
};
use crate::{
    account::Account,
    framework::{Farewell, Services},
    rules::Nickname,
    storage::{Document, Entry, LISTENERS, List, Query, StorageError, Stored, Transaction, Version},
};

/// Everyone who is online, in one group without a name.
pub const ONLINE: List = List::counted("online");
const HOLDERS_AT_ONCE: u64 = 1000;

/// The transient document of the connection that holds a seat. Its key is that player's.
#[derive(Clone, Deserialize, Serialize)]
pub struct Holder {
    pub nickname: Nickname,
    /// A random number that tells this connection from the player's others.
    pub token: u64,
    pub address: IpAddr,
    pub whereabouts: Option<Cow<'static, str>>,
}

/// A connection's claim to a seat. Dropping it takes the player offline, unless the seat is another's by then.
pub struct Lease {
    cluster: Arc<Cluster>,
    holder: Holder,
}

/// Tells a server to close the connection that has this token.
#[derive(Deserialize, Serialize)]
pub(super) struct Eviction {
    player: Nickname,
    token: u64,
    cause: Farewell,
}

/// Has a holder on another server disconnected.
pub fn evict(transaction: &mut Transaction, holder: &Holder, cause: Farewell) {
    let eviction = Eviction { player: holder.nickname.clone(), token: holder.token, cause };
    relay(transaction, || (vec![Room::seat_of(&eviction.player)], eviction));
}

/// Goes through everyone who is online, and returns those that `is_meant` picks.
pub async fn holders(
    services: &Services,
    is_meant: impl Fn(&Holder) -> bool,
) -> Result<Vec<Stored<Holder>>, StorageError> {
    let (mut stretch, mut meant) = (Query::of(ONLINE, "").take(HOLDERS_AT_ONCE), Vec::new());
    loop {
        let holders = services.storage.documents::<Holder>(stretch.clone()).await?;
        let Some(last) = holders.last() else { return Ok(meant) };
        // No letter of a nickname sorts before a space.
        stretch.from = Some((Vec::new(), format!("{} ", last.key).into()));
        meant.extend(holders.into_iter().filter(|holder| is_meant(holder)));
    }
}

impl Lease {
    pub fn new(cluster: Arc<Cluster>, holder: Holder) -> Self {
        Self { cluster, holder }
    }

    /// Takes the seat from whoever has it. It returns false if a still newer login has taken it meanwhile.
    pub async fn take(&self, services: &Services, cause: Farewell) -> Result<bool, StorageError> {
        let (storage, key) = (&services.storage, self.holder.nickname.key());
        let version = loop {
            let (earlier, mut transaction) = (storage.get::<Holder>(key).await?, Transaction::default());
            transaction.expect_version::<Holder>(key.clone(), earlier.as_ref().map(|earlier| earlier.version));
            transaction.put::<Holder>(key.clone(), self.holder.clone());
            if let Some(earlier) = &earlier {
                evict(&mut transaction, earlier, cause);
            }
            match storage.commit(transaction).await {
                Err(StorageError::Conflict) => {}
                committed => break committed?,
            }
        };
        while let Some(account) = storage.get::<Account>(key).await? {
            let mut transaction = Transaction::default();
            transaction.expect_version::<Holder>(key.clone(), Some(version));
            transaction.replace::<Account>(&account, account.document.clone());
            match storage.commit(transaction).await {
                Ok(_) => break,
                Err(StorageError::Conflict) if self.is_stored(services).await? == Some(true) => {}
                Err(StorageError::Conflict) => return Ok(false),
                Err(error) => return Err(error),
            }
        }
        allowance::carry_over(services, key).await.map(|()| true)
    }

    /// Returns whether the seat is still this connection's. If its server was taken for dead, the seat is taken again, unless
    /// the account has changed since this connection has `known` it.
    pub async fn is_held(&self, services: &Services, known: &Stored<Account>) -> Result<bool, StorageError> {
        if let Some(is_own) = self.is_stored(services).await? {
            return Ok(is_own);
        }
        let mut transaction = Transaction::default();
        transaction.expect(known);
        transaction.insert::<Holder>(known.key.clone(), self.holder.clone());
        match services.storage.commit(transaction).await {
            Err(StorageError::Conflict) => Ok(false),
            committed => committed.map(|_| true),
        }
    }

    pub fn set_whereabouts(&mut self, whereabouts: Option<&'static str>) {
        self.holder.whereabouts = whereabouts.map(Cow::from);
        self.cluster.writer.note(self.holder.token, Change::Holder(self.holder.clone()));
    }

    /// Returns whether the stored holder is this one, if there is any.
    async fn is_stored(&self, services: &Services) -> Result<Option<bool>, StorageError> {
        let stored = services.storage.get::<Holder>(self.holder.nickname.key()).await?;
        Ok(stored.map(|stored| stored.token == self.holder.token))
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.cluster.writer.note(self.holder.token, Change::Released(self.holder.nickname.clone()));
    }
}

impl Document for Holder {
    const COLLECTION: &'static str = "seats";

    fn entries(&self, _: &str) -> Vec<Entry> {
        vec![ONLINE.entry("", &[]), LISTENERS.entry(&Room::seat_of(&self.nickname).topic(), &[])]
    }
}

impl Relayed for Eviction {
    const KIND: &'static str = "eviction";
}

impl Handled for Eviction {
    async fn handle(self, services: &Services, _: Version) -> Result<(), StorageError> {
        services.online.evict_holder(&self.player, self.token, self.cause);
        Ok(())
    }
}
