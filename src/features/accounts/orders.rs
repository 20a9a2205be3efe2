//! The staff's orders about accounts.

use std::net::Ipv4Addr;

use anyhow::{Context, ensure};
use serde_json::json;

pub use super::invitations::invite;

use super::{
    Password,
    deletion::{self, Deletion, FilesLock},
    keys::Keys,
    logins,
};
use crate::{
    account::Account,
    features::siege::{self, Outlook},
    framework::{
        Farewell, Renaming, Seat, Services, cluster,
        orders::{Answer, NOT_SAVED, check_known, commit_planned, failure},
        presence,
    },
    rules::Nickname,
    storage::Transaction,
    text::fact,
};

pub async fn reset_password(services: &Services, nickname: &Nickname) -> anyhow::Result<Answer> {
    let (password, logins) = (Password::invent(), logins(services).map_err(|_| failure!("not_ready"))?);
    let password_hash =
        logins.hashers.hash(Password::new(&password)).result().await.context("can't hash a password")?;
    let (seat, mut transaction) = (seat_of(services, nickname, Farewell::PasswordReset).await?, Transaction::default());
    let mut account = Account { password_hash, receipt: None, ..Account::clone(&seat.account) };
    // Whoever had the old password may have made a recovery code, or added a key.
    account.status_mut().recovery_hash = None;
    transaction.replace::<Account>(&seat.account, account.next());
    transaction.discard::<Keys>(nickname.key().clone());
    services.storage.commit(transaction).await.context(NOT_SAVED)?;
    drop(services.storage.update_file::<Account>(nickname.key()).await);
    drop(seat);
    cluster::settle(services).await;
    let done = fact!("password_reset", nickname, password = password.clone());
    Ok(Answer::new(done, json!({"nickname": nickname, "password": password})))
}

/// Removes a player for good.
pub async fn delete(services: &Services, nickname: &Nickname) -> anyhow::Result<Answer> {
    let lock = services.state::<FilesLock>();
    let _no_backup = lock.0.lock().await;
    if !services.storage.exists::<Deletion>(nickname.key()).await? {
        deletion::begin(services, seat_of(services, nickname, Farewell::Deleted).await?).await.context(NOT_SAVED)?;
    }
    let finished = deletion::finish(services, nickname).await;
    finished.context(failure!("deleted_in_part"))?;
    cluster::settle(services).await;
    Ok(Answer::new(fact!("deleted", nickname), json!({"nickname": nickname})))
}

/// Gives a player another nickname. Only the operator `may_take_reserved` ones.
pub async fn rename(services: &Services, renaming: Renaming<'_>, may_take_reserved: bool) -> anyhow::Result<Answer> {
    let (Renaming { old, new }, lock) = (renaming, services.state::<FilesLock>());
    let letters = services.content.rules.hero.nickname_letters;
    ensure!(new.check_length(letters).is_ok(), failure!("nickname_length", min = letters.min, max = letters.max));
    ensure!(!super::is_command(&services.registry, &services.content, new), failure!("nickname_is_a_command", new));
    ensure!(may_take_reserved || !super::names::is_reserved(services, new), failure!("nickname_is_reserved", new));
    let is_calm = matches!(siege::outlook(services), Outlook::Calm { .. });
    ensure!(is_calm, failure!("siege_is_on", old));
    let _no_backup = lock.0.lock().await;
    deletion::finish_interrupted(services).await?;
    // A refusal must come before the player is disconnected.
    deletion::plan_renaming(services, renaming).await?;
    let seat = seat_of(services, old, Farewell::Renamed).await?;
    commit_planned(services, || deletion::plan_renaming(services, renaming)).await?;
    drop(seat);
    let finished = deletion::finish(services, old).await;
    finished.context(failure!("renamed_in_part"))?;
    cluster::settle(services).await;
    Ok(Answer::new(fact!("renamed", old, new), json!({"old": old, "new": new})))
}

/// Takes a player's seat, as a login would, so that their connection is closed before the order is carried out.
pub(super) async fn seat_of(services: &Services, nickname: &Nickname, cause: Farewell) -> anyhow::Result<Seat> {
    check_known(services, nickname).await?;
    let load = || async { services.storage.get::<Account>(nickname.key()).await?.context(failure!("just_deleted")) };
    let seat = presence::take_seat(services, &*load().await?, Ipv4Addr::LOCALHOST.into(), cause, load()).await?;
    seat.context(failure!("just_logged_in"))
}
