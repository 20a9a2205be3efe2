//! Measures whether bystanders wait while someone searches the market, or while a month's mail expires.
//!
//! One bystander makes synced changes and another reads their mail. A [`Sample`] holds the delays of both.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use super::{Plan, generate::LETTERS_EACH};
use crate::{
    client::Client,
    load::median,
    ours::{Home, Ours},
    report::{Goal, Report},
    script::Script,
};

const LINE_INTERVAL: Duration = Duration::from_millis(20);
/// A sample is made of slices of this many lines from each bystander.
const SLICE_LINES: u32 = 25;
const SAMPLE_SECONDS: f64 = 10.0;
const EXPIRY_SECONDS: f64 = 30.0;
/// Nobody waits if the 99th percentile stays within this ratio to a quiet server's.
const UNHINDERED: Goal = Goal::AtMost(3.0);
const DELETION_LOGGED: &str = "deleted expired letters";

/// The bystanders' delays over some time, and what the server did meanwhile.
pub struct Sample(Vec<Slice>);

struct Slice {
    /// These are the milliseconds of each change and of each read, from when it was due.
    delays: [Vec<f64>; 2],
    written: f64,
    deletion_was_logged: bool,
}

/// Adds the rows for a search of the market. Returns the sample of the quiet server that they compare with.
pub async fn beside_a_search(report: &mut Report, plan: Plan, server: &Ours) -> anyhow::Result<Sample> {
    let time = plan.seconds(SAMPLE_SECONDS);
    let quiet = sample(server, plan.at_base(2), time).await?;
    let (mut searcher, mut searches) = (server.log_in_bot(plan.at_base(6)).await?, 0);
    searcher.ask_past_pushes("market\n").await?;
    let start = Instant::now();
    let searching = async {
        while start.elapsed() < time {
            searcher.ask_past_pushes("find battery\n").await?;
            // It makes no difference whether a page past the last is shown as the last or refused.
            searcher.try_past_pushes("page 99999\n").await?;
            searches += 1;
        }
        Ok(())
    };
    let (busy, ()) = tokio::try_join!(sample(server, plan.at_base(4), time), searching)?;
    let evidence = format!("a search took {:.1} ms", time.as_secs_f64() * 1e3 / f64::from(searches));
    busy.report(report, plan, "beside a loop of `find battery`, `page 99999`", &quiet, &evidence);
    Ok(quiet)
}

/// Starts a world whose letters have all expired, and adds the rows for the time in which it was deleting them.
pub async fn while_mail_expires(report: &mut Report, plan: Plan, home: Home, quiet: &Sample) -> anyhow::Result<()> {
    let (server, what) = (home.start()?, "while a month's mail expires");
    // Even a trial has to outlast the pause before the deletion begins.
    let time = plan.seconds(EXPIRY_SECONDS).max(Duration::from_secs(10));
    let Sample(mut slices) = sample(&server, plan.at_base(2), time).await?;
    let (all, usual) = (slices.len(), median(quiet.0.iter().map(|slice| slice.written)));
    slices.retain(|slice| slice.deletion_was_logged || slice.written > 2.0 * usual);
    let log = server.stop()?.log();
    if slices.is_empty() {
        report.skip(&plan.large(&format!("bystanders {what}")), "neither the log nor the writes showed a deletion");
        return Ok(());
    }
    let evidence = format!(
        "{} letters; counted in the {} half-seconds of {all} that showed a deletion, with {:.1} MB written against a \
         quiet {:.1}; lines of the log that tell of it: {}",
        plan.accounts[1] * LETTERS_EACH,
        slices.len(),
        slices.iter().map(|slice| slice.written).sum::<f64>() / 1e6,
        usual * slices.len() as f64 / 1e6,
        log.matches(DELETION_LOGGED).count()
    );
    Sample(slices).report(report, plan, what, quiet, &evidence);
    Ok(())
}

/// Has the account `first` make changes, and the next one read mail, for `time`.
async fn sample(server: &Ours, first: usize, time: Duration) -> anyhow::Result<Sample> {
    let mut changer = (server.log_in_bot(first).await?, Script::HUNT);
    let mut reader = (server.log_in_bot(first + 1).await?, Script::Repeat("mail\n"));
    // The first reading marks the letters as read, which is a change.
    reader.0.ask_past_pushes("mail\n").await?;
    let deletions = || server.home().log().matches(DELETION_LOGGED).count();
    let (end, mut slices) = (Instant::now() + time, Vec::new());
    while Instant::now() < end {
        let (written, logged, start) = (server.process.written_bytes()?, deletions(), Instant::now());
        let (changes, reads) =
            tokio::try_join!(type_slice(&mut changer, start), type_slice(&mut reader, start + LINE_INTERVAL / 2))?;
        let written = server.process.written_bytes()? - written;
        slices.push(Slice { delays: [changes, reads], written, deletion_was_logged: deletions() > logged });
    }
    Ok(Sample(slices))
}

/// Returns each line's milliseconds from when it was due, so that a stall counts against every line that it holds up.
async fn type_slice((client, script): &mut (Client, Script), start: Instant) -> anyhow::Result<Vec<f64>> {
    let mut delays = Vec::new();
    for line in 1..=SLICE_LINES {
        let due = start + LINE_INTERVAL * line;
        sleep_until(due).await;
        client.ask_past_pushes(script.next_line(&[])).await?;
        delays.push(due.elapsed().as_secs_f64() * 1e3);
    }
    Ok(delays)
}

impl Sample {
    fn report(&self, report: &mut Report, plan: Plan, when: &str, quiet: &Self, evidence: &str) {
        for (kind, (what, evidence)) in [("a synced change", evidence), ("`mail`", "the same run")].iter().enumerate() {
            let [(p99, worst), (quiet_p99, quiet_worst)] = [self, quiet].map(|sample| sample.p99_and_worst(kind));
            let figures =
                format!("{p99:.1} ms, quiet {quiet_p99:.1}; worst {worst:.1} ms, quiet {quiet_worst:.1}; {evidence}");
            let work = plan.large(&format!("p99 of {what} {when}, against a quiet server"));
            report.row(&work, figures, p99 / quiet_p99, UNHINDERED);
        }
    }

    fn p99_and_worst(&self, kind: usize) -> (f64, f64) {
        let mut delays: Vec<f64> = self.0.iter().flat_map(|slice| slice.delays[kind].iter().copied()).collect();
        delays.sort_by(f64::total_cmp);
        (delays[delays.len() * 99 / 100], delays[delays.len() - 1])
    }
}
