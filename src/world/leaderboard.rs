//! One ranking for each ladder, with one row for each player.

use std::{collections::BTreeMap, sync::Arc};

use parking_lot::Mutex;

use super::{
    Paged,
    ranking::{Ranking, order},
};
use crate::{
    rules::{
        Named, Nickname,
        catacombs::daily::Day,
        catacombs::{Difficulty, Leaderboard},
        nickname::Key,
    },
    store::{Account, Standing},
};

pub struct Leaderboards(Mutex<Rankings>);

#[derive(Default)]
struct Rankings {
    by_ladder: BTreeMap<Leaderboard, Ranking>,
    /// Today's tries that have not ended, until midnight ranks them.
    open_tries: BTreeMap<Key, Standing>,
    today: Option<Day>,
    latest_ms: u64,
    changed: bool,
}

#[derive(Debug)]
pub struct Top {
    pub ladder: Leaderboard,
    pub rows: Paged<Row>,
    pub own: Option<Row>,
}

#[derive(Debug)]
pub struct Row {
    pub rank: u64,
    pub standing: Standing,
}

impl Leaderboards {
    pub(super) fn new(mut standings: Vec<Standing>) -> Self {
        let mut rankings = Rankings { changed: true, ..Rankings::default() };
        // In order, each row lands at the end and nothing has to move.
        standings.sort_by(order);
        for standing in standings {
            if standing.under_way {
                rankings.open_tries.insert(standing.nickname.key().clone(), standing);
                continue;
            }
            rankings.latest_ms = rankings.latest_ms.max(standing.set_at_ms);
            rankings.by_ladder.entry(standing.ladder).or_default().put(standing);
        }
        Self(Mutex::new(rankings))
    }

    /// The time for a new record: now, but later than every other even if the clock is set back.
    pub fn next_time_ms(&self, now_ms: u64) -> u64 {
        let mut rankings = self.0.lock();
        rankings.latest_ms = now_ms.max(rankings.latest_ms.saturating_add(1));
        rankings.latest_ms
    }

    pub fn top(&self, ladder: Leaderboard, page: u64, rows_per_page: usize, asker: Option<&Nickname>) -> Top {
        let (rankings, empty) = (self.0.lock(), Ranking::default());
        let ranking = rankings.by_ladder.get(&ladder).unwrap_or(&empty);
        let rows = Paged::of(std::iter::empty::<Row>(), ranking.len(), page, rows_per_page);
        let skipped = (rows.page - 1) * rows_per_page as u64;
        let listed = ranking.rows_from(skipped as usize).take(rows_per_page).cloned().zip(skipped + 1..);
        let rows = Paged { rows: listed.map(|(standing, rank)| Row { rank, standing }).collect(), ..rows };
        let own = asker.and_then(|asker| ranking.of_player(asker.key()));
        Top { ladder, rows, own: own.map(|own| Row { rank: ranking.rank(own), standing: own.clone() }) }
    }

    pub fn at_rank(&self, ladder: Leaderboard, rank: u64) -> Option<Standing> {
        self.0.lock().by_ladder.get(&ladder)?.rows_from(usize::try_from(rank.checked_sub(1)?).ok()?).next().cloned()
    }

    pub(super) fn forget_player(&self, player: &Nickname) {
        let mut rankings = self.0.lock();
        rankings.open_tries.remove(player.key());
        rankings.by_ladder.values_mut().for_each(|ranking| ranking.remove(player.key()));
        rankings.changed = true;
    }

    /// Ranks the tries of the days that are over, and forgets the oldest days.
    pub(super) fn turn_to(&self, today: Day) {
        let Rankings { by_ladder, open_tries, today: known, .. } = &mut *self.0.lock();
        if known.replace(today) != Some(today) {
            let (over, open) =
                std::mem::take(open_tries).into_iter().partition(|(_, open)| open.ladder < Leaderboard::Daily(today));
            *open_tries = open;
            BTreeMap::into_values(over).for_each(|row: Standing| by_ladder.entry(row.ladder).or_default().put(row));
            by_ladder.retain(|ladder, _| !matches!(ladder, Leaderboard::Daily(day) if *day < today.oldest_kept()));
        }
    }

    /// For a state that is already durable.
    pub fn follow_try(&self, open: Standing) {
        let mut rankings = self.0.lock();
        match rankings.today {
            // Its last move was made just before midnight.
            Some(today) if open.ladder < Leaderboard::Daily(today) => {
                rankings.by_ladder.entry(open.ladder).or_default().put(open)
            }
            _ => drop(rankings.open_tries.insert(open.nickname.key().clone(), open)),
        }
    }

    /// Makes the player's rows their own. They differ only if the start could not read the player,
    /// or kept the rows of an earlier owner of the nickname.
    pub fn align_with(&self, account: &Account) {
        let (mut rankings, player) = (self.0.lock(), account.nickname.key());
        for ladder in Difficulty::all().map(Leaderboard::Runs) {
            let (ranking, own) = (rankings.by_ladder.entry(ladder).or_default(), account.standing(ladder));
            if ranking.of_player(player) != own.as_ref() {
                ranking.remove(player);
                own.into_iter().for_each(|own| ranking.put(own));
                rankings.changed = true;
            }
        }
    }

    pub(super) fn submit(&self, standing: &Standing) -> u64 {
        let mut rankings = self.0.lock();
        if matches!(standing.ladder, Leaderboard::Daily(_)) {
            rankings.open_tries.remove(standing.nickname.key());
        }
        rankings.changed |= matches!(standing.ladder, Leaderboard::Runs(_));
        let ranking = rankings.by_ladder.entry(standing.ladder).or_default();
        ranking.put(standing.clone());
        ranking.rank(standing)
    }

    /// Every row of the three difficulties, if any has changed since the last call.
    pub(super) fn take_changes(&self) -> Option<Vec<Arc<Vec<Standing>>>> {
        let mut rankings = self.0.lock();
        let changed = std::mem::take(&mut rankings.changed);
        changed.then(|| {
            rankings
                .by_ladder
                .range(..Leaderboard::Daily(Day(0)))
                .flat_map(|(_, ranking)| ranking.pages())
                .cloned()
                .collect()
        })
    }

    pub(super) fn mark_changed(&self) {
        self.0.lock().changed = true;
    }
}
