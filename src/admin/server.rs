//! The [`AdminServer`] takes orders from those who have the token.

use std::{io, net::Ipv4Addr, sync::Arc};

use futures_util::future::BoxFuture;
use tokio::{
    io::BufReader,
    net::{TcpListener, TcpStream},
    time::Instant,
};
use tokio_util::sync::CancellationToken;

use super::{
    BACKUP_TIME, Credentials, Order, Request,
    reload::reload,
    status::status,
    wire::{self, read_line, respond},
};
use crate::{
    features::{
        accounts::FilesLock,
        staff::{self, Giver},
    },
    framework::{Current, Services, orders::Answer},
    net,
    storage::postgres::Snapshot,
};

/// The server's side of `admin`.
pub struct AdminServer {
    pub(super) current: Current,
    pub(super) site: Site,
    pub(super) opened_at: Instant,
    token: String,
}

/// How a game is reached.
pub struct Site {
    /// These are the lines that the server printed when it was ready.
    pub listeners: Vec<String>,
    /// Behind the gateway, this is its token. The gateway then stores the credentials, and passes the orders on.
    pub gateway: Option<String>,
}

/// Logs what has come of an order of the operator's.
pub fn log<T>(summary: &(&str, Option<String>), outcome: &anyhow::Result<T>) {
    staff::log(&Giver::Operator, summary, outcome);
}

impl staff::Host for AdminServer {
    fn status(&self) -> BoxFuture<'_, Answer> {
        Box::pin(status(self))
    }

    fn reload(&self) -> BoxFuture<'_, anyhow::Result<Answer>> {
        Box::pin(reload(&self.current))
    }
}

impl AdminServer {
    pub fn open(current: Current, site: Site) -> io::Result<(Self, TcpListener)> {
        let listener = net::bind((Ipv4Addr::LOCALHOST, 0).into())?;
        let token = site.gateway.clone().unwrap_or_else(|| hex::encode(rand::random::<[u8; 32]>()));
        if site.gateway.is_none() {
            Credentials { address: listener.local_addr()?, token: token.clone() }.store(&current.get().state_dir)?;
        }
        Ok((Self { current, site, opened_at: Instant::now(), token }, listener))
    }

    pub async fn serve(self, listener: TcpListener, stop: &CancellationToken) {
        let server = Arc::new(self);
        staff::set_host(&server.current.get(), Arc::downgrade(&server) as _);
        wire::accept(listener, stop, |stream| server.clone().attend(stream, stop.clone())).await;
        if server.site.gateway.is_none() {
            Credentials::remove(&server.current.get().state_dir);
        }
    }

    async fn attend(self: Arc<Self>, mut stream: BufReader<TcpStream>, stop: CancellationToken) -> io::Result<()> {
        let (line, services) = (wire::read_request(&mut stream).await?, self.current.get());
        let is_ours = |request: &Request| wire::is_token(&request.token, &self.token);
        let Some(Request { order, json, .. }) = serde_json::from_str(&line).ok().filter(is_ours) else {
            if let Some(omitted) = services.log_budget.spend() {
                tracing::warn!(omitted, "refused an admin connection that had no valid order and token");
            }
            return respond(&mut stream, Err("the server did not accept the order. Is it of this version?".into()))
                .await;
        };
        let summary = order.summary();
        if matches!(order, Order::Backup { .. }) {
            staff::note(&services, &order, false).await;
        }
        let response = match order {
            Order::Backup { .. } => stop
                .run_until_cancelled(self.hold_for_backup(&services, &mut stream))
                .await
                .unwrap_or_else(|| Err(io::Error::other("the server is stopping")))
                .map_err(Into::into),
            order => staff::give(&services, &Giver::Operator, order).await.map(|answer| answer.print(json)),
        };
        log(&summary, &response);
        respond(&mut stream, response.map_err(|error| format!("{error:#}"))).await
    }

    /// The client copies the files, asks how far the journal goes, copies that, and says that it has.
    async fn hold_for_backup(&self, services: &Services, stream: &mut BufReader<TcpStream>) -> io::Result<String> {
        let Some(files) = &services.files else { return self.send_the_database(services, stream).await };
        let lock = services.state::<FilesLock>();
        let _no_deletion = lock.0.lock().await;
        let hold = Arc::new(files.hold_for_backup().await?);
        respond(stream, Ok(String::new())).await?;
        read_line(stream, BACKUP_TIME).await?;
        let held = hold.clone();
        let segments = tokio::task::spawn_blocking(move || held.segments()).await?;
        respond(stream, Ok(serde_json::to_string(&segments)?)).await?;
        read_line(stream, BACKUP_TIME).await.map(|_| String::new())
    }

    /// The client gets the census and the content, and then asks for documents until there are none. So it needs no password.
    async fn send_the_database(&self, services: &Services, stream: &mut BufReader<TcpStream>) -> io::Result<String> {
        let no_world = || io::Error::other("the database has no world");
        let target = services.cluster.as_ref().ok_or_else(no_world)?.backend.target();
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
