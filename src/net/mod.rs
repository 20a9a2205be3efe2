//! The listeners: a task for each connection. It only moves lines.

mod acknowledged;
mod admission;
mod connection;
mod listener;
mod listeners;
mod monitor;
mod proxy;
mod telnet;
mod tls;
mod web;
mod wire;

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use futures_util::future::OptionFuture;
use parking_lot::Mutex;
use tokio::{
    net::TcpStream,
    sync::{OwnedSemaphorePermit, Semaphore},
    time::Instant,
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

pub use listener::{accept_until, bind};
pub use listeners::Listeners;
#[cfg(fuzzing)]
pub use telnet::splits::check as check_splits;
pub use tls::Identity;

use crate::{
    clock,
    framework::Services,
    rate::{Bucket, LogBudget, Rate},
    rules::Named,
    session::{self, Farewell},
};
use admission::{Admission, Pass};
use connection::Connection;
use wire::Wire;

/// Left to itself the kernel would hold megabytes for each client that never reads.
const SOCKET_BUFFER_BYTES: usize = 32 * 1024;
/// For bytes that make no command, shared by all: one long paste passes quickly, and a thousand
/// floods together cost no more than that.
const NOISE_KIB_PER_SECOND: u32 = 4 * 1024;
const NOISE_BURST_KIB: u32 = 32 * 1024;
/// For all clients with a backlog together, if commands are limited at all. Each alone keeps to
/// `commands_per_second`, and a thousand of them would still fill the processors.
const BACKLOG_TURNS_PER_SECOND: u32 = 2000;
const BACKLOG_BURST_TURNS: u32 = 4000;
/// A client that is further ahead than this waits at the turnstile.
const FREE_TURNS: u8 = 8;
const CLOSE_TIME: Duration = Duration::from_secs(2);
/// How long connections get to finish after the stop.
const DRAIN_TIME: Duration = Duration::from_secs(4);

/// What the listeners share, so that all of them count against the same limits.
struct Port {
    services: Arc<Services>,
    identity: Option<Arc<Identity>>,
    tasks: TaskTracker,
    stop: CancellationToken,
    admission: Admission,
    noise: Mutex<Bucket>,
    /// Clients with a backlog pass it one at a time, so a player never queues behind hundreds of them.
    turnstile: Semaphore,
    backlog: Mutex<Bucket>,
    /// Its own, so that refused connections can't crowd out news of a failing disk.
    log_budget: LogBudget,
    started_at_unix: u64,
}

/// Serves until `stop`, and then until the players have been told.
pub async fn serve(listeners: Listeners, services: Arc<Services>, stop: &CancellationToken) {
    let open_files = raise_open_file_limit();
    let admission = Admission::new(&services.config.limits, open_files);
    if services.config.limits.max_connections.get().is_some_and(|wanted| admission.capacity < wanted as usize) {
        tracing::info!(open_files, connections = admission.capacity, "the open-file limit is below max_connections");
    }
    let started_at_unix = clock::unix_ms() / 1000;
    let port = Arc::new(Port {
        services,
        identity: listeners.identity,
        tasks: TaskTracker::new(),
        stop: stop.clone(),
        admission,
        noise: Mutex::default(),
        turnstile: Semaphore::new(1),
        backlog: Mutex::default(),
        log_budget: LogBudget::default(),
        started_at_unix,
    });
    let tasks = &port.tasks;
    let welcome = |secure| {
        let port = port.clone();
        move |stream, peer| port.clone().welcome(stream, peer, port.admission.enter(), secure)
    };
    tokio::join!(
        accept_until(listeners.game, stop, tasks, welcome(false)),
        OptionFuture::from(listeners.tls.map(|listener| accept_until(listener, stop, tasks, welcome(true)))),
        OptionFuture::from(listeners.web.map(|listener| web::serve(listener, port.clone()))),
        OptionFuture::from(listeners.metrics.map(|listener| monitor::serve(listener, port.clone()))),
        OptionFuture::from(port.identity.clone().map(|identity| identity.follow_renewals(stop))),
    );
    tasks.close();
    if tokio::time::timeout(DRAIN_TIME, tasks.wait()).await.is_err() {
        tracing::warn!(connections = tasks.len(), "stopping without waiting for every connection");
    }
}

pub fn raise_open_file_limit() -> usize {
    const USUAL_LIMIT: usize = 1024;
    rlimit::increase_nofile_limit(u64::MAX).map_or(USUAL_LIMIT, |limit| usize::try_from(limit).unwrap_or(usize::MAX))
}

impl Port {
    async fn welcome(
        self: Arc<Self>,
        mut stream: TcpStream,
        peer: SocketAddr,
        place: Option<OwnedSemaphorePermit>,
        secure: bool,
    ) {
        let stop = self.stop.child_token();
        let (mut address, mut already_read) = (peer.ip().to_canonical(), Vec::new());
        if place.is_some() && self.services.config.proxy.trusted.iter().any(|network| network.contains(&address)) {
            match Box::pin(stop.run_until_cancelled(proxy::read_header(&mut stream))).await {
                Some(Ok(header)) => {
                    (address, already_read) = (header.client.unwrap_or(address).to_canonical(), header.rest)
                }
                Some(Err(cause)) => return self.explain_refusal(address, "bad_proxy_header", cause),
                None => return,
            }
        }
        let pass = place.ok_or(Farewell::ServerFull).and_then(|place| Ok((place, self.admit(address)?)));
        if let Err(farewell) = pass {
            self.log_refusal(address, farewell.name());
        }
        let wire = match self.identity.as_ref().filter(|_| secure) {
            None => Wire::Left(stream),
            Some(identity) => {
                // Telling a client why it is turned away takes a handshake, which only a few get at once.
                let lingering = pass.is_err().then(|| self.admission.linger());
                if matches!(lingering, Some(None)) {
                    return;
                }
                let Some(wire) =
                    Box::pin(self.shake_hands(identity, stream, &std::mem::take(&mut already_read), address)).await
                else {
                    return;
                };
                wire
            }
        };
        let mut connection = Connection::new(wire, already_read, &self);
        match pass {
            Ok(_held_while_playing) => session::serve(&mut connection, address, &self.services, stop).await,
            Err(farewell) => session::turn_away(&mut connection, &self.services, farewell),
        }
        let lingering = self.admission.linger();
        Box::pin(connection.close(lingering.is_some())).await;
    }

    fn admit(&self, address: IpAddr) -> Result<Pass, Farewell> {
        if session::is_banned(&self.services, address) {
            return Err(Farewell::Banned);
        }
        self.admission.count(address.into()).ok_or(Farewell::TooManyConnections)
    }

    async fn shake_hands(
        &self,
        identity: &Identity,
        stream: TcpStream,
        already_read: &[u8],
        address: IpAddr,
    ) -> Option<Wire> {
        let outcome = self.stop.run_until_cancelled(identity.accept(stream, already_read)).await?;
        let timed_out = |error: &std::io::Error| error.kind() == std::io::ErrorKind::TimedOut;
        outcome
            .inspect_err(|error| self.log_refusal(address, if timed_out(error) { "tls_timeout" } else { "tls_failed" }))
            .ok()
    }

    fn log_refusal(&self, address: IpAddr, reason: &'static str) {
        self.explain_refusal(address, reason, reason);
    }

    fn explain_refusal(&self, address: IpAddr, reason: &'static str, cause: &str) {
        self.services.count_dropped(reason);
        if let Some(omitted) = self.log_budget.spend() {
            tracing::warn!(%address, cause, omitted, "refused a connection");
        }
    }

    /// Until when a connection that has just sent this much noise should be left unread.
    fn muffle(&self, bytes: usize) -> Option<Instant> {
        hold(&self.noise, NOISE_KIB_PER_SECOND, NOISE_BURST_KIB, bytes.div_ceil(1024) as u32)
    }

    /// Until when a connection with a backlog should wait for its next turn.
    fn ration(&self) -> Option<Instant> {
        self.services.config.limits.commands_per_second.get()?;
        hold(&self.backlog, BACKLOG_TURNS_PER_SECOND, BACKLOG_BURST_TURNS, 1)
    }
}

fn hold(bucket: &Mutex<Bucket>, per_second: u32, burst: u32, cost: u32) -> Option<Instant> {
    let now = Instant::now();
    let wait = bucket.lock().reserve(Rate::new(per_second, Duration::from_secs(1), burst), cost, now);
    (!wait.is_zero()).then(|| now + wait)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use tokio::{
        io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Split},
        net::tcp::{OwnedReadHalf, OwnedWriteHalf},
    };

    use super::*;
    use crate::{config::Config, server::Server};

    type Rows = Split<BufReader<OwnedReadHalf>>;

    async fn serve(state: &Path) -> SocketAddr {
        let mut config = Config { state_dir: state.into(), ..Config::default() };
        config.listen.0.set_port(0);
        config.auth.argon2_memory_kib = 8;
        let server = Server::open(config).await.unwrap();
        let address = server.address;
        tokio::spawn(server.run(CancellationToken::new()));
        address
    }

    async fn register(address: SocketAddr, nickname: &str) -> (Rows, OwnedWriteHalf) {
        let (reader, mut writer) = TcpStream::connect(address).await.unwrap().into_split();
        writer.write_all(format!("en\n{nickname}\nlong enough\nlong enough\n").as_bytes()).await.unwrap();
        let mut rows = BufReader::new(reader).split(b'\n');
        read_until(&mut rows, "Welcome").await;
        (rows, writer)
    }

    async fn read_until(rows: &mut Rows, wanted: &str) {
        let read = async {
            while let Some(row) = rows.next_segment().await.unwrap() {
                if row.escape_ascii().to_string().contains(wanted) {
                    return;
                }
            }
            panic!("the connection ended before {wanted:?}");
        };
        tokio::time::timeout(Duration::from_secs(30), read).await.unwrap();
    }

    async fn pass(minutes: u64) {
        tokio::time::pause();
        tokio::time::advance(Duration::from_secs(minutes * 60)).await;
        tokio::time::resume();
    }

    /// This is also all that the server can see of a peer that has vanished.
    #[tokio::test]
    async fn a_silent_player_is_told_and_dropped_at_the_idle_limit() {
        let state = tempfile::tempdir().unwrap();
        let (mut rows, _writer) = register(serve(state.path()).await, "Survivor").await;
        pass(61).await;
        read_until(&mut rows, "You have been silent for too long").await;
        while rows.next_segment().await.unwrap().is_some() {}
    }

    #[tokio::test]
    async fn a_silent_watcher_is_kept_for_as_long_as_the_player_moves() {
        let state = tempfile::tempdir().unwrap();
        let address = serve(state.path()).await;
        let ((_heard, mut player), (mut seen, mut watcher)) =
            (register(address, "Annette").await, register(address, "Bernard").await);
        watcher.write_all(b"watch Annette\n").await.unwrap();
        read_until(&mut seen, "You see what Annette sees").await;
        for (line, sight) in [("hunt safe\n", "out of the gate"), ("search\n", "Crate 1"), ("search\n", "Crate 2")] {
            pass(40).await;
            player.write_all(line.as_bytes()).await.unwrap();
            read_until(&mut seen, sight).await;
        }
    }
}
