//! Which nicknames may be given out, and the [`FormerName`] that a renamed player leaves behind.

use serde::{Deserialize, Serialize};

use crate::{
    account::{Account, LOOKALIKES},
    framework::{self, Services},
    rules::Nickname,
    storage::{Document, Entry, Key, List, Query, StorageError, Transaction},
};

/// The former nicknames of one player.
pub const BY_HOLDER: List = List::plain("former_names");

/// Who a nickname has become. Its key is that nickname's, and nobody can register it again while its holder exists.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct FormerName {
    pub was: Nickname,
    pub now: Nickname,
}

impl Document for FormerName {
    const COLLECTION: &'static str = "former_names";

    fn entries(&self, _: &str) -> Vec<Entry> {
        vec![BY_HOLDER.entry(self.now.key(), &[])]
    }
}

/// Returns the nickname that a player has now, unless they have been deleted. The transaction then expects their account.
pub async fn expect_holder(
    services: &Services,
    transaction: &mut Transaction,
    player: &Nickname,
) -> Result<Option<Nickname>, StorageError> {
    if framework::expect_player(services, transaction, player).await? {
        return Ok(Some(player.clone()));
    }
    let Some(former) = services.storage.get::<FormerName>(player.key()).await? else { return Ok(None) };
    Ok(framework::expect_player(services, transaction, &former.now).await?.then(|| former.now.clone()))
}

/// Returns the keys of the nicknames that a player has had before.
pub async fn former_keys(services: &Services, player: &Nickname) -> Result<Vec<Key>, StorageError> {
    Ok(services.storage.rows(Query::of(BY_HOLDER, player.key())).await?.into_iter().map(|row| row.key).collect())
}

/// Returns whether a nickname passes for the staff, or for one that the operator has reserved.
pub fn is_reserved(services: &Services, nickname: &Nickname) -> bool {
    let reserved = services.config.accounts.reserved_names.iter().filter_map(|name| Nickname::parse(name).ok());
    let own = nickname.skeletons();
    nickname.passes_for_staff() || reserved.flat_map(|name| name.skeletons()).any(|form| own.contains(&form))
}

/// Returns whether a nickname looks like that of any player but its `claimant`.
pub async fn has_a_lookalike(
    services: &Services,
    nickname: &Nickname,
    claimant: Option<&Nickname>,
) -> Result<bool, StorageError> {
    let is_another = |key: &str| claimant.is_none_or(|claimant| **claimant.key() != *key);
    for form in nickname.skeletons() {
        if services.storage.rows(Query::of(LOOKALIKES, &form)).await?.iter().any(|row| is_another(&row.key)) {
            return Ok(true);
        }
    }
    // An account of an earlier version is listed only in small letters, so one with a capital I is looked for by its key.
    for (at, _) in nickname.key().match_indices('l') {
        let mut key = nickname.key().to_string();
        key.replace_range(at..=at, "i");
        if is_another(&key)
            && let Ok(Some(other)) = services.storage.get::<Account>(&key.into()).await
            && other.nickname.as_seen() == nickname.as_seen()
        {
            return Ok(true);
        }
    }
    Ok(false)
}
