//! The web: the game in a browser, the public pages and their JSON.

mod guard;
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
use tokio::{
    net::{TcpListener, TcpStream},
    sync::OwnedSemaphorePermit,
    time::{sleep, timeout},
};
use tokio_util::sync::CancellationToken;

use super::{CLOSE_TIME, Pass, Port, accept_until, monitor, wire::Wire};
use crate::{
    framework::{COMMAND_BURST, web::Visit},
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
    requests: Arc<Quota<Origin>>,
}

/// One TCP connection. A WebSocket keeps it, and so its place, for as long as it lasts.
struct Peer {
    address: IpAddr,
    is_secure: bool,
    /// A trusted proxy has no pass: each of its requests gets one.
    admission: Result<(OwnedSemaphorePermit, Option<Pass>), Farewell>,
}

impl FromRef<Site> for Arc<Port> {
    fn from_ref(site: &Site) -> Self {
        site.port.clone()
    }
}

pub async fn serve(listener: TcpListener, port: Arc<Port>) {
    let per_second = port.services.config.limits.commands_per_second.get();
    let refill_time = Duration::from_secs(COMMAND_BURST.into()) / per_second.unwrap_or(1);
    let requests = Arc::new(Quota::new(per_second.map(|_| COMMAND_BURST), refill_time));
    let site = Site { port: port.clone(), requests };
    let pages =
        port.services.registry.hooks(|feature| feature.routes).fold(Router::new(), |all, routes| all.merge(routes()));
    let routes = pages
        .fallback(async |visit: Visit| visit.not_found())
        .with_state(port.services.clone())
        .route("/ws", get(socket::upgrade))
        .route("/healthz", get(monitor::health))
        .layer(middleware::from_fn_with_state(site.clone(), guard::check))
        .with_state(site);
    let welcome = |stream, peer| welcome(stream, peer, port.admission.enter(), routes.clone(), port.clone());
    accept_until(listener, &port.stop, &port.tasks, welcome).await;
}

async fn welcome(
    stream: TcpStream,
    peer: SocketAddr,
    place: Option<OwnedSemaphorePermit>,
    routes: Router,
    port: Arc<Port>,
) {
    let address = peer.ip().to_canonical();
    let pass = || (!guard::is_trusted(&port, address)).then(|| port.admit(address)).transpose();
    let admission = place.ok_or(Farewell::ServerFull).and_then(|place| Ok((place, pass()?)));
    // Only a few at once are kept to be told why they are turned away.
    let lingering = admission.is_err().then(|| port.admission.linger());
    let time = if lingering.is_some() { CLOSE_TIME } else { Duration::MAX };
    let converse = async {
        let mut first = [0];
        port.stop.run_until_cancelled(timeout(REQUEST_TIME, stream.peek(&mut first))).await?.ok()?.ok()?;
        let wire = match port.identity.as_ref().filter(|_| first == [TLS_HANDSHAKE]) {
            Some(identity) => port.shake_hands(identity, stream, &[], address).await?,
            None => Wire::Left(stream),
        };
        let peer = Peer { address, is_secure: matches!(wire, Wire::Right(_)), admission };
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
