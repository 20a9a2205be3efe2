//! One ranking for each difficulty, with one row for each player.

use std::{
    cmp::Ordering,
    collections::{BTreeMap, HashMap},
    time::{SystemTime, UNIX_EPOCH},
};

use parking_lot::Mutex;

use crate::{
    game::{
        Nickname,
        catacombs::{Difficulty, Score},
    },
    store::Standing,
};

const TOP_ROWS: usize = 10;

pub struct Leaderboard(Mutex<Rankings>);

#[derive(Default)]
struct Rankings {
    by_difficulty: BTreeMap<Difficulty, Ranking>,
    latest_ms: u64,
    changed: bool,
}

#[derive(Default)]
struct Ranking {
    best_first: Vec<Standing>,
    by_player: HashMap<String, Standing>,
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

fn order(a: &Standing, b: &Standing) -> Ordering {
    let by_result = b.score.cmp(&a.score).then(a.set_at_ms.cmp(&b.set_at_ms));
    by_result.then_with(|| a.nickname.as_str().cmp(b.nickname.as_str()))
}

impl Ranking {
    fn place(&self, standing: &Standing) -> usize {
        self.best_first.partition_point(|other| order(other, standing).is_lt())
    }

    fn row(&self, standing: &Standing) -> Row {
        Row { rank: self.place(standing) as u64 + 1, nickname: standing.nickname.clone(), score: standing.score }
    }

    fn put(&mut self, standing: Standing) -> usize {
        if let Some(old) = self.by_player.insert(standing.nickname.key(), standing.clone()) {
            let place = self.place(&old);
            self.best_first.drain(place..self.best_first.len().min(place + 1));
        }
        let place = self.place(&standing);
        self.best_first.insert(place, standing);
        place
    }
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
        let now_ms = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64);
        let mut rankings = self.0.lock();
        rankings.latest_ms = now_ms.max(rankings.latest_ms.saturating_add(1));
        rankings.latest_ms
    }

    pub fn top(&self, difficulty: Difficulty, asker: &Nickname) -> Top {
        let mut rankings = self.0.lock();
        let ranking = &*rankings.by_difficulty.entry(difficulty).or_default();
        let rows = ranking.best_first.iter().take(TOP_ROWS).map(|standing| ranking.row(standing)).collect();
        Top { difficulty, rows, own: ranking.by_player.get(&asker.key()).map(|own| ranking.row(own)) }
    }

    pub(super) fn submit(&self, standing: Standing) -> u64 {
        let mut rankings = self.0.lock();
        rankings.changed = true;
        rankings.by_difficulty.entry(standing.difficulty).or_default().put(standing) as u64 + 1
    }

    /// Every row, if any has changed since the last call.
    pub(super) fn take_changes(&self) -> Option<Vec<Standing>> {
        let mut rankings = self.0.lock();
        let changed = std::mem::take(&mut rankings.changed);
        changed.then(|| rankings.by_difficulty.values().flat_map(|ranking| ranking.best_first.clone()).collect())
    }

    pub(super) fn mark_changed(&self) {
        self.0.lock().changed = true;
    }
}
