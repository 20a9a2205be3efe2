//! Documents that name a player. A deleted player must leave none behind, whatever is being committed at that moment.

use serde::{Deserialize, Serialize};

use super::{Audience, Context, Push, Relayed, Services, View, notify};
use crate::{
    account::Account,
    rules::Nickname,
    storage::{Document, Query, StorageError, Transaction},
    text::{Fact, Tone, fact},
};

/// One step of deleting a player writes no more documents of one list than this.
pub const FORGOTTEN_AT_ONCE: u64 = 100;

/// Returns whether a player exists. If so, the transaction conflicts should they be deleted before it commits.
pub async fn expect_player(
    services: &Services,
    transaction: &mut Transaction,
    player: &Nickname,
) -> Result<bool, StorageError> {
    let exists = services.storage.exists::<Account>(player.key()).await?;
    if exists {
        transaction.expect_exists::<Account>(player.key().clone());
    }
    Ok(exists)
}

/// Adds to a transaction the removal of the first few documents of a list.
pub async fn discard_listed<D: Document>(
    services: &Services,
    list: Query,
    transaction: &mut Transaction,
) -> Result<(), StorageError> {
    for row in services.storage.rows(list.take(FORGOTTEN_AT_ONCE)).await? {
        transaction.discard::<D>(row.key);
    }
    Ok(())
}

/// Adds to a transaction a change of the first few accounts of a list, whose seats the caller does not hold. `change` returns
/// whether it has changed anything. The connection of a player who is online then reads their account again.
pub async fn change_listed(
    services: &Services,
    list: Query,
    transaction: &mut Transaction,
    change: impl Fn(&mut Account) -> bool,
) -> Result<(), StorageError> {
    let mut changed = 0;
    for row in services.storage.rows(list).await? {
        // A file that can't be read is left as it is.
        let Ok(Some(read)) = services.storage.get::<Account>(&row.key).await else { continue };
        let mut account = Account::clone(&read);
        if change(&mut account) {
            transaction.replace::<Account>(&read, account.next());
            notify(transaction, Audience::Player(read.nickname.clone()), AccountHasChanged);
            changed += 1;
        }
        if changed == FORGOTTEN_AT_ONCE {
            break;
        }
    }
    Ok(())
}

/// This push is never shown.
#[derive(Deserialize, Serialize)]
pub(super) struct AccountHasChanged;

/// This push is never shown either. Whatever other servers had to say to its player may have been lost.
pub(super) struct MessagesWereMissed;

impl Relayed for AccountHasChanged {
    const KIND: &'static str = "account_changed";
}

impl Push for MessagesWereMissed {
    fn describe(&self, view: &View) -> (Tone, Fact) {
        AccountHasChanged.describe(view)
    }

    fn arrive(&self, context: &mut Context) -> bool {
        context.has_deliveries = true;
        AccountHasChanged.arrive(context)
    }
}

impl Push for AccountHasChanged {
    fn describe(&self, _: &View) -> (Tone, Fact) {
        (Tone::Plain, fact!("account_changed"))
    }

    fn arrive(&self, context: &mut Context) -> bool {
        context.is_stale = true;
        false
    }
}
