//! Limits rates by the generic cell rate algorithm, in which a token bucket is one point in time.
//!
//! A [`Bucket`] fills at a [`Rate`]. A [`Quota`] keeps a bucket for each key, such as a client's [`Origin`], and a
//! [`LogBudget`] limits lines of the log.

use std::{
    collections::HashMap,
    hash::Hash,
    net::{IpAddr, Ipv6Addr},
    time::Duration,
};

use parking_lot::Mutex;
use tokio::time::Instant;

const PRUNE_FROM_KEYS: usize = 1024;

/// How fast a bucket refills, and how many tokens it holds.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    interval: Duration,
    burst: u32,
}

impl Rate {
    pub fn new(count: u32, period: Duration, burst: u32) -> Self {
        Self { interval: period / count.max(1), burst }
    }
}

/// A token bucket, kept as the time at which it will be full again.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bucket(Option<Instant>);

impl Bucket {
    /// Takes `cost` whether it is there or not, and says how long to wait until it is.
    pub fn reserve(&mut self, rate: Rate, cost: u32, now: Instant) -> Duration {
        let full_at = self.0.map_or(now, |full_at| full_at.max(now)) + rate.interval.saturating_mul(cost);
        self.0 = Some(full_at);
        (full_at - now).saturating_sub(rate.interval.saturating_mul(rate.burst))
    }

    /// Takes one token if it is there, and says whether it was.
    pub fn take(&mut self, rate: Rate, now: Instant) -> bool {
        let mut after = *self;
        let allowed = after.reserve(rate, 1, now).is_zero();
        if allowed {
            *self = after;
        }
        allowed
    }
}

/// A rate limit for each of many keys. It keeps a bucket only for the keys that have been busy lately.
pub struct Quota<K> {
    rate: Option<Rate>,
    buckets: Mutex<HashMap<K, Bucket>>,
}

impl<K: Hash + Eq> Quota<K> {
    /// Allows each key `count` uses in a `period`. With no `count`, everything is allowed.
    pub fn new(count: Option<u32>, period: Duration) -> Self {
        Self { rate: count.map(|count| Rate::new(count, period, count)), buckets: Mutex::default() }
    }

    pub fn has_room(&self, key: &K, now: Instant) -> bool {
        self.rate.is_none_or(|rate| self.buckets.lock().get(key).copied().unwrap_or_default().take(rate, now))
    }

    /// Returns how long it is until a key's bucket is full again.
    pub fn debt(&self, key: &K, now: Instant) -> Duration {
        let full_at = self.buckets.lock().get(key).and_then(|bucket| bucket.0);
        full_at.map_or(Duration::ZERO, |full_at| full_at.saturating_duration_since(now))
    }

    /// Empties a key's bucket so far that it takes this long to fill, or as long as an empty one does.
    pub fn raise_debt(&self, key: K, debt: Duration, now: Instant) {
        if let Some(rate) = self.rate {
            let full_at = Some(now + debt.min(rate.interval.saturating_mul(rate.burst)));
            let mut buckets = self.buckets.lock();
            let bucket = buckets.entry(key).or_default();
            bucket.0 = bucket.0.max(full_at);
        }
    }

    pub fn take(&self, key: K, now: Instant) -> bool {
        let Some(rate) = self.rate else { return true };
        let mut buckets = self.buckets.lock();
        if buckets.len() >= PRUNE_FROM_KEYS && buckets.len() == buckets.capacity() {
            buckets.retain(|_, bucket| bucket.0 > Some(now));
            // Room for as many again keeps pruning rare.
            let live = buckets.len();
            buckets.reserve(live);
        }
        buckets.entry(key).or_default().take(rate, now)
    }
}

/// What limits count as one client: an IPv4 address, or an IPv6 /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin(IpAddr);

impl From<IpAddr> for Origin {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address @ IpAddr::V4(_) => address,
        })
    }
}

impl Origin {
    pub fn network(self) -> ipnet::IpNet {
        ipnet::IpNet::new(self.0, if self.0.is_ipv4() { 32 } else { 64 }).unwrap_or(self.0.into())
    }
}

/// A limit on log lines of a kind that any stranger can cause.
#[derive(Default)]
pub struct LogBudget(Mutex<(Bucket, u64)>);

impl LogBudget {
    /// Returns `None` if this line must be left out. Otherwise it returns how many have been since the last one, if any have.
    pub fn spend(&self) -> Option<Option<std::num::NonZeroU64>> {
        let (bucket, omitted) = &mut *self.0.lock();
        if bucket.take(Rate::new(6, Duration::from_secs(60), 10), Instant::now()) {
            return Some(std::num::NonZeroU64::new(std::mem::take(omitted)));
        }
        *omitted += 1;
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_burst_passes_and_the_rest_waits_its_turn() {
        let (rate, now, mut bucket) = (Rate::new(20, SECOND, 100), Instant::now(), Bucket::default());
        let waits: Vec<_> = (0..102).map(|_| bucket.reserve(rate, 1, now).as_millis()).collect();
        assert_eq!(waits[99..], [0, 50, 100]);
    }

    #[test]
    fn a_quota_refills_and_refusals_cost_nothing() {
        let (quota, now) = (Quota::new(Some(2), 60 * SECOND), Instant::now());
        assert_eq!([(); 4].map(|()| quota.take("a", now)), [true, true, false, false]);
        assert!(quota.take("b", now) && !quota.has_room(&"a", now + 29 * SECOND));
        assert!(quota.has_room(&"a", now + 30 * SECOND));
    }

    #[test]
    fn a_quota_forgets_keys_that_went_quiet() {
        let (quota, start) = (Quota::new(Some(1), SECOND), Instant::now());
        assert!((0..100_000).all(|key| quota.take(key, start + key * SECOND)));
        assert!(quota.buckets.lock().len() < 4 * PRUNE_FROM_KEYS);
    }

    #[test]
    fn an_ipv6_network_is_one_origin_and_mapped_ipv4_is_itself() {
        let origin = |text: &str| Origin::from(text.parse::<IpAddr>().unwrap());
        assert_eq!(origin("2001:db8::1"), origin("2001:db8::ffff:0:0:2"));
        assert_ne!(origin("2001:db8::1"), origin("2001:db8:0:1::1"));
        assert_eq!(origin("::ffff:192.0.2.1"), origin("192.0.2.1"));
        assert_ne!(origin("::ffff:192.0.2.1"), origin("::ffff:192.0.2.2"));
    }
}
