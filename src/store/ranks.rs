//! How a player stands on the leaderboards.

use std::{collections::BTreeMap, sync::Arc};

use sha2::{Digest, Sha256};

use super::Account;
use crate::rules::{
    Named, Nickname,
    catacombs::daily::{Daily, Day},
    catacombs::{Difficulty, Leaderboard, Replay, RunResult, Score},
};

pub type Seal = [u8; 8];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ranks {
    pub run_is_imported: bool,
    pub by_difficulty: Arc<BTreeMap<Difficulty, Rank>>,
    pub by_day: Arc<BTreeMap<Day, Rank>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rank {
    /// Not the record if that was imported, or the operator has edited the leaderboard.
    pub row: Option<Score>,
    /// In Unix milliseconds: among equals the earlier ranks higher.
    pub set_at_ms: u64,
    /// The player's record at that time. If it is another now, the operator has edited it.
    pub record: Option<Score>,
    pub proof: Option<Arc<Proof>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub replay: Replay,
    /// Shows any change, even one that leaves the result as it was. Only playing the moves proves them.
    pub seal: Seal,
}

/// One row of a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub ladder: Leaderboard,
    pub nickname: Nickname,
    pub score: Score,
    pub set_at_ms: u64,
    /// It has a replay, and neither has been edited.
    pub verified: bool,
    /// A daily try that has not ended. It is ranked as it stands once its day is over.
    pub under_way: bool,
}

impl Proof {
    fn sealed(replay: Replay, nickname: &Nickname, score: Score) -> Arc<Self> {
        Arc::new(Self { seal: Self::seal_of(&replay, nickname, score), replay })
    }

    fn seal_of(Replay { difficulty, seed, moves }: &Replay, nickname: &Nickname, score: Score) -> Seal {
        let heading = format!("{} {} {} {}\n", nickname.key(), difficulty.name(), score.max_level, score.coins);
        let digest = Sha256::new().chain_update(heading).chain_update(seed).chain_update(moves.as_bytes()).finalize();
        digest.first_chunk().copied().unwrap_or_default()
    }

    pub fn is_sealed_for(&self, nickname: &Nickname, score: Score) -> bool {
        self.seal == Self::seal_of(&self.replay, nickname, score)
    }
}

impl Account {
    pub fn ladders(&self) -> impl Iterator<Item = Leaderboard> {
        let days =
            self.ranks.by_day.keys().copied().chain(self.open_try().map(|open| open.day)).map(Leaderboard::Daily);
        Difficulty::all().map(Leaderboard::Runs).chain(days).chain([Leaderboard::Builders])
    }

    pub fn standings(&self) -> impl Iterator<Item = Standing> {
        self.ladders().filter_map(|ladder| self.standing(ladder))
    }

    pub fn standing(&self, ladder: Leaderboard) -> Option<Standing> {
        if let Some(open) = self.open_standing().filter(|open| open.ladder == ladder) {
            return Some(open);
        }
        let Rank { row, set_at_ms, proof, .. } = self.rank(ladder);
        let score = match ladder {
            Leaderboard::Runs(difficulty) if self.record_was_edited(difficulty) => self.record(difficulty)?,
            Leaderboard::Runs(_) | Leaderboard::Daily(_) => row?,
            Leaderboard::Builders => {
                Score { max_level: 0, coins: Some(self.survivor.hero.fortified).filter(|n| *n > 0)? }
            }
        };
        let verified = proof.is_some_and(|proof| proof.is_sealed_for(&self.nickname, score));
        Some(Standing { ladder, nickname: self.nickname.clone(), score, set_at_ms, verified, under_way: false })
    }

    pub fn open_standing(&self) -> Option<Standing> {
        let Daily { day, run, .. } = self.open_try()?;
        let (ladder, nickname, verified) = (Leaderboard::Daily(*day), self.nickname.clone(), run.recording.is_some());
        Some(Standing { ladder, nickname, score: run.score(), set_at_ms: day.ms_left(0), verified, under_way: true })
    }

    pub fn proof(&self, ladder: Leaderboard) -> Option<Arc<Proof>> {
        match self.open_try().filter(|open| Leaderboard::Daily(open.day) == ladder) {
            Some(open) => open.run.replay().map(|replay| Proof::sealed(replay, &self.nickname, open.run.score())),
            None => self.rank(ladder).proof,
        }
    }

    fn open_try(&self) -> Option<&Daily> {
        self.survivor.daily.as_deref().filter(|daily| !daily.ranked)
    }

    fn rank(&self, ladder: Leaderboard) -> Rank {
        let rank = match ladder {
            Leaderboard::Runs(difficulty) => self.ranks.by_difficulty.get(&difficulty),
            Leaderboard::Daily(day) => self.ranks.by_day.get(&day),
            Leaderboard::Builders => None,
        };
        rank.cloned().unwrap_or_default()
    }

    pub fn record_was_edited(&self, difficulty: Difficulty) -> bool {
        self.ranks.by_difficulty.get(&difficulty).and_then(|rank| rank.record) != self.record(difficulty)
    }

    /// The replay stays, so that `verify` can tell of an edited row.
    pub fn set_row(&mut self, difficulty: Difficulty, row: Option<Score>) {
        let rank = Rank { row, record: self.record(difficulty), ..self.rank(Leaderboard::Runs(difficulty)) };
        Arc::make_mut(&mut self.ranks.by_difficulty).insert(difficulty, rank);
    }

    /// Settles a result from between `before` and now. Returns the player's new row, if it earned one.
    pub fn rank_run(&mut self, before: &Self, finish: &RunResult, now_ms: u64) -> Option<Standing> {
        let RunResult { leaderboard: ladder, score, ref replay } = *finish;
        let sealed = |replay| Proof::sealed(replay, &before.nickname, score);
        let rank = |record| Rank { row: Some(score), set_at_ms: now_ms, record, proof: replay.clone().map(sealed) };
        match ladder {
            Leaderboard::Runs(difficulty) => {
                let old = before.standing(ladder).map(|old| old.score);
                if std::mem::take(&mut self.ranks.run_is_imported) || Some(score) <= old {
                    self.set_row(difficulty, old);
                    return None;
                }
                let rank = rank(self.record(difficulty));
                Arc::make_mut(&mut self.ranks.by_difficulty).insert(difficulty, rank);
            }
            Leaderboard::Daily(day) => {
                let days = Arc::make_mut(&mut self.ranks.by_day);
                days.retain(|kept, _| *kept >= day.oldest_kept());
                days.insert(day, Rank { set_at_ms: now_ms.min(day.ms_left(0)), ..rank(None) });
            }
            Leaderboard::Builders => {}
        }
        self.standing(ladder)
    }

    fn record(&self, difficulty: Difficulty) -> Option<Score> {
        self.survivor.records.get(&difficulty).copied()
    }
}
