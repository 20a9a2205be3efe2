//! The timed job of outposts. It plays the rounds and fast nights that are due in memory, and the slow nights that are due in
//! the storage. Each is a commit that expects its outpost's version, so it happens once however often it is tried.

use std::{
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use futures_util::future::join_all;
use tokio::time::{Instant, sleep};

use super::store::{self, Live, documents::BY_NIGHT};
use crate::{
    features::timekeeper::TICK,
    framework::{CommandError, Services},
    rules::outposts::{
        Play,
        timers::{self, FURTHEST_NIGHT_MS},
    },
    storage::{Query, StorageError, Transaction, id_of},
};

/// After each slow night the job rests for this many times as long as that night took, so that players don't notice a
/// thousand of them in one hour.
const REST_FACTOR: u32 = 4;
/// The storage is asked for slow nights at least this often, in case a night has failed or the clock has been wrong.
const RECHECK_INTERVAL: Duration = Duration::from_secs(10);

/// The Unix time of the earliest slow night that is known of.
#[derive(Default)]
struct NextNight(AtomicU64);

pub async fn run(services: &Services) {
    tokio::join!(play_in_memory(services), play_slow_nights(services));
}

/// Makes sure that a new outpost's first night is not overslept.
pub fn expect_night(services: &Services, live: &Live) {
    if let Some(at_ms) = timers::slow_night_ms(&live.latest().outpost) {
        services.state::<NextNight>().0.fetch_min(at_ms, Ordering::Relaxed);
    }
}

async fn play_in_memory(services: &Services) {
    let mut before_ms = 0;
    loop {
        sleep(TICK).await;
        let (now_ms, mut due) = (services.now_ms(), store::loaded(services));
        let has_gone_back = std::mem::replace(&mut before_ms, now_ms) > now_ms;
        due.retain(|live| live.take_due(now_ms) || has_gone_back);
        join_all(due.iter().map(async |live| {
            if settle(services, live).await.is_err() && !live.is_gone() {
                live.wake_at(0);
            }
        }))
        .await;
    }
}

async fn play_slow_nights(services: &Services) {
    let (next, mut checked) = (services.state::<NextNight>(), (Instant::now(), 0));
    loop {
        sleep(TICK).await;
        let now_ms = services.now_ms();
        if now_ms < next.0.load(Ordering::Relaxed) && now_ms >= checked.1 && checked.0.elapsed() < RECHECK_INTERVAL {
            continue;
        }
        next.0.store(u64::MAX, Ordering::Relaxed);
        let (all, later_ms) = (Query::of(BY_NIGHT, ""), now_ms.saturating_add(1));
        play_all(services, all.clone().before(&[later_ms])).await;
        play_all(services, all.clone().from(&[later_ms.saturating_add(FURTHEST_NIGHT_MS)])).await;
        let earliest = services.storage.rows(all.from(&[later_ms]).take(1)).await.unwrap_or_default();
        next.0.fetch_min(
            earliest.first().and_then(|row| row.order.first().copied()).unwrap_or(u64::MAX),
            Ordering::Relaxed,
        );
        checked = (Instant::now(), now_ms);
    }
}

/// Settles each outpost in a stretch of the list. Whatever fails is passed over until the next time.
async fn play_all(services: &Services, mut stretch: Query) {
    while let Ok(rows) = services.storage.rows(stretch.clone().take(1)).await
        && let Some(row) = rows.into_iter().next()
    {
        let began = Instant::now();
        let outcome = match store::load(services, id_of(&row.key)).await {
            Ok(Some(live)) => settle(services, &live).await,
            other => other.map(drop).map_err(CommandError::from),
        };
        if let Err(CommandError::Storage(error)) = outcome
            && !matches!(error, StorageError::Conflict)
            && let Some(omitted) = services.disk_log_budget.spend()
        {
            tracing::error!(outpost = %row.key, %error, omitted, "a night could not be played, and will be tried again");
        }
        stretch.from = Some((row.order, format!("{}\0", row.key).into()));
        sleep(began.elapsed() * REST_FACTOR).await;
    }
}

async fn settle(services: &Services, live: &Live) -> Result<(), CommandError> {
    let settle = |play: &mut Play| {
        timers::settle(play);
        Ok(())
    };
    store::change(services, live, (None, Transaction::default()), settle).await.map(drop)
}
