//! The part `hostile`: a hundred players play beside a thousand clients that never read, drip bytes or flood.

use std::{net::SocketAddr, time::Duration};

use tokio::{
    io::{AsyncWriteExt, copy, sink},
    net::TcpStream,
    time::sleep,
};

use crate::{
    load::{self, median, paced},
    ours::{Home, PASSWORD_LINE, nickname},
    report::{Goal, Report},
    script::Script,
};

const PLAYERS: usize = 100;
const PESTS: usize = 1000;
const ROUNDS: usize = 3;
const INTERVAL: Duration = Duration::from_millis(200);
const TURNS: u32 = 75;
/// The limits that don't go by address are the default ones: here every client has the same address.
const SETUP: &str = "ulimit -d 262144 && export UNDEAD_HARVEST_LIMITS_COMMANDS_PER_SECOND=20";

pub async fn run(report: &mut Report) -> anyhow::Result<()> {
    let mut home = Home::with_players(PLAYERS + PESTS, |_, _| {}).await?;
    home.setup = SETUP;
    let server = home.start()?;
    let mut players = load::players(server.log_in_all(PLAYERS).await?, Script::HUNT);
    let (mut quiet, mut pestered) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        quiet.push(paced(&mut players, INTERVAL, TURNS).await?);
        // The bad clients get a thread of their own, or the players' clocks would wait for them.
        let pests = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .on_thread_start(step_back)
            .enable_all()
            .build()?;
        for index in PLAYERS..PLAYERS + PESTS {
            pests.spawn(pester(server.address, index));
        }
        let p99 = paced(&mut players, INTERVAL, TURNS).await;
        pests.shutdown_background();
        pestered.push(p99?);
        sleep(Duration::from_secs(3)).await;
    }
    let peak_mb = server.process.peak_bytes()? / 1e6;
    server.kill().start()?.stop()?.expect_changes(&players, 0)?;
    let (quiet, pestered) = (median(quiet), median(pestered));
    let figures = format!(
        "{pestered:.1} ms, quiet {quiet:.1} ms; peak {peak_mb:.0} MB under a cap of 268; no move lost to `kill -9`"
    );
    report.row(
        "100 players' p99 beside 1,000 bad clients, against a quiet server",
        figures,
        pestered / quiet,
        Goal::AtMost(3.0),
    );
    Ok(())
}

/// Lowers this thread's priority, because real bad clients would use their own machines' processors.
fn step_back() {
    rustix::process::setpriority_process(None, 19).unwrap_or_default();
}

/// Runs one bad client. They arrive over five seconds, and each comes back when it is dropped.
async fn pester(address: SocketAddr, index: usize) {
    sleep(Duration::from_millis(5) * (index - PLAYERS) as u32).await;
    loop {
        drop(misbehave(address, index).await);
        sleep(Duration::from_secs(1)).await;
    }
}

async fn misbehave(address: SocketAddr, index: usize) -> std::io::Result<()> {
    let mut stream = TcpStream::connect(address).await?;
    // Without this the kernel would buffer gigabytes of their floods on this side, at the server's expense.
    socket2::SockRef::from(&stream).set_send_buffer_size(16 * 1024)?;
    stream.write_all(format!("{}\n{PASSWORD_LINE}", nickname(index)).as_bytes()).await?;
    let (bytes, pause, reads) = match index % 4 {
        0 => ("help\n".repeat(200), Duration::ZERO, false),
        1 => ("x".to_owned(), Duration::from_millis(100), true),
        2 => ("buyer\nstats\n".repeat(100), Duration::ZERO, true),
        _ => ("x".repeat(16 * 1024), Duration::ZERO, true),
    };
    let (mut reader, mut writer) = stream.split();
    let write = async {
        loop {
            writer.write_all(bytes.as_bytes()).await?;
            if !pause.is_zero() {
                sleep(pause).await;
            }
        }
    };
    let mut nowhere = sink();
    tokio::select! {
        ended = write => ended,
        ended = copy(&mut reader, &mut nowhere), if reads => ended.map(drop),
    }
}
