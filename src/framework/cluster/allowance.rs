//! The limit on messages counts by account, so changing servers must not refill it. An [`Allowance`] carries it over.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use crate::{
    framework::{self, Services},
    storage::{Document, Entry, Key, List, Query, StorageError, Transaction},
};

const BY_TIME: List = List::plain("allowances");
const FORGOTTEN_AT_ONCE: u64 = 200;

/// The transient document of a player who has sent messages lately. Its key is that player's.
#[derive(Deserialize, Serialize)]
pub struct Allowance {
    /// The Unix time at which the allowance is full again.
    full_at_ms: u64,
}

impl Document for Allowance {
    const COLLECTION: &'static str = "allowances";

    fn entries(&self, _: &str) -> Vec<Entry> {
        vec![BY_TIME.entry("", &[self.full_at_ms])]
    }
}

/// Stores what a player has used, without waiting for that.
pub fn record(services: &Services, player: &Key) {
    let debt = if services.cluster.is_some() { services.messages.debt(player, Instant::now()) } else { Duration::ZERO };
    if !debt.is_zero() {
        let mut transaction = Transaction::default();
        transaction
            .put::<Allowance>(player.clone(), Allowance { full_at_ms: services.now_ms() + debt.as_millis() as u64 });
        services.storage.commit_soon(transaction);
    }
}

/// Charges a player who is logging in for what they have used on other servers.
pub(super) async fn carry_over(services: &Services, player: &Key) -> Result<(), StorageError> {
    if let Some(allowance) = services.storage.get::<Allowance>(player).await? {
        let debt = Duration::from_millis(allowance.full_at_ms.saturating_sub(services.now_ms()));
        services.messages.raise_debt(player.clone(), debt, Instant::now());
    }
    Ok(())
}

pub(super) async fn forget_full_ones(services: &Services) -> Result<(), StorageError> {
    let full = Query::of(BY_TIME, "").before(&[services.now_ms()]).take(FORGOTTEN_AT_ONCE);
    loop {
        let (allowances, mut transaction) =
            (services.storage.documents::<Allowance>(full.clone()).await?, Transaction::default());
        if allowances.is_empty() {
            return Ok(());
        }
        for allowance in &allowances {
            transaction.remove(allowance);
        }
        framework::commit_alone(services, transaction).await?;
    }
}
