//! Serving until Ctrl-C or SIGTERM, in one process or as a gateway and its game. SIGHUP reloads.

use anyhow::Context;
use tokio_util::sync::CancellationToken;

use super::tell;
use crate::{admin, config::Config, net::Listeners, server::Server};

pub async fn run(config: Config) -> anyhow::Result<()> {
    let (stop, on_hangup) = (stop_on_signal()?, listen_for_hangups()?);
    if config.gateway.enabled {
        run_the_gateway(config, stop, on_hangup).await?;
    } else {
        let server = Server::open(config).await?;
        let current = server.host.current.clone();
        on_hangup(Box::new(move || drop(tokio::spawn(admin::reload_and_log(current.clone())))));
        announce(&describe(&server.listeners)?, &stop);
        server.run(stop).await?;
    }
    tracing::info!("stopped");
    Ok(())
}

/// What to do at each SIGHUP.
type Reload = Box<dyn Fn() + Send>;

#[cfg(unix)]
async fn run_the_gateway(
    config: Config,
    stop: CancellationToken,
    on_hangup: impl FnOnce(Reload),
) -> anyhow::Result<()> {
    let Some(gateway) =
        stop.run_until_cancelled(crate::gateway::Gateway::open(config, stop.clone())).await.transpose()?
    else {
        return Ok(());
    };
    on_hangup(Box::new(gateway.reloader()));
    let (ready, serving) = (describe(&gateway.listeners)?, gateway.run());
    announce(&ready, &stop);
    serving.await
}

#[cfg(not(unix))]
async fn run_the_gateway(_: Config, _: CancellationToken, _: impl FnOnce(Reload)) -> anyhow::Result<()> {
    anyhow::bail!("the gateway needs Linux, macOS or another Unix. Set `gateway.enabled = false`.")
}

/// The gateway reports whatever goes wrong here.
#[cfg(unix)]
pub async fn run_behind_the_gateway(flags: crate::config::Flags) -> anyhow::Result<()> {
    let (stop, _hangups_wait_for_the_game) = (stop_on_signal()?, listen_for_hangups()?);
    let mut child = crate::gateway::game::Child::connect()?;
    let serve = async {
        let (config, content, problem) = child.load(flags).await?;
        let _log = super::start_log(config.log_format, tracing::level_filters::LevelFilter::INFO);
        if let Some(problem) = problem {
            tracing::error!("the game goes on with the settings and the content that it had before: {problem}");
        }
        child.serve(config, content, stop).await
    };
    let outcome = serve.await;
    child.close(&outcome).await;
    Ok(())
}

fn describe(listeners: &Listeners) -> anyhow::Result<String> {
    let address = listeners.game_address()?;
    let host = if address.ip().is_unspecified() { "localhost".to_owned() } else { address.ip().to_string() };
    let (port, browser) = (address.port(), if listeners.has_web() { "open the web's address, or " } else { "" });
    let directions =
        format!("To play, {browser}run `telnet {host} {port}` or `nc {host} {port}`. Ctrl-C stops the server.");
    Ok(format!("{}\n{directions}", listeners.describe().join("\n")))
}

/// Tells the operator, and systemd if it is listening, that the server is ready.
fn announce(ready: &str, stop: &CancellationToken) {
    tell(ready);
    #[cfg(unix)]
    {
        use sd_notify::{NotifyState, notify};
        drop(notify(&[NotifyState::Ready]));
        let stopping = stop.clone().cancelled_owned();
        tokio::spawn(async {
            stopping.await;
            drop(notify(&[NotifyState::Stopping]));
        });
    }
}

/// From now on SIGHUP doesn't end the process. The returned function takes what to do about it.
#[cfg(unix)]
fn listen_for_hangups() -> anyhow::Result<impl FnOnce(Reload)> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut hangups = signal(SignalKind::hangup()).context("can't listen for signals")?;
    Ok(|reload: Reload| {
        tokio::spawn(async move {
            while hangups.recv().await.is_some() {
                reload();
            }
        });
    })
}

#[cfg(not(unix))]
fn listen_for_hangups() -> anyhow::Result<impl FnOnce(Reload)> {
    Ok(drop)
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
