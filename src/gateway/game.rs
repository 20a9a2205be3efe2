//! The game as the gateway's child. Its standard input is its link to the gateway, and it stops when that closes.

use std::{io, os::fd::AsFd, time::Duration};

use anyhow::{Context, bail};
use foldhash::HashMap;
use tokio::{
    net::{UnixStream, unix::OwnedReadHalf},
    signal::unix::{SignalKind, signal},
    sync::mpsc,
    time::{Instant, sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    link::{GatewayLink, Stage, Traffic},
    protocol::{CONTROL, Frame, HEARTBEAT_INTERVAL, Inlet, Loaded, Outlet, ToGame, ToGateway, ToSession},
};
use crate::{
    admin::{self, Order, Site},
    clock,
    config::{self, Config, Flags},
    content::{Content, Sources},
    features::{
        countdown::{self, Countdown},
        staff,
    },
    framework::{Current, NumberedLine},
    net::{Game, Setup},
    server::{Host, LocalGame, setup_of},
};

/// How long connections get to finish after the stop.
const DRAIN_TIME: Duration = Duration::from_secs(4);
/// The jobs wait no longer for the connections to be resumed.
const RESUME_TIME: Duration = Duration::from_secs(6);
const SWEEP_FROM_SESSIONS: usize = 1024;

/// The game's end of the link, before the world is open.
pub struct Child {
    inlet: Inlet<OwnedReadHalf>,
    outlet: Outlet,
    last_call: CancellationToken,
    writer: tokio::task::JoinHandle<()>,
    needs_restart: Vec<String>,
}

/// Hands each of the gateway's frames to whoever it is for.
struct Switchboard {
    game: LocalGame,
    outlet: Outlet,
    sessions: HashMap<u64, mpsc::UnboundedSender<ToSession>>,
    tasks: TaskTracker,
    stages: Stages,
    stop: CancellationToken,
    full_stop: CancellationToken,
}

/// The points at which the connections wait for each other.
#[derive(Clone, Default)]
struct Stages {
    seated: TaskTracker,
    resumed: TaskTracker,
    suspended: TaskTracker,
}

impl Child {
    pub fn connect() -> anyhow::Result<Self> {
        // The link's end would stop the game too, but only once it has saved, and not if it is stuck.
        #[cfg(target_os = "linux")]
        rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
        let socket = std::os::unix::net::UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
        socket
            .peer_addr()
            .and_then(|_| socket.set_nonblocking(true))
            .context("only a gateway may pass --gateway-link")?;
        let ((reader, writer), outlet) = (UnixStream::from_std(socket)?.into_split(), Outlet::default());
        let last_call = CancellationToken::new();
        let (queue, called) = (outlet.clone(), last_call.clone().cancelled_owned());
        let writer = tokio::spawn(async move { queue.write_to(writer, called).await });
        Ok(Self { inlet: Inlet::new(reader), outlet, last_call, writer, needs_restart: Vec::new() })
    }

    /// Reads the settings and the content. The third value says why those of the game before had to be taken instead.
    pub async fn load(&mut self, flags: Flags) -> anyhow::Result<(Config, Content, Option<String>)> {
        let ToGame::Load { before, may_fall_back } = self.next_message().await? else {
            bail!("the gateway is out of step")
        };
        let running = config::overlaid(&Config::default().started_with(flags.clone()), &before.settings)?;
        match config::load(flags).and_then(|config| Ok((config.content()?, config))) {
            Ok((content, mut config)) => {
                self.needs_restart
                    .extend(config::keep_fixed_keys(&mut config, &running).into_iter().map(str::to_owned));
                Ok((config, content, None))
            }
            Err(problem) if may_fall_back => {
                let sources = before.content.as_deref().map(serde_json::from_str::<Sources>).transpose()?;
                let content = sources.map_or_else(|| Content::load(None), |sources| sources.load())?;
                Ok((running, content, Some(problem.to_string())))
            }
            Err(problem) => Err(problem.into()),
        }
    }

    /// Waits for the game before to go, and then serves until `stop` is cancelled or the gateway says so.
    pub async fn serve(&mut self, config: Config, content: Content, stop: CancellationToken) -> anyhow::Result<()> {
        self.outlet.send(CONTROL, &ToGateway::Loaded { needs_restart: self.needs_restart.clone() });
        let Some(message) = stop.run_until_cancelled(self.next_message()).await else { return Ok(()) };
        let ToGame::Open { listeners, admin_token, countdown } = message? else { return Ok(()) };
        let host = Host::open(config, content, Site { listeners, gateway: Some(admin_token) }).await?;
        let (current, outlet, stages) = (host.current.clone(), self.outlet.clone(), Stages::default());
        let time_left = |at_ms: u64| Duration::from_millis(at_ms.saturating_sub(clock::unix_ms()));
        let countdown = countdown.map(|(at_ms, reason)| Countdown { at: Instant::now() + time_left(at_ms), reason });
        countdown::of(&current.get()).send_replace(countdown);
        report_the_setup(&current, &outlet);
        outlet.send(CONTROL, &ToGateway::Opened { admin: host.admin_address() });

        let switchboard = Switchboard {
            game: LocalGame(current.clone()),
            outlet: outlet.clone(),
            sessions: HashMap::default(),
            tasks: TaskTracker::new(),
            stages: stages.clone(),
            stop: stop.clone(),
            full_stop: CancellationToken::new(),
        };
        let players = async {
            tokio::join!(switchboard.run(&mut self.inlet), stop.run_until_cancelled(report_changes(&current, &outlet)));
        };
        let seated = async {
            drop(timeout(RESUME_TIME, stages.resumed.wait()).await);
            outlet.send(CONTROL, &ToGateway::Ready);
        };
        host.run(players, seated, &stop, || outlet.send(CONTROL, &ToGateway::StopAll)).await
    }

    /// Tells the gateway how the game has ended, and sends all that is queued.
    pub async fn close(self, outcome: &anyhow::Result<()>) {
        if let Err(error) = outcome {
            self.outlet.send(CONTROL, &ToGateway::Failed(format!("{error:#}")));
        }
        self.last_call.cancel();
        drop(timeout(DRAIN_TIME, self.writer).await);
    }

    async fn next_message(&mut self) -> anyhow::Result<ToGame> {
        self.inlet.next().await.and_then(|frame| frame.messages().next()).context("the gateway has gone")
    }
}

impl Switchboard {
    /// Returns when the game has stopped, and its connections have ended or been suspended.
    async fn run(mut self, inlet: &mut Inlet<OwnedReadHalf>) {
        let (stop, tasks, suspended) = (self.stop.clone(), self.tasks.clone(), self.stages.suspended.clone());
        let read = async {
            while let Some(frame) = inlet.next().await {
                self.take_in(&frame);
            }
            self.full_stop.cancel();
            self.stop.cancel();
            std::future::pending().await
        };
        let drain = async {
            stop.cancelled().await;
            suspended.close();
            tasks.close();
            if timeout(DRAIN_TIME, tasks.wait()).await.is_err() {
                tracing::warn!(connections = tasks.len(), "stopping without waiting for every connection");
            }
        };
        tokio::select! {
            () = read => {}
            () = drain => {}
        }
    }

    fn take_in(&mut self, frame: &Frame) {
        if frame.connection == CONTROL {
            return frame.messages().for_each(|message| self.obey(message));
        }
        for message in frame.messages() {
            match self.sessions.get(&frame.connection) {
                Some(session) => drop(session.send(message)),
                None => self.open(frame.connection, message),
            }
        }
    }

    fn obey(&mut self, message: ToGame) {
        match message {
            ToGame::AllResumed => {
                self.stages.seated.close();
                self.stages.resumed.close();
            }
            ToGame::Reload => drop(tokio::spawn(admin::reload_and_log(self.game.0.clone()))),
            ToGame::NoteRestart { has_failed } => {
                let services = self.game.0.get();
                self.tasks.spawn(async move { staff::note(&services, &Order::Restart, has_failed).await });
            }
            ToGame::Suspend => self.stop.cancel(),
            ToGame::Stop => {
                self.full_stop.cancel();
                self.stop.cancel();
            }
            // The next game is asked whatever this one leaves unanswered.
            ToGame::Question(..) if self.stop.is_cancelled() => {}
            ToGame::Question(number, question) => {
                let (game, outlet) = (self.game.clone(), self.outlet.clone());
                tokio::spawn(async move { outlet.send(CONTROL, &ToGateway::Answer(number, game.ask(question).await)) });
            }
            ToGame::Dropped(reason) => self.game.count_dropped(&reason),
            ToGame::Load { .. } | ToGame::Open { .. } => {}
        }
    }

    fn open(&mut self, connection: u64, message: ToSession) {
        let ToSession::Open { address, terminal, credential, state } = message else { return };
        if self.stop.is_cancelled() {
            return;
        }
        // Those that have ended are cleared out whenever the table would have to grow.
        if self.sessions.len() >= SWEEP_FROM_SESSIONS && self.sessions.len() == self.sessions.capacity() {
            self.sessions.retain(|_, session| !session.is_closed());
            self.sessions.reserve(self.sessions.len());
        }
        let (Stages { seated, resumed, suspended }, (sender, inbox)) = (&self.stages, mpsc::unbounded_channel());
        let stages = if state.is_some() { &[suspended, resumed, seated][..] } else { &[suspended] };
        let mut link = GatewayLink {
            outlet: self.outlet.clone(),
            inbox,
            terminal,
            credential,
            inherited_state: state,
            stages: stages.iter().map(|all| Stage::of(all)).collect(),
            full_stop: self.full_stop.clone(),
            line: NumberedLine { connection, ..NumberedLine::default() },
            traffic: Traffic::default(),
        };
        self.sessions.insert(connection, sender);
        let (game, stop) = (self.game.clone(), self.stop.child_token());
        self.tasks.spawn(async move { game.serve(&mut link, address, stop).await });
    }
}

fn report_the_setup(current: &Current, outlet: &Outlet) {
    let services = current.get();
    let (Setup { config, notices, host_key }, sources) = (setup_of(&services), &services.content.sources);
    let content = sources.is_modded.then(|| serde_json::to_string(sources).ok()).flatten();
    let loaded = Loaded { settings: serde_json::to_string(&*config).unwrap_or_default(), content };
    outlet.send(CONTROL, &ToGateway::Configured { loaded, notices, host_key });
}

/// Tells the gateway that the game is alive, and what it must know while there is no game.
async fn report_changes(current: &Current, outlet: &Outlet) {
    let (mut reloads, orders) = (current.subscribe(), countdown::of(&current.get()));
    let (mut orders, game, mut hangups) =
        (orders.subscribe(), LocalGame(current.clone()), signal(SignalKind::hangup()).ok());
    loop {
        outlet.send(CONTROL, &ToGateway::Heartbeat { players: game.players() });
        tokio::select! {
            _ = reloads.changed() => report_the_setup(current, outlet),
            _ = orders.changed() => {
                let at_ms = |at: Instant| clock::unix_ms() + at.duration_since(Instant::now()).as_millis() as u64;
                let ordered = orders.borrow().clone().map(|Countdown { at, reason }| (at_ms(at), reason));
                outlet.send(CONTROL, &ToGateway::Countdown(ordered));
            }
            Some(()) = async { hangups.as_mut()?.recv().await } => drop(tokio::spawn(admin::reload_and_log(current.clone()))),
            () = sleep(HEARTBEAT_INTERVAL) => {}
        }
    }
}
