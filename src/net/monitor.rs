//! `/metrics` and `/healthz`, on a port of their own that players can't fill.

use std::sync::Arc;

use axum::{
    Router,
    extract::State,
    http::{StatusCode, header},
    response::{IntoResponse, Response},
    routing::get,
};
use tokio::{net::TcpListener, sync::Semaphore};

use super::{Port, accept_until, web, wire::Wire};
use crate::storage::Health;

const CONNECTIONS: usize = 8;

pub async fn serve(listener: TcpListener, port: Arc<Port>) {
    let routes = Router::new().route("/metrics", get(metrics)).route("/healthz", get(health)).with_state(port.clone());
    let places = Arc::new(Semaphore::new(CONNECTIONS));
    let answer = |stream, _| {
        let (place, routes, port) = (places.clone().try_acquire_owned(), routes.clone(), port.clone());
        async move {
            if let Ok(_place) = place {
                web::speak_http(Wire::Left(stream), routes, &port.stop).await;
            }
        }
    };
    accept_until(listener, &port.stop, &port.tasks, answer).await;
}

pub async fn health(State(port): State<Arc<Port>>) -> (StatusCode, &'static str) {
    match port.services.storage.health() {
        Health { database_is_away: true, .. } => {
            (StatusCode::SERVICE_UNAVAILABLE, "saving fails: the database is away\n")
        }
        Health { saving_fails: true, .. } => (StatusCode::SERVICE_UNAVAILABLE, "saving fails\n"),
        _ => (StatusCode::OK, "ok\n"),
    }
}

async fn metrics(State(port): State<Arc<Port>>) -> Response {
    let services = &port.services;
    match services.metrics.as_ref().map(|metrics| metrics.print(services, port.admission.entered())) {
        Some(Ok(text)) => ([(header::CONTENT_TYPE, prometheus::TEXT_FORMAT)], text).into_response(),
        _ => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}
