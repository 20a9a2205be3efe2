//! Everything that is kept about one player.

use std::collections::BTreeMap;

use crate::game::{
    Id, Nickname, Survivor,
    catacombs::{Difficulty, Score},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub nickname: Nickname,
    pub password_hash: String,
    pub preferences: Preferences,
    pub survivor: Survivor,
    /// When each record was set, in Unix milliseconds: among equals the earlier ranks higher.
    pub record_times: BTreeMap<Difficulty, u64>,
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

/// One row of a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub difficulty: Difficulty,
    pub nickname: Nickname,
    pub score: Score,
    pub set_at_ms: u64,
}

impl Account {
    pub fn with(&self, survivor: Survivor) -> Self {
        let Self { nickname, password_hash, preferences, record_times, .. } = self;
        let (nickname, password_hash, record_times) = (nickname.clone(), password_hash.clone(), record_times.clone());
        Self { nickname, password_hash, preferences: *preferences, survivor, record_times }
    }

    pub fn standings(&self) -> impl Iterator<Item = Standing> {
        self.survivor.records.iter().map(|(difficulty, score)| Standing {
            difficulty: *difficulty,
            nickname: self.nickname.clone(),
            score: *score,
            set_at_ms: self.record_times.get(difficulty).copied().unwrap_or(0),
        })
    }
}
