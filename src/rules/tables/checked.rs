//! Values that are checked as they are read, so that an error names their line. A [`Table`] is a list of [`Row`]s
//! that are found by id.

use std::ops::Deref;

use serde::{Deserialize, Deserializer, de::Error};

use crate::rules::{
    Id,
    number::{COUNTER_MAX, Ratio},
};

fn require<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
    holds: impl Fn(&T) -> bool,
    remedy: &str,
) -> Result<T, D::Error> {
    Some(T::deserialize(from)?).filter(holds).ok_or_else(|| D::Error::custom(remedy))
}

pub fn chance<'de, D: Deserializer<'de>>(from: D) -> Result<Ratio, D::Error> {
    let holds = |value: &Ratio| value.as_chance() == *value;
    require(from, holds, "use a number from 0 to 1 (0.4 is 40%)")
}

pub fn factor<'de, D: Deserializer<'de>>(from: D) -> Result<Ratio, D::Error> {
    require(from, |value| *value > Ratio::ZERO, "use a number above 0")
}

pub fn positive<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
    let holds = |value: &u64| (1..=COUNTER_MAX).contains(value);
    require(from, holds, &format!("use a whole number from 1 to {COUNTER_MAX}"))
}

pub fn positive_if_set<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u64>, D::Error> {
    positive(from).map(Some)
}

/// The default of a count or a frequency.
pub fn one() -> u64 {
    1
}

/// Lists each thing as many times as its frequency says, for the dice to pick from.
pub fn weighted<T: Clone>(things: impl Iterator<Item = (T, u64)>) -> Vec<T> {
    things.flat_map(|(thing, frequency)| std::iter::repeat_n(thing, frequency as usize)).collect()
}

pub fn up_to<'de, D: Deserializer<'de>, const MIN: u64, const MAX: u64>(from: D) -> Result<u64, D::Error> {
    let holds = |value: &u64| (MIN..=MAX).contains(value);
    require(from, holds, &format!("use a whole number from {MIN} to {MAX}"))
}

/// Something that a [`Table`] can list. The `rows!` macro implements it.
pub trait Row {
    fn id(&self) -> Id;
}

/// Rows in the order of their menu. There is at least one, and no id is used twice.
#[derive(Clone, Debug)]
pub struct Table<T> {
    rows: Vec<T>,
    fallback: T,
}

impl<T: Row> Table<T> {
    pub fn find(&self, id: Id) -> Option<&T> {
        self.rows.iter().find(|row| row.id() == id)
    }

    /// Returns the row with this id. The last row stands in for one that a save names and `data/` no longer has.
    pub fn get(&self, id: Id) -> &T {
        self.find(id).unwrap_or(&self.fallback)
    }
}

impl<T> Deref for Table<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.rows
    }
}

impl<'de, T: Row + Clone + Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let rows = Vec::<T>::deserialize(from)?;
        let mut ids = std::collections::HashSet::new();
        if let Some(id) = rows.iter().map(Row::id).find(|id| !ids.insert(*id)) {
            return Err(D::Error::custom(format!("the id `{id}` is used twice; rename one")));
        }
        let fallback = rows.last().cloned().ok_or_else(|| D::Error::custom("list at least one"))?;
        Ok(Self { rows, fallback })
    }
}

macro_rules! rows {
    ($($row:ty),+) => {$(
        impl super::checked::Row for $row {
            fn id(&self) -> Id {
                self.id
            }
        }
    )+};
}
pub(super) use rows;
