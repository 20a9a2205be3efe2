//! The part `crowd`: ten thousand players make a change a second each, hear a broadcast, and are shut down.

use std::time::Duration;

use anyhow::ensure;
use tokio::time::Instant;

use crate::{
    floor,
    load::{self, Player, median, paced},
    ours::Home,
    report::{Goal, Report},
    script::Script,
};

pub const USUAL_PLAYERS: usize = 10_000;
const SECOND: Duration = Duration::from_secs(1);
/// This many turns are long enough for a whole checkpoint.
const TURNS: u32 = 45;
const FLOOR_TURNS: u32 = 10;
/// This is about as long as a line of chat and a prompt, and shorter than our mean reply.
const FLOOR_REPLY_BYTES: usize = 128;
const BROADCASTS: usize = 11;

/// The floor goes before and after, not in between: two crowds at once need more descriptors than most machines allow.
pub async fn run(report: &mut Report, count: usize) -> anyhow::Result<()> {
    let (first_p99, mut floor_broadcasts) = on_the_floor(count).await?;
    let ours = Home::with_players(count, |_, _| {}).await?.start()?;
    let mut players = load::players(ours.log_in_all(count).await?, Script::HUNT);
    let p99 = paced(&mut players, SECOND, TURNS).await?;
    let checkpointed = |index| Ok::<_, anyhow::Error>(ours.home().read(index)?["hero"]["revision"] != 0);
    ensure!(checkpointed(0)? && checkpointed(count - 1)?, "the run was over before a checkpoint");
    let broadcast = median(broadcasts(&mut players).await?);
    paced(&mut players, SECOND, 1).await?;
    let (bytes, start) = (ours.process.peak_bytes()?, Instant::now());
    let home = ours.stop()?;
    let shutdown = start.elapsed().as_secs_f64();
    home.expect_changes(&players, 0)?;
    drop(players);
    let (second_p99, more_broadcasts) = on_the_floor(count).await?;
    floor_broadcasts.extend(more_broadcasts);

    let mut row = |work: &str, figures, result, most| {
        report.row(&format!("{count} players: {work}"), figures, result, Goal::AtMost(most))
    };
    let (floor_p99, floor_broadcast) = (first_p99.min(second_p99), median(floor_broadcasts));
    let figures = format!("ours {p99:.1} ms, floor {floor_p99:.1} ms; no errors");
    row("p99 at a change a second each, against the floor", figures, p99 / floor_p99, 10.0);
    row(
        "KB of memory for each",
        format!("the whole process peaked at {:.0} MB", bytes / 1e6),
        bytes / 1e3 / count as f64,
        10.0,
    );
    let figures = format!("ours {broadcast:.0} ms, floor {floor_broadcast:.0} ms");
    row("a broadcast, against the floor", figures, broadcast / floor_broadcast, 2.0);
    row("seconds to shut down", "every file is behind, and no client reads or hangs up".to_owned(), shutdown, 10.0);
    Ok(())
}

async fn on_the_floor(count: usize) -> anyhow::Result<(f64, Vec<f64>)> {
    let (_floor, clients) = floor::start(FLOOR_REPLY_BYTES, count).await?;
    let mut players = load::players(clients, Script::Repeat("line\n"));
    Ok((paced(&mut players, SECOND, FLOOR_TURNS).await?, broadcasts(&mut players).await?))
}

async fn broadcasts(players: &mut Vec<Player>) -> anyhow::Result<Vec<f64>> {
    let mut times = Vec::new();
    for _ in 0..BROADCASTS {
        times.push(broadcast(players).await?);
    }
    Ok(times)
}

/// Returns the milliseconds until the last player has heard it.
async fn broadcast(players: &mut Vec<Player>) -> anyhow::Result<f64> {
    // By then every listener is waiting.
    let start = Instant::now() + Duration::from_millis(200);
    let listen = |index: usize, mut player: Player| async move {
        if index == 0 {
            tokio::time::sleep_until(start).await;
            player.client.ask("say Зомби у ворот!\n").await?;
        } else {
            player.client.read().await?;
        }
        Ok((player, start.elapsed()))
    };
    Ok(load::each(players, listen).await?.into_iter().max().unwrap_or_default().as_secs_f64() * 1e3)
}
