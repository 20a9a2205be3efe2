//! `check`: what a start would read, read without starting.

use anyhow::ensure;

use super::{complain, tell};
use crate::{config::Config, content::Content, store::Store};

pub fn run(config: &Config) -> anyhow::Result<()> {
    let content = Content::load(Some(&config.data_dir))?;
    content.ignored_files.iter().for_each(|problem| complain(&format!("warning: {problem}")));
    let survey = Store::inspect(&config.state_dir)?;
    let problems: Vec<_> = survey.bad_players.iter().chain(&survey.bad_leaderboard).collect();
    problems.iter().for_each(|problem| complain(&format!("error: {problem}")));
    ensure!(problems.is_empty(), "files that need attention in {}: {}", config.state_dir.display(), problems.len());
    tell(&format!(
        "ok: the config, the content and the state in {} (players: {}, records: {})",
        config.state_dir.display(),
        survey.players,
        survey.standings.len()
    ));
    Ok(())
}
