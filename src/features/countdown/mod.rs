//! `admin stop`: a full stop of this server, which its players are warned of beforehand.

use std::{sync::Arc, time::Duration};

use anyhow::ensure;
use serde_json::json;
use tokio::{
    sync::watch,
    time::{Instant, sleep_until},
};

use crate::{
    framework::{
        Context, Feature, Part, Services,
        orders::{Answer, failure, span},
    },
    text::{Fact, Tone, Value, fact, typed},
};

pub static FEATURE: Feature =
    Feature { arrive: Some(|context| Box::pin(std::future::ready(warn_a_latecomer(context)))), ..Feature::NONE };

/// Players are warned when this many seconds are left, and at the beginning.
const WARNINGS: [u64; 8] = [3600, 1800, 900, 300, 120, 60, 30, 10];
const LONGEST: Duration = Duration::from_secs(7 * 24 * 3600);

/// A stop that has been ordered.
#[derive(Clone)]
pub struct Countdown {
    pub at: Instant,
    pub reason: String,
}

/// Returns the countdown, which is `None` while there is none.
pub fn of(services: &Services) -> Arc<watch::Sender<Option<Countdown>>> {
    services.state()
}

pub fn begin(services: &Services, time: Duration, reason: Option<&str>) -> anyhow::Result<Answer> {
    ensure!(time <= LONGEST, failure!("countdown_too_long"));
    let reason = reason.and_then(|reason| typed::chat(&typed::clean(reason))).unwrap_or_default();
    if !time.is_zero() {
        tell_everyone(services, warning(time, &reason));
    }
    of(services).send_replace(Some(Countdown { at: Instant::now() + time, reason }));
    let done = match time.as_millis() as u64 {
        0 => fact!("stopping"),
        ms => fact!("stop_ordered", time = span(ms)),
    };
    Ok(Answer::new(done, json!({ "in_ms": time.as_millis() as u64 })))
}

pub fn cancel(services: &Services) -> anyhow::Result<Answer> {
    ensure!(of(services).send_replace(None).is_some(), failure!("no_countdown"));
    tell_everyone(services, fact!("stop_cancelled"));
    Ok(Answer::new(fact!("stop_cancelled"), json!({ "cancelled": true })))
}

/// Warns the players as the time goes by, and returns when it has come.
pub async fn run_out(services: &Services) {
    let mut orders = of(services).subscribe();
    loop {
        let countdown = orders.borrow_and_update().clone();
        let count = async {
            let Some(Countdown { at, reason }) = countdown else { return std::future::pending().await };
            for left in WARNINGS.map(Duration::from_secs) {
                if left + Duration::from_secs(1) < at.duration_since(Instant::now()) {
                    sleep_until(at - left).await;
                    tell_everyone(services, warning(left, &reason));
                }
            }
            sleep_until(at).await;
        };
        tokio::select! {
            () = count => return,
            _ = orders.changed() => {}
        }
    }
}

fn warn_a_latecomer(context: &Context) -> Vec<Part> {
    let warn = |Countdown { at, reason }: Countdown| {
        Part::Line(Tone::Bad, Fact { name: "push-stopping", ..warning(at.duration_since(Instant::now()), &reason) })
    };
    of(context.services).borrow().clone().map(warn).into_iter().collect()
}

fn warning(left: Duration, reason: &str) -> Fact {
    let (ms, has_reason) = (left.as_millis() as u64, !reason.is_empty());
    let in_ms = if ms < 60_000 { Value::Seconds { ms: ms.div_ceil(1000) * 1000 } } else { Value::Duration { ms } };
    fact!("stopping", in_ms, has_reason, reason = reason.to_owned())
}

fn tell_everyone(services: &Services, fact: Fact) {
    services.online.broadcast(&(Arc::new((Tone::Bad, fact)) as _), None);
}
