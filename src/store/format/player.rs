//! `players/<nickname>.json`.

use std::{collections::BTreeMap, path::Path};

use serde::{Deserialize, Serialize};

use super::{FORMAT, Invalid, ReadError, hero::StoredHero, save::StoredRun};
use crate::{
    document::Problem,
    game::{
        Id, Nickname,
        catacombs::{Difficulty, Score},
    },
    store::{Account, MAX_HASH_ITERATIONS, MAX_HASH_MEMORY_KIB, Preferences},
};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct PlayerFile {
    format: u64,
    nickname: String,
    password_hash: String,
    #[serde(default)]
    preferences: StoredPreferences,
    hero: StoredHero,
    save: Option<StoredRun>,
    records: BTreeMap<Difficulty, StoredScore>,
    #[serde(default)]
    records_set_at_ms: BTreeMap<Difficulty, u64>,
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
struct StoredScore {
    max_level: u64,
    coins: u64,
}

pub fn print(account: &Account) -> std::io::Result<Vec<u8>> {
    let Preferences { language, color, reader } = account.preferences;
    let records = account.survivor.records.iter();
    super::print(&PlayerFile {
        format: FORMAT,
        nickname: account.nickname.to_string(),
        password_hash: account.password_hash.clone(),
        preferences: StoredPreferences { language, color, reader },
        hero: StoredHero::of(&account.survivor),
        save: account.survivor.run.as_ref().map(StoredRun::from),
        records: records.map(|(&on, &Score { max_level, coins })| (on, StoredScore { max_level, coins })).collect(),
        records_set_at_ms: account.record_times.clone(),
    })
}

pub fn parse(file: &Path, text: &str) -> Result<Account, ReadError> {
    let stored: PlayerFile = super::parse(file, text)?;
    Ok(stored.open().map_err(|(key, cause)| Problem::new(file, cause).key(key))?)
}

impl PlayerFile {
    fn open(self) -> Result<Account, Invalid> {
        let nickname = Nickname::parse(&self.nickname).map_err(|error| ("nickname", error.to_string()))?;
        if !is_checkable(&self.password_hash) {
            return Err(("password_hash", "is not an Argon2 hash within the limits of [auth]".to_owned()));
        }
        let records = self.records.into_iter();
        let records = records.map(|(on, StoredScore { max_level, coins })| (on, Score { max_level, coins }));
        let StoredPreferences { language, color, reader } = self.preferences;
        Ok(Account {
            nickname,
            password_hash: self.password_hash,
            preferences: Preferences { language, color, reader },
            survivor: self.hero.open(self.save.map(StoredRun::open).transpose()?, records.collect()),
            record_times: self.records_set_at_ms,
        })
    }
}

/// A hash states its own cost, and a damaged one could ask for all the memory there is.
fn is_checkable(hash: &str) -> bool {
    let parsed = argon2::PasswordHash::new(hash).ok().filter(|parsed| parsed.hash.is_some());
    let cost = parsed.and_then(|parsed| argon2::Params::try_from(&parsed).ok());
    cost.is_some_and(|cost| cost.m_cost() <= MAX_HASH_MEMORY_KIB && cost.t_cost() <= MAX_HASH_ITERATIONS)
}
