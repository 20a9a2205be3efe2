//! Passes HTTP requests to the game and its responses back, as plain values that can cross the gateway's link.

use std::sync::Arc;

use axum::{
    Extension, Router,
    body::{Body, to_bytes},
    extract::{Request, State},
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use hyper::service::Service;
use hyper_util::service::TowerToHyperService;
use tokio::time::timeout;

use super::{REQUEST_MAX_BYTES, REQUEST_TIME};
use crate::{
    framework::web::Visitor,
    net::{Answer, PageRequest, PageResponse, Port, Question},
};

pub(super) async fn forward(
    State(port): State<Arc<Port>>,
    Extension(Visitor { address, is_secure }): Extension<Visitor>,
    request: Request,
) -> Response {
    let (head, body) = request.into_parts();
    let body = match timeout(REQUEST_TIME, to_bytes(body, REQUEST_MAX_BYTES)).await {
        Ok(Ok(body)) => body.into(),
        Ok(Err(_)) => return StatusCode::PAYLOAD_TOO_LARGE.into_response(),
        Err(_) => return StatusCode::REQUEST_TIMEOUT.into_response(),
    };
    let (method, uri, headers) = (head.method.to_string(), head.uri.to_string(), list(&head.headers));
    ask(&port, Question::Page(PageRequest { method, uri, headers, body, address, is_secure })).await
}

/// Returns the game's answer to a question, as a response.
pub(in crate::net) async fn ask(port: &Port, question: Question) -> Response {
    let Some(Answer::Page(PageResponse { status, headers, body })) = port.game.ask(question).await else {
        return (StatusCode::SERVICE_UNAVAILABLE, [(header::RETRY_AFTER, "2")], "The game is restarting.\n")
            .into_response();
    };
    let mut response = Response::new(Body::from(body));
    *response.status_mut() = StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
    *response.headers_mut() = map(headers);
    response
}

impl PageRequest {
    /// Has the game's routes answer the request.
    pub async fn send_to(self, routes: Router) -> Option<PageResponse> {
        let visitor = Visitor { address: self.address, is_secure: self.is_secure };
        let request = Request::builder().method(&*self.method).uri(self.uri).extension(visitor);
        let mut request = request.body(Body::from(self.body)).ok()?;
        *request.headers_mut() = map(self.headers);
        PageResponse::of(TowerToHyperService::new(routes).call(request).await.ok()?).await
    }
}

impl PageResponse {
    pub async fn of(response: impl IntoResponse) -> Option<Self> {
        let (head, body) = response.into_response().into_parts();
        let body = to_bytes(body, usize::MAX).await.ok()?.into();
        Some(Self { status: head.status.as_u16(), headers: list(&head.headers), body })
    }
}

fn list(headers: &HeaderMap) -> Vec<(String, Vec<u8>)> {
    headers.iter().map(|(name, value)| (name.to_string(), value.as_bytes().to_vec())).collect()
}

fn map(headers: Vec<(String, Vec<u8>)>) -> HeaderMap {
    let parse = |(name, value)| HeaderName::try_from(name).ok().zip(HeaderValue::try_from(value).ok());
    headers.into_iter().filter_map(parse).collect()
}
