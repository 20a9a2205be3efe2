//! The listeners: a task for each connection. It only moves lines, and knows the game as a [`Game`].

mod acknowledged;
mod admission;
mod codec;
mod compression;
mod connection;
mod game;
mod listener;
mod listeners;
mod monitor;
mod port;
mod proxy;
mod ssh;
mod telnet;
mod tls;
mod web;
mod wire;

use std::{sync::Arc, time::Duration};

use futures_util::future::OptionFuture;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

pub use admission::raise_open_file_limit;
pub use game::{Answer, Game, Notice, PageRequest, PageResponse, Question, Setup};
pub use listener::{accept_until, bind};
pub use listeners::Listeners;
#[cfg(any(test, fuzzing))]
pub use ssh::editor::checks::check as check_editor;
pub use ssh::host_fingerprint;
#[cfg(any(test, fuzzing))]
pub use telnet::splits::check as check_splits;
pub use tls::Identity;

use admission::Pass;
use port::{Port, Protocol};

/// Left to itself the kernel would hold megabytes for each client that never reads.
const SOCKET_BUFFER_BYTES: usize = 32 * 1024;
/// A client that is further ahead than this waits at the turnstile.
const FREE_TURNS: u8 = 8;
const CLOSE_TIME: Duration = Duration::from_secs(2);
/// How long connections get to finish after the stop.
const DRAIN_TIME: Duration = Duration::from_secs(4);
/// Proxies close a connection that is silent for 50 seconds or a minute.
const KEEPALIVE_INTERVAL: Duration = Duration::from_secs(25);

/// Serves until `stop`, and then until the players have been told.
pub async fn serve(
    listeners: Listeners,
    game: Arc<dyn Game>,
    setup: watch::Receiver<Arc<Setup>>,
    stop: &CancellationToken,
) {
    let port = Arc::new(Port::new(&listeners, game, setup, stop.clone()));
    let tasks = &port.tasks;
    let accept = |listener, protocol| {
        let port = port.clone();
        accept_until(listener, stop, tasks, move |stream, peer| {
            port.clone().welcome(stream, peer, port.enter(), protocol)
        })
    };
    tokio::join!(
        accept(listeners.game, Protocol::Telnet),
        OptionFuture::from(listeners.tls.map(|listener| accept(listener, Protocol::Tls))),
        OptionFuture::from(listeners.ssh.map(|listener| accept(listener, Protocol::Ssh))),
        OptionFuture::from(listeners.web.map(|listener| web::serve(listener, port.clone(), false))),
        OptionFuture::from(listeners.redirect.map(|listener| web::serve(listener, port.clone(), true))),
        OptionFuture::from(listeners.metrics.map(|listener| monitor::serve(listener, port.clone()))),
        OptionFuture::from(port.identity.clone().map(|identity| identity.follow_renewals(stop))),
    );
    tasks.close();
    if tokio::time::timeout(DRAIN_TIME, tasks.wait()).await.is_err() {
        tracing::warn!(connections = tasks.len(), "stopping without waiting for every connection");
    }
}

#[cfg(test)]
mod tests {
    use std::{net::SocketAddr, path::Path};

    use tokio::{
        io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Split},
        net::{
            TcpStream,
            tcp::{OwnedReadHalf, OwnedWriteHalf},
        },
    };

    use super::*;
    use crate::{config::Config, server::Server};

    type Rows = Split<BufReader<OwnedReadHalf>>;

    async fn serve(state: &Path) -> SocketAddr {
        let mut config = Config { state_dir: state.into(), ..Config::default() };
        config.listen.0.set_port(0);
        config.auth.argon2_memory_kib = 8;
        let server = Server::open(config).await.unwrap();
        let address = server.listeners.game_address().unwrap();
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
    async fn a_silent_telnet_client_is_sent_a_nop_so_that_no_proxy_cuts_it() {
        let state = tempfile::tempdir().unwrap();
        let (mut rows, mut writer) = register(serve(state.path()).await, "Survivor").await;
        writer.write_all(b"\xff\xfc\x18stats\n").await.unwrap();
        read_until(&mut rows, "Energy").await;
        pass(1).await;
        tokio::time::sleep(Duration::from_millis(50)).await;
        writer.write_all(b"save\n").await.unwrap();
        read_until(&mut rows, "\\xff\\xf1").await;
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
