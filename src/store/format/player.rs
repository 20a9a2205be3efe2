//! `players/<nickname>.json`.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{FORMAT, Invalid, ReadError, StoredScore, hero::StoredHero, save::StoredRun};
use crate::{
    document::Problem,
    game::{Id, Nickname, catacombs::Difficulty},
    store::{
        Account, MAX_HASH_ITERATIONS, MAX_HASH_MEMORY_KIB, Preferences,
        account::{Rank, Ranks},
    },
};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerFile {
    format: u64,
    pub(super) nickname: String,
    password_hash: Arc<str>,
    #[serde(default)]
    preferences: StoredPreferences,
    pub(super) hero: StoredHero,
    pub(super) save: Option<StoredRun>,
    records: BTreeMap<Difficulty, StoredScore>,
    #[serde(default)]
    ranks: BTreeMap<Difficulty, StoredRank>,
    #[serde(default)]
    save_is_imported: bool,
    #[serde(default)]
    pub(super) sequence: u64,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct StoredPreferences {
    language: Option<Id>,
    color: Option<bool>,
    reader: Option<bool>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct StoredRank {
    row: Option<StoredScore>,
    set_at_ms: u64,
    record: Option<StoredScore>,
}

pub fn print(account: &Account) -> std::io::Result<Vec<u8>> {
    super::print(&PlayerFile::of(account))
}

pub fn parse(file: &Path, text: &str) -> Result<Account, ReadError> {
    let stored: PlayerFile = super::parse(file, text)?;
    Ok(stored.open().map_err(|(key, cause)| Problem::new(file, cause).key(key))?)
}

impl PlayerFile {
    pub(super) fn of(account: &Account) -> Self {
        let Preferences { language, color, reader } = account.preferences;
        let rank = |(on, &Rank { row, set_at_ms, record }): (&Difficulty, _)| {
            (*on, StoredRank { row: row.map(Into::into), set_at_ms, record: record.map(Into::into) })
        };
        Self {
            format: FORMAT,
            nickname: account.nickname.to_string(),
            password_hash: account.password_hash.clone(),
            preferences: StoredPreferences { language, color, reader },
            hero: StoredHero::of(&account.survivor),
            save: account.survivor.run.as_ref().map(StoredRun::of),
            records: account.survivor.records.iter().map(|(on, score)| (*on, (*score).into())).collect(),
            ranks: account.ranks.by_difficulty.iter().map(rank).collect(),
            save_is_imported: account.ranks.run_is_imported,
            sequence: account.sequence,
        }
    }

    pub(super) fn open(self) -> Result<Account, Invalid> {
        let nickname = Nickname::parse(&self.nickname).map_err(|error| ("nickname", error.to_string()))?;
        if !is_checkable(&self.password_hash) {
            return Err(("password_hash", "is not an Argon2 hash within the limits of [auth]".to_owned()));
        }
        let records = self.records.into_iter().map(|(on, score)| (on, score.into()));
        let rank = |(on, StoredRank { row, set_at_ms, record })| {
            (on, Rank { row: row.map(Into::into), set_at_ms, record: record.map(Into::into) })
        };
        let StoredPreferences { language, color, reader } = self.preferences;
        Ok(Account {
            nickname,
            password_hash: self.password_hash,
            preferences: Preferences { language, color, reader },
            ranks: Ranks {
                run_is_imported: self.save_is_imported && self.save.is_some(),
                by_difficulty: Arc::new(self.ranks.into_iter().map(rank).collect()),
            },
            survivor: self.hero.open(self.save.map(StoredRun::open).transpose()?, records.collect()),
            // So that an edit can't leave it with no room to grow.
            sequence: self.sequence.min(u64::MAX / 2),
        })
    }
}

/// A hash states its own cost, and a damaged one could ask for all the memory there is.
fn is_checkable(hash: &str) -> bool {
    let parsed = argon2::PasswordHash::new(hash).ok().filter(|parsed| parsed.hash.is_some());
    let cost = parsed.and_then(|parsed| argon2::Params::try_from(&parsed).ok());
    cost.is_some_and(|cost| cost.m_cost() <= MAX_HASH_MEMORY_KIB && cost.t_cost() <= MAX_HASH_ITERATIONS)
}
