//! One ladder's rows, best first.

use std::{cmp::Ordering, collections::HashMap, sync::Arc};

use crate::{rules::nickname::Key, store::Standing};

const PAGE_MAX_ROWS: usize = 256;

/// Kept in pages, so that a new row moves few others and a copy for the file shares them all.
#[derive(Default)]
pub struct Ranking {
    /// None is empty.
    pages: Vec<Arc<Vec<Standing>>>,
    by_player: HashMap<Key, Standing>,
}

pub fn order(a: &Standing, b: &Standing) -> Ordering {
    let by_result = b.score.cmp(&a.score).then(a.set_at_ms.cmp(&b.set_at_ms));
    by_result.then_with(|| a.nickname.key().cmp(b.nickname.key()))
}

impl Ranking {
    pub fn pages(&self) -> &[Arc<Vec<Standing>>] {
        &self.pages
    }

    pub fn len(&self) -> usize {
        self.by_player.len()
    }

    pub fn rows_from(&self, skipped: usize) -> impl Iterator<Item = &Standing> {
        self.pages.iter().flat_map(|page| page.iter()).skip(skipped)
    }

    pub fn of_player(&self, key: &Key) -> Option<&Standing> {
        self.by_player.get(key)
    }

    /// Counts from 1.
    pub fn rank(&self, standing: &Standing) -> u64 {
        let (page, row) = self.place(standing);
        (self.pages.iter().take(page).map(|page| page.len()).sum::<usize>() + row + 1) as u64
    }

    /// Replaces the player's row, if they have one.
    pub fn put(&mut self, standing: Standing) {
        self.remove(standing.nickname.key());
        self.by_player.insert(standing.nickname.key().clone(), standing.clone());
        let (page, row) = self.place(&standing);
        let Some(rows) = self.pages.get_mut(page).map(Arc::make_mut) else {
            return self.pages.push(Arc::new(vec![standing]));
        };
        rows.insert(row, standing);
        if rows.len() >= PAGE_MAX_ROWS {
            let second_half = rows.split_off(PAGE_MAX_ROWS / 2);
            rows.shrink_to_fit();
            self.pages.insert(page + 1, Arc::new(second_half));
        }
    }

    pub fn remove(&mut self, player: &Key) {
        let Some((page, row)) = self.by_player.remove(player).map(|old| self.place(&old)) else { return };
        let Some(rows) = self.pages.get_mut(page).map(Arc::make_mut).filter(|rows| row < rows.len()) else { return };
        rows.remove(row);
        if rows.is_empty() {
            self.pages.remove(page);
        }
    }

    /// The page and the row where `standing` is, or belongs.
    fn place(&self, standing: &Standing) -> (usize, usize) {
        let is_above = |other: &Standing| order(other, standing).is_lt();
        let page = self.pages.partition_point(|page| page.last().is_some_and(is_above));
        let page = page.min(self.pages.len().saturating_sub(1));
        (page, self.pages.get(page).map_or(0, |rows| rows.partition_point(is_above)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{
        Dice, Nickname, Span,
        catacombs::{Difficulty, Leaderboard, Score},
    };

    #[test]
    fn pages_rank_as_one_sorted_list_does() {
        let (mut dice, mut ranking, mut sorted) = (Dice::new([1; 32]), Ranking::default(), Vec::<Standing>::new());
        let mut roll = |max| dice.roll(Span { min: 0, max });
        for set_at_ms in 0..6000 {
            let letters: String =
                [roll(9), roll(9), roll(9)].map(|digit| char::from(b'a' + digit as u8)).iter().collect();
            // Results grow, so that whole pages at the bottom empty out.
            let score = Score { max_level: set_at_ms / 500 + roll(1), coins: roll(3) };
            let standing = Standing {
                ladder: Leaderboard::Runs(Difficulty::Easy),
                verified: false,
                under_way: false,
                nickname: Nickname::parse(&letters).unwrap(),
                score,
                set_at_ms,
            };
            sorted.retain(|other| other.nickname != standing.nickname);
            let place = sorted.partition_point(|other| other.score >= score);
            sorted.insert(place, standing.clone());
            ranking.put(standing.clone());
            assert_eq!(ranking.rank(&standing), place as u64 + 1);
        }
        assert!(ranking.pages.len() > 3 && ranking.rows_from(300).eq(&sorted[300..]));
    }
}
