//! `/metrics` and `/healthz`, on a port of their own that players can't fill.

use std::sync::Arc;

use axum::{Router, extract::State, response::Response, routing::get};
use tokio::{net::TcpListener, sync::Semaphore};

use super::{
    Port, Question, accept_until,
    web::{self, pages},
    wire::Wire,
};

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

pub async fn health(State(port): State<Arc<Port>>) -> Response {
    pages::ask(&port, Question::Health).await
}

async fn metrics(State(port): State<Arc<Port>>) -> Response {
    let certificate_expiry = port.identity.as_ref().and_then(|identity| identity.expiry());
    pages::ask(&port, Question::Metrics { connections: port.admission.entered() as u64, certificate_expiry }).await
}
