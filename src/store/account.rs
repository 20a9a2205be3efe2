//! Everything that is kept about one player.

use std::{collections::BTreeMap, sync::Arc};

use super::ranks::Ranks;
use crate::rules::{Id, Nickname, Survivor, nickname::Key};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub nickname: Nickname,
    pub password_hash: Arc<str>,
    pub preferences: Preferences,
    pub survivor: Survivor,
    pub ranks: Ranks,
    pub radio: Arc<Radio>,
    /// How many commits led here. Of two copies, the one with more is the newer.
    pub sequence: u64,
}

/// `None` is a choice not made: the server's default or the terminal decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Preferences {
    pub language: Option<Id>,
    pub color: Option<bool>,
    pub reader: Option<bool>,
}

impl Preferences {
    pub fn or(self, older: Self) -> Self {
        Self {
            language: self.language.or(older.language),
            color: self.color.or(older.color),
            reader: self.reader.or(older.reader),
        }
    }
}

/// What a player wants of the others.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Radio {
    pub ignored: BTreeMap<Key, Nickname>,
    pub quiet: bool,
    pub forbids_watching: bool,
    /// The number of the last news that a login has told of.
    pub news_seen: u64,
}

impl Radio {
    pub fn ignores(&self, other: &Nickname) -> bool {
        self.ignored.contains_key(other.key())
    }

    pub fn admits_watcher(&self, other: &Nickname) -> bool {
        !self.forbids_watching && !self.ignores(other)
    }
}

impl Account {
    pub fn new(nickname: Nickname, password_hash: String, survivor: Survivor) -> Self {
        let (preferences, ranks, radio) = Default::default();
        Self { nickname, password_hash: password_hash.into(), preferences, survivor, ranks, radio, sequence: 0 }
    }

    pub fn with(&self, survivor: Survivor) -> Self {
        let (nickname, password_hash, ranks) = (self.nickname.clone(), self.password_hash.clone(), self.ranks.clone());
        Self { nickname, password_hash, survivor, ranks, radio: self.radio.clone(), ..*self }
    }

    /// This state as the next commit.
    pub(super) fn next(mut self: Arc<Self>) -> Arc<Self> {
        Arc::make_mut(&mut self).sequence += 1;
        self
    }
}
