//! [`Goods`] are counted items: a pack, the stores, what lies on the ground, or a price.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::Id;

/// A count for each item. An item that has run out is not listed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct Goods(BTreeMap<Id, i64>);

impl Goods {
    pub fn of(item: Id, count: i64) -> Self {
        [(item, count)].into_iter().collect()
    }

    pub fn count(&self, item: Id) -> i64 {
        self.0.get(&item).copied().unwrap_or(0)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn total(&self) -> i64 {
        self.0.values().sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, i64)> + Clone {
        self.0.iter().map(|(item, count)| (*item, *count))
    }

    pub fn items(&self) -> impl Iterator<Item = Id> + Clone {
        self.0.keys().copied()
    }

    pub fn add(&mut self, item: Id, count: i64) {
        if count > 0 {
            *self.0.entry(item).or_default() += count;
        }
    }

    pub fn add_all(&mut self, other: &Self) {
        for (item, count) in other.iter() {
            self.add(item, count);
        }
    }

    /// Removes up to `count` of an item, and returns how many that was.
    pub fn take(&mut self, item: Id, count: i64) -> i64 {
        let (had, count) = (self.0.remove(&item).unwrap_or(0), count.max(0));
        self.add(item, had - count);
        had.min(count)
    }

    /// Removes as much of `wanted` as there is, and returns that.
    pub fn take_all(&mut self, wanted: &Self) -> Self {
        wanted.iter().map(|(item, count)| (item, self.take(item, count))).collect()
    }

    /// Returns what these goods lack of a price.
    pub fn lacks(&self, price: &Self) -> Self {
        price.iter().map(|(item, count)| (item, count - self.count(item))).collect()
    }
}

impl FromIterator<(Id, i64)> for Goods {
    fn from_iter<I: IntoIterator<Item = (Id, i64)>>(counts: I) -> Self {
        let mut goods = Self::default();
        for (item, count) in counts {
            goods.add(item, count);
        }
        goods
    }
}
