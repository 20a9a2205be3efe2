//! `verify`: every row is played again from its seed. It is safe beside a running server.

use std::path::Path;

use anyhow::ensure;

use super::{complain, tell};
use crate::{
    config::Config,
    features::replays::verify::{self, Checked},
};

pub fn run(config: &Config) -> anyhow::Result<()> {
    let state = config.state_dir.display();
    ensure!(config.state_dir.is_dir(), "there is no state in {state}. Name it with --state-dir.");
    let (rows, unreadable) = verify::every_row(config)?;
    let (mut verified, mut unverified, mut failed) = (0, 0, 0);
    for Checked { name, verdict } in rows {
        match verdict {
            Some(Ok(())) => verified += 1,
            Some(Err(cause)) => {
                failed += 1;
                complain(&format!("failed: {name}: {cause}"));
            }
            None => {
                unverified += 1;
                tell(&format!("unverified: {name}: it has no replay"));
            }
        }
    }
    for problem in &unreadable {
        complain(&format!("error: {problem}"));
    }
    let summary = format!("verified: {verified}, unverified: {unverified}, failed: {failed}");
    ensure!(
        failed == 0,
        "{summary}. Restore those players' files from a backup, or remove their rows from leaderboard.json."
    );
    ensure!(unreadable.is_empty(), "{summary}, and some of {state} could not be read");
    tell(&format!("ok: {summary}"));
    Ok(())
}

/// Verifies one row, as the web gives it out.
pub fn file(file: &Path, config: &Config) -> anyhow::Result<()> {
    verify::one_file(file, config).map(|row| tell(&format!("ok: {row}")))
}
