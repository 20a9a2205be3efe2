//! The web: the game in a browser, the public pages and their JSON.

mod guard;
pub mod pages;
mod socket;

use std::{
    net::{IpAddr, SocketAddr},
    pin::pin,
    sync::Arc,
    time::Duration,
};

use axum::{Extension, Router, extract::FromRef, middleware, routing::get};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use parking_lot::Mutex;
use tokio::{
    net::{TcpListener, TcpStream},
    time::{Instant, sleep, timeout},
};
use tokio_util::sync::CancellationToken;

use super::{CLOSE_TIME, Pass, Port, accept_until, admission::Place, monitor, proxy, wire::Wire};
use crate::{
    framework::COMMAND_BURST,
    rate::{Origin, Quota},
    session::Farewell,
};

/// For a request's head, and for the silence between two requests.
const REQUEST_TIME: Duration = Duration::from_secs(10);
/// Then it takes no more requests, and has [`REQUEST_TIME`] to read the last answer.
const CONNECTION_TIME: Duration = Duration::from_secs(30);
const REQUEST_MAX_BYTES: usize = 16 * 1024;
const TLS_HANDSHAKE: u8 = 0x16;

#[derive(Clone)]
struct Site {
    port: Arc<Port>,
    requests: Arc<Mutex<Requests>>,
    /// Whether this is the listener that only sends browsers on to HTTPS.
    only_redirects: bool,
}

/// Each address's allowance of requests, and the limit that it was made for.
struct Requests {
    per_second: Option<u32>,
    quota: Quota<Origin>,
}

/// One TCP connection. A WebSocket keeps it, and so its place, for as long as it lasts.
struct Peer {
    address: IpAddr,
    is_secure: bool,
    /// A trusted proxy has no pass: each of its requests gets one.
    admission: Result<(Place, Option<Pass>), Farewell>,
}

impl FromRef<Site> for Arc<Port> {
    fn from_ref(site: &Site) -> Self {
        site.port.clone()
    }
}

impl Site {
    fn takes_a_request(&self, address: IpAddr) -> bool {
        let (per_second, mut requests) = (self.port.limits().commands_per_second.get(), self.requests.lock());
        if requests.per_second != per_second {
            *requests = Requests::new(per_second);
        }
        requests.quota.take(address.into(), Instant::now())
    }
}

impl Requests {
    fn new(per_second: Option<u32>) -> Self {
        let refill_time = Duration::from_secs(COMMAND_BURST.into()) / per_second.unwrap_or(1);
        Self { per_second, quota: Quota::new(per_second.map(|_| COMMAND_BURST), refill_time) }
    }
}

pub async fn serve(listener: TcpListener, port: Arc<Port>, only_redirects: bool) {
    let site = Site { port: port.clone(), requests: Arc::new(Requests::new(None).into()), only_redirects };
    let routes = Router::new()
        .route("/ws", get(socket::upgrade))
        .route("/healthz", get(monitor::health))
        .fallback(pages::forward)
        .layer(middleware::from_fn_with_state(site.clone(), guard::check))
        .with_state(site);
    let welcome = |stream, peer| welcome(stream, peer, port.enter(), routes.clone(), port.clone());
    accept_until(listener, &port.stop, &port.tasks, welcome).await;
}

async fn welcome(mut stream: TcpStream, peer: SocketAddr, place: Option<Place>, routes: Router, port: Arc<Port>) {
    let Some(client) = proxy::identify(&port, &mut stream, peer, place.is_some(), false).await else { return };
    let address = client.address;
    let admission = match place {
        Some(place) if guard::is_trusted(&port, address) => Ok((place, None)),
        Some(place) => port.admit(address).await.map(|pass| (place, Some(pass))),
        None => Err(Farewell::ServerFull),
    };
    // Only a few at once are kept to be told why they are turned away.
    let lingering = admission.is_err().then(|| port.admission.linger());
    let time = if lingering.is_some() { CLOSE_TIME } else { Duration::MAX };
    let converse = async {
        let mut first = [0];
        port.stop.run_until_cancelled(timeout(REQUEST_TIME, stream.peek(&mut first))).await?.ok()?.ok()?;
        let wire = match port.identity.as_ref().filter(|_| first == [TLS_HANDSHAKE]) {
            Some(identity) => port.shake_hands(identity, stream, address).await?,
            None => Wire::Left(stream),
        };
        let peer = Peer { address, is_secure: client.is_encrypted || matches!(wire, Wire::Right(_)), admission };
        speak_http(wire, routes.layer(Extension(Arc::new(peer))), &port.stop).await;
        Some(())
    };
    if !matches!(lingering, Some(None)) {
        drop(timeout(time, converse).await);
    }
}

/// Returns when the connection is closed, or has become a WebSocket.
pub async fn speak_http(wire: Wire, routes: Router, stop: &CancellationToken) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(REQUEST_TIME).max_buf_size(REQUEST_MAX_BYTES);
    let mut connection =
        pin!(http.serve_connection(TokioIo::new(wire), TowerToHyperService::new(routes)).with_upgrades());
    let grace = tokio::select! {
        _ = connection.as_mut() => return,
        () = stop.cancelled() => CLOSE_TIME,
        () = sleep(CONNECTION_TIME) => REQUEST_TIME,
    };
    connection.as_mut().graceful_shutdown();
    drop(timeout(grace, connection).await);
}
