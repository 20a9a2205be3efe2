//! Who is playing in the whole world, and how to reach them. On files that is this server's [`super::online::Online`] alone.
//! On a database it is every server's, through the [`super::cluster`].

use std::{net::IpAddr, sync::Arc};

use futures_util::{StreamExt, TryStreamExt, stream};

use super::{
    Audience, Farewell, OnlinePlayer, Page, Push, Relayed, Seat, Services,
    cluster::{
        self,
        seats::{self, Holder, Lease},
    },
    online::place_of,
    push, read_page,
};
use crate::{
    account::Account,
    rules::Nickname,
    storage::{Query, StorageError, Stored, Transaction},
};

/// So many documents are read at once for a list of players.
const READS_AT_ONCE: usize = 4;

/// Evicts whoever is playing this hero, on any server, and only then runs `load`. It returns `None` if a still newer login got
/// in first.
pub async fn take_seat<E: From<StorageError>>(
    services: &Services,
    known: &Account,
    address: IpAddr,
    cause: Farewell,
    load: impl Future<Output = Result<Stored<Account>, E>>,
) -> Result<Option<Seat>, E> {
    let token = rand::random();
    let holder = || Holder { nickname: known.nickname.clone(), token, address, whereabouts: None };
    let lease = services.cluster.as_ref().map(|cluster| Lease::new(cluster.clone(), holder()));
    let take = async {
        match &lease {
            Some(lease) if !lease.take(services, cause).await? => Ok(None),
            _ => load.await.map(Some),
        }
    };
    let mut seat = services.online.take_seat(known, (address, token), cause, take).await?;
    if let Some(seat) = &mut seat {
        seat.lease = lease;
    }
    Ok(seat)
}

/// Counts the players who are online. While the database is away, this is the [`estimate`].
pub async fn count(services: &Services) -> u64 {
    if let Some(cluster) = &services.cluster
        && let Ok(total) = services.storage.count(Query::of(seats::ONLINE, "")).await
    {
        cluster.set_online_elsewhere(total.saturating_sub(services.online.count() as u64));
    }
    estimate(services)
}

/// Counts this server's players, and as many on the others as there were a short while ago.
pub fn estimate(services: &Services) -> u64 {
    services.online.count() as u64 + services.cluster.as_ref().map_or(0, |cluster| cluster.online_elsewhere())
}

pub async fn is_online(services: &Services, player: &Nickname) -> Result<bool, StorageError> {
    let is_here = services.online.has(player);
    Ok(is_here || services.cluster.is_some() && services.storage.exists::<Holder>(player.key()).await?)
}

/// Returns the token of the connection that a player is playing on, if they are online.
pub async fn connection_of(services: &Services, player: &Nickname) -> Result<Option<u64>, StorageError> {
    if services.cluster.is_none() {
        return Ok(services.online.connection_of(player));
    }
    Ok(services.storage.get::<Holder>(player.key()).await?.map(|holder| holder.token))
}

/// Says of each of these players whether they are online.
pub async fn are_online(services: &Services, players: Vec<Nickname>) -> Result<Vec<(Nickname, bool)>, StorageError> {
    let ask = |player: Nickname| async move { is_online(services, &player).await.map(|answer| (player, answer)) };
    stream::iter(players).map(ask).buffered(READS_AT_ONCE).try_collect().await
}

/// Returns a player as `who` lists them, if they are online.
pub async fn find(services: &Services, player: &Nickname) -> Result<Option<OnlinePlayer>, StorageError> {
    match services.online.player(player) {
        None if services.cluster.is_some() => match services.storage.get(player.key()).await? {
            Some(holder) => describe(services, &holder).await,
            None => Ok(None),
        },
        here => Ok(here),
    }
}

/// Lists players in order of nickname. While the database is away, it lists only this server's.
pub async fn page(services: &Services, number: u64, size: u64) -> Page<OnlinePlayer> {
    let everywhere =
        if services.cluster.is_some() { page_of_the_world(services, number, size).await.ok() } else { None };
    everywhere.unwrap_or_else(|| services.online.page(number, size))
}

/// Sends a push that goes with no change. Players on other servers don't get it while the database is away.
pub async fn send(services: &Services, audience: Audience, push: impl Push + Relayed) {
    let push = Arc::new(push);
    audience.deliver(&services.online, &(push.clone() as _));
    if services.cluster.is_some() && !matches!(&audience, Audience::Player(player) if services.online.has(player)) {
        let mut transaction = Transaction::default();
        push::relay(&mut transaction, audience, push);
        drop(tokio::time::timeout(cluster::PATIENCE, services.storage.commit(transaction)).await);
    }
}

/// Sends a push to those of some players who are online. Nobody waits for it, and it may be skipped on a busy database.
pub fn send_to_each(services: &Services, players: Vec<Nickname>, push: impl Push + Relayed) {
    let (push, mut transaction) = (Arc::new(push), Transaction::default());
    let (here, elsewhere): (Vec<_>, Vec<_>) = players.into_iter().partition(|player| services.online.has(player));
    for player in here {
        services.online.send(&player, &(push.clone() as _));
    }
    if services.cluster.is_some() && !elsewhere.is_empty() {
        for player in elsewhere {
            push::relay(&mut transaction, Audience::Player(player), push.clone());
        }
        services.storage.commit_soon(transaction);
    }
}

/// Sends chat to a player who is online and listening to chat, and returns their nickname as they registered it.
pub async fn send_if_listening(
    services: &Services,
    to: &Nickname,
    push: impl Push + Relayed,
) -> Result<Option<Nickname>, StorageError> {
    let push = Arc::new(push);
    if services.cluster.is_none() || services.online.has(to) {
        return Ok(services.online.send_if_listening(to, &(push as _)));
    }
    if !is_online(services, to).await? {
        return Ok(None);
    }
    let listener = services.storage.get::<Account>(to.key()).await?.filter(|account| !account.radio.quiet);
    let (Some(listener), mut transaction) = (listener, Transaction::default()) else { return Ok(None) };
    transaction.expect_exists::<Holder>(to.key().clone());
    push::relay(&mut transaction, Audience::Player(to.clone()), push);
    services.storage.commit(transaction).await.map(|_| Some(listener.nickname.clone()))
}

/// Disconnects the players whose nickname and address `is_meant` picks, and returns how many they were. If it can pick `only`
/// one player, nobody else's seat is read.
pub async fn evict(
    services: &Services,
    only: Option<&Nickname>,
    is_meant: impl Fn(&Nickname, IpAddr) -> bool,
    cause: Farewell,
) -> Result<usize, StorageError> {
    let mut elsewhere = Vec::new();
    if services.cluster.is_some() {
        elsewhere = match only {
            Some(player) => Vec::from_iter(services.storage.get::<Holder>(player.key()).await?),
            None => seats::holders(services, |holder| is_meant(&holder.nickname, holder.address)).await?,
        };
        elsewhere.retain(|holder| !services.online.has(&holder.nickname));
        let mut transaction = Transaction::default();
        for holder in &elsewhere {
            seats::evict(&mut transaction, holder, cause);
        }
        services.storage.commit(transaction).await?;
    }
    Ok(elsewhere.len() + services.online.evict(|player| is_meant(&player.nickname, player.address), cause))
}

async fn page_of_the_world(services: &Services, number: u64, size: u64) -> Result<Page<OnlinePlayer>, StorageError> {
    let Page { rows, number, pages, total } =
        read_page(&services.storage, Query::of(seats::ONLINE, ""), true, (number, size)).await?;
    let describe = |row: crate::storage::Row| async move { describe(services, &row.into_stored()?).await };
    let rows: Vec<_> = stream::iter(rows).map(describe).buffered(READS_AT_ONCE).try_collect().await?;
    Ok(Page { rows, number, pages, total }.filter_map(|player| player))
}

/// A hero's level and place change too often to be kept with their seat, so they are read from their account.
async fn describe(services: &Services, holder: &Stored<Holder>) -> Result<Option<OnlinePlayer>, StorageError> {
    if let Some(player) = services.online.player(&holder.nickname) {
        return Ok(Some(player));
    }
    let Some(account) = services.storage.get::<Account>(&holder.key).await? else { return Ok(None) };
    let place = holder.whereabouts.clone().unwrap_or_else(|| place_of(&account.survivor).into());
    let (nickname, level, title) = (account.nickname.clone(), account.survivor.hero.level, account.career.title);
    Ok(Some(OnlinePlayer { nickname, level, title, place, address: holder.address, status: account.status.clone() }))
}
