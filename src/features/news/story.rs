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
pub const HIDDEN: List = List::plain("news_hidden");
pub const BY_SUBJECT: List = List::plain("news_by_subject");
pub const MENTIONING: List = List::plain("news_mentioning");

/// A story and its Unix time.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct News {
    pub at_ms: u64,
    pub story: Story,
    /// A story about a disqualified player is kept, and not shown.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hidden: bool,
}

/// Something that has happened, and that everyone may know of.
#[derive(Clone, Deserialize, Serialize)]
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

    pub(super) fn rename(&mut self, renaming: crate::framework::Renaming) {
        match self {
            Self::Record { nickname, .. } | Self::DailyRecord { nickname, .. } | Self::Death { nickname, .. } => {
                renaming.apply(nickname)
            }
            Self::RisenSlain { nickname, owner } => [nickname, owner].into_iter().for_each(|name| renaming.apply(name)),
            Self::Siege { best, .. } => best.iter_mut().for_each(|name| renaming.apply(name)),
            Self::OutpostRecord { .. } => {}
        }
    }

    /// Returns the player whom the story gives credit to, or is about.
    pub(super) fn hero(&self) -> Option<&Nickname> {
        if let Self::Siege { best, .. } = self { best.as_ref() } else { self.subject() }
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
        let mut entries = vec![if self.hidden { HIDDEN } else { ALL }.entry("", &order)];
        entries.extend(self.story.subject().map(|subject| BY_SUBJECT.entry(subject.key(), &order)));
        entries.extend(self.story.names().into_iter().map(|player| MENTIONING.entry(player.key(), &order)));
        entries
    }
}
