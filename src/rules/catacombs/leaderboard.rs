//! Where a run's result goes. A [`Leaderboard`] names one list of rows, and a [`RunResult`] may earn a row on it.

use std::{fmt, str::FromStr};

use super::{Difficulty, Replay, Score, daily::Day};
use crate::rules::Named;

/// The name of one leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Leaderboard {
    Runs(Difficulty),
    Daily(Day),
    /// This one ranks those who gave most to the wall. Only a score's coins count.
    Builders,
}

/// How a run ended, or how a daily try stood at midnight.
#[derive(Debug, PartialEq, Eq)]
pub struct RunResult {
    pub leaderboard: Leaderboard,
    pub score: Score,
    /// A run whose moves are not all known has no replay.
    pub replay: Option<Replay>,
}

/// A leaderboard is written as in the web's paths: `easy`, `2026-12-25` or `builders`.
impl fmt::Display for Leaderboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Runs(difficulty) => f.write_str(difficulty.name()),
            Self::Daily(day) => day.fmt(f),
            Self::Builders => f.write_str("builders"),
        }
    }
}

impl FromStr for Leaderboard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut named = Difficulty::all().map(Self::Runs).chain([Self::Builders]);
        let named = named.find(|leaderboard| leaderboard.to_string().eq_ignore_ascii_case(text));
        named.or_else(|| text.parse().ok().map(Self::Daily)).ok_or("use easy, normal, hard or a day like 2026-12-25")
    }
}
