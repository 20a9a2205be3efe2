//! What every request passes: whose it is, whether they are let in, and the headers of its answer.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::{
    Extension,
    extract::{Request, State},
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};
use tokio::time::Instant;

use super::{Peer, Site};
use crate::{
    framework::{
        draw,
        web::{self, Visitor},
    },
    net::{Pass, Port},
    rules::Named,
    session::Farewell,
};

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
                      manifest-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";
const HEADERS: [(HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-cache"),
];

/// Who has sent a request. It counts against the limits until this is dropped.
pub struct Client {
    pub address: IpAddr,
    _held: (Arc<Peer>, Option<Pass>),
}

pub async fn check(
    State(site): State<Site>,
    Extension(peer): Extension<Arc<Peer>>,
    mut request: Request,
    next: Next,
) -> Response {
    let says_https = request.headers().get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
    let is_secure = peer.is_secure || says_https && is_trusted(&site.port, peer.address);
    let mut response = match admit(&site, peer, &request) {
        Ok(client) => {
            request.extensions_mut().insert(Visitor { address: client.address, is_secure });
            let client = Arc::new(client);
            request.extensions_mut().insert(client.clone());
            next.run(request).await
        }
        Err(refusal) => *refusal,
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

pub fn is_trusted(port: &Port, address: IpAddr) -> bool {
    port.services.config.web.trusted_proxies.iter().any(|network| network.contains(&address))
}

/// A browser says which site's page is connecting. A bot says nothing, and has no visitor to abuse.
pub fn has_allowed_origin(port: &Port, headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin = origin.to_str().unwrap_or_default();
    let own_host = origin.strip_prefix("https://").or(origin.strip_prefix("http://"));
    let mut listed = port.services.config.web.origins.iter();
    own_host.zip(host(headers)).is_some_and(|(own, host)| own.eq_ignore_ascii_case(host))
        || listed.any(|listed| listed.trim().trim_end_matches('/').eq_ignore_ascii_case(origin))
}

fn admit(site: &Site, peer: Arc<Peer>, request: &Request) -> Result<Client, Box<Response>> {
    let (port, is_proxy) = (&site.port, is_trusted(&site.port, peer.address));
    let address = if is_proxy { forwarded_for(port, request.headers()).unwrap_or(peer.address) } else { peer.address };
    let own_pass = || is_proxy.then(|| port.admit(address)).transpose();
    let pass = peer.admission.as_ref().map_err(|farewell| *farewell).and_then(|_| own_pass()).map_err(|farewell| {
        port.log_refusal(address, farewell.name());
        let status = match farewell {
            Farewell::Banned => StatusCode::FORBIDDEN,
            Farewell::TooManyConnections => StatusCode::TOO_MANY_REQUESTS,
            _ => StatusCode::SERVICE_UNAVAILABLE,
        };
        let view = web::public_view(&port.services, web::language(&port.services, request.headers(), None));
        (status, [(header::CONNECTION, "close")], draw::push(&view, &farewell)).into_response()
    })?;
    // One load of the page asks for dozens of assets, and they cost next to nothing.
    if !request.uri().path().starts_with("/assets/") && !site.requests.take(address.into(), Instant::now()) {
        return Err((StatusCode::TOO_MANY_REQUESTS, [(header::RETRY_AFTER, "1")], "Too many requests.\n")
            .into_response()
            .into());
    }
    if port.services.config.web.https_only && !peer.is_secure && request.uri().path() != "/healthz" {
        let path = request.uri().path_and_query().map_or("/", |path| path.as_str());
        let secure = host(request.headers()).map(|host| Redirect::temporary(&format!("https://{host}{path}")));
        return Err(secure.ok_or(StatusCode::BAD_REQUEST).into_response().into());
    }
    Ok(Client { address, _held: (peer, pass) })
}

/// The nearest hop that is not a listed proxy. Whatever stands before it, the client may have written.
fn forwarded_for(port: &Port, headers: &HeaderMap) -> Option<IpAddr> {
    let lines = headers.get_all("x-forwarded-for").into_iter();
    let hops = lines.flat_map(|line| line.as_bytes().split(|byte| *byte == b',')).rev().map(|hop| {
        let hop = str::from_utf8(hop).ok()?.trim();
        hop.parse()
            .or_else(|_| hop.parse().map(|socket: SocketAddr| socket.ip()))
            .ok()
            .map(|ip: IpAddr| ip.to_canonical())
    });
    hops.map_while(|hop| hop).find(|hop| !is_trusted(port, *hop))
}

fn host(headers: &HeaderMap) -> Option<&str> {
    headers.get(header::HOST)?.to_str().ok()
}
