//! The [`AdminServer`] takes orders from those who have the token.

use std::{io, net::Ipv4Addr, sync::Arc, time::Duration};

use subtle::ConstantTimeEq;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
    sync::{Mutex, Semaphore},
    time::{Instant, timeout},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{BACKUP_TIME, Credentials, Order, Request, Response, credentials_file, orders};
use crate::{framework::Services, net, storage::postgres::Snapshot};

const CONNECTIONS: usize = 8;
const REQUEST_BYTES: u64 = 64 * 1024;
const REQUEST_TIME: Duration = Duration::from_secs(2);
const RESPONSE_TIME: Duration = Duration::from_secs(10);
const DRAIN_TIME: Duration = Duration::from_secs(4);

/// The server's side of `admin`.
pub struct AdminServer {
    pub(super) services: Arc<Services>,
    /// These are the lines that the server printed when it was ready.
    pub(super) listeners: Vec<String>,
    pub(super) opened_at: Instant,
    /// A backup and a deletion each hold this, because they must not overlap.
    pub(super) files: Mutex<()>,
    token: String,
    places: Arc<Semaphore>,
}

impl AdminServer {
    pub fn open(services: Arc<Services>, listeners: Vec<String>) -> io::Result<(Self, TcpListener)> {
        let (listener, token) = (net::bind((Ipv4Addr::LOCALHOST, 0).into())?, hex::encode(rand::random::<[u8; 32]>()));
        let credentials = Credentials { address: listener.local_addr()?, token: token.clone() };
        services
            .state_dir
            .replace(&credentials_file(&services.config.state_dir), serde_json::to_vec_pretty(&credentials)?)?;
        let places = Arc::new(Semaphore::new(CONNECTIONS));
        Ok((Self { services, listeners, opened_at: Instant::now(), files: Mutex::new(()), token, places }, listener))
    }

    pub async fn serve(self, listener: TcpListener, stop: &CancellationToken) {
        let (server, tasks) = (Arc::new(self), TaskTracker::new());
        let attend = |stream, _| {
            let (server, place, stop) = (server.clone(), server.places.clone().try_acquire_owned(), stop.clone());
            async move {
                if let Ok(_place) = place {
                    drop(server.attend(BufReader::new(stream), &stop).await);
                }
            }
        };
        net::accept_until(listener, stop, &tasks, attend).await;
        drop(server.services.state_dir.remove(&credentials_file(&server.services.config.state_dir)));
        tasks.close();
        drop(timeout(DRAIN_TIME, tasks.wait()).await);
    }

    async fn attend(&self, mut stream: BufReader<TcpStream>, stop: &CancellationToken) -> io::Result<()> {
        let line = read_line(&mut stream, REQUEST_TIME).await?;
        let is_ours = |request: &Request| request.token.as_bytes().ct_eq(self.token.as_bytes()).into();
        let Some(Request { order, .. }) = serde_json::from_str(&line).ok().filter(is_ours) else {
            if let Some(omitted) = self.services.log_budget.spend() {
                tracing::warn!(omitted, "refused an admin connection that had no valid order and token");
            }
            return respond(&mut stream, Err("the server did not accept the order. Is it of this version?".into()))
                .await;
        };
        let (action, subject) = order.summary();
        let response = match order {
            Order::Backup { .. } => stop
                .run_until_cancelled(self.hold_for_backup(&mut stream))
                .await
                .unwrap_or_else(|| Err(io::Error::other("the server is stopping")))
                .map_err(Into::into),
            order => orders::carry_out(self, order).await,
        };
        match &response {
            Ok(_) => tracing::info!(action, subject, "admin"),
            Err(error) => tracing::warn!(action, subject, error = format!("{error:#}"), "admin: not done"),
        }
        respond(&mut stream, response.map_err(|error| format!("{error:#}"))).await
    }

    /// The client copies the files, asks how far the journal goes, copies that, and says that it has.
    async fn hold_for_backup(&self, stream: &mut BufReader<TcpStream>) -> io::Result<String> {
        let Some(files) = &self.services.files else { return self.send_the_database(stream).await };
        let _no_deletion = self.files.lock().await;
        let hold = Arc::new(files.hold_for_backup().await?);
        respond(stream, Ok(String::new())).await?;
        read_line(stream, BACKUP_TIME).await?;
        let held = hold.clone();
        let segments = tokio::task::spawn_blocking(move || held.segments()).await?;
        respond(stream, Ok(serde_json::to_string(&segments)?)).await?;
        read_line(stream, BACKUP_TIME).await.map(|_| String::new())
    }

    /// The client gets the census and the content, and then asks for documents until there are none. So it needs no password.
    async fn send_the_database(&self, stream: &mut BufReader<TcpStream>) -> io::Result<String> {
        let no_world = || io::Error::other("the database has no world");
        let target = self.services.cluster.as_ref().ok_or_else(no_world)?.backend.target();
        let mut snapshot = Snapshot::take(target).await.map_err(io::Error::other)?.ok_or_else(no_world)?;
        let mut answer = serde_json::to_string(&(&snapshot.census, &snapshot.content))?;
        loop {
            respond(stream, Ok(answer)).await?;
            read_line(stream, BACKUP_TIME).await?;
            let documents = snapshot.next_documents().await.map_err(io::Error::other)?;
            answer = serde_json::to_string(&documents)?;
            if documents.is_empty() {
                return Ok(answer);
            }
        }
    }
}

async fn read_line(stream: &mut BufReader<TcpStream>, time: Duration) -> io::Result<String> {
    let mut line = String::new();
    timeout(time, stream.take(REQUEST_BYTES).read_line(&mut line)).await??;
    if line.is_empty() { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(line) }
}

async fn respond(stream: &mut BufReader<TcpStream>, response: Response) -> io::Result<()> {
    timeout(RESPONSE_TIME, stream.write_all((serde_json::to_string(&response)? + "\n").as_bytes())).await?
}
