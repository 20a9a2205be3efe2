//! The part `old-world`: what a large world costs when hardly anyone is playing in it.
//!
//! [`run`] generates the worlds, and passes them to one module for each group of rows. [`Plan`] holds their sizes.

mod bystanders;
mod generate;
mod starts;
mod visits;
mod writes;

use std::{process::Command, time::Duration};

use anyhow::ensure;

use crate::{ours::binary_named_by, report::Report};
use generate::Mail;

/// This variable names a build of the first release, to compare a start with.
const RELEASE_VARIABLE: &str = "UNDEAD_HARVEST_BENCH_RELEASE";

/// The sizes of the two worlds, and the length of each measurement.
#[derive(Clone, Copy)]
pub struct Plan {
    /// The small world has a tenth of the accounts of the large one.
    pub accounts: [usize; 2],
    time_scale: f64,
}

impl Plan {
    /// Returns a time of the full benchmark, shortened for a trial.
    pub fn seconds(self, seconds: f64) -> Duration {
        Duration::from_secs_f64(seconds * self.time_scale)
    }

    /// The accounts below this index are on the stairs, and each sets a record by ending their run.
    pub fn runners(self) -> usize {
        (self.accounts[0] * 9 / 10).min(600)
    }

    /// Returns the index of one of the first ten accounts that are at the base.
    pub fn at_base(self, number: usize) -> usize {
        self.runners() + number
    }

    /// Names a row about the large world.
    pub fn large(self, what: &str) -> String {
        format!("{} accounts: {what}", self.accounts[1])
    }

    /// Names a row that compares the large world with the small one.
    pub fn both(self, what: &str) -> String {
        format!("{} accounts against {}: {what}", self.accounts[1], self.accounts[0])
    }
}

pub async fn run(report: &mut Report, scale: f64) -> anyhow::Result<()> {
    ensure!((0.01..=10.0).contains(&scale), "--scale must be from 0.01 to 10");
    let accounts = [10_000.0, 100_000.0].map(|accounts| (accounts * scale).round() as usize);
    let plan = Plan { accounts, time_scale: scale.clamp(0.1, 1.0) };
    let release = binary_named_by(RELEASE_VARIABLE)?;

    // Making or deleting a link changes a file's status time, which a server may take for an edit. So every copy is
    // made before the first start, and deleted after the last measurement.
    let (small, large) = (generate::world(plan, accounts[0])?, generate::world(plan, accounts[1])?);
    let expiring = generate::copy(&large, accounts[1], Mail::Expired)?;
    let for_release = release.as_ref().map(|_| generate::copy(&large, accounts[1], Mail::Fresh)).transpose()?;
    Command::new("sync").status()?;

    let (servers, start_cpu) = starts::measure(report, plan, [small, large]).await?;
    let work = plan.large("CPU of a start after a clean stop, against the release's");
    let _kept = match release.zip(for_release) {
        Some((release, home)) => Some(starts::compare(report, plan, &work, start_cpu, &release, home).await?),
        None => {
            report.skip(&work, &format!("{RELEASE_VARIABLE} names no build of the release"));
            None
        }
    };
    let quiet = bystanders::beside_a_search(report, plan, &servers[1]).await?;
    writes::measure(report, plan, &servers).await?;
    visits::measure(report, plan, &servers).await?;
    let [small, large] = servers;
    let _kept = (small.stop()?, large.stop()?);
    bystanders::while_mail_expires(report, plan, expiring, &quiet).await
}
