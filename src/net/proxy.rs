//! Reads the [`Header`] of the PROXY protocol, version 1 or 2, in which a proxy says whose connection it passes on.

use std::{net::IpAddr, time::Duration};

use ppp::{PartialResult, v1, v2};
use tokio::{io::AsyncReadExt, net::TcpStream, time::timeout};

const HEADER_TIME: Duration = Duration::from_secs(5);
const V1_MAX_BYTES: usize = 107;
const V2_MAX_BYTES: usize = 4096;

/// What a proxy said at the start of a connection.
pub struct Header {
    /// This is `None` for the proxy's own connections, such as health checks.
    pub client: Option<IpAddr>,
    /// These bytes were read past the header, and belong to the client.
    pub rest: Vec<u8>,
}

/// Reads the header, or returns the reason for closing the connection.
pub async fn read_header(stream: &mut TcpStream) -> Result<Header, &'static str> {
    let read = async {
        let mut bytes = Vec::with_capacity(V1_MAX_BYTES);
        while stream.read_buf(&mut bytes).await.is_ok_and(|read| read > 0) {
            if let Some((client, length)) = parse(&bytes)? {
                return Ok(Header { client, rest: bytes.split_off(length) });
            }
        }
        Err("it closed before its PROXY header")
    };
    timeout(HEADER_TIME, read).await.unwrap_or(Err("it sent no PROXY header in time"))
}

/// Returns the client and the header's length, or `None` while more bytes are needed.
fn parse(bytes: &[u8]) -> Result<Option<(Option<IpAddr>, usize)>, &'static str> {
    const INVALID: &str = "it did not open with a valid PROXY header";
    if !bytes.starts_with(b"P") {
        return match v2::Header::try_from(bytes) {
            Ok(header) => Ok(Some((v2_client(&header), header.len()))),
            Err(error) if error.is_incomplete() && bytes.len() < V2_MAX_BYTES => Ok(None),
            Err(_) => Err(INVALID),
        };
    }
    let Some(line) = bytes.split_inclusive(|byte| *byte == b'\n').next().filter(|line| line.ends_with(b"\n")) else {
        return if bytes.len() < V1_MAX_BYTES { Ok(None) } else { Err(INVALID) };
    };
    let text = str::from_utf8(line).ok().filter(|text| text.is_ascii()).ok_or(INVALID)?;
    let client = match v1::Header::try_from(text).map_err(|_| INVALID)?.addresses {
        v1::Addresses::Tcp4(pair) => Some(pair.source_address.into()),
        v1::Addresses::Tcp6(pair) => Some(pair.source_address.into()),
        v1::Addresses::Unknown => None,
    };
    Ok(Some((client, line.len())))
}

fn v2_client(header: &v2::Header) -> Option<IpAddr> {
    match (header.command, header.addresses) {
        (v2::Command::Proxy, v2::Addresses::IPv4(pair)) => Some(pair.source_address.into()),
        (v2::Command::Proxy, v2::Addresses::IPv6(pair)) => Some(pair.source_address.into()),
        _ => None,
    }
}
