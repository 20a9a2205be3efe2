//! The game's port: a task for each connection. It only moves lines.

mod admission;
mod connection;
mod listener;
mod proxy;
mod telnet;

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{
    net::{TcpListener, TcpStream},
    sync::{OwnedSemaphorePermit, Semaphore},
    time::Instant,
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

pub use listener::bind;
#[cfg(fuzzing)]
pub use telnet::splits::check as check_splits;

use crate::{
    clock,
    game::Named,
    player::{self, Services},
    rate::{Bucket, LogBudget, Rate},
    view::Farewell,
};
use admission::Admission;
use connection::Connection;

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
/// How long connections get to finish after the stop.
const DRAIN_TIME: Duration = Duration::from_secs(4);

struct Port {
    services: Arc<Services>,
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
pub async fn serve(listener: TcpListener, services: Arc<Services>, stop: &CancellationToken) {
    let open_files = raise_open_file_limit();
    let admission = Admission::new(&services.config.limits, open_files);
    if services.config.limits.max_connections.get().is_some_and(|wanted| admission.capacity < wanted as usize) {
        tracing::info!(open_files, connections = admission.capacity, "the open-file limit is below max_connections");
    }
    let started_at_unix = clock::unix_ms() / 1000;
    let port = Arc::new(Port {
        services,
        admission,
        noise: Mutex::default(),
        turnstile: Semaphore::new(1),
        backlog: Mutex::default(),
        log_budget: LogBudget::default(),
        started_at_unix,
    });
    let tasks = TaskTracker::new();
    let welcome = |stream, peer| port.clone().welcome(stream, peer, port.admission.enter(), stop.child_token());
    listener::accept_until(listener, stop, &tasks, welcome).await;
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
        stop: CancellationToken,
    ) {
        let (mut address, mut already_read) = (peer.ip().to_canonical(), Vec::new());
        if place.is_some() && self.services.config.proxy.trusted.iter().any(|network| network.contains(&address)) {
            match Box::pin(stop.run_until_cancelled(proxy::read_header(&mut stream))).await {
                Some(Ok(header)) => {
                    (address, already_read) = (header.client.unwrap_or(address).to_canonical(), header.rest)
                }
                Some(Err(cause)) => return self.log_refusal(address, cause),
                None => return,
            }
        }
        let mut connection = Connection::new(stream, already_read, &self);
        let pass = place
            .ok_or(Farewell::ServerFull)
            .and_then(|place| Ok((place, self.admission.count(address.into()).ok_or(Farewell::TooManyConnections)?)));
        match pass {
            Ok(_held_while_playing) => player::serve(&mut connection, address, &self.services, stop).await,
            Err(farewell) => {
                self.log_refusal(address, farewell.name());
                player::turn_away(&mut connection, &self.services, farewell);
            }
        }
        let lingering = self.admission.linger();
        Box::pin(connection.close(lingering.is_some())).await;
    }

    fn log_refusal(&self, address: IpAddr, cause: &str) {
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
    use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};

    use super::*;
    use crate::{config::Config, server::Server};

    /// Also all that the server can see of a peer that has vanished.
    #[tokio::test]
    async fn a_silent_player_is_told_and_dropped_at_the_idle_limit() {
        let state = tempfile::tempdir().unwrap();
        let mut config = Config { state_dir: state.path().into(), ..Config::default() };
        config.listen.0.set_port(0);
        config.auth.argon2_memory_kib = 8;
        let server = Server::open(config, None).unwrap();
        let mut stream = TcpStream::connect(server.address).await.unwrap();
        tokio::spawn(server.run(CancellationToken::new()));

        stream.write_all(b"en\nSurvivor\nlong enough\nlong enough\n").await.unwrap();
        let mut lines = BufReader::new(stream).split(b'\n');
        let mut next_line = async || lines.next_segment().await.unwrap().map(|line| line.escape_ascii().to_string());
        while !next_line().await.unwrap().starts_with("Welcome") {}
        tokio::time::pause();
        tokio::time::advance(Duration::from_secs(61 * 60)).await;
        tokio::time::resume();

        let mut last_words = String::new();
        let read_to_end = async {
            while let Some(line) = next_line().await {
                last_words += &line;
            }
        };
        tokio::time::timeout(Duration::from_secs(30), read_to_end).await.unwrap();
        assert!(last_words.contains("You have been silent for too long"), "{last_words}");
    }
}
