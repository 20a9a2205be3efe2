//! The [`Gateway`] starts the game, starts it again when it dies, and replaces it when it is told to.

use std::{
    net::SocketAddr,
    os::fd::OwnedFd,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use anyhow::Context;
use parking_lot::Mutex;
use tokio::{
    net::UnixStream,
    sync::{mpsc, oneshot, watch},
    time::{Instant, sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};

use super::{
    admin,
    binary::{self, Binary},
    hub::Hub,
    process::Process,
    protocol::{CONTROL, Inlet, Loaded, Outlet, ToGame, ToGateway},
};
use crate::{
    config::{self, Config},
    net::{self, Listeners, Setup},
};

/// A game that dies is started again at once. If that one dies too, the next waits this long, and each further one twice as long.
const FIRST_DELAY: Duration = Duration::from_millis(100);
/// The delay grows to this while games die before they serve, and to the second while they die soon after.
const LONGEST_DELAY: Duration = Duration::from_secs(30);
const LONGEST_DELAY_AFTER_SERVING: Duration = Duration::from_secs(1);
/// A game that has served this long was sound, and the delay begins anew.
const SOUND_AFTER: Duration = Duration::from_secs(10);
/// Opening may have a migration to run.
const OPEN_TIME: Duration = Duration::from_secs(600);
const LOAD_TIME: Duration = Duration::from_secs(60);

/// A gateway whose ports are bound and whose first game is ready.
pub struct Gateway {
    pub listeners: Listeners,
    shared: Arc<Shared>,
    first: Process,
}

/// What the supervisor shares with the tasks that read the games' frames and take the operator's orders.
pub struct Shared {
    pub hub: Arc<Hub>,
    pub admin_token: String,
    /// The admin server of the game that is up.
    pub admin: watch::Sender<Option<SocketAddr>>,
    path: PathBuf,
    listeners: Vec<String>,
    loaded: Mutex<Loaded>,
    countdown: Mutex<Option<(u64, String)>>,
    stop: CancellationToken,
}

/// A game that is waiting to take over, and where to say how that went.
pub type Replacement = (Process, oneshot::Sender<anyhow::Result<Restarted>>);

/// What a restart has come to.
pub struct Restarted {
    pub game_pid: Option<u32>,
    pub pause: Duration,
}

impl Gateway {
    /// Cancelling `stop` stops the game and the gateway.
    pub async fn open(config: Config, stop: CancellationToken) -> anyhow::Result<Self> {
        let (listeners, path) =
            (Listeners::bind(&config)?, binary::own_path().context("this binary's path is unknown")?);
        let loaded = Loaded { settings: serde_json::to_string(&config)?, content: None };
        let shared = Arc::new(Shared {
            hub: Arc::new(Hub::new(Setup { config: config.into(), notices: Vec::new(), host_key: None })),
            admin_token: hex::encode(rand::random::<[u8; 32]>()),
            admin: watch::Sender::new(None),
            listeners: listeners.describe(),
            loaded: loaded.into(),
            countdown: Mutex::default(),
            stop,
            path,
        });
        let first = shared.start(Arc::new(Binary::at(&shared.path)?), false).await?;
        Ok(Self { listeners, shared, first })
    }

    /// Returns a function that has the game reload.
    pub fn reloader(&self) -> impl Fn() + use<> {
        let hub = self.shared.hub.clone();
        move || {
            hub.tell(&ToGame::Reload);
        }
    }

    /// Opens the way for `admin`, and returns the future that serves until the stop.
    pub fn run(self) -> impl Future<Output = anyhow::Result<()>> {
        let (Self { listeners, shared, first }, (sender, replacements)) = (self, mpsc::channel(1));
        let orders = admin::open(shared.clone(), sender);
        async move {
            let serve = net::serve(listeners, shared.hub.clone(), shared.hub.setup.subscribe(), &shared.stop);
            tokio::join!(shared.supervise(first, replacements), serve, orders).0
        }
    }
}

impl Shared {
    /// Starts the binary that is now at the path, if it passes its check. It loads, and waits for its turn.
    pub async fn prepare_a_replacement(self: &Arc<Self>) -> anyhow::Result<Process> {
        let binary = Binary::at(&self.path)?;
        binary.check().await?;
        self.launch(Arc::new(binary), false).await
    }

    pub fn stop(&self) -> &CancellationToken {
        &self.stop
    }

    async fn supervise(
        self: &Arc<Self>,
        first: Process,
        mut replacements: mpsc::Receiver<Replacement>,
    ) -> anyhow::Result<()> {
        let (mut binary, mut game, mut delay, mut started_at) =
            (first.binary.clone(), Some(first), Duration::ZERO, Instant::now());
        loop {
            let is_up = game.is_some();
            let ended = async { game.as_mut()?.watch(&self.hub).await.err() };
            let revive = async {
                sleep(delay).await;
                self.start(binary.clone(), true).await
            };
            tokio::select! {
                biased;
                () = self.stop.cancelled() => break,
                cause = ended, if is_up => {
                    let cause = cause.map_or_else(|| "it was told to stop".to_owned(), |error| format!("{error:#}"));
                    tracing::error!(cause, "the game has ended; its players wait while it is started again");
                    delay = if started_at.elapsed() >= SOUND_AFTER { Duration::ZERO } else { delay.min(LONGEST_DELAY_AFTER_SERVING) };
                    game = None;
                }
                revived = revive, if !is_up => {
                    (delay, started_at) = ((2 * delay).clamp(FIRST_DELAY, LONGEST_DELAY), Instant::now());
                    match revived {
                        Ok(revived) => game = Some(revived),
                        Err(error) => tracing::error!("the game can't start, and is tried again in {delay:?}: {error:#}"),
                    }
                }
                Some((next, report)) = replacements.recv() => {
                    let paused_at = Instant::now();
                    self.hub.warn_of_a_pause();
                    if let Some(old) = game.take()
                        && let Err(error) = old.stop(&ToGame::Suspend).await
                    {
                        tracing::warn!("the old game has not stopped cleanly: {error:#}");
                    }
                    let Some(activated) = self.stop.run_until_cancelled(self.activate(next)).await else { break };
                    let outcome = activated.map(|next| {
                        let restarted = Restarted { game_pid: next.child.id(), pause: paused_at.elapsed() };
                        (binary, game) = (next.binary.clone(), Some(next));
                        restarted
                    });
                    (delay, started_at) = (Duration::ZERO, Instant::now());
                    drop(report.send(outcome.context("the new game did not start, so the old binary is started again")));
                }
            }
        }
        let Some(game) = game else { return Ok(()) };
        game.stop(&ToGame::Stop).await
    }

    async fn start(self: &Arc<Self>, binary: Arc<Binary>, may_fall_back: bool) -> anyhow::Result<Process> {
        self.activate(self.launch(binary, may_fall_back).await?).await
    }

    async fn launch(self: &Arc<Self>, binary: Arc<Binary>, may_fall_back: bool) -> anyhow::Result<Process> {
        let (ours, theirs) = std::os::unix::net::UnixStream::pair()?;
        let child =
            binary.command().stdin(OwnedFd::from(theirs)).spawn().context("the game's process can't be started")?;
        ours.set_nonblocking(true)?;
        let ((reader, writer), outlet) = (UnixStream::from_std(ours)?.into_split(), Outlet::default());
        let ((sender, progress), queue) = (mpsc::unbounded_channel(), outlet.clone());
        let write = tokio::spawn(async move { queue.write_to(writer, std::future::pending()).await });
        let is_alive = Arc::new(AtomicBool::default());
        let read = tokio::spawn(self.clone().read(Inlet::new(reader), outlet.clone(), sender, is_alive.clone()));
        outlet.send(CONTROL, &ToGame::Load { before: self.loaded.lock().clone(), may_fall_back });
        let mut process = Process {
            binary,
            child,
            outlet,
            progress,
            is_alive,
            needs_restart: Vec::new(),
            _tasks: [write, read].map(AbortOnDropHandle::new),
        };
        timeout(LOAD_TIME, process.next_step()).await.context("the game did not load in time")??;
        Ok(process)
    }

    /// Has a game that has loaded open the world, and returns when it has resumed the connections.
    async fn activate(&self, mut process: Process) -> anyhow::Result<Process> {
        let (listeners, admin_token, countdown) =
            (self.listeners.clone(), self.admin_token.clone(), self.countdown.lock().clone());
        process.outlet.send(CONTROL, &ToGame::Open { listeners, admin_token, countdown });
        timeout(OPEN_TIME, process.next_step()).await.context("the game did not open the world in time")??;
        tracing::info!(pid = process.child.id(), "the game is up");
        Ok(process)
    }

    /// Passes on one game's frames. From its opening to its end, that game is the hub's.
    async fn read(
        self: Arc<Self>,
        mut inlet: Inlet<impl tokio::io::AsyncRead + Unpin>,
        outlet: Outlet,
        progress: mpsc::UnboundedSender<ToGateway>,
        is_alive: Arc<AtomicBool>,
    ) {
        let mut _up = None;
        while let Some(frame) = inlet.next().await {
            if frame.connection != CONTROL {
                self.hub.pass_on(frame);
                continue;
            }
            for message in frame.messages().collect::<Vec<_>>() {
                match message {
                    ToGateway::Opened { admin } => {
                        _up = Some(Up(&self));
                        self.admin.send_replace(admin);
                        self.hub.bring_up(&outlet).await;
                        outlet.send(CONTROL, &ToGame::AllResumed);
                    }
                    ToGateway::Configured { loaded, notices, host_key } => {
                        let running = self.hub.setup.borrow().config.clone();
                        let config = config::overlaid(&running, &loaded.settings)
                            .inspect_err(|error| tracing::error!(%error, "the gateway can't read the new settings, and keeps its own"));
                        self.hub.setup.send_replace(Arc::new(Setup {
                            config: config.map_or(running, Arc::new),
                            notices,
                            host_key,
                        }));
                        *self.loaded.lock() = loaded;
                    }
                    ToGateway::Heartbeat { players } => {
                        is_alive.store(true, Ordering::Relaxed);
                        self.hub.players.store(players, Ordering::Relaxed);
                    }
                    ToGateway::Answer(number, answer) => self.hub.take_answer(number, answer),
                    ToGateway::Countdown(ordered) => *self.countdown.lock() = ordered,
                    ToGateway::StopAll => self.stop.cancel(),
                    ToGateway::Loaded { .. } | ToGateway::Ready | ToGateway::Failed(_) => drop(progress.send(message)),
                }
            }
        }
    }
}

/// Takes a game off the hub when it is dropped.
struct Up<'a>(&'a Shared);

impl Drop for Up<'_> {
    fn drop(&mut self) {
        self.0.admin.send_replace(None);
        self.0.hub.take_down();
    }
}
