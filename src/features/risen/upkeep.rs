//! What happens to the risen as time passes, and when a player is deleted.

use super::document::{BY_AGE, BY_OWNER, HELD, Risen};
use crate::{
    account::{Account, FIGHTING_RISEN},
    features::timekeeper::{self, Sweeps},
    framework::{self, Services, presence},
    rules::{Nickname, hunts::risen},
    storage::{Query, StorageError, Stored, Transaction},
};

/// A risen waits this long for an opponent who has gone offline.
const PATIENCE_MS: u64 = 10 * 60_000;

/// Whatever fails or conflicts is found again by the next sweep.
pub async fn run(services: &Services) {
    let mut sweeps = Sweeps::of(services);
    loop {
        sweeps.next().await;
        drop(release_the_deserted(services).await);
        drop(correct_future_times(services).await);
        let crumbled_ms =
            timekeeper::trusted_ms(services).saturating_sub(services.content.rules.world.risen.lasts_ms());
        timekeeper::delete_before::<Risen>(services, BY_AGE, crumbled_ms).await;
    }
}

pub async fn forget(services: &Services, player: &Nickname, transaction: &mut Transaction) -> Result<(), StorageError> {
    for held in services.storage.documents::<Risen>(Query::of(HELD, player.key())).await? {
        transaction.replace::<Risen>(&held, held.released());
    }
    let unname = |account: &mut Account| risen::make_ordinary(&mut account.survivor, player);
    framework::change_listed(services, Query::of(FIGHTING_RISEN, player.key()), transaction, unname).await?;
    framework::discard_listed::<Risen>(services, Query::of(BY_OWNER, player.key()), transaction).await
}

/// The opponent's fight goes on when they return, but the loot may be gone by then.
async fn release_the_deserted(services: &Services) -> Result<(), StorageError> {
    let now_ms = services.now_ms();
    for held in services.storage.documents::<Risen>(Query::of(HELD, "")).await? {
        if let Some(opponent) = held.opponent.as_ref().filter(|_| now_ms.abs_diff(held.met_at_ms) >= PATIENCE_MS)
            && !presence::is_online(services, opponent).await?
        {
            replace(services, &held, held.released()).await?;
        }
    }
    Ok(())
}

/// One that rose under a clock that was ahead gets its full time from now.
async fn correct_future_times(services: &Services) -> Result<(), StorageError> {
    let future = Query::of(BY_AGE, "").from(&[timekeeper::horizon_ms(services)]);
    for risen in services.storage.documents::<Risen>(future).await? {
        replace(services, &risen, Risen { rose_at_ms: timekeeper::stamp_ms(services), ..Risen::clone(&risen) }).await?;
    }
    Ok(())
}

async fn replace(services: &Services, read: &Stored<Risen>, risen: Risen) -> Result<(), StorageError> {
    let mut transaction = Transaction::default();
    transaction.replace::<Risen>(read, risen);
    framework::commit_alone(services, transaction).await
}

pub async fn rename(
    services: &Services,
    renaming: framework::Renaming<'_>,
    transaction: &mut Transaction,
) -> Result<(), StorageError> {
    let follow =
        |risen: &mut Risen| risen.opponent.iter_mut().chain([&mut risen.owner]).for_each(|name| renaming.apply(name));
    framework::rewrite_listed(services, (HELD, renaming.old), transaction, follow).await?;
    framework::rewrite_listed(services, (BY_OWNER, renaming.old), transaction, follow).await?;
    let follow = |account: &mut Account| {
        risen::opponent_mut(&mut account.survivor).map(|risen| renaming.apply(&mut risen.name)).is_some()
    };
    framework::change_listed(services, Query::of(FIGHTING_RISEN, renaming.old.key()), transaction, follow).await
}
