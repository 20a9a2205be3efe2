//! `verify`: every row is played again from its seed. Safe beside a running server.

use anyhow::{bail, ensure};
use rayon::prelude::*;

use super::{complain, tell};
use crate::{
    config::Config,
    game::{
        Named,
        catacombs::{Ladder, Score},
    },
    store::{Proof, Standing, Store},
    world::Archive,
};

pub fn run(config: &Config) -> anyhow::Result<()> {
    let state = config.state_dir.display();
    ensure!(config.state_dir.is_dir(), "there is no state in {state}. Name it with --state-dir.");
    let (content, mut findings) = (config.content()?, Store::inspect_replays(&config.state_dir)?);
    let archive = Archive::of(&findings.shelves, &content, 0);
    findings.standings.retain(|row| row.ladder != Ladder::Builders);
    findings.standings.sort_by(|a, b| (a.ladder, b.score, a.set_at_ms).cmp(&(b.ladder, a.score, b.set_at_ms)));

    let proof = |row: &Standing| findings.proofs.get(&(row.nickname.key().clone(), row.ladder));
    let verdicts: Vec<_> =
        findings.standings.par_iter().map(|row| proof(row).map(|proof| judge(row, proof, &archive))).collect();
    let (mut verified, mut unverified, mut failed) = (0, 0, 0);
    for (row, verdict) in findings.standings.iter().zip(verdicts) {
        let name = format!("{}, {} ({})", ladder_name(row.ladder), row.nickname, result(row.score));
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

fn judge(row: &Standing, proof: &Proof, archive: &Archive) -> anyhow::Result<()> {
    match row.ladder {
        Ladder::Runs(difficulty) if difficulty != proof.replay.difficulty => {
            bail!("its replay is of another difficulty")
        }
        Ladder::Daily(day) if archive.seed_of(day) != proof.replay.seed => bail!("its seed is not that day's"),
        _ => {}
    }
    let reached = proof.replay.play_out(&archive.editions)?.score();
    ensure!(reached == row.score, "its moves lead to {}", result(reached));
    ensure!(row.verified, "its seed or its moves are not those that were played");
    Ok(())
}

fn ladder_name(ladder: Ladder) -> String {
    match ladder {
        Ladder::Runs(difficulty) => difficulty.name().to_owned(),
        Ladder::Daily(day) => format!("daily {day}"),
        Ladder::Builders => "builders".to_owned(),
    }
}

fn result(score: Score) -> String {
    format!("level {}, {} coins", score.max_level, score.coins)
}
