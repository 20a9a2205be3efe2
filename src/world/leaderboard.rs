//! One ranking for each difficulty, with one row for each player.

use std::{collections::BTreeMap, sync::Arc};

use parking_lot::Mutex;

use super::ranking::{Ranking, order};
use crate::{
    clock,
    game::{
        Named, Nickname,
        catacombs::{Difficulty, Score},
    },
    store::{Account, Standing},
};

const TOP_ROWS: usize = 10;

pub struct Leaderboard(Mutex<Rankings>);

#[derive(Default)]
struct Rankings {
    by_difficulty: BTreeMap<Difficulty, Ranking>,
    latest_ms: u64,
    changed: bool,
}

#[derive(Debug)]
pub struct Top {
    pub difficulty: Difficulty,
    pub rows: Vec<Row>,
    pub own: Option<Row>,
}

#[derive(Debug)]
pub struct Row {
    pub rank: u64,
    pub nickname: Nickname,
    pub score: Score,
}

impl Leaderboard {
    pub(super) fn new(mut standings: Vec<Standing>) -> Self {
        let mut rankings = Rankings { changed: true, ..Rankings::default() };
        // In order, each row lands at the end and nothing has to move.
        standings.sort_by(order);
        for standing in standings {
            rankings.latest_ms = rankings.latest_ms.max(standing.set_at_ms);
            rankings.by_difficulty.entry(standing.difficulty).or_default().put(standing);
        }
        Self(Mutex::new(rankings))
    }

    /// The time for a new record: now, but later than every other even if the clock is set back.
    pub fn next_time_ms(&self) -> u64 {
        let mut rankings = self.0.lock();
        rankings.latest_ms = clock::unix_ms().max(rankings.latest_ms.saturating_add(1));
        rankings.latest_ms
    }

    pub fn top(&self, difficulty: Difficulty, asker: &Nickname) -> Top {
        let mut rankings = self.0.lock();
        let ranking = &*rankings.by_difficulty.entry(difficulty).or_default();
        let row = |standing: &Standing, rank| Row { rank, nickname: standing.nickname.clone(), score: standing.score };
        let rows = ranking.rows().take(TOP_ROWS).zip(1..).map(|(standing, rank)| row(standing, rank)).collect();
        Top { difficulty, rows, own: ranking.of_player(asker.key()).map(|own| row(own, ranking.rank(own))) }
    }

    /// Makes the player's rows their own. They differ only if the start could not read the player,
    /// or kept the rows of an earlier owner of the nickname.
    pub fn align_with(&self, account: &Account) {
        let (mut rankings, player) = (self.0.lock(), account.nickname.key());
        for difficulty in Difficulty::all() {
            let (ranking, own) = (rankings.by_difficulty.entry(difficulty).or_default(), account.standing(difficulty));
            if ranking.of_player(player) != own.as_ref() {
                ranking.remove(player);
                own.into_iter().for_each(|own| ranking.put(own));
                rankings.changed = true;
            }
        }
    }

    pub(super) fn submit(&self, standing: &Standing) -> u64 {
        let mut rankings = self.0.lock();
        rankings.changed = true;
        let ranking = rankings.by_difficulty.entry(standing.difficulty).or_default();
        ranking.put(standing.clone());
        ranking.rank(standing)
    }

    /// Every row, if any has changed since the last call.
    pub(super) fn take_changes(&self) -> Option<Vec<Arc<Vec<Standing>>>> {
        let mut rankings = self.0.lock();
        let changed = std::mem::take(&mut rankings.changed);
        changed.then(|| rankings.by_difficulty.values().flat_map(Ranking::pages).cloned().collect())
    }

    pub(super) fn mark_changed(&self) {
        self.0.lock().changed = true;
    }
}
