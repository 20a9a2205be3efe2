//! `verify`: every row is played again from its seed. It is safe beside a running server.

use std::path::Path;

use anyhow::{Context, ensure};

use super::{block_on, complain, tell};
use crate::{
    config::Config,
    features::replays::verify::{self, Checked},
    framework::backing,
    storage::{files, postgres::Snapshot},
};

pub fn run(config: &Config) -> anyhow::Result<()> {
    let database = backing::database(config)?;
    let state = database
        .as_ref()
        .map_or_else(|| config.state_dir.display().to_string(), |target| format!("the database {target}"));
    let (rows, unreadable) = verify::every_row(config, &|collections, visit| match &database {
        Some(target) => block_on(async {
            let snapshot = Snapshot::take(target).await?.with_context(|| format!("{state} has no world"))?;
            Ok(snapshot.inspect(collections, visit).await?)
        }),
        None => {
            ensure!(config.state_dir.is_dir(), "there is no state in {state}. Name it with --state-dir.");
            Ok(files::inspect(&config.state_dir, collections, visit)?)
        }
    })?;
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
    let remedy = match database {
        Some(_) => "Restore those players from a backup, or remove them with `admin delete`.",
        None => "Restore those players' files from a backup, or remove their rows from leaderboard.json.",
    };
    ensure!(failed == 0, "{summary}. {remedy}");
    ensure!(unreadable.is_empty(), "{summary}, and some of {state} could not be read");
    tell(&format!("ok: {summary}"));
    Ok(())
}

/// Verifies one row, as the web gives it out.
pub fn file(file: &Path, config: &Config) -> anyhow::Result<()> {
    verify::one_file(file, config).map(|row| tell(&format!("ok: {row}")))
}
