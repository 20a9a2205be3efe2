//! `check`: what a start would read, read without starting.

use anyhow::ensure;

use super::{block_on, complain, tell};
use crate::{
    account::{Account, format::ReadError},
    config::Config,
    content::Content,
    features::{self, leaderboards},
    framework::{Registry, backing},
    net::Identity,
    rules::catacombs::Leaderboard,
    storage::{
        AnyDocument,
        files::{self, Directory, SALVAGE_REMEDY},
        postgres::{Snapshot, Target},
    },
};

pub fn run(config: &Config) -> anyhow::Result<()> {
    let content = config.content()?;
    for problem in &content.warnings {
        complain(&format!("warning: {problem}"));
    }
    let coverage: Vec<String> = content.coverage.iter().map(ToString::to_string).collect();
    check_the_rest(config, content)?;
    // The verdict stays the first line, for the scripts that read it.
    coverage.iter().for_each(|language| tell(language));
    Ok(())
}

/// Checks the certificate and the stored state, and gives the verdict.
fn check_the_rest(config: &Config, content: Content) -> anyhow::Result<()> {
    if let Some(problem) = Identity::load(config)?.and_then(|identity| identity.out_of_date()) {
        complain(&format!("warning: {problem}"));
    }
    Directory::at(&config.state_dir).probe()?;
    if let Some(target) = backing::database(config)? {
        return block_on(check_database(&target, config, content));
    }
    let mut records = 0;
    let findings =
        files::inspect(&config.state_dir, &Registry::new(features::ALL).collections(), &mut |_, _, document| {
            records += records_in(&document);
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

async fn check_database(target: &Target, config: &Config, own: Content) -> anyhow::Result<()> {
    let Some(snapshot) = Snapshot::take(target).await? else {
        Snapshot::check_rights(target).await?;
        tell(&format!("ok: the config and the content; the database {target} has no world yet"));
        return Ok(());
    };
    let own_sources = own.sources.clone();
    if backing::published_content(snapshot.content.as_deref(), own, config)?.sources != own_sources {
        complain(
            "warning: the database has published other content, and a server that joins running ones plays by that",
        );
    }
    let (collections, mut records) = (Registry::new(features::ALL).collections(), 0);
    let findings = snapshot.inspect(&collections, &mut |_, _, document| records += records_in(&document)).await?;
    for problem in &findings.bad_files {
        complain(&format!("error: {problem}"));
    }
    ensure!(findings.bad_files.is_empty(), "documents that need attention in {target}: {}", findings.bad_files.len());
    let players = findings.file_documents;
    tell(&format!("ok: the config, the content and the database {target} (players: {players}, records: {records})"));
    Ok(())
}

fn records_in(document: &AnyDocument) -> usize {
    let rows = document.downcast_ref::<Account>().into_iter().flat_map(Account::standings);
    rows.filter(|row| row.leaderboard != Leaderboard::Builders).count()
}
