//! `check`: what a start would read, read without starting.

use anyhow::ensure;

use super::{complain, tell};
use crate::{
    config::Config,
    net::Identity,
    rules::catacombs::Leaderboard,
    store::{SALVAGE_REMEDY, Store},
};

pub fn run(config: &Config) -> anyhow::Result<()> {
    let content = config.content()?;
    content.warnings.iter().for_each(|problem| complain(&format!("warning: {problem}")));
    if let Some(problem) = Identity::load(config)?.and_then(|identity| identity.out_of_date()) {
        complain(&format!("warning: {problem}"));
    }
    let findings = Store::inspect(&config.state_dir)?;
    findings.torn_journal.iter().for_each(|problem| complain(&format!("warning: {problem}")));
    if !config.state_dir.exists() {
        tell(&format!("ok: the config and the content; there is no state in {} yet", config.state_dir.display()));
        return Ok(());
    }
    let journal = findings.damaged_journal.iter().map(|damage| damage.clone().with_remedy(SALVAGE_REMEDY));
    let problems: Vec<_> =
        findings.bad_players.iter().chain(&findings.bad_leaderboard).cloned().chain(journal).collect();
    problems.iter().for_each(|problem| complain(&format!("error: {problem}")));
    ensure!(problems.is_empty(), "files that need attention in {}: {}", config.state_dir.display(), problems.len());
    tell(&format!(
        "ok: the config, the content and the state in {} (players: {}, records: {})",
        config.state_dir.display(),
        findings.players,
        findings.standings.iter().filter(|row| row.ladder != Leaderboard::Builders).count()
    ));
    Ok(())
}
