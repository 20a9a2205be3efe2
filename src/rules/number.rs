//! Exact arithmetic on counters, with a [`Ratio`] for a fraction and a [`Span`] for a range. No rule touches a float,
//! so a game replays the same on any machine.

use serde::{Deserialize, Serialize, Serializer};

/// Counters stop at this value, which is the largest integer that every JSON reader holds exactly.
pub const COUNTER_MAX: u64 = (1 << 53) - 1;

const SCALE: i64 = 1_000_000;
const RATIO_MAX: i64 = 1_000_000 * SCALE;

pub fn add(counter: u64, gain: u64) -> u64 {
    counter.saturating_add(gain).min(COUNTER_MAX)
}

pub fn times(counter: u64, factor: u64) -> u64 {
    counter.saturating_mul(factor).min(COUNTER_MAX)
}

/// Raises `counter` by `gain` but not above `cap`, and returns what it gained.
pub fn top_up(counter: &mut u64, gain: u64, cap: u64) -> u64 {
    let gained = gain.min(cap.saturating_sub(*counter));
    *counter += gained;
    gained
}

/// Returns `base` times every factor, rounded half up once.
pub fn product(base: u64, factors: &[Ratio]) -> u64 {
    let (above, below) = fraction(factors);
    round(above.saturating_mul(base.into()), below)
}

/// Returns `base` divided by every factor, rounded half up once.
pub fn quotient(base: u64, factors: &[Ratio]) -> u64 {
    let (above, below) = fraction(factors);
    round(below.saturating_mul(base.into()), above)
}

/// Returns `base × factor × growth^steps`, rounded half up once.
pub fn grown(base: u64, factor: Ratio, growth: Ratio, mut steps: u64) -> u64 {
    // The power is kept to twelve decimals, under a ceiling whose square still fits.
    const ONE: u128 = 1_000_000_000_000;
    const CEILING: u128 = 10_000_000 * ONE;
    let mut power = ONE;
    let mut square = growth.magnitude() * (ONE / SCALE as u128);
    while steps > 0 {
        if steps & 1 == 1 {
            power = (power * square / ONE).min(CEILING);
        }
        square = (square * square / ONE).min(CEILING);
        steps >>= 1;
    }
    let above = power.saturating_mul(base.into()).saturating_mul(factor.magnitude());
    round(above, ONE * SCALE as u128)
}

fn fraction(factors: &[Ratio]) -> (u128, u128) {
    factors.iter().fold((1, 1), |(above, below): (u128, u128), factor| {
        (above.saturating_mul(factor.magnitude()), below.saturating_mul(SCALE as u128))
    })
}

/// Divides and rounds half up. A numerator that has saturated stands for "too large".
fn round(above: u128, below: u128) -> u64 {
    let rounded = above.checked_add(below / 2).and_then(|above| above.checked_div(below));
    rounded.map_or(COUNTER_MAX, |value| value.min(COUNTER_MAX.into()) as u64)
}

/// A decimal with six places: a chance, a share or a multiplier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "f64")]
pub struct Ratio(i64);

impl Ratio {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(SCALE);

    pub fn millionths(self) -> i64 {
        self.0
    }

    pub fn plus(self, other: Self) -> Self {
        Self((self.0 + other.0).clamp(-RATIO_MAX, RATIO_MAX))
    }

    pub fn minus(self, other: Self) -> Self {
        self.plus(Self(-other.0))
    }

    pub fn times(self, count: u64) -> Self {
        let count = i64::try_from(count).unwrap_or(i64::MAX);
        Self(self.0.saturating_mul(count).clamp(-RATIO_MAX, RATIO_MAX))
    }

    /// Returns the product of two ratios that are not negative, to six places.
    pub fn scaled(self, factor: Self) -> Self {
        Self(product(self.0.max(0).unsigned_abs(), &[factor]).cast_signed().min(RATIO_MAX))
    }

    pub fn as_chance(self) -> Self {
        self.clamp(Self::ZERO, Self::ONE)
    }

    /// Returns a float, which is only for showing and storing.
    pub fn as_f64(self) -> f64 {
        self.0 as f64 / SCALE as f64
    }

    fn magnitude(self) -> u128 {
        self.0.max(0).unsigned_abs().into()
    }
}

impl TryFrom<f64> for Ratio {
    type Error = &'static str;

    fn try_from(value: f64) -> Result<Self, Self::Error> {
        let millionths = (value * SCALE as f64).round();
        if !(-RATIO_MAX as f64..=RATIO_MAX as f64).contains(&millionths) {
            return Err("use a number from -1000000 to 1000000");
        }
        let ratio = Self(millionths as i64);
        (ratio.as_f64() == value).then_some(ratio).ok_or("use at most six decimal places")
    }
}

impl Serialize for Ratio {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.as_f64())
    }
}

/// A range with both ends, written `[min, max]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Hash)]
#[serde(try_from = "Vec<u64>")]
pub struct Span {
    pub min: u64,
    pub max: u64,
}

impl Span {
    pub fn map(self, change: impl Fn(u64) -> u64) -> Self {
        Self { min: change(self.min), max: change(self.max) }
    }

    pub fn contains(self, value: u64) -> bool {
        (self.min..=self.max).contains(&value)
    }
}

impl TryFrom<Vec<u64>> for Span {
    type Error = &'static str;

    fn try_from(ends: Vec<u64>) -> Result<Self, Self::Error> {
        match ends[..] {
            [min, max] if min <= max && max <= COUNTER_MAX => Ok(Self { min, max }),
            _ => Err("write a range as two numbers, the smaller first, like [1, 10]"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratio(value: f64) -> Ratio {
        Ratio::try_from(value).unwrap()
    }

    #[test]
    fn halves_round_up_where_floats_would_not() {
        assert_eq!(product(30, &[ratio(0.15)]), 5);
        assert_eq!(product(50, &[ratio(0.29)]), 15);
        assert_eq!(product(45, &[ratio(0.7)]), 32);
        assert_eq!(grown(55, Ratio::ONE, ratio(1.1), 1), 61);
    }

    #[test]
    fn a_formula_rounds_once() {
        assert_eq!(product(5, &[ratio(0.5), ratio(0.5), ratio(2.0)]), 3);
        assert_eq!(grown(55, ratio(2.0), ratio(1.1), 1), 121);
        assert_eq!(quotient(3000, &[ratio(0.8), ratio(1.15)]), 3261);
        assert_eq!(grown(30, Ratio::ONE, ratio(1.18), 49), 99_848);
    }

    #[test]
    fn extremes_stop_at_the_counter_limit() {
        assert_eq!(add(COUNTER_MAX, u64::MAX), COUNTER_MAX);
        assert_eq!(product(u64::MAX, &[ratio(1e6); 4]), COUNTER_MAX);
        assert_eq!(grown(u64::MAX, ratio(1e6), ratio(1e6), u64::MAX), COUNTER_MAX);
        assert_eq!(quotient(1, &[Ratio::ZERO]), COUNTER_MAX);
    }

    #[test]
    fn inexact_ratios_are_refused() {
        for value in [0.1234567, f64::NAN, f64::INFINITY, 1e7] {
            assert!(Ratio::try_from(value).is_err(), "{value}");
        }
    }
}
