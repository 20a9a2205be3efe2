//! What every request passes: whose it is, whether they are let in, and the headers of its answer.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::{
    Extension,
    extract::{Request, State},
    http::{HeaderMap, HeaderName, HeaderValue, StatusCode, Uri, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Redirect, Response},
};

use super::{Peer, Site};
use crate::{
    framework::web::{self, Visitor},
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

/// Browsers are to come by HTTPS alone for 180 days.
const STRICT_TRANSPORT: &str = "max-age=15552000";
const HTTPS_PORT: u16 = 443;

/// Who has sent a request. It counts against the limits until this is dropped.
pub struct Client {
    pub address: IpAddr,
    held: (Arc<Peer>, Option<Pass>),
}

pub async fn check(
    State(site): State<Site>,
    Extension(peer): Extension<Arc<Peer>>,
    mut request: Request,
    next: Next,
) -> Response {
    let says_https = request.headers().get("x-forwarded-proto").is_some_and(|scheme| scheme == "https");
    let is_secure = peer.is_secure || says_https && is_trusted(&site.port, peer.address);
    let mut response = match admit(&site, peer, &request.uri().clone(), &request.headers().clone(), is_secure).await {
        Ok(client) => {
            request.extensions_mut().insert(Visitor { address: client.address, is_secure });
            let client = Arc::new(client);
            request.extensions_mut().insert(client.clone());
            next.run(request).await
        }
        Err(refusal) => *refusal,
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    if is_secure && site.port.config().web.https_only {
        response.headers_mut().insert(header::STRICT_TRANSPORT_SECURITY, HeaderValue::from_static(STRICT_TRANSPORT));
    }
    response
}

pub fn is_trusted(port: &Port, address: IpAddr) -> bool {
    port.config().web.trusted_proxies.iter().any(|network| network.contains(&address))
}

/// A browser says which site's page is connecting. A bot says nothing, and has no visitor to abuse. The error is for the log.
pub fn check_origin(port: &Port, client: &Client, headers: &HeaderMap) -> Result<(), String> {
    let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
    let (origin, host) = (origin.to_str().unwrap_or_default(), host(headers).unwrap_or_default());
    // Another port of one host is another site, so a `Host` that has lost its port is not guessed at.
    let forwarded = |name| headers.get(name).filter(|_| is_trusted(port, client.held.0.address))?.to_str().ok();
    let with_port = forwarded("x-forwarded-port").map(|number| format!("{host}:{number}"));
    let config = port.config();
    let own = [Some(host), forwarded("x-forwarded-host"), with_port.as_deref()].into_iter().flatten();
    match own.chain(config.web.origins.iter().map(String::as_str)).any(|site| is_of_the_site(origin, site)) {
        true => Ok(()),
        false => Err(format!(
            "foreign_origin: Origin is {origin:.100} and Host is {host:.100}. If that is this site, have the proxy pass the \
             port in Host, or list the origin in web.origins"
        )),
    }
}

/// A site may be written with or without its scheme, its scheme's usual port and a path.
fn is_of_the_site(origin: &str, site: &str) -> bool {
    let (origin, site) = (origin.to_ascii_lowercase(), site.trim().to_ascii_lowercase());
    let Some((scheme, address)) = origin.split_once("://") else { return origin == site };
    let (site_scheme, rest) = site.split_once("://").unwrap_or((scheme, &site));
    let site_address = rest.split('/').next().unwrap_or(rest);
    let usual_port = if scheme == "https" { ":443" } else { ":80" };
    scheme == site_scheme && address == site_address.strip_suffix(usual_port).unwrap_or(site_address)
}

async fn admit(
    site: &Site,
    peer: Arc<Peer>,
    uri: &Uri,
    headers: &HeaderMap,
    is_secure: bool,
) -> Result<Client, Box<Response>> {
    let (port, is_proxy) = (&site.port, is_trusted(&site.port, peer.address));
    let address = if is_proxy { forwarded_for(port, headers).unwrap_or(peer.address) } else { peer.address };
    let pass = match &peer.admission {
        Ok(_) if is_proxy => port.admit(address).await.map(Some),
        admission => admission.as_ref().map(|_| None).map_err(|farewell| *farewell),
    };
    let pass = pass.map_err(|farewell| {
        port.log_refusal(address, farewell.name());
        let status = match farewell {
            Farewell::Banned => StatusCode::FORBIDDEN,
            Farewell::TooManyConnections => StatusCode::TOO_MANY_REQUESTS,
            _ => StatusCode::SERVICE_UNAVAILABLE,
        };
        let languages: Vec<_> = web::wanted_languages(headers, None).collect();
        let text = port.setup.borrow().notice(farewell.name(), languages.iter().map(|code| &**code)).to_owned();
        (status, [(header::CONNECTION, "close")], text).into_response()
    })?;
    // One load of the page asks for dozens of assets, and they cost next to nothing.
    if !uri.path().starts_with("/assets/") && !site.takes_a_request(address) {
        return Err((StatusCode::TOO_MANY_REQUESTS, [(header::RETRY_AFTER, "1")], "Too many requests.\n")
            .into_response()
            .into());
    }
    if (site.only_redirects || port.config().web.https_only && !is_secure) && uri.path() != "/healthz" {
        let path = uri.path_and_query().map_or("/", |path| path.as_str());
        let secure = secure_host(site, headers).map(|host| Redirect::temporary(&format!("https://{host}{path}")));
        return Err(secure.ok_or(StatusCode::BAD_REQUEST).into_response().into());
    }
    Ok(Client { address, held: (peer, pass) })
}

/// The web's own port speaks both protocols. From the other listener, a browser is sent to that port.
fn secure_host(site: &Site, headers: &HeaderMap) -> Option<String> {
    let host: Authority = host(headers)?.parse().ok()?;
    Some(match site.port.numbers.web {
        _ if !site.only_redirects => host.to_string(),
        None | Some(HTTPS_PORT) => host.host().to_owned(),
        Some(number) => format!("{}:{number}", host.host()),
    })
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_site_matches_however_it_is_written_and_no_other_port_or_scheme_does() {
        let matches = |site| super::is_of_the_site("https://example.org", site);
        assert!(
            ["example.org", " Example.org/ ", "https://example.org:443/play", "example.org:443"]
                .into_iter()
                .all(matches)
        );
        assert!(!["http://example.org", "example.org:8443", "www.example.org", "org", ""].into_iter().any(matches));
    }
}
