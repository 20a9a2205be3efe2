//! An [`Account`] is the document that holds everything about one player: their password, settings, hero and results.
//!
//! Nearly every feature reads or changes it, so it lies below them all. [`format`] is how it is written, and
//! [`Standing`] is how it appears on a leaderboard.

mod document;
pub mod format;
mod former_name;
mod ranks;
mod receipt;
mod sessions;
mod status;
#[cfg(test)]
mod tests;

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

pub use document::{ALL, BEFRIENDING, EDITED_RECORDS, FIGHTING_RISEN, IGNORING, LEAVING, LOOKALIKES, STAFF};
pub use former_name::{FORMER_NAMES, FormerName};
pub use ranks::{Proof, ROWS, Ranks, Standing, finished_group};
pub use receipt::Receipt;
pub use sessions::{Session, Sessions};
pub use status::{Role, Status};

use crate::rules::{
    Id, Nickname, Survivor,
    career::{Career, Tally},
    nickname::Key,
};

/// A password hash may ask for at most this much memory and this many iterations.
pub const MAX_HASH_MEMORY_KIB: u32 = 1 << 20;
pub const MAX_HASH_ITERATIONS: u32 = 100;

/// One player. Its key is their nickname's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub nickname: Nickname,
    pub password_hash: Arc<str>,
    pub status: Arc<Status>,
    pub preferences: Preferences,
    pub survivor: Survivor,
    pub ranks: Ranks,
    pub radio: Arc<Radio>,
    pub career: Arc<Career>,
    /// This changes with most moves of a fight, so it is kept apart from the career.
    pub tally: Arc<Tally>,
    pub receipt: Option<Arc<Receipt>>,
    /// This counts the commits that led here. Of two copies, the one with more is the newer.
    pub sequence: u64,
}

/// How a player wants to be spoken to. Where no choice has been made, the server's default or the terminal decides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Preferences {
    pub language: Option<Id>,
    pub color: Option<bool>,
    pub reader: Option<bool>,
}

impl Preferences {
    /// Returns these choices, with those of `older` for any that is not made.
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
    pub friends: BTreeMap<Key, Nickname>,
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
    pub fn new(nickname: Nickname, password_hash: Arc<str>, survivor: Survivor) -> Self {
        let (status, preferences, ranks, radio, career, tally) = Default::default();
        Self {
            nickname,
            password_hash,
            status,
            preferences,
            survivor,
            ranks,
            radio,
            career,
            tally,
            receipt: None,
            sequence: 0,
        }
    }

    /// Returns a copy that has another survivor.
    pub fn with(&self, survivor: Survivor) -> Self {
        let (nickname, password_hash, ranks) = (self.nickname.clone(), self.password_hash.clone(), self.ranks.clone());
        let (radio, career, tally) = (self.radio.clone(), self.career.clone(), self.tally.clone());
        let (status, receipt) = (self.status.clone(), self.receipt.clone());
        Self { nickname, password_hash, status, survivor, ranks, radio, career, tally, receipt, ..*self }
    }

    pub fn status_mut(&mut self) -> &mut Status {
        Arc::make_mut(&mut self.status)
    }

    /// Returns this state as the next one to be committed.
    pub fn next(mut self) -> Self {
        self.sequence += 1;
        self
    }
}
