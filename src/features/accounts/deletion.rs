//! Deleting a player, and all that names them.
//!
//! One commit removes the account and leaves a [`Deletion`]. From then on no transaction that names the player can commit, and
//! nobody can register the nickname. The features then forget the player in small steps, which a restart takes up again.
//!
//! A renaming is the deletion of the old nickname, with a successor who inherits everything before the rest is forgotten.

use anyhow::Context;
use serde::{Deserialize, Serialize};

use super::{BYE, keys::Keys, names};
use crate::{
    account::{Account, FORMER_NAMES, FormerName, LEAVING, LOOKALIKES, Receipt, Sessions},
    features::{
        leaderboards,
        timekeeper::{self, DAY_MS, Sweeps},
    },
    framework::{
        self, Context as Connection, Draft, Farewell, Outcome, Part, Renaming, Seat, Services, orders::failure,
        presence,
    },
    rules::Nickname,
    storage::{Document, Entry, List, Query, StorageError, Transaction},
    text::{Tone, fact},
};

/// A player who asks to be deleted has so many days to change their mind.
pub const GRACE_DAYS: u64 = 7;

const UNFINISHED: List = List::plain("deletions");

/// A player who has been deleted, and of whom something may be left. Its key is that player's.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Deletion {
    nickname: Nickname,
    #[serde(skip_serializing_if = "Option::is_none")]
    successor: Option<Nickname>,
}

/// A backup and a deletion each hold this, because they must not overlap.
#[derive(Default)]
pub struct FilesLock(pub tokio::sync::Mutex<()>);

impl Document for Deletion {
    const COLLECTION: &'static str = "deletions";

    fn entries(&self, _: &str) -> Vec<Entry> {
        vec![UNFINISHED.entry("", &[])]
    }
}

/// Removes the seat's account. [`finish`] removes the rest.
pub async fn begin(services: &Services, seat: Seat) -> Result<(), StorageError> {
    let mut transaction = Transaction::default();
    // A login on another server does not wait for this seat.
    if services.cluster.is_some() {
        transaction.expect(&seat.account);
    }
    remove(&mut transaction, &seat.account.nickname, None);
    services.storage.commit(transaction).await.map(drop)
}

/// Plans the commit that gives an account another nickname. Most of its things move in the same commit, and
/// [`finish`] moves the rest. Meanwhile, whatever is sent to the old nickname follows the [`FormerName`].
pub async fn plan_renaming(services: &Services, renaming: Renaming<'_>) -> anyhow::Result<Transaction> {
    let (Renaming { old, new }, mut transaction) = (renaming, Transaction::default());
    let account = framework::orders::account_of(services, old).await?;
    let renamed = Account { receipt: None, ..account.renamed(new) }.next();
    anyhow::ensure!(!names::has_a_lookalike(services, new, Some(old)).await?, failure!("nickname_is_taken", new));
    if new.is(old) {
        transaction.replace::<Account>(&account, renamed);
        return Ok(transaction);
    }
    let former = services.storage.get::<FormerName>(new.key()).await?;
    anyhow::ensure!(former.is_none_or(|former| former.now.is(old)), failure!("nickname_is_former", new));
    for rename in services.registry.hooks(|feature| feature.rename) {
        rename(services, renaming, &mut transaction).await?;
    }
    for form in new.skeletons() {
        transaction.expect_at_most(Query::of(LOOKALIKES, &form), old.skeletons().contains(&form).into());
    }
    transaction.expect(&account);
    transaction.expect_version::<Deletion>(new.key().clone(), None);
    remove(&mut transaction, old, Some(new));
    transaction.insert::<Account>(new.key().clone(), renamed);
    transaction.discard::<FormerName>(new.key().clone());
    transaction.put::<FormerName>(old.key().clone(), FormerName { was: old.clone(), now: new.clone() });
    Ok(transaction)
}

pub async fn rename(
    services: &Services,
    renaming: Renaming<'_>,
    transaction: &mut Transaction,
) -> Result<(), StorageError> {
    let follow = |former: &mut FormerName| renaming.apply(&mut former.now);
    framework::rewrite_listed(services, (FORMER_NAMES, renaming.old), transaction, follow).await?;
    renaming.move_own::<Keys>(services, transaction).await
}

fn remove(transaction: &mut Transaction, player: &Nickname, successor: Option<&Nickname>) {
    let key = player.key();
    transaction.discard::<Account>(key.clone());
    transaction.discard::<Sessions>(key.clone());
    transaction.discard::<Receipt>(key.clone());
    transaction.discard::<Keys>(key.clone());
    transaction.put::<Deletion>(key.clone(), Deletion { nickname: player.clone(), successor: successor.cloned() });
}

pub async fn finish(services: &Services, player: &Nickname) -> anyhow::Result<()> {
    let features = services.registry.features;
    let renames = features.iter().filter_map(|feature| Some((Some(feature.rename?), None)));
    let forgets = features.iter().filter_map(|feature| Some((None, Some(feature.forget?))));
    for (rename, forget) in Vec::from_iter(renames.chain(forgets)) {
        loop {
            // Another server may have finished this deletion, and the nickname may be someone else's by now.
            let Some(deletion) = services.storage.get::<Deletion>(player.key()).await? else { return Ok(()) };
            let mut transaction = Transaction::default();
            transaction.expect(&deletion);
            if let Some((rename, new)) = rename.zip(deletion.successor.as_ref()) {
                rename(services, Renaming { old: player, new }, &mut transaction).await?;
            }
            if let Some(forget) = forget {
                forget(services, player, &mut transaction).await?;
            }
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

/// Sets the day of the player's deletion, and logs them out everywhere, since a login calls it off.
pub async fn request(context: &mut Connection<'_>) -> Outcome {
    let (account, at_ms) = (context.account()?.clone(), timekeeper::stamp_ms(context.services) + GRACE_DAYS * DAY_MS);
    let mut draft = Draft { then: Some(&BYE), ..Draft::of(&account) };
    draft.account_mut().status_mut().deletion_at_ms = Some(at_ms);
    draft.transaction.discard::<Sessions>(account.key.clone());
    let reply = framework::commit(context, draft).await?;
    tracing::info!(nickname = %account.nickname, "a player has asked to be deleted in {GRACE_DAYS} days");
    Ok(reply.with(Part::Line(Tone::Plain, fact!("deletion_requested", days = GRACE_DAYS))))
}

/// Keeps the account of a player who has come back.
pub async fn call_off(context: &mut Connection<'_>) -> Option<Part> {
    let mut draft = Draft::of(context.account().ok().filter(|account| account.status.deletion_at_ms.is_some())?);
    draft.account_mut().status_mut().deletion_at_ms = None;
    let is_kept = framework::commit(context, draft).await.is_ok();
    Some(Part::Line(if is_kept { Tone::Good } else { Tone::Bad }, fact!("deletion_called_off", is_kept)))
}

/// Deletes the players whose week has surely passed. Whatever fails is found again by the next sweep.
pub async fn delete_the_leaving(services: &Services) {
    let mut sweeps = Sweeps::of(services);
    loop {
        sweeps.next().await;
        if let Err(error) = delete_those_due(services).await {
            tracing::debug!("a deletion that a player has asked for must wait: {error:#}");
        }
    }
}

async fn delete_those_due(services: &Services) -> anyhow::Result<()> {
    let (now_ms, lock) = (timekeeper::trusted_ms(services), services.state::<FilesLock>());
    let _no_backup = lock.0.lock().await;
    finish_interrupted(services).await?;
    for due in framework::accounts_listed(services, Query::of(LEAVING, "").before(&[now_ms])).await? {
        if presence::is_online(services, &due.nickname).await? {
            continue;
        }
        let seat = super::orders::seat_of(services, &due.nickname, Farewell::Deleted).await?;
        if seat.account.status.deletion_at_ms.is_some_and(|at_ms| at_ms < now_ms) {
            begin(services, seat).await?;
            finish(services, &due.nickname).await?;
            tracing::info!(nickname = %due.nickname, "deleted a player, as they had asked");
        }
    }
    Ok(())
}
