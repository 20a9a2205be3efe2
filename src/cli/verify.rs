//! `verify`: every row is played again from its seed. Safe beside a running server.

use std::{path::Path, sync::Arc};

use anyhow::{Context, anyhow, ensure};
use rayon::prelude::*;

use super::{complain, tell};
use crate::{
    config::Config,
    rules::{
        catacombs::daily::{DAILY_DIFFICULTY, Day},
        catacombs::{ContentVersions, Leaderboard, Replay, Score},
    },
    store::{Certificate, Proof, Standing, Store},
    textfile,
    world::Archive,
};

pub fn run(config: &Config) -> anyhow::Result<()> {
    let state = config.state_dir.display();
    ensure!(config.state_dir.is_dir(), "there is no state in {state}. Name it with --state-dir.");
    let (content, mut findings) = (config.content()?, Store::inspect_replays(&config.state_dir)?);
    let archive = Archive::of(&findings.shelves, &content, 0);
    findings.standings.retain(|row| {
        row.ladder != Leaderboard::Builders
            && !(row.under_way && row.ladder >= Leaderboard::Daily(Day::of(config.clock.now_ms())))
    });
    findings.standings.sort_by(|a, b| (a.ladder, b.score, a.set_at_ms).cmp(&(b.ladder, a.score, b.set_at_ms)));

    let proof = |row: &Standing| findings.proofs.get(&(row.nickname.key().clone(), row.ladder));
    let verdicts: Vec<_> =
        findings.standings.par_iter().map(|row| proof(row).map(|proof| judge(row, proof, &archive))).collect();
    let overstated = findings
        .overstated
        .iter()
        .map(|row| (row, Some(Err(anyhow!("leaderboard.json says so, and the player's own row does not")))));
    let (mut verified, mut unverified, mut failed) = (0, 0, 0);
    for (row, verdict) in findings.standings.iter().zip(verdicts).chain(overstated) {
        let name = format!("{}, {} ({})", row.ladder, row.nickname, result(row.score));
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
    let unreadable = findings.bad_players.iter().chain(&findings.damaged_journal);
    let unreadable = unreadable.inspect(|problem| complain(&format!("error: {problem}"))).count();
    let summary = format!("verified: {verified}, unverified: {unverified}, failed: {failed}");
    ensure!(
        failed == 0,
        "{summary}. Restore those players' files from a backup, or remove their rows from leaderboard.json."
    );
    ensure!(unreadable == 0, "{summary}, and some of {state} could not be read");
    tell(&format!("ok: {summary}"));
    Ok(())
}

/// One row, as the web gives it out.
pub fn file(file: &Path, config: &Config) -> anyhow::Result<()> {
    let Certificate { ladder, nickname, score, replay, editions } =
        Certificate::parse(file, &textfile::read(file, textfile::MAX_BYTES)?)?;
    let (content, name) = (config.content()?, format!("{ladder}, {nickname} ({})", result(score)));
    let editions = Arc::new(crate::content::ContentVersion::parse_all(&editions, &content.rules));
    play(ladder, score, &replay, &editions).with_context(|| format!("failed: {name}"))?;
    let same = editions.ids().all(|id| id == content.rules.content_id);
    tell(&format!(
        "ok: {name}, under {}",
        if same { "the same content as here" } else { "content that differs from the one here" }
    ));
    Ok(())
}

fn judge(row: &Standing, proof: &Proof, archive: &Archive) -> anyhow::Result<()> {
    if let Leaderboard::Daily(day) = row.ladder {
        ensure!(archive.seed_of(day) == proof.replay.seed, "its seed is not that day's");
    }
    play(row.ladder, row.score, &proof.replay, &archive.editions)?;
    ensure!(row.verified, "its seed or its moves are not those that were played");
    Ok(())
}

fn play(ladder: Leaderboard, score: Score, replay: &Replay, editions: &Arc<ContentVersions>) -> anyhow::Result<()> {
    let difficulty = if let Leaderboard::Runs(difficulty) = ladder { difficulty } else { DAILY_DIFFICULTY };
    ensure!(replay.difficulty == difficulty, "its replay is of another difficulty");
    let reached = replay.play_out(editions)?.score();
    ensure!(reached == score, "its moves lead to {}", result(reached));
    Ok(())
}

fn result(score: Score) -> String {
    format!("level {}, {} coins", score.max_level, score.coins)
}
