//! Reads the header of the PROXY protocol, version 1 or 2, in which a proxy says whose connection it passes on.

use std::{
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use ppp::{PartialResult, v1, v2};
use tokio::{io::AsyncReadExt, net::TcpStream, time::timeout};

use super::Port;

const HEADER_TIME: Duration = Duration::from_secs(5);
const V1_MAX_BYTES: usize = 107;
const V2_MAX_BYTES: usize = 4096;
/// No HTTP request and no TLS handshake begins like either version.
const OPENINGS: [[u8; 4]; 2] = [*b"PROX", *b"\r\n\r\n"];
/// This flag of version 2's SSL field says that the client has come by TLS.
const CLIENT_SSL: u8 = 1;

/// Who is at the far end of a connection.
pub struct Client {
    pub address: IpAddr,
    /// Whether a proxy has ended the client's TLS.
    pub is_encrypted: bool,
}

/// What a proxy has said.
struct Header {
    /// The client's address, and the proxy's port. The proxy's own connections, such as health checks, have none.
    route: Option<(IpAddr, u16)>,
    says_tls: bool,
    length: usize,
}

/// Finds out who a peer stands for, and reads nothing past a header. It returns `None` if the connection must close.
pub async fn identify(
    port: &Port,
    stream: &mut TcpStream,
    peer: SocketAddr,
    has_a_place: bool,
    is_required: bool,
) -> Option<Client> {
    let (config, address) = (port.config(), peer.ip().to_canonical());
    let itself = Client { address, is_encrypted: false };
    if !has_a_place || !config.proxy.trusted.iter().any(|network| network.contains(&address)) {
        return Some(itself);
    }
    let read = async {
        let mut opening = [0; 4];
        let seen = stream.peek(&mut opening).await.unwrap_or(0);
        let has_one = OPENINGS.iter().any(|known| seen > 0 && known.get(..seen) == opening.get(..seen));
        if has_one || is_required { read_header(stream).await.map(Some) } else { Ok(None) }
    };
    let late = if is_required { Err("it sent no PROXY header in time") } else { Ok(None) };
    match port.stop.run_until_cancelled(timeout(HEADER_TIME, read)).await?.unwrap_or(late) {
        Ok(Some(Header { route: Some((client, to_port)), says_tls, .. })) => Some(Client {
            address: client.to_canonical(),
            is_encrypted: says_tls || config.proxy.tls_ports.contains(&to_port),
        }),
        Ok(_) => Some(itself),
        Err(cause) => {
            port.explain_refusal(address, "bad_proxy_header", cause);
            None
        }
    }
}

async fn read_header(stream: &mut TcpStream) -> Result<Header, &'static str> {
    const CLOSED: &str = "it closed before its PROXY header";
    let (mut bytes, mut piece) = (Vec::new(), [0; 512]);
    loop {
        let (taken, seen) = (bytes.len(), stream.peek(&mut piece).await.ok().filter(|seen| *seen > 0).ok_or(CLOSED)?);
        bytes.extend(piece.iter().take(seen));
        let header = parse(&bytes)?;
        let own = header.as_ref().map_or(seen, |header| header.length.saturating_sub(taken));
        stream.read_exact(piece.get_mut(..own).ok_or(CLOSED)?).await.map_err(|_| CLOSED)?;
        if let Some(header) = header {
            return Ok(header);
        }
    }
}

/// Returns `None` while more bytes are needed.
fn parse(bytes: &[u8]) -> Result<Option<Header>, &'static str> {
    const INVALID: &str = "it did not open with a valid PROXY header";
    if !bytes.starts_with(b"P") {
        return match v2::Header::try_from(bytes) {
            Ok(header) => Ok(Some(of_version_2(&header))),
            Err(error) if error.is_incomplete() && bytes.len() < V2_MAX_BYTES => Ok(None),
            Err(_) => Err(INVALID),
        };
    }
    let Some(line) = bytes.split_inclusive(|byte| *byte == b'\n').next().filter(|line| line.ends_with(b"\n")) else {
        return if bytes.len() < V1_MAX_BYTES { Ok(None) } else { Err(INVALID) };
    };
    let text = str::from_utf8(line).ok().filter(|text| text.is_ascii()).ok_or(INVALID)?;
    let route = match v1::Header::try_from(text).map_err(|_| INVALID)?.addresses {
        v1::Addresses::Tcp4(pair) => Some((pair.source_address.into(), pair.destination_port)),
        v1::Addresses::Tcp6(pair) => Some((pair.source_address.into(), pair.destination_port)),
        v1::Addresses::Unknown => None,
    };
    Ok(Some(Header { route, says_tls: false, length: line.len() }))
}

fn of_version_2(header: &v2::Header) -> Header {
    let route = match (header.command, header.addresses) {
        (v2::Command::Proxy, v2::Addresses::IPv4(pair)) => Some((pair.source_address.into(), pair.destination_port)),
        (v2::Command::Proxy, v2::Addresses::IPv6(pair)) => Some((pair.source_address.into(), pair.destination_port)),
        _ => None,
    };
    let mut fields = header.tlvs().map_while(Result::ok);
    let says_tls = fields.any(|field| {
        field.kind == v2::Type::SSL as u8 && field.value.first().is_some_and(|flags| flags & CLIENT_SSL != 0)
    });
    Header { route, says_tls, length: header.len() }
}
