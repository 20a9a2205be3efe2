//! Serving until Ctrl-C or SIGTERM.

use std::net::SocketAddr;

use anyhow::Context;
use tokio_util::sync::CancellationToken;

use super::tell;
use crate::{config::Config, server::Server};

pub async fn run(config: Config) -> anyhow::Result<()> {
    let stop = stop_on_signal()?;
    let server = Server::open(config).await?;
    tell(&server.listeners.describe().join("\n"));
    tell(&directions(&server));
    server.run(stop).await?;
    tracing::info!("stopped");
    Ok(())
}

fn directions(server: &Server) -> String {
    let host = |address: SocketAddr| {
        if address.ip().is_unspecified() { "localhost".to_owned() } else { address.ip().to_string() }
    };
    let (game, port) = (host(server.address), server.address.port());
    let browser = if server.listeners.has_web() { "open the web's address, or " } else { "" };
    format!("To play, {browser}run `telnet {game} {port}` or `nc {game} {port}`. Ctrl-C stops the server.")
}

#[cfg(unix)]
pub fn stop_on_signal() -> anyhow::Result<CancellationToken> {
    use tokio::signal::unix::{SignalKind, signal};
    /// Sent for a write past `ulimit -f`. Once it is handled, that write only fails.
    const SIGXFSZ: i32 = 25;
    let listen = |kind| signal(kind).context("can't listen for signals");
    let (mut interrupt, mut terminate) = (listen(SignalKind::interrupt())?, listen(SignalKind::terminate())?);
    drop(listen(SignalKind::from_raw(SIGXFSZ))?);
    Ok(cancel_after(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    }))
}

#[cfg(not(unix))]
pub fn stop_on_signal() -> anyhow::Result<CancellationToken> {
    let mut interrupt = tokio::signal::windows::ctrl_c().context("can't listen for Ctrl-C")?;
    Ok(cancel_after(async move {
        interrupt.recv().await;
    }))
}

fn cancel_after(signal: impl Future<Output = ()> + Send + 'static) -> CancellationToken {
    let stop = CancellationToken::new();
    let guard = stop.clone().drop_guard();
    tokio::spawn(async move {
        signal.await;
        tracing::info!("stopping");
        drop(guard);
    });
    stop
}
