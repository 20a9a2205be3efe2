//! A [`Process`] is one game, as the gateway sees it from its start to its end.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use anyhow::{Context, anyhow, bail};
use tokio::{
    process::Child,
    sync::mpsc,
    time::{sleep, timeout},
};
use tokio_util::task::AbortOnDropHandle;

use super::{
    binary::Binary,
    hub::Hub,
    protocol::{CONTROL, HEARTBEAT_INTERVAL, Outlet, ToGame, ToGateway},
};

/// A game that has been told to stop is killed after this long. The journal has all that it has answered.
const STOP_TIME: Duration = Duration::from_secs(9);

/// One game.
pub struct Process {
    pub binary: Arc<Binary>,
    pub child: Child,
    pub outlet: Outlet,
    /// Its messages about its start and its end. This closes after its last frame has been passed on.
    pub progress: mpsc::UnboundedReceiver<ToGateway>,
    /// This is set at each of its heartbeats.
    pub is_alive: Arc<AtomicBool>,
    /// The keys of the config that it has found changed, and that only a full restart applies.
    pub needs_restart: Vec<String>,
    pub _tasks: [AbortOnDropHandle<()>; 2],
}

impl Process {
    /// Waits for the game to have loaded, or to be ready.
    pub async fn next_step(&mut self) -> anyhow::Result<()> {
        let cause = match self.progress.recv().await {
            Some(ToGateway::Failed(cause)) => Some(anyhow!(cause)),
            Some(ToGateway::Loaded { needs_restart }) => {
                self.needs_restart = needs_restart;
                return Ok(());
            }
            Some(_) => return Ok(()),
            None => None,
        };
        let ended = self.end().await.err();
        Err(cause.or(ended).unwrap_or_else(|| anyhow!("the game has stopped before it was ready")))
    }

    /// Waits for the game to end, and kills it if it hangs.
    pub async fn watch(&mut self, hub: &Hub) -> anyhow::Result<()> {
        let is_alive = self.is_alive.clone();
        // Ticks are counted, so that a machine which has been frozen as a whole blames nobody when it wakes.
        let silence = async {
            let mut silent_for = Duration::ZERO;
            loop {
                sleep(HEARTBEAT_INTERVAL).await;
                let has_beaten = is_alive.swap(false, Ordering::Relaxed);
                silent_for = if has_beaten { Duration::ZERO } else { silent_for + HEARTBEAT_INTERVAL };
                let limit = hub.setup.borrow().config.gateway.silence_seconds;
                if limit > 0 && silent_for > Duration::from_secs(limit) {
                    return limit;
                }
            }
        };
        let limit = tokio::select! {
            outcome = self.end() => return outcome,
            limit = silence => limit,
        };
        self.child.start_kill()?;
        self.end().await.with_context(|| format!("it was silent for over {limit} s, and was killed"))
    }

    /// Waits until the game's last frame has been passed on and its process has gone.
    async fn end(&mut self) -> anyhow::Result<()> {
        let mut cause = None;
        while let Some(message) = self.progress.recv().await {
            if let ToGateway::Failed(text) = message {
                cause = Some(text);
            }
        }
        if timeout(STOP_TIME, self.child.wait()).await.is_err() {
            self.child.kill().await?;
        }
        match (cause, self.child.wait().await?) {
            (Some(cause), _) => bail!(cause),
            (None, status) if !status.success() => bail!("the game has ended with {status}"),
            (None, _) => Ok(()),
        }
    }

    pub async fn stop(mut self, order: &ToGame) -> anyhow::Result<()> {
        self.outlet.send(CONTROL, order);
        if let Ok(outcome) = timeout(STOP_TIME, self.end()).await {
            return outcome;
        }
        self.child.start_kill()?;
        self.end().await.context("the game took too long to stop, and was killed. Its journal has every move")
    }
}
