//! How a player stands on the leaderboards: their [`Ranks`] are stored, and each gives a [`Standing`] in the list [`ROWS`].

use std::{collections::BTreeMap, sync::Arc};

use sha2::{Digest, Sha256};

use super::Account;
use crate::{
    rules::{
        Named, Nickname,
        catacombs::{
            Difficulty, Leaderboard, Replay, RunResult, Score,
            daily::{DAYS_KEPT, Daily, Day},
        },
    },
    storage::{Entry, List, Row},
};

/// Every row of every leaderboard, best first. A group is named as its leaderboard is printed.
pub const ROWS: List = List::counted("rows");

/// One more day is kept than is shown, so that a try under a wrong clock pushes out none that can be seen.
const DAILY_RANKS_KEPT: usize = DAYS_KEPT as usize + 1;

/// A checksum of a replay, its player and its result.
pub type Seal = [u8; 8];

/// All of a player's results that have been ranked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ranks {
    /// Whether the run under way was played elsewhere, which keeps it off the leaderboard.
    pub run_is_imported: bool,
    pub by_difficulty: Arc<BTreeMap<Difficulty, Rank>>,
    pub by_day: Arc<BTreeMap<Day, Rank>>,
}

/// A player's result on one leaderboard.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rank {
    /// The row differs from the record if that was imported, or if the operator has edited the leaderboard.
    pub row: Option<Score>,
    /// Among equal rows, the one with the earlier Unix time ranks higher.
    pub set_at_ms: u64,
    /// This is the player's record at that time. If it is another now, the operator has edited it.
    pub record: Option<Score>,
    pub proof: Option<Arc<Proof>>,
}

/// The replay behind a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub replay: Replay,
    /// The seal shows any change, even one that leaves the result as it was. Only playing the moves proves them.
    pub seal: Seal,
}

/// One row of a leaderboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standing {
    pub leaderboard: Leaderboard,
    pub nickname: Nickname,
    pub score: Score,
    pub set_at_ms: u64,
    /// Whether the row has a replay, and neither has been edited.
    pub verified: bool,
    /// Whether the row is a daily try that has not ended. It is ranked as it stands once its day is over.
    pub under_way: bool,
    pub is_bot: bool,
}

/// Names the group of [`ROWS`] that has only the finished tries of a day. It is that day's leaderboard until midnight.
pub fn finished_group(day: Day) -> String {
    format!("{day} finished")
}

impl Standing {
    /// Returns the numbers that sort a better row before a worse one.
    pub fn order(&self) -> [u64; 3] {
        [!self.score.max_level, !self.score.coins, self.set_at_ms]
    }

    /// Returns the row's entries in [`ROWS`]. Their summary is the nickname, after a `+` if the row is verified, and before
    /// a `*` if it is a bot's.
    pub fn entries(&self) -> impl Iterator<Item = Entry> + use<> {
        let finished = match self.leaderboard {
            Leaderboard::Daily(day) if !self.under_way => Some(finished_group(day)),
            _ => None,
        };
        let (verified, bot) = (if self.verified { "+" } else { "" }, if self.is_bot { "*" } else { "" });
        let (order, summary) = (self.order(), format!("{verified}{}{bot}", self.nickname));
        let groups = [self.leaderboard.to_string()].into_iter().chain(finished);
        groups.map(move |group| Entry { summary: summary.clone(), ..ROWS.entry(&group, &order) })
    }

    /// Reads back what [`Self::entries`] has written.
    pub fn of_row(leaderboard: Leaderboard, row: &Row) -> Option<Self> {
        let [level, coins, set_at_ms] = row.order[..] else { return None };
        Some(Self {
            leaderboard,
            nickname: Nickname::parse(row.summary.trim_matches(['+', '*'])).ok()?,
            score: Score { max_level: !level, coins: !coins },
            set_at_ms,
            verified: row.summary.starts_with('+'),
            under_way: false,
            is_bot: row.summary.ends_with('*'),
        })
    }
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

    fn is_sealed_for(&self, nickname: &Nickname, score: Score) -> bool {
        self.seal == Self::seal_of(&self.replay, nickname, score)
    }
}

impl Account {
    /// Returns each leaderboard on which the player may have a row.
    pub fn leaderboards(&self) -> impl Iterator<Item = Leaderboard> {
        let open = self.open_try().map(|open| open.day).filter(|day| !self.ranks.by_day.contains_key(day));
        let days = self.ranks.by_day.keys().copied().chain(open).map(Leaderboard::Daily);
        Difficulty::all().map(Leaderboard::Runs).chain(days).chain([Leaderboard::Builders])
    }

    pub fn standings(&self) -> impl Iterator<Item = Standing> {
        self.leaderboards().filter_map(|leaderboard| self.standing(leaderboard))
    }

    pub fn standing(&self, leaderboard: Leaderboard) -> Option<Standing> {
        self.earned_standing(leaderboard).filter(|_| !self.status.disqualified)
    }

    /// Returns the account under another nickname. A replay that was sealed for its row is sealed anew.
    pub fn renamed(&self, nickname: &Nickname) -> Self {
        let mut renamed = Self { nickname: nickname.clone(), ..self.clone() };
        let Ranks { by_difficulty, by_day, .. } = &mut renamed.ranks;
        for rank in Arc::make_mut(by_difficulty).values_mut().chain(Arc::make_mut(by_day).values_mut()) {
            if let (Some(proof), Some(score)) = (&mut rank.proof, rank.row)
                && proof.is_sealed_for(&self.nickname, score)
            {
                *proof = Proof::sealed(proof.replay.clone(), nickname, score);
            }
        }
        renamed
    }

    /// Returns the row that the player has unless they are disqualified.
    fn earned_standing(&self, leaderboard: Leaderboard) -> Option<Standing> {
        if let Some(open) = self.open_standing().filter(|open| open.leaderboard == leaderboard) {
            return Some(open);
        }
        let Rank { row, set_at_ms, proof, .. } = self.rank(leaderboard);
        let score = match leaderboard {
            Leaderboard::Runs(difficulty) if self.record_was_edited(difficulty) => self.record(difficulty)?,
            Leaderboard::Runs(_) | Leaderboard::Daily(_) => row?,
            Leaderboard::Builders => {
                Score { max_level: 0, coins: Some(self.survivor.hero.fortified).filter(|n| *n > 0)? }
            }
        };
        let verified = proof.is_some_and(|proof| proof.is_sealed_for(&self.nickname, score));
        let (nickname, is_bot) = (self.nickname.clone(), self.status.bot);
        Some(Standing { leaderboard, nickname, score, set_at_ms, verified, under_way: false, is_bot })
    }

    fn open_standing(&self) -> Option<Standing> {
        let Daily { day, run, .. } = self.open_try()?;
        let (leaderboard, nickname, verified) =
            (Leaderboard::Daily(*day), self.nickname.clone(), run.recording.is_some());
        Some(Standing {
            leaderboard,
            nickname,
            score: run.score(),
            set_at_ms: day.ms_left(0),
            verified,
            under_way: true,
            is_bot: self.status.bot,
        })
    }

    pub fn proof(&self, leaderboard: Leaderboard) -> Option<Arc<Proof>> {
        match self.open_try().filter(|open| Leaderboard::Daily(open.day) == leaderboard) {
            Some(open) => open.run.replay().map(|replay| Proof::sealed(replay, &self.nickname, open.run.score())),
            None => self.rank(leaderboard).proof,
        }
    }

    pub(super) fn open_try(&self) -> Option<&Daily> {
        self.survivor.daily.as_deref().filter(|daily| !daily.ranked)
    }

    fn rank(&self, leaderboard: Leaderboard) -> Rank {
        let rank = match leaderboard {
            Leaderboard::Runs(difficulty) => self.ranks.by_difficulty.get(&difficulty),
            Leaderboard::Daily(day) => self.ranks.by_day.get(&day),
            Leaderboard::Builders => None,
        };
        rank.cloned().unwrap_or_default()
    }

    pub fn record_was_edited(&self, difficulty: Difficulty) -> bool {
        self.ranks.by_difficulty.get(&difficulty).and_then(|rank| rank.record) != self.record(difficulty)
    }

    /// Changes the player's row, as an operator's edit does. The replay stays, so that `verify` can tell of an edited row.
    pub fn set_row(&mut self, difficulty: Difficulty, row: Option<Score>) {
        let rank = Rank { row, record: self.record(difficulty), ..self.rank(Leaderboard::Runs(difficulty)) };
        Arc::make_mut(&mut self.ranks.by_difficulty).insert(difficulty, rank);
    }

    /// Ranks a result that was reached since `before`, and returns the player's new row if it has earned one.
    pub fn rank_run(&mut self, before: &Self, result: &RunResult, now_ms: u64) -> Option<Standing> {
        let RunResult { leaderboard, score, ref replay } = *result;
        let sealed = |replay| Proof::sealed(replay, &before.nickname, score);
        let rank = |record| Rank { row: Some(score), set_at_ms: now_ms, record, proof: replay.clone().map(sealed) };
        match leaderboard {
            Leaderboard::Runs(difficulty) => {
                let old = before.earned_standing(leaderboard).map(|old| old.score);
                if std::mem::take(&mut self.ranks.run_is_imported) || Some(score) <= old {
                    self.set_row(difficulty, old);
                    return None;
                }
                let rank = rank(self.record(difficulty));
                Arc::make_mut(&mut self.ranks.by_difficulty).insert(difficulty, rank);
            }
            Leaderboard::Daily(day) => {
                let days = Arc::make_mut(&mut self.ranks.by_day);
                while days.len() >= DAILY_RANKS_KEPT
                    && !days.contains_key(&day)
                    && let Some(farthest) = days.keys().copied().max_by_key(|kept| kept.0.abs_diff(day.0))
                {
                    days.remove(&farthest);
                }
                days.insert(day, Rank { set_at_ms: now_ms.min(day.ms_left(0)), ..rank(None) });
            }
            Leaderboard::Builders => {}
        }
        self.standing(leaderboard)
    }

    fn record(&self, difficulty: Difficulty) -> Option<Score> {
        self.survivor.records.get(&difficulty).copied()
    }
}
