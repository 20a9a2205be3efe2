//! Guards the other features against a clock that is wrong for a while.
//!
//! Whatever has expired by the clock is hidden at once, which a correction undoes. It is deleted only once it has also
//! expired by [`trusted_ms`], which follows the clock only while that runs steadily. [`Sweeps`] says when to look for it.

mod trust;

use std::time::Duration;

use parking_lot::Mutex;
use tokio::{
    sync::watch,
    time::{Instant, sleep},
};

use crate::{
    framework::{Feature, Services},
    storage::{Collection, Document, Key, List, Query, StorageError, Transaction, files::Findings},
};
use trust::{TOLERANCE_MS, TrustedClock};

pub static FEATURE: Feature = Feature {
    collections: &[Collection::of::<TrustedClock>()],
    start: Some(|services, findings| Box::pin(start(services, findings))),
    job: Some(|services| Box::pin(keep_time(services))),
    ..Feature::NONE
};

/// Timed jobs look at the clock this often.
pub const TICK: Duration = Duration::from_millis(100);
pub const DAY_MS: u64 = 24 * 3_600_000;
/// A clock that has moved this far at once is taken to be wrong, until it has stayed there.
pub const LEAP_MS: u64 = DAY_MS;

/// [`delete_before`] removes this many documents in one transaction and then pauses, so that no player's commit waits for it.
const STEP_DOCUMENTS: u64 = 50;
const STEP_PAUSE: Duration = Duration::from_millis(20);
const SWEEP_INTERVAL_MS: u64 = 10 * 60_000;
const KEY: &str = "0";

#[derive(Default)]
struct Timekeeper {
    clock: Mutex<TrustedClock>,
    sweeps: watch::Sender<()>,
}

/// Tells a timed job when to look for what has expired: at the start, every ten minutes, and after a leap of the clock.
pub struct Sweeps(watch::Receiver<()>);

impl Sweeps {
    pub fn of(services: &Services) -> Self {
        let mut sweeps = services.state::<Timekeeper>().sweeps.subscribe();
        sweeps.mark_changed();
        Self(sweeps)
    }

    pub async fn next(&mut self) {
        if self.0.changed().await.is_err() {
            std::future::pending().await
        }
    }
}

/// Returns a time that has surely passed.
pub fn trusted_ms(services: &Services) -> u64 {
    services.state::<Timekeeper>().clock.lock().at_ms.min(services.now_ms()).saturating_sub(TOLERANCE_MS)
}

/// Returns a time that has surely not come yet. A later one on a document was written under a clock that was ahead.
pub fn horizon_ms(services: &Services) -> u64 {
    services.state::<Timekeeper>().clock.lock().at_ms.max(services.now_ms()).saturating_add(TOLERANCE_MS)
}

/// Returns the time to write on something that will expire. Under a clock that has leapt back, it is the trusted time, or
/// the correction would expire the thing at once.
pub fn stamp_ms(services: &Services) -> u64 {
    let (trusted_ms, now_ms) = (services.state::<Timekeeper>().clock.lock().at_ms, services.now_ms());
    if trusted_ms.saturating_sub(now_ms) > LEAP_MS { trusted_ms } else { now_ms }
}

/// Returns whether a time is less than a leap away from the trusted one.
pub fn is_plausible(services: &Services, time_ms: u64) -> bool {
    services.state::<Timekeeper>().clock.lock().at_ms.abs_diff(time_ms) <= LEAP_MS
}

/// Keeps deleting the documents that have been in a list, which is sorted by time, for more than so many days.
pub async fn keep_for<D: Document>(services: &Services, list: List, days: u64) {
    let mut sweeps = Sweeps::of(services);
    loop {
        sweeps.next().await;
        delete_before::<D>(services, list, trusted_ms(services).saturating_sub(days * DAY_MS)).await;
    }
}

/// Deletes the documents that stand before `time_ms` in a list that is sorted by time, a few at once. It returns how many
/// they were, and leaves whatever fails to the next sweep.
pub async fn delete_before<D: Document>(services: &Services, list: List, time_ms: u64) -> u64 {
    let (expired, mut deleted) = (Query::of(list, "").before(&[time_ms]).take(STEP_DOCUMENTS), 0);
    while let Ok(documents) = services.storage.documents::<D>(expired.clone()).await
        && !documents.is_empty()
    {
        let mut transaction = Transaction::default();
        for document in &documents {
            transaction.remove(document);
        }
        match services.storage.commit(transaction).await {
            Ok(_) => deleted += documents.len() as u64,
            Err(StorageError::Conflict) => {}
            Err(_) => break,
        }
        sleep(STEP_PAUSE).await;
    }
    deleted
}

/// A new world has nothing to compare the clock with, so it trusts it.
async fn start(services: &Services, _: &Findings) -> anyhow::Result<()> {
    let stored = services.storage.get::<TrustedClock>(&Key::from(KEY)).await?;
    let mut clock = stored.as_ref().map_or_else(|| TrustedClock::at(services.now_ms()), |stored| *stored.document);
    clock.advance(0, services.now_ms());
    *services.state::<Timekeeper>().clock.lock() = clock;
    if stored.is_none() {
        // A start needs no room on the disk, and the job stores the clock later.
        drop(store(services, clock).await);
    }
    Ok(())
}

async fn keep_time(services: &Services) {
    let (keeper, began_at) = (services.state::<Timekeeper>(), Instant::now());
    let (mut ran_ms, mut stored_after_ms, mut swept_at_ms) = (0, 0, services.now_ms());
    loop {
        sleep(TICK).await;
        let (now_ms, before_ms) =
            (services.now_ms(), std::mem::replace(&mut ran_ms, began_at.elapsed().as_millis() as u64));
        let clock = {
            let mut clock = keeper.clock.lock();
            clock.advance(ran_ms - before_ms, now_ms);
            *clock
        };
        if now_ms.abs_diff(swept_at_ms) >= SWEEP_INTERVAL_MS {
            keeper.sweeps.send_replace(());
            swept_at_ms = now_ms;
        }
        if ran_ms - stored_after_ms >= SWEEP_INTERVAL_MS {
            // If this fails, the next start only trusts the clock a little less.
            drop(store(services, clock).await);
            stored_after_ms = ran_ms;
        }
    }
}

async fn store(services: &Services, clock: TrustedClock) -> Result<u64, StorageError> {
    let mut transaction = Transaction::default();
    transaction.put::<TrustedClock>(KEY.into(), clock);
    services.storage.commit(transaction).await
}
