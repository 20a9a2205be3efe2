//! The push [`NewRecord`], which tells everyone of a new first place.

use serde::{Deserialize, Serialize};

use crate::{
    account::format::score,
    framework::{Push, Relayed, View},
    rules::{
        Nickname,
        catacombs::{Difficulty, Score, daily::Day},
    },
    text::{Fact, Tone, coins, fact, mode},
};

/// A result that has taken first place.
#[derive(Deserialize, Serialize)]
pub struct NewRecord {
    pub nickname: Nickname,
    pub contest: Contest,
    #[serde(with = "score")]
    pub score: Score,
}

/// A leaderboard whose first place is news.
#[derive(Deserialize, Serialize)]
pub enum Contest {
    Runs(Difficulty),
    Daily(Day),
}

impl Relayed for NewRecord {
    const KIND: &'static str = "record";
}

impl Push for NewRecord {
    fn describe(&self, _: &View) -> (Tone, Fact) {
        let (nickname, max_level, coins) = (&self.nickname, self.score.max_level, coins(self.score.coins));
        let fact = match self.contest {
            Contest::Runs(difficulty) => fact!("record", nickname, difficulty = mode(difficulty), max_level, coins),
            Contest::Daily(day) => fact!("daily_record", nickname, day, max_level, coins),
        };
        (Tone::Loot, fact)
    }
}
