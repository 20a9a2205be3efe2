//! `check`: what a start would read, read without starting.

use anyhow::ensure;

use super::{complain, tell};
use crate::{
    account::{Account, format::ReadError},
    config::Config,
    features::{self, leaderboards},
    framework::Registry,
    net::Identity,
    rules::catacombs::Leaderboard,
    storage::files::{self, Directory, SALVAGE_REMEDY},
};

pub fn run(config: &Config) -> anyhow::Result<()> {
    let content = config.content()?;
    for problem in &content.warnings {
        complain(&format!("warning: {problem}"));
    }
    if let Some(problem) = Identity::load(config)?.and_then(|identity| identity.out_of_date()) {
        complain(&format!("warning: {problem}"));
    }
    Directory::at(&config.state_dir).probe()?;
    let mut records = 0;
    let findings =
        files::inspect(&config.state_dir, &Registry::new(features::ALL).collections(), &mut |_, _, document| {
            let rows = document.downcast_ref::<Account>().into_iter().flat_map(Account::standings);
            records += rows.filter(|row| row.leaderboard != Leaderboard::Builders).count();
        })?;
    let bad_leaderboard =
        match leaderboards::read_file(&config.state_dir, findings.file_documents + findings.bad_files.len()) {
            Err(ReadError::Newer(problem)) => return Err(problem.into()),
            outcome => outcome.err().map(ReadError::into_problem),
        };
    if let Some(problem) = &findings.torn_journal {
        complain(&format!("warning: {problem}"));
    }
    if !config.state_dir.exists() {
        tell(&format!("ok: the config and the content; there is no state in {} yet", config.state_dir.display()));
        return Ok(());
    }
    let journal = findings.damaged_journal.iter().map(|damage| damage.clone().with_remedy(SALVAGE_REMEDY));
    let problems: Vec<_> = findings.bad_files.iter().chain(&bad_leaderboard).cloned().chain(journal).collect();
    for problem in &problems {
        complain(&format!("error: {problem}"));
    }
    ensure!(problems.is_empty(), "files that need attention in {}: {}", config.state_dir.display(), problems.len());
    tell(&format!(
        "ok: the config, the content and the state in {} (players: {}, records: {})",
        config.state_dir.display(),
        findings.file_documents,
        records
    ));
    Ok(())
}
