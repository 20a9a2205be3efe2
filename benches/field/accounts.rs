//! What ten times as many stored accounts cost, with every one on the leaderboard.

use anyhow::ensure;
use serde_json::json;
use tokio::time::Instant;

use crate::{
    load::median,
    ours::{Home, Ours, put_on_stairs},
    report::{Goal, Report},
};

const SIZES: [usize; 2] = [10_000, 100_000];
const SAMPLES: usize = 500;
const STARTS: usize = 5;
/// What "about the same" is taken to mean.
const SAME: f64 = 1.5;

pub async fn run(report: &mut Report) -> anyhow::Result<()> {
    let (mut servers, mut starts_ms, mut peaks_mb) = (Vec::new(), Vec::new(), Vec::new());
    for size in SIZES {
        let home = Home::with_players(size, |index, file| {
            file["records"] = json!({"easy": {"max_level": 1 + index / SAMPLES % 20, "coins": index}});
            if index < SAMPLES {
                // Ending this run takes them from the bottom of the leaderboard to its middle.
                put_on_stairs(file, "easy", 10, 20);
            }
        });
        let (mut server, mut times) = (home.await?.start()?, Vec::new());
        for _ in 0..STARTS {
            let (home, start) = (server.stop()?, Instant::now());
            server = home.start()?;
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
        starts_ms.push(median(times));
        servers.push(server);
    }
    let mut samples = [Vec::new(), Vec::new()];
    for index in 0..SAMPLES {
        for (server, samples) in servers.iter().zip(&mut samples) {
            samples.push(visit(server, index).await?);
        }
    }
    for server in &servers {
        peaks_mb.push(server.process.peak_bytes()? / 1e6);
    }

    let mut row = |what: &str, unit: &str, [few, many]: [f64; 2], most: f64| {
        let figures = format!("{few:.0} {unit}, then {many:.0} {unit}");
        report.row(&format!("100,000 accounts against 10,000: {what}"), figures, many / few, Goal::AtMost(most));
    };
    for (column, what) in ["login", "`top`", "a new record"].into_iter().enumerate() {
        row(what, "µs", samples.each_ref().map(|visits| median(visits.iter().map(|visit| visit[column]))), SAME);
    }
    row("start-up", "ms", [starts_ms[0], starts_ms[1]], 10.0);
    row("memory", "MB", [peaks_mb[0], peaks_mb[1]], 10.0);
    Ok(())
}

/// Microseconds for a login, for `top` and for a new record.
async fn visit(server: &Ours, index: usize) -> anyhow::Result<[f64; 3]> {
    let micros = |since: Instant| since.elapsed().as_secs_f64() * 1e6;
    let start = Instant::now();
    let mut client = server.log_in(index).await?;
    let (login, start) = (micros(start), Instant::now());
    client.ask("top easy\n").await?;
    let top = micros(start);
    client.ask("new\n").await?;
    let start = Instant::now();
    client.ask("yes\n").await?;
    let record = micros(start);
    ensure!(String::from_utf8_lossy(&client.reply).contains("Личный рекорд"), "no record was set");
    // Unlike a hang-up, this leaves no file to be written during the next visit.
    client.reply_end = b".\r\n";
    client.ask("exit\n").await?;
    Ok([login, top, record])
}
