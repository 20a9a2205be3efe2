//! The document [`News`], which holds one [`Story`], and its lists.

use serde::{Deserialize, Serialize};

use crate::{
    account::format::score,
    rules::{
        Nickname,
        catacombs::{Difficulty, Score, daily::Day},
        outposts::Pace,
    },
    storage::{Document, Entry, List, id_of},
};

/// Each of these lists has the oldest first.
pub const ALL: List = List::plain("news");
pub const BY_SUBJECT: List = List::plain("news_by_subject");
pub const MENTIONING: List = List::plain("news_mentioning");

/// A story and its Unix time.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct News {
    pub at_ms: u64,
    pub story: Story,
}

/// Something that has happened, and that everyone may know of.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Story {
    Record {
        nickname: Nickname,
        difficulty: Difficulty,
        #[serde(with = "score")]
        score: Score,
    },
    DailyRecord {
        nickname: Nickname,
        day: Day,
        #[serde(with = "score")]
        score: Score,
    },
    Death {
        nickname: Nickname,
        /// This is the worth of what the hero rose with.
        worth: u64,
    },
    RisenSlain {
        nickname: Nickname,
        owner: Nickname,
    },
    Siege {
        won: bool,
        defenders: u64,
        best: Option<Nickname>,
    },
    /// The outpost that has this number has taken first place on its pace's leaderboard.
    OutpostRecord {
        outpost: u64,
        pace: Pace,
        tier: i64,
        score: i64,
    },
}

impl Story {
    /// Returns the player whom the story is about.
    pub(super) fn subject(&self) -> Option<&Nickname> {
        match self {
            Self::Record { nickname, .. }
            | Self::DailyRecord { nickname, .. }
            | Self::Death { nickname, .. }
            | Self::RisenSlain { nickname, .. } => Some(nickname),
            Self::Siege { .. } | Self::OutpostRecord { .. } => None,
        }
    }

    /// Returns everyone whom the story names, once each.
    pub(super) fn names(&self) -> Vec<&Nickname> {
        let other = match self {
            Self::RisenSlain { nickname, owner } => Some(owner).filter(|owner| !owner.is(nickname)),
            Self::Siege { best, .. } => best.as_ref(),
            _ => None,
        };
        self.subject().into_iter().chain(other).collect()
    }
}

impl Document for News {
    const COLLECTION: &'static str = "news";

    fn entries(&self, key: &str) -> Vec<Entry> {
        let order = [id_of(key)];
        let mut entries = vec![ALL.entry("", &order)];
        entries.extend(self.story.subject().map(|subject| BY_SUBJECT.entry(subject.key(), &order)));
        entries.extend(self.story.names().into_iter().map(|player| MENTIONING.entry(player.key(), &order)));
        entries
    }
}
