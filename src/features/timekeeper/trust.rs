//! A [`TrustedClock`] runs with the server's own uptime, and follows the wall clock only where the two agree.

use serde::{Deserialize, Serialize};

use crate::storage::Document;

/// Two times that differ by no more than this agree.
pub const TOLERANCE_MS: u64 = 3_600_000;
/// A wall clock that disagrees is believed once it has run steadily for this much uptime. A long stop looks like a leap too.
const PROBATION_MS: u64 = 3 * 24 * 3_600_000;

/// The time that the server believes, in Unix milliseconds.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct TrustedClock {
    pub at_ms: u64,
    /// This is what the wall clock last said.
    wall_ms: u64,
    /// The wall clock has run for this long since it last leapt.
    steady_ms: u64,
}

impl Document for TrustedClock {
    const COLLECTION: &'static str = "clock";
}

impl TrustedClock {
    pub fn at(wall_ms: u64) -> Self {
        Self { at_ms: wall_ms, wall_ms, steady_ms: 0 }
    }

    /// Takes in that `elapsed_ms` have really passed, and that the wall clock now says `wall_ms`.
    pub fn advance(&mut self, elapsed_ms: u64, wall_ms: u64) {
        let agrees = |earlier_ms: u64| earlier_ms.saturating_add(elapsed_ms).abs_diff(wall_ms) <= TOLERANCE_MS;
        let steady_ms = if agrees(self.wall_ms) { self.steady_ms.saturating_add(elapsed_ms) } else { 0 };
        let is_believed = agrees(self.at_ms) || steady_ms >= PROBATION_MS;
        let at_ms = if is_believed { wall_ms } else { self.at_ms.saturating_add(elapsed_ms) };
        *self = Self { at_ms, wall_ms, steady_ms };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: u64 = 3_600_000;
    const START: u64 = 500_000 * HOUR;
    const YEAR: u64 = 365 * 24 * HOUR;

    #[test]
    fn a_leap_either_way_is_ignored_until_the_clock_is_corrected() {
        for wrong in [START + YEAR, START - YEAR, 0] {
            let mut clock = TrustedClock::at(START);
            for hour in 1..=48 {
                clock.advance(HOUR, wrong + hour * HOUR);
                assert_eq!(clock.at_ms, START + hour * HOUR);
            }
            clock.advance(1000, START + 48 * HOUR + 1500);
            assert_eq!(clock.at_ms, START + 48 * HOUR + 1500);
        }
    }

    #[test]
    fn a_long_stop_is_believed_after_three_steady_days_and_a_new_leap_starts_them_again() {
        let mut clock = TrustedClock::at(START);
        let mut run = |from: u64, hours: u64| {
            (0..=hours).for_each(|hour| clock.advance(if hour == 0 { 0 } else { HOUR }, from + hour * HOUR));
            clock.at_ms
        };
        assert_eq!(run(START + YEAR, 71), START + 71 * HOUR);
        assert_eq!(run(START + 9 * YEAR, 1), START + 72 * HOUR);
        assert_eq!(run(START + 2 * YEAR, 72), START + 2 * YEAR + 72 * HOUR);
    }
}
