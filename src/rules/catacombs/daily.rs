//! The daily descent, in which a player has one [`Daily`] try on each [`Day`], at levels that are the same for
//! everyone.

use std::{fmt, str::FromStr, sync::Arc};

use jiff::{Timestamp, civil::Date, tz::TimeZone};
use serde::{Deserialize, Serialize, Serializer};

use super::{Difficulty, Leaderboard, Run, RunResult, engine::Engine};
use crate::rules::{Changed, Dice, Refusal, Rules, Survivor, Turn, dice::Seed};

pub const DAILY_DONE: Refusal = Refusal::Plain("daily_done");

/// The difficulty of every daily. It is not in the content, because a row could not be held to it after a retuning.
pub const DAILY_DIFFICULTY: Difficulty = Difficulty::Normal;
const DAY_MS: u64 = 24 * 3_600_000;
/// The number of days for which a daily leaderboard and its replays are kept, today included.
pub const DAYS_KEPT: u32 = 7;

/// What happens to a daily try as such. Its moves make the events of any run.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum DailyEvent {
    DailyStarted {
        day: Day,
        left_ms: u64,
    },
    #[serde(skip)]
    DayClosed {
        day: Day,
        finish: Arc<RunResult>,
    },
}

/// A UTC day, counted from 1970 and written as `2026-12-25`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Day(pub u32);

/// A daily try that is under way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Daily {
    pub day: Day,
    pub run: Run,
    /// This is set once the try's day is over and it has its row. The run then goes on only for the coins.
    pub ranked: bool,
}

impl Day {
    pub fn of(unix_ms: u64) -> Self {
        Self(u32::try_from(unix_ms / DAY_MS).unwrap_or(u32::MAX))
    }

    pub fn earlier_by(self, days: u32) -> Self {
        Self(self.0.saturating_sub(days))
    }

    pub fn oldest_kept(self) -> Self {
        self.earlier_by(DAYS_KEPT - 1)
    }

    pub fn ms_left(self, now_ms: u64) -> u64 {
        ((u64::from(self.0) + 1) * DAY_MS).saturating_sub(now_ms)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = Timestamp::from_millisecond(i64::from(self.0) * DAY_MS.cast_signed()).unwrap_or(Timestamp::MAX);
        TimeZone::UTC.to_datetime(start).date().fmt(f)
    }
}

impl FromStr for Day {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let start = text.trim().parse::<Date>().and_then(|date| TimeZone::UTC.to_timestamp(date.into())).ok();
        let unix_ms = start.and_then(|start| u64::try_from(start.as_millisecond()).ok());
        unix_ms.map(Self::of).ok_or("write a day like 2026-12-25")
    }
}

impl TryFrom<String> for Day {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl Serialize for Day {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Says whether the survivor may [`enter`] the daily now.
///
/// A last try that is dated tomorrow still counts, because the clock may have been set back across midnight.
/// A later date came from a wrong clock, and must not lock the player out until then.
pub fn check(survivor: &Survivor, now_ms: u64) -> Result<(), Refusal> {
    survivor.check_at_base()?;
    let today = Day::of(now_ms);
    let done = survivor.last_daily.is_some_and(|last| last == today || last.earlier_by(1) == today);
    DAILY_DONE.unless(survivor.daily.is_some() || !done)
}

/// Goes back to the try that is under way, or begins today's from `seed`.
pub fn enter(survivor: &Survivor, seed: Seed, rules: &Rules, now_ms: u64) -> Result<Changed, Refusal> {
    check(survivor, now_ms)?;
    survivor.change(rules, now_ms, |next, turn| {
        if next.daily.is_none() {
            let day = Day::of(now_ms);
            turn.tell(DailyEvent::DailyStarted { day, left_ms: day.ms_left(now_ms) });
            let run = Run::start(DAILY_DIFFICULTY, Dice::new(seed), rules, Engine::CURRENT, turn.events);
            (next.daily, next.last_daily) = (Some(Box::new(Daily { day, run, ranked: false })), Some(day));
        }
        (next.in_catacombs, next.in_daily) = (true, true);
        follow_the_day(next, turn);
        Ok(())
    })
}

/// Closes a try whose day is over. At midnight the day's replays show its levels to anyone, so the try is ranked
/// as it stood then. If its day is today again, it was closed by a clock that was ahead, and it quietly reopens.
pub(in crate::rules) fn follow_the_day(survivor: &mut Survivor, turn: &mut Turn) {
    let Some(daily) = &mut survivor.daily else { return };
    let today = Day::of(turn.now_ms);
    if daily.day == today {
        daily.ranked = false;
    } else if daily.day < today && !daily.ranked {
        daily.ranked = true;
        turn.tell(DailyEvent::DayClosed { day: daily.day, finish: daily.run.result(Leaderboard::Daily(daily.day)) });
    }
}
