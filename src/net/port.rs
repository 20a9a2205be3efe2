//! The [`Port`] is what the listeners share, so that all of them count against the same limits. It also lets each client in.

use std::{
    net::{IpAddr, SocketAddr},
    sync::{Arc, OnceLock},
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{
    net::TcpStream,
    sync::{Semaphore, watch},
    time::Instant,
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    Answer, Game, Identity, Listeners, Question, Setup,
    admission::{Admission, Pass, Place},
    codec::Codec,
    connection::Connection,
    listeners::PortNumbers,
    proxy, ssh,
    telnet::Telnet,
    wire::{Stream, Wire},
};
use crate::{
    clock,
    config::{Config, Limits},
    rate::{Bucket, LogBudget, Rate},
    rules::Named,
    session::{Farewell, Link, Output},
};

/// For bytes that make no command, shared by all: one long paste passes quickly, and a thousand
/// floods together cost no more than that.
const NOISE_KIB_PER_SECOND: u32 = 4 * 1024;
const NOISE_BURST_KIB: u32 = 32 * 1024;
/// For all clients with a backlog together, if commands are limited at all. Each alone keeps to
/// `commands_per_second`, and a thousand of them would still fill the processors.
const BACKLOG_TURNS_PER_SECOND: u32 = 2000;
const BACKLOG_BURST_TURNS: u32 = 4000;

/// All that the listeners share.
pub struct Port {
    pub game: Arc<dyn Game>,
    pub setup: watch::Receiver<Arc<Setup>>,
    pub identity: Option<Arc<Identity>>,
    pub ssh: OnceLock<Arc<russh::server::Config>>,
    pub numbers: PortNumbers,
    pub tasks: TaskTracker,
    pub stop: CancellationToken,
    pub admission: Admission,
    /// Clients with a backlog pass it one at a time, so a player never queues behind hundreds of them.
    pub turnstile: Semaphore,
    pub started_at_unix: u64,
    noise: Mutex<Bucket>,
    backlog: Mutex<Bucket>,
    /// Its own, so that refused connections can't crowd out news of a failing disk.
    log_budget: LogBudget,
}

/// What one of the game's ports speaks.
#[derive(Clone, Copy)]
pub enum Protocol {
    Telnet,
    Tls,
    Ssh,
}

impl Port {
    pub fn new(
        listeners: &Listeners,
        game: Arc<dyn Game>,
        setup: watch::Receiver<Arc<Setup>>,
        stop: CancellationToken,
    ) -> Self {
        let admission = Admission::new(&setup.borrow().config.limits);
        Self {
            game,
            setup,
            identity: listeners.identity.clone(),
            ssh: OnceLock::new(),
            numbers: listeners.numbers(),
            tasks: TaskTracker::new(),
            stop,
            admission,
            turnstile: Semaphore::new(1),
            started_at_unix: clock::unix_ms() / 1000,
            noise: Mutex::default(),
            backlog: Mutex::default(),
            log_budget: LogBudget::default(),
        }
    }

    pub fn config(&self) -> Arc<Config> {
        self.setup.borrow().config.clone()
    }

    pub fn limits(&self) -> Limits {
        self.setup.borrow().config.limits
    }

    pub fn enter(&self) -> Option<Place> {
        self.admission.enter(self.limits().max_connections)
    }

    pub async fn welcome(
        self: Arc<Self>,
        mut stream: TcpStream,
        peer: SocketAddr,
        place: Option<Place>,
        protocol: Protocol,
    ) {
        let Some(client) = Box::pin(proxy::identify(&self, &mut stream, peer, place.is_some(), true)).await else {
            return;
        };
        let pass = match place {
            Some(place) => self.admit(client.address).await.map(|pass| (place, pass)),
            None => Err(Farewell::ServerFull),
        };
        let refusal = pass.as_ref().err().copied();
        if let Some(farewell) = refusal {
            self.log_refusal(client.address, farewell.name());
        }
        // Telling a client why it is turned away takes a handshake, which only a few get at once.
        let lingering = refusal.filter(|_| !matches!(protocol, Protocol::Telnet)).map(|_| self.admission.linger());
        let wire = match (protocol, &self.identity) {
            _ if matches!(lingering, Some(None)) => return,
            (Protocol::Ssh, _) => return Box::pin(ssh::serve(&self, stream, client.address, refusal)).await,
            (Protocol::Tls, Some(identity)) => match Box::pin(self.shake_hands(identity, stream, client.address)).await
            {
                Some(wire) => wire,
                None => return,
            },
            _ => Wire::Left(stream),
        };
        drop(lingering);
        let is_encrypted = client.is_encrypted || matches!(wire, Wire::Right(_));
        let telnet = Telnet::new(self.config().telnet.negotiate);
        let mut connection = Connection::new(Stream::Left(wire), telnet, is_encrypted, &self);
        self.play(&mut connection, client.address, refusal).await;
        drop(pass);
        let lingering = self.admission.linger();
        Box::pin(connection.close(lingering.is_some())).await;
    }

    /// Hands a connection to the game, or tells it why it is turned away.
    pub async fn play(&self, connection: &mut Connection<'_, impl Codec>, address: IpAddr, refusal: Option<Farewell>) {
        match refusal {
            Some(farewell) => connection.send(Output::Text(self.setup.borrow().notice(farewell.name(), None))),
            None => self.game.serve(connection, address, self.stop.child_token()).await,
        }
    }

    /// While there is no game to ask, a banned address gets as far as the login.
    pub async fn admit(&self, address: IpAddr) -> Result<Pass, Farewell> {
        let pass = self.admission.count(address.into(), self.limits().connections_per_address);
        if let Some(Answer::Flag(true)) = self.game.ask(Question::IsBanned(address)).await {
            return Err(Farewell::Banned);
        }
        pass.ok_or(Farewell::TooManyConnections)
    }

    pub async fn shake_hands(&self, identity: &Identity, stream: TcpStream, address: IpAddr) -> Option<Wire> {
        let outcome = self.stop.run_until_cancelled(identity.accept(stream)).await?;
        let timed_out = |error: &std::io::Error| error.kind() == std::io::ErrorKind::TimedOut;
        outcome
            .inspect_err(|error| self.log_refusal(address, if timed_out(error) { "tls_timeout" } else { "tls_failed" }))
            .ok()
    }

    pub fn log_refusal(&self, address: IpAddr, reason: &'static str) {
        self.explain_refusal(address, reason, reason);
    }

    pub fn explain_refusal(&self, address: IpAddr, reason: &'static str, cause: &str) {
        self.game.count_dropped(reason);
        if let Some(omitted) = self.log_budget.spend() {
            tracing::warn!(%address, cause, omitted, "refused a connection");
        }
    }

    /// Until when a connection that has just sent this much noise should be left unread.
    pub fn muffle(&self, bytes: usize) -> Option<Instant> {
        hold(&self.noise, NOISE_KIB_PER_SECOND, NOISE_BURST_KIB, bytes.div_ceil(1024) as u32)
    }

    /// Until when a connection with a backlog should wait for its next turn.
    pub fn ration(&self) -> Option<Instant> {
        self.limits().commands_per_second.get()?;
        hold(&self.backlog, BACKLOG_TURNS_PER_SECOND, BACKLOG_BURST_TURNS, 1)
    }
}

fn hold(bucket: &Mutex<Bucket>, per_second: u32, burst: u32, cost: u32) -> Option<Instant> {
    let now = Instant::now();
    let wait = bucket.lock().reserve(Rate::new(per_second, Duration::from_secs(1), burst), cost, now);
    (!wait.is_zero()).then(|| now + wait)
}
