//! `swarm`: many bots at once, and what they saw.

use std::{net::SocketAddr, time::Duration};

use anyhow::{Context, ensure};
use tokio_util::sync::CancellationToken;

use super::{progress_bar, serve::stop_on_signal, tell};
use crate::{
    bot::{self, Tally},
    config::{Auth, Config, Game, Limit, Limits, ListenAddress, Proxy},
    net,
    server::Server,
};

const PROGRESS_STEP: Duration = Duration::from_millis(100);

/// The options of `swarm`.
#[derive(clap::Args)]
pub struct Arguments {
    /// A running server, as HOST:PORT; the bots register there. Without it, one is started and thrown away
    #[arg(value_name = "ADDR")]
    address: Option<String>,
    /// How many play at once
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    bots: u32,
    /// For how long, once all have registered
    #[arg(long, value_name = "S", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: u32,
}

pub async fn run(arguments: Arguments, config: Config) -> anyhow::Result<()> {
    let interrupted = stop_on_signal()?;
    net::raise_open_file_limit();
    let (tally, time) = if let Some(address) = &arguments.address {
        let found = tokio::net::lookup_host(address).await.map(|mut found| found.next());
        let address = found
            .ok()
            .flatten()
            .with_context(|| format!("{address:?} is not a known HOST:PORT, like 127.0.0.1:4000"))?;
        play(address, &arguments, &interrupted).await?
    } else {
        let state = tempfile::tempdir().context("can't make a temporary directory; set TMPDIR to a writable one")?;
        let server = Server::open(Config { state_dir: state.path().to_owned(), ..without_brakes(config) }).await?;
        let (address, stop) = (server.listeners.game_address()?, CancellationToken::new());
        let running = tokio::spawn(server.run(stop.clone()));
        let outcome = play(address, &arguments, &interrupted).await;
        stop.cancel();
        running.await??;
        outcome?
    };
    tell(&report(&tally, arguments.bots, time));
    ensure!(tally.errors.is_empty(), "the bots met errors; the report above names them");
    Ok(())
}

fn without_brakes(config: Config) -> Config {
    let none = Limit::default();
    Config {
        listen: ListenAddress(([127, 0, 0, 1], 0).into()),
        game: Game { search_ms: 0 },
        auth: Auth { argon2_memory_kib: 8, argon2_iterations: 1 },
        database: Default::default(),
        proxy: Proxy::default(),
        web: Default::default(),
        tls: Default::default(),
        metrics: Default::default(),
        limits: Limits {
            max_connections: none,
            connections_per_address: none,
            registrations_per_hour: none,
            commands_per_second: none,
            messages_per_minute: none,
            ..Limits::default()
        },
        ..config
    }
}

async fn play(
    address: SocketAddr,
    arguments: &Arguments,
    interrupted: &CancellationToken,
) -> anyhow::Result<(Tally, Duration)> {
    let joining = progress_bar("registering [{bar:40}] {pos}/{len}", arguments.bots.into());
    let swarm = bot::Swarm::gather(address, arguments.bots, interrupted, || joining.inc(1)).await?;
    joining.finish_and_clear();

    let (wanted, stop) = (Duration::from_secs(arguments.seconds.into()), interrupted.child_token());
    let playing = progress_bar("playing     [{bar:40}] {elapsed} {msg}", wanted.as_millis() as u64);
    let tally = swarm.tally();
    let timekeeper = async {
        while playing.elapsed() < wanted && stop.run_until_cancelled(tokio::time::sleep(PROGRESS_STEP)).await.is_some()
        {
            playing.set_message(format!("{} commands", tally.lock().latency_us.len()));
            playing.set_position(playing.elapsed().as_millis() as u64);
        }
        stop.cancel();
    };
    let bots = async {
        swarm.play(&stop).await;
        stop.cancel();
    };
    tokio::join!(timekeeper, bots);
    playing.finish_and_clear();
    let outcome = tally.lock().clone();
    Ok((outcome, playing.elapsed()))
}

fn report(tally: &Tally, bots: u32, time: Duration) -> String {
    let (commands, seconds) = (tally.latency_us.len(), time.as_secs_f64());
    let ms = |quantile: f64| tally.latency_us.value_at_quantile(quantile) as f64 / 1000.0;
    let seen = |event: &str| tally.events.get(event).copied().unwrap_or(0);
    let mut lines = vec![
        format!("bots       {bots}, for {seconds:.1} s"),
        format!("commands   {commands}, {:.0} a second", commands as f64 / seconds),
        format!(
            "latency    p50 {:.2} ms, p90 {:.2} ms, p99 {:.2} ms, max {:.2} ms",
            ms(0.5),
            ms(0.9),
            ms(0.99),
            ms(1.0)
        ),
        format!(
            "hunts      {} crates, {} zombies killed, {} evaded, {} deaths",
            seen("crate"),
            seen("kill"),
            seen("evaded"),
            seen("death")
        ),
        format!(
            "catacombs  {} levels cleared, {} enemies slain, {} runs ended",
            seen("level_cleared"),
            seen("slain"),
            seen("run_ended")
        ),
        format!("errors     {}", tally.errors.values().sum::<u64>()),
    ];
    lines.extend(tally.errors.iter().map(|(error, count)| format!("{count:>12}  {}", error.escape_debug())));
    lines.join("\n")
}
