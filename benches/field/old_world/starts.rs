//! Measures the first start of an old world, which migrates it, and the starts after a clean stop.

use std::{path::Path, time::Duration};

use tokio::time::{Instant, sleep};

use super::Plan;
use crate::{
    load::median,
    ours::{Home, Ours},
    report::{Goal, Report},
};

const STARTS: usize = 3;
/// A start is measured this long after the server listens, so that work put off until then is counted too.
const SETTLE_SECONDS: f64 = 3.0;

/// Migrates and restarts both worlds. Returns their running servers, and the CPU seconds of the large one's start.
pub async fn measure(report: &mut Report, plan: Plan, [small, large]: [Home; 2]) -> anyhow::Result<([Ours; 2], f64)> {
    let (small, small_time, small_mb) = migrate(small)?;
    let (large, time, mb) = migrate(large)?;
    let figures = format!("peak {mb:.0} MB; at {} accounts, {small_time:.1?} and {small_mb:.0} MB", plan.accounts[0]);
    report.note(&plan.large("seconds to migrate from format 1, start and stop"), figures, time.as_secs_f64());

    let (small, small_cpu, small_mb) = restart(plan, small, Home::start).await?;
    let (large, cpu, mb) = restart(plan, large, Home::start).await?;
    let figures = format!(
        "the peak since a start of {cpu:.2} s of CPU; at {} accounts, {small_mb:.0} MB and {small_cpu:.2} s",
        plan.accounts[0]
    );
    report.row(&plan.large("MB of memory with nobody online"), figures, mb, Goal::AtMost(150.0));
    Ok(([small, large], cpu))
}

/// Adds the row `work`, which compares `our_cpu` with the release's start on its own copy of the world.
pub async fn compare(
    report: &mut Report,
    plan: Plan,
    work: &str,
    our_cpu: f64,
    release: &Path,
    home: Home,
) -> anyhow::Result<Home> {
    let (server, cpu, mb) = restart(plan, home, |home| home.start_binary(release)).await?;
    let figures = format!("ours {our_cpu:.2} s; the release {cpu:.2} s, and {mb:.0} MB");
    report.row(work, figures, our_cpu / cpu, Goal::AtMost(0.2));
    server.stop()
}

/// Returns the time that the first start and its stop took, and the peak of memory in MB.
fn migrate(home: Home) -> anyhow::Result<(Home, Duration, f64)> {
    let start = Instant::now();
    let server = home.start()?;
    let mb = server.process.peak_bytes()? / 1e6;
    Ok((server.stop()?, start.elapsed(), mb))
}

/// Starts a server several times and leaves it running. Returns the median CPU seconds and the last peak in MB.
async fn restart(
    plan: Plan,
    mut home: Home,
    start: impl Fn(Home) -> anyhow::Result<Ours>,
) -> anyhow::Result<(Ours, f64, f64)> {
    let mut times = Vec::new();
    loop {
        let server = start(home)?;
        sleep(plan.seconds(SETTLE_SECONDS)).await;
        times.push(server.process.cpu_time()?.as_secs_f64());
        if times.len() == STARTS {
            let mb = server.process.peak_bytes()? / 1e6;
            return Ok((server, median(times), mb));
        }
        home = server.stop()?;
    }
}
