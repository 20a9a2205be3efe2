//! `verify`: playing rows again from their seeds. It changes nothing, so it is safe beside a running server.

use std::{path::Path, sync::Arc};

use anyhow::{Context, anyhow, ensure};
use rayon::prelude::*;

use super::certificate::Certificate;
use crate::{
    account::{
        Account, Proof, Standing,
        format::{self, ReadError},
    },
    config::Config,
    content::ContentVersion,
    features::{
        archive::{ArchivedContent, Founding},
        leaderboards,
        leaderboards::OrphanRow,
    },
    rules::{
        Named,
        catacombs::{
            ContentVersions, Difficulty, Leaderboard, Replay, Score, check_engine,
            daily::{DAILY_DIFFICULTY, Day},
        },
    },
    storage::{
        AnyDocument, Collection,
        files::{Directory, Findings},
    },
    textfile::{self, Problem},
};

/// What has come of one row. A row that has no replay has no verdict.
pub struct Checked {
    pub name: String,
    pub verdict: Option<anyhow::Result<()>>,
}

/// A function that shows its visitor every document of some collections.
pub type Inspect<'a> =
    &'a dyn Fn(&[Collection], &mut dyn FnMut(&'static str, &str, AnyDocument)) -> anyhow::Result<Findings>;

/// Plays every row of a world, and also returns whatever could not be read.
pub fn every_row(config: &Config, inspect: Inspect) -> anyhow::Result<(Vec<Checked>, Vec<Problem>)> {
    let (root, content, is_on_files) = (&config.state_dir, config.content()?, config.database.url().is_none());
    // The file is read first, so that beside a running server it is never ahead of the players.
    let players = root.join("players").read_dir().map_or(0, Iterator::count);
    let listed = match is_on_files.then(|| leaderboards::read_file(root, players)) {
        Some(Err(ReadError::Newer(problem))) => return Err(problem.into()),
        listed => listed.and_then(Result::ok).flatten(),
    };
    let is_current = listed.is_some() && !Directory::at(root).running_mark().exists();
    let mut listed = listed.unwrap_or_default();
    let (mut founding, mut versions) = (Founding::default(), vec![content.version.clone()]);
    let (mut rows, mut overstated) = (Vec::new(), Vec::new());
    let mut visit = |_, _: &str, document: AnyDocument| {
        if let Some(account) = document.downcast_ref::<Account>() {
            let mut account = account.clone();
            leaderboards::apply_edits(&mut account, &listed, is_current);
            for difficulty in Difficulty::all() {
                let own = account.standing(Leaderboard::Runs(difficulty)).map(|own| own.score);
                let row = listed.remove(&(account.nickname.key().clone(), difficulty));
                let was_edited =
                    document.downcast_ref::<Account>().is_some_and(|read| read.record_was_edited(difficulty));
                overstated.extend(row.filter(|row| Some(row.score) > own && !was_edited));
            }
            rows.extend(account.standings().map(|row| (account.proof(row.leaderboard), row)));
        }
        // On files, the rows that have no player are those that are left of the file.
        rows.extend(
            document.downcast_ref::<OrphanRow>().filter(|_| !is_on_files).map(|orphan| (None, orphan.standing())),
        );
        founding = document.downcast_ref().copied().unwrap_or(founding);
        versions.extend(document.downcast_ref::<ArchivedContent>().map(|version| version.0.clone()));
    };
    let collections = [
        Collection::of_files::<Account>(),
        Collection::of::<Founding>(),
        Collection::of::<ArchivedContent>(),
        Collection::of::<OrphanRow>(),
    ];
    let findings = inspect(&collections, &mut visit)?;

    let today = Leaderboard::Daily(Day::of(config.clock.now_ms()));
    rows.extend(listed.into_values().map(|orphan| (None, orphan)));
    rows.retain(|(_, row)| row.leaderboard != Leaderboard::Builders && !(row.under_way && row.leaderboard >= today));
    rows.sort_by_key(|(_, row)| (row.leaderboard, row.order(), row.nickname.key().clone()));
    let versions = Arc::new(ContentVersion::parse_all(&versions, &content.rules));
    let check = |(proof, row): &(Option<Arc<Proof>>, Standing)| Checked {
        name: name_of(row),
        verdict: proof.as_ref().map(|proof| judge(row, proof, &founding, &versions)),
    };
    let mut checked: Vec<Checked> = rows.par_iter().map(check).collect();
    checked.extend(overstated.iter().map(|row| Checked {
        name: name_of(row),
        verdict: Some(Err(anyhow!("leaderboard.json says so, and the player's own row does not"))),
    }));
    Ok((checked, findings.bad_files.into_iter().chain(findings.damaged_journal).collect()))
}

/// Plays one row as the web gives it out, and says what it is.
pub fn one_file(file: &Path, config: &Config) -> anyhow::Result<String> {
    let text = textfile::read(file, textfile::MAX_BYTES)?;
    let certificate: Certificate = format::parse(file, &text).map_err(ReadError::into_problem)?;
    certificate.engine.map_or(Ok(()), check_engine).map_err(|cause| Problem::new(file, cause).key("engine"))?;
    let leaderboard = certificate.leaderboard.parse().map_err(|cause| Problem::new(file, cause).key("leaderboard"))?;
    let score = Score { max_level: certificate.max_level, coins: certificate.coins };
    let (content, name) = (config.content()?, format!("{leaderboard}, {} ({})", certificate.nickname, result(score)));
    let versions =
        Arc::new(ContentVersion::parse_all(certificate.content.iter().map(|version| &version.0), &content.rules));
    play(leaderboard, score, &certificate.replay(), &versions).with_context(|| format!("failed: {name}"))?;
    let is_same = versions.ids().all(|id| id == content.rules.content_id);
    Ok(format!(
        "{name}, under {}",
        if is_same { "the same content as here" } else { "content that differs from the one here" }
    ))
}

fn judge(row: &Standing, proof: &Proof, founding: &Founding, versions: &Arc<ContentVersions>) -> anyhow::Result<()> {
    if let Leaderboard::Daily(day) = row.leaderboard {
        ensure!(founding.seed_of(day) == proof.replay.seed, "its seed is not that day's");
    }
    play(row.leaderboard, row.score, &proof.replay, versions)?;
    ensure!(row.verified, "its seed or its moves are not those that were played");
    Ok(())
}

fn play(
    leaderboard: Leaderboard,
    score: Score,
    replay: &Replay,
    versions: &Arc<ContentVersions>,
) -> anyhow::Result<()> {
    let difficulty = if let Leaderboard::Runs(difficulty) = leaderboard { difficulty } else { DAILY_DIFFICULTY };
    ensure!(replay.difficulty == difficulty, "its replay is of another difficulty");
    let reached = replay.play_out(versions)?.score();
    ensure!(reached == score, "its moves lead to {}", result(reached));
    Ok(())
}

fn name_of(row: &Standing) -> String {
    format!("{}, {} ({})", row.leaderboard, row.nickname, result(row.score))
}

fn result(score: Score) -> String {
    format!("level {}, {} coins", score.max_level, score.coins)
}
