//! [`PlayerFile`] is `players/NICKNAME.json`.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{FORMAT, Invalid, StoredScore, hero::StoredHero, ranks::StoredRank, save::StoredRun};
use crate::{
    account::{Account, MAX_HASH_ITERATIONS, MAX_HASH_MEMORY_KIB, Preferences, Radio, Ranks, Receipt, Status},
    rules::{
        Id, Nickname,
        career::{Career, Tally},
        catacombs::{
            Difficulty, Recording, Run,
            daily::{Daily, Day},
        },
    },
};

/// A whole player.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct PlayerFile {
    format: u64,
    pub(super) nickname: String,
    password_hash: Arc<str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<Arc<Status>>,
    #[serde(default)]
    pub(super) preferences: StoredPreferences,
    pub(super) hero: StoredHero,
    pub(super) save: Option<StoredRun>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) save_moves: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) daily: Option<StoredDaily>,
    records: BTreeMap<Difficulty, StoredScore>,
    #[serde(default)]
    ranks: BTreeMap<Difficulty, StoredRank>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    daily_ranks: BTreeMap<Day, StoredRank>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) radio: Option<StoredRadio>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) career: Option<Arc<Career>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) tally: Option<Tally>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) receipt: Option<Arc<Receipt>>,
    #[serde(default)]
    save_is_imported: bool,
    #[serde(default)]
    pub(super) sequence: u64,
}

/// A player's language, colour and reader settings.
#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredPreferences {
    language: Option<Id>,
    color: Option<bool>,
    reader: Option<bool>,
}

/// The daily try that is under way.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredDaily {
    day: Day,
    ranked: bool,
    pub save: StoredRun,
    pub moves: Option<String>,
}

/// What a player wants of the others.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct StoredRadio {
    ignored: Vec<Nickname>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    friends: Vec<Nickname>,
    quiet: bool,
    forbids_watching: bool,
    news_seen: u64,
}

impl From<Preferences> for StoredPreferences {
    fn from(Preferences { language, color, reader }: Preferences) -> Self {
        Self { language, color, reader }
    }
}

impl From<&Radio> for StoredRadio {
    fn from(&Radio { ref ignored, ref friends, quiet, forbids_watching, news_seen }: &Radio) -> Self {
        let [ignored, friends] = [ignored, friends].map(|others| others.values().cloned().collect());
        Self { ignored, friends, quiet, forbids_watching, news_seen }
    }
}

impl From<StoredRadio> for Radio {
    fn from(StoredRadio { ignored, friends, quiet, forbids_watching, news_seen }: StoredRadio) -> Self {
        let [ignored, friends] =
            [ignored, friends].map(|others| others.into_iter().map(|other| (other.key().clone(), other)).collect());
        Self { ignored, friends, quiet, forbids_watching, news_seen }
    }
}

impl PlayerFile {
    pub fn of(account: &Account) -> Self {
        let moves = |run: &Run| run.recording.as_ref().map(Recording::text);
        let daily = account.survivor.daily.as_deref().map(|Daily { day, run, ranked }| StoredDaily {
            day: *day,
            ranked: *ranked,
            save: StoredRun::of(run),
            moves: moves(run),
        });
        let radio = (*account.radio != Radio::default()).then(|| (&*account.radio).into());
        Self {
            format: FORMAT,
            nickname: account.nickname.to_string(),
            password_hash: account.password_hash.clone(),
            status: Some(account.status.clone()).filter(|status| **status != Status::default()),
            preferences: account.preferences.into(),
            hero: StoredHero::of(&account.survivor),
            save: account.survivor.run.as_ref().map(StoredRun::of),
            records: account.survivor.records.iter().map(|(on, score)| (*on, (*score).into())).collect(),
            save_moves: account.survivor.run.as_ref().and_then(moves),
            daily,
            radio,
            career: Some(account.career.clone()).filter(|career| **career != Career::default()),
            tally: Some(*account.tally).filter(|tally| *tally != Tally::default()),
            ranks: account.ranks.by_difficulty.iter().map(|(on, rank)| (*on, rank.into())).collect(),
            daily_ranks: account.ranks.by_day.iter().map(|(on, rank)| (*on, rank.into())).collect(),
            save_is_imported: account.ranks.run_is_imported,
            receipt: account.receipt.clone(),
            sequence: account.sequence,
        }
    }

    /// Checks what the types alone cannot, and makes the account.
    pub fn open(self) -> Result<Account, Invalid> {
        let nickname = Nickname::parse(&self.nickname).map_err(|error| ("nickname", error.to_string()))?;
        if !is_checkable(&self.password_hash) {
            return Err(("password_hash", "is not an Argon2 hash within the limits of [auth]".to_owned()));
        }
        let records = self.records.into_iter().map(|(on, score)| (on, score.into()));
        let run = |stored: StoredRun, moves: Option<String>| {
            stored.open().map(|run| Run { recording: moves.as_deref().and_then(Recording::of), ..run })
        };
        let daily = self.daily.map(|StoredDaily { day, ranked, save, moves }| {
            let run = run(save, moves).map_err(|(key, cause)| ("daily", format!("{key} {cause}")))?;
            Ok(Box::new(Daily { day, ranked, run }))
        });
        let StoredPreferences { language, color, reader } = self.preferences;
        Ok(Account {
            nickname,
            password_hash: self.password_hash,
            status: self.status.unwrap_or_default(),
            preferences: Preferences { language, color, reader },
            ranks: Ranks {
                run_is_imported: self.save_is_imported && self.save.is_some(),
                by_difficulty: Arc::new(self.ranks.into_iter().map(|(on, rank)| (on, rank.into())).collect()),
                by_day: Arc::new(self.daily_ranks.into_iter().map(|(on, rank)| (on, rank.into())).collect()),
            },
            radio: Arc::new(self.radio.unwrap_or_default().into()),
            career: self.career.unwrap_or_default(),
            tally: self.tally.unwrap_or_default().into(),
            receipt: self.receipt,
            survivor: self.hero.open(
                self.save.map(|save| run(save, self.save_moves)).transpose()?,
                daily.transpose()?,
                records.collect(),
            ),
            // An edit must not leave the count with no room to grow.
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
