//! Documents that name a player. A deleted player must leave none behind, whatever is being committed at that moment.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Audience, Context, Push, Relayed, Services, View, notify};
use crate::{
    account::{Account, FORMER_NAMES, FormerName},
    rules::Nickname,
    storage::{Document, Key, List, Query, StorageError, Stored, Transaction},
    text::{Fact, Tone, fact},
};

/// One step of deleting a player writes no more documents of one list than this.
pub const FORGOTTEN_AT_ONCE: u64 = 100;

/// A player's old nickname and their new one.
#[derive(Clone, Copy)]
pub struct Renaming<'a> {
    pub old: &'a Nickname,
    pub new: &'a Nickname,
}

/// All that is stored of one player, by the name of each kind of thing.
#[derive(Default, Serialize)]
pub struct PersonalData(BTreeMap<&'static str, serde_json::Value>);

impl Renaming<'_> {
    /// Gives a nickname the new value if it has the old one.
    pub fn apply(self, nickname: &mut Nickname) {
        if nickname.is(self.old) {
            nickname.clone_from(self.new);
        }
    }

    /// Moves the old nickname's entry of a list of other players, and returns whether there was one.
    pub fn apply_to_list(self, others: &mut BTreeMap<Key, Nickname>) -> bool {
        others.remove(self.old.key()).map(|_| others.insert(self.new.key().clone(), self.new.clone())).is_some()
    }

    /// Adds to a transaction the move of the document whose key is the player's, if there is one.
    pub async fn move_own<D: Document>(
        self,
        services: &Services,
        transaction: &mut Transaction,
    ) -> Result<(), StorageError> {
        if let Some(stored) = services.storage.get::<D>(self.old.key()).await? {
            transaction.remove(&stored);
            transaction.put::<D>(self.new.key().clone(), stored.document);
        }
        Ok(())
    }
}

impl PersonalData {
    pub fn add(&mut self, name: &'static str, value: &impl Serialize) {
        self.0.insert(name, serde_json::to_value(value).unwrap_or_default());
    }

    /// Adds the documents that are in the player's group of a list.
    pub async fn add_listed<D: Document>(
        &mut self,
        services: &Services,
        (name, list): (&'static str, List),
        player: &Nickname,
    ) -> Result<(), StorageError> {
        let stored = services.storage.documents::<D>(Query::of(list, player.key())).await?;
        self.add(name, &Vec::from_iter(stored.iter().map(|stored| &**stored)));
        Ok(())
    }
}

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

/// Returns the nickname that a player has now, unless they have been deleted. The transaction then expects their account.
pub async fn expect_holder(
    services: &Services,
    transaction: &mut Transaction,
    player: &Nickname,
) -> Result<Option<Nickname>, StorageError> {
    if expect_player(services, transaction, player).await? {
        return Ok(Some(player.clone()));
    }
    let Some(former) = services.storage.get::<FormerName>(player.key()).await? else { return Ok(None) };
    Ok(expect_player(services, transaction, &former.now).await?.then(|| former.now.clone()))
}

/// Returns the keys of the nicknames that a player has had before.
pub async fn former_keys(services: &Services, player: &Nickname) -> Result<Vec<Key>, StorageError> {
    Ok(services.storage.rows(Query::of(FORMER_NAMES, player.key())).await?.into_iter().map(|row| row.key).collect())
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

/// Reads the accounts of a short list. One whose file can't be read is left out.
pub async fn accounts_listed(services: &Services, list: Query) -> Result<Vec<Stored<Account>>, StorageError> {
    let mut accounts = Vec::new();
    for row in services.storage.rows(list).await? {
        match services.storage.get(&row.key).await {
            Err(StorageError::Unreadable(_)) => {}
            account => accounts.extend(account?),
        }
    }
    Ok(accounts)
}

/// Adds to a transaction a change of the first few documents in a player's group of a list.
pub async fn rewrite_listed<D: Document + Clone>(
    services: &Services,
    (list, player): (List, &Nickname),
    transaction: &mut Transaction,
    change: impl Fn(&mut D),
) -> Result<(), StorageError> {
    for read in services.storage.documents::<D>(Query::of(list, player.key()).take(FORGOTTEN_AT_ONCE)).await? {
        let mut document = D::clone(&read);
        change(&mut document);
        transaction.replace::<D>(&read, document);
    }
    Ok(())
}

/// Adds to a transaction a change of an account whose seat the caller does not hold.
pub fn replace_account(transaction: &mut Transaction, read: &Stored<Account>, account: Account) {
    transaction.replace::<Account>(read, account.next());
    notify(transaction, Audience::Player(read.nickname.clone()), AccountHasChanged);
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
            replace_account(transaction, &read, account);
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
