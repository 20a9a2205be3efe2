//! Measures what ten times as many accounts cost a visitor who logs in, reads `top` and sets a record.

use anyhow::ensure;
use tokio::time::Instant;

use super::{Plan, writes::MAX_RECORDS};
use crate::{
    load::median,
    ours::Ours,
    report::{Goal, Report},
};

/// Two times count as about the same up to this ratio.
const SAME: f64 = 1.5;

pub async fn measure(report: &mut Report, plan: Plan, servers: &[Ours; 2]) -> anyhow::Result<()> {
    let mut samples = [Vec::new(), Vec::new()];
    for index in MAX_RECORDS..plan.runners() {
        for (server, samples) in servers.iter().zip(&mut samples) {
            samples.push(visit(server, index).await?);
        }
    }
    for (column, what) in ["login", "`top`", "a new record"].into_iter().enumerate() {
        let [few, many] = samples.each_ref().map(|visits| median(visits.iter().map(|visit| visit[column])));
        report.row(&plan.both(what), format!("{few:.0} µs, then {many:.0} µs"), many / few, Goal::AtMost(SAME));
    }
    Ok(())
}

/// Has one of the runners set a record. Returns the microseconds of the login, of `top` and of the record.
pub async fn visit(server: &Ours, index: usize) -> anyhow::Result<[f64; 3]> {
    let micros = |since: Instant| since.elapsed().as_secs_f64() * 1e6;
    let start = Instant::now();
    let mut client = server.log_in(index).await?;
    let (login, start) = (micros(start), Instant::now());
    client.ask("top easy\n").await?;
    let top = micros(start);
    client.ask("new\n").await?;
    let start = Instant::now();
    client.ask("yes\n").await?;
    let record = micros(start);
    ensure!(String::from_utf8_lossy(&client.reply).contains("Личный рекорд"), "no record was set");
    // Unlike a hang-up, this leaves no file to be written during the next visit.
    client.reply_end = b".\r\n";
    client.ask("exit\n").await?;
    Ok([login, top, record])
}
