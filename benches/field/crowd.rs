//! Ten thousand players: a change a second from each, a broadcast to all, and a shutdown.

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
/// Long enough for a whole checkpoint.
const TURNS: u32 = 45;
const FLOOR_TURNS: u32 = 15;
const BROADCASTS: usize = 15;

pub async fn run(report: &mut Report, count: usize) -> anyhow::Result<()> {
    let ours = Home::with_players(count, |_, _| {}).await?.start()?;
    let mut players = load::players(ours.log_in_all(count).await?, Script::HUNT);
    let p99 = paced(&mut players, SECOND, TURNS).await?;
    let checkpointed = |index| Ok::<_, anyhow::Error>(ours.home().read(index)?["hero"]["revision"] != 0);
    ensure!(checkpointed(0)? && checkpointed(count - 1)?, "the run was over before a checkpoint");
    let bytes = ours.process.peak_bytes()?;
    let figures = format!("the whole process peaked at {:.0} MB", bytes / 1e6);
    report.row(
        &format!("{count} players: KB of memory for each"),
        figures,
        bytes / 1e3 / count as f64,
        Goal::AtMost(16.0),
    );

    let (_floor, clients) = floor::start(load::mean_reply_bytes(&players), count).await?;
    let mut floor_players = load::players(clients, Script::Repeat("line\n"));
    let floor_p99 = paced(&mut floor_players, SECOND, FLOOR_TURNS).await?;
    let figures = format!("ours {p99:.1} ms, floor {floor_p99:.1} ms; no errors");
    report.row(
        &format!("{count} players, a change a second each: p99 against the floor"),
        figures,
        p99 / floor_p99,
        Goal::AtMost(50.0),
    );

    let mut times = Vec::new();
    for _ in 0..BROADCASTS {
        times.push((broadcast(&mut players).await?, broadcast(&mut floor_players).await?));
    }
    let (own, floor) = (median(times.iter().map(|time| time.0)), median(times.iter().map(|time| time.1)));
    let figures = format!("ours {own:.0} ms, floor {floor:.0} ms");
    report.row(&format!("a broadcast to {count}, against the floor"), figures, own / floor, Goal::AtMost(2.0));

    paced(&mut players, SECOND, 1).await?;
    let start = Instant::now();
    let home = ours.stop()?;
    let figures = "every file is behind, and no client reads or hangs up".to_owned();
    report.row(
        &format!("a shutdown with {count} players: seconds"),
        figures,
        start.elapsed().as_secs_f64(),
        Goal::AtMost(10.0),
    );
    home.expect_changes(&players, 0)
}

/// Milliseconds until the last player has it.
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
