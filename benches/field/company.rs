//! The part `company`: a siege with a thousand fighters, and a player with five hundred watchers.

use std::time::Duration;

use anyhow::ensure;
use serde_json::json;
use tokio::time::{Instant, sleep, sleep_until, timeout_at};

use crate::{
    load::{self, Player, median},
    ours::{CONFIG, Home, Ours, put_on_stairs},
    report::{Goal, Report},
    script::Script,
};

const FIGHTERS: [usize; 2] = [50, 1000];
const SHOT_INTERVAL: Duration = Duration::from_millis(500);
const SHOTS: u32 = 20;
const WATCHERS: usize = 500;
/// This is the fastest pace that `commands_per_second` allows by default.
const MOVE_INTERVAL: Duration = Duration::from_millis(50);
const SHOW_TIME: Duration = Duration::from_secs(8);

pub async fn run(report: &mut Report) -> anyhow::Result<()> {
    let [(few_bytes, few_ms), (bytes, ms)] = [siege(FIGHTERS[0]).await?, siege(FIGHTERS[1]).await?];
    let work = |what| format!("a siege, 1,000 fighters against 50: {what}");
    let figures = format!("{few_bytes:.0}, then {bytes:.0} bytes a second, at two shots a second each");
    report.row(&work("bytes sent to each"), figures, bytes / few_bytes, Goal::AtMost(1.2));
    report.row(
        &work("a shot's median time"),
        format!("{few_ms:.1} ms, then {ms:.1} ms"),
        ms / few_ms,
        Goal::AtMost(3.0),
    );
    audience(report).await
}

/// Returns the bytes sent to each fighter a second, and a shot's median milliseconds.
async fn siege(fighters: usize) -> anyhow::Result<(f64, f64)> {
    let plenty = 1_000_000;
    let home = Home::with_players(fighters, |_, file| {
        for field in ["hp", "energy", "max_energy", "ammo"] {
            file["hero"][field] = plenty.into();
        }
        (file["hero"]["gifts"]["hp"], file["hero"]["durability"]) = (plenty.into(), json!({"pistol": plenty}));
    });
    let home = home.await?;
    home.write(
        "config.toml",
        &format!("{CONFIG}\n[siege]\nevery_seconds = 1\nwarning_seconds = 0\nduration_seconds = 3600"),
    )?;
    home.write("data/world.toml", &include_str!("../../data/world.toml").replace("base_hp = ", "base_hp = 1000000"))?;
    let server = home.start()?;
    let mut players = bots(&server, 0..fighters, "wall\n").await?;
    sleep(Duration::from_millis(1500)).await;

    let start = Instant::now();
    let fight = |index: usize, mut player: Player| async move {
        let (mut bytes, mut times) = (0, Vec::new());
        for shot in 0..SHOTS {
            sleep_until(start + SHOT_INTERVAL * shot + SHOT_INTERVAL * index as u32 / fighters as u32).await;
            let sent = Instant::now();
            bytes += player.client.ask_past_pushes("shoot\n").await?;
            times.push(sent.elapsed().as_secs_f64() * 1e3);
        }
        Ok((player, (bytes as f64 / (SHOT_INTERVAL * SHOTS).as_secs_f64(), times)))
    };
    let (bytes, times): (Vec<f64>, Vec<Vec<f64>>) = load::each(&mut players, fight).await?.into_iter().unzip();
    Ok((median(bytes), median(times.concat())))
}

async fn audience(report: &mut Report) -> anyhow::Result<()> {
    let home = Home::with_players(1 + WATCHERS, |index, file| {
        if index == 0 {
            put_on_stairs(file, "hard", 1, 20);
        }
    });
    let server = home.await?.start()?;
    let mut star = load::players(vec![server.log_in(0).await?], Script::CRAWL).remove(0);
    star.client.ask("start\n").await?;
    let (alone_ms, _) = perform(&mut star, MOVE_INTERVAL).await?;

    let watch = format!("watch {}\n", crate::ours::nickname(0));
    let mut watchers = bots(&server, 1..1 + WATCHERS, &watch).await?;
    // These watchers never read.
    let _stalled = watchers.split_off(WATCHERS / 2);
    star.client.ask_until("stats\n", "Рекорды").await?;
    let mut show = async |interval| {
        let end = Instant::now() + SHOW_TIME;
        let listen = |_, mut watcher: Player| async move {
            let mut bytes = 0;
            while let Ok(read) = timeout_at(end, watcher.client.read()).await {
                bytes += read.map(|()| watcher.client.reply.len())?;
            }
            Ok((watcher, bytes as f64 / SHOW_TIME.as_secs_f64()))
        };
        let (played, heard) = tokio::join!(perform(&mut star, interval), load::each(&mut watchers, listen));
        anyhow::Ok((played?, median(heard?)))
    };
    let ((ms, moves), bytes) = show(MOVE_INTERVAL).await?;
    let ((_, flat_out_moves), flat_out_bytes) = show(Duration::ZERO).await?;
    ensure!(bytes > 0.0, "the watchers saw nothing");

    let figures = format!("{alone_ms:.1} ms alone, then {ms:.1} ms; half of the watchers never read");
    report.row("a player with 500 watchers: a move's median time", figures, ms / alone_ms, Goal::AtMost(1.5));
    let figures = format!(
        "{bytes:.0} bytes a second at {moves:.0} moves a second, then {flat_out_bytes:.0} at {flat_out_moves:.0}"
    );
    report.row(
        "the same player flat out: bytes sent to each watcher",
        figures,
        flat_out_bytes / bytes,
        Goal::AtMost(5.0),
    );
    Ok(())
}

/// Returns a move's median milliseconds, and the moves a second.
async fn perform(player: &mut Player, interval: Duration) -> anyhow::Result<(f64, f64)> {
    let (start, mut times) = (Instant::now(), Vec::new());
    while start.elapsed() < SHOW_TIME {
        if !interval.is_zero() {
            sleep_until(start + interval * times.len() as u32).await;
        }
        let sent = Instant::now();
        player.take_a_turn().await?;
        times.push(sent.elapsed().as_secs_f64() * 1e3);
    }
    Ok((median(times.iter().copied()), times.len() as f64 / SHOW_TIME.as_secs_f64()))
}

/// Logs players in, switches them to JSON mode, and has each send `line`.
async fn bots(server: &Ours, indexes: std::ops::Range<usize>, line: &str) -> anyhow::Result<Vec<Player>> {
    let mut clients = Vec::new();
    for index in indexes {
        let mut client = server.log_in_bot(index).await?;
        client.ask_past_pushes(line).await?;
        clients.push(client);
    }
    Ok(load::players(clients, Script::Repeat("")))
}
