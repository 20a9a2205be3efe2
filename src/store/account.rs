//! Everything that is kept about one player.

use std::{collections::BTreeMap, sync::Arc};

use crate::game::{
    Id, Named, Nickname, Survivor,
    catacombs::{Difficulty, Score},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub nickname: Nickname,
    pub password_hash: Arc<str>,
    pub preferences: Preferences,
    pub survivor: Survivor,
    pub ranks: Ranks,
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

/// How the player's own records stand on the leaderboards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ranks {
    pub run_is_imported: bool,
    pub by_difficulty: Arc<BTreeMap<Difficulty, Rank>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rank {
    /// Not the record if that was imported, or the operator has edited the leaderboard.
    pub row: Option<Score>,
    /// In Unix milliseconds: among equals the earlier ranks higher.
    pub set_at_ms: u64,
    /// The player's record at that time. If it is another now, the operator has edited it.
    pub record: Option<Score>,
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
    pub fn new(nickname: Nickname, password_hash: String, survivor: Survivor) -> Self {
        let (preferences, ranks) = Default::default();
        Self { nickname, password_hash: password_hash.into(), preferences, survivor, ranks, sequence: 0 }
    }

    pub fn with(&self, survivor: Survivor) -> Self {
        let (nickname, password_hash, ranks) = (self.nickname.clone(), self.password_hash.clone(), self.ranks.clone());
        Self { nickname, password_hash, survivor, ranks, ..*self }
    }

    /// This state as the next commit.
    pub(super) fn next(mut self: Arc<Self>) -> Arc<Self> {
        Arc::make_mut(&mut self).sequence += 1;
        self
    }

    pub fn standings(&self) -> impl Iterator<Item = Standing> {
        Difficulty::all().filter_map(|difficulty| self.standing(difficulty))
    }

    pub fn standing(&self, difficulty: Difficulty) -> Option<Standing> {
        let Rank { row, set_at_ms, .. } = self.rank(difficulty);
        let score = if self.record_was_edited(difficulty) { self.record(difficulty) } else { row };
        Some(Standing { difficulty, nickname: self.nickname.clone(), score: score?, set_at_ms })
    }

    pub fn record_was_edited(&self, difficulty: Difficulty) -> bool {
        self.rank(difficulty).record != self.record(difficulty)
    }

    pub fn set_row(&mut self, difficulty: Difficulty, row: Option<Score>, set_at_ms: u64) {
        let rank = Rank { row, set_at_ms, record: self.record(difficulty) };
        Arc::make_mut(&mut self.ranks.by_difficulty).insert(difficulty, rank);
    }

    /// Settles the run that ended between `before` and now. Returns the player's new row, if it earned one.
    pub fn rank_run(&mut self, before: &Self, difficulty: Difficulty, score: Score, now_ms: u64) -> Option<Standing> {
        let old = before.standing(difficulty).map(|old| old.score);
        if std::mem::take(&mut self.ranks.run_is_imported) || Some(score) <= old {
            self.set_row(difficulty, old, before.rank(difficulty).set_at_ms);
            return None;
        }
        self.set_row(difficulty, Some(score), now_ms);
        self.standing(difficulty)
    }

    pub fn rank(&self, difficulty: Difficulty) -> Rank {
        self.ranks.by_difficulty.get(&difficulty).copied().unwrap_or_default()
    }

    fn record(&self, difficulty: Difficulty) -> Option<Score> {
        self.survivor.records.get(&difficulty).copied()
    }
}
