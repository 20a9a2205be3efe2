//! Which nicknames may be given out.

use crate::{
    account::{Account, LOOKALIKES},
    framework::Services,
    rules::Nickname,
    storage::{Query, StorageError},
};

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
