//! The operator's orders about accounts. Each returns what to print.

use std::net::Ipv4Addr;

use anyhow::{Context, anyhow};

use super::{
    Password,
    deletion::{self, Deletion},
    keys::Keys,
    logins,
};
use crate::{
    account::Account,
    framework::{
        Farewell, Seat, Services, cluster,
        orders::{NOT_SAVED, check_known},
        presence,
    },
    rules::Nickname,
    storage::Transaction,
};

pub async fn reset_password(services: &Services, nickname: &Nickname) -> anyhow::Result<String> {
    let (password, logins) = (Password::invent(), logins(services).map_err(|_| anyhow!("the server is not ready"))?);
    let password_hash =
        logins.hashers.hash(Password::new(&password)).result().await.context("can't hash a password")?;
    let (seat, mut transaction) = (seat_of(services, nickname, Farewell::PasswordReset).await?, Transaction::default());
    let account = Account { password_hash, receipt: None, ..Account::clone(&seat.account) };
    transaction.replace::<Account>(&seat.account, account.next());
    // Whoever had the old password may have added a key.
    transaction.discard::<Keys>(nickname.key().clone());
    services.storage.commit(transaction).await.context(NOT_SAVED)?;
    drop(services.storage.update_file::<Account>(nickname.key()).await);
    drop(seat);
    cluster::settle(services).await;
    Ok(format!("{nickname} can change it with the command `password` at the base\npassword: {password}"))
}

/// Removes a player for good. No backup may be under way.
pub async fn delete(services: &Services, nickname: &Nickname) -> anyhow::Result<String> {
    if !services.storage.exists::<Deletion>(nickname.key()).await? {
        deletion::begin(services, seat_of(services, nickname, Farewell::Deleted).await?).await.context(NOT_SAVED)?;
    }
    let finished = deletion::finish(services, nickname).await;
    finished.context("the player could not be deleted whole. Run this again when saving works. The cause")?;
    cluster::settle(services).await;
    Ok(format!("deleted {nickname}"))
}

/// Takes a player's seat, as a login would, so that their connection is closed before the order is carried out.
async fn seat_of(services: &Services, nickname: &Nickname, cause: Farewell) -> anyhow::Result<Seat> {
    check_known(services, nickname).await?;
    let load =
        || async { services.storage.get::<Account>(nickname.key()).await?.context("the player has just been deleted") };
    let seat = presence::take_seat(services, &*load().await?, Ipv4Addr::LOCALHOST.into(), cause, load()).await?;
    seat.context("the player logged in at that very moment. Try again.")
}
