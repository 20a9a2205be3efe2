//! Deleting a player, and all that names them.
//!
//! One commit removes the account and leaves a [`Deletion`]. From then on no transaction that names the player can commit, and
//! nobody can register the nickname. The features then forget the player in small steps, which a restart takes up again.

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::keys::Keys;
use crate::{
    account::{Account, Receipt, Sessions},
    features::leaderboards,
    framework::{Seat, Services},
    rules::Nickname,
    storage::{Document, Entry, List, Query, StorageError, Transaction},
};

const UNFINISHED: List = List::plain("deletions");

/// A player who has been deleted, and of whom something may be left. Its key is that player's.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Deletion {
    nickname: Nickname,
}

impl Document for Deletion {
    const COLLECTION: &'static str = "deletions";

    fn entries(&self, _: &str) -> Vec<Entry> {
        vec![UNFINISHED.entry("", &[])]
    }
}

/// Removes the seat's account. [`finish`] removes the rest.
pub async fn begin(services: &Services, seat: Seat) -> Result<(), StorageError> {
    let (key, mut transaction) = (&seat.account.key, Transaction::default());
    // A login on another server does not wait for this seat.
    if services.cluster.is_some() {
        transaction.expect(&seat.account);
    }
    transaction.discard::<Account>(key.clone());
    transaction.discard::<Sessions>(key.clone());
    transaction.discard::<Receipt>(key.clone());
    transaction.discard::<Keys>(key.clone());
    transaction.put::<Deletion>(key.clone(), Deletion { nickname: seat.account.nickname.clone() });
    services.storage.commit(transaction).await.map(drop)
}

pub async fn finish(services: &Services, player: &Nickname) -> anyhow::Result<()> {
    for feature in services.registry.features {
        while let Some(forget) = feature.forget {
            // Another server may have finished this deletion, and the nickname may be someone else's by now.
            let Some(deletion) = services.storage.get::<Deletion>(player.key()).await? else { return Ok(()) };
            let mut transaction = Transaction::default();
            transaction.expect(&deletion);
            forget(services, player, &mut transaction).await?;
            if transaction.is_empty() {
                break;
            }
            match services.storage.commit(transaction).await {
                Ok(_) | Err(StorageError::Conflict) => {}
                Err(error) => return Err(error.into()),
            }
        }
    }
    // A start would keep a row that the leaderboard's file still had, and the checkpoint takes the name out of the other files.
    leaderboards::write_file(services).await?;
    if let Some(files) = &services.files {
        files.checkpoint().await?;
    }
    let mut transaction = Transaction::default();
    transaction.discard::<Deletion>(player.key().clone());
    Ok(services.storage.commit(transaction).await.map(drop)?)
}

pub async fn finish_interrupted(services: &Services) -> anyhow::Result<()> {
    for deletion in services.storage.documents::<Deletion>(Query::of(UNFINISHED, "")).await? {
        finish(services, &deletion.nickname).await.with_context(|| deletion.nickname.to_string())?;
    }
    Ok(())
}
