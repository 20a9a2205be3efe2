//! Asks the system whether the other end of a TCP connection has acknowledged all that was written to it.

use tokio::net::TcpStream;

/// Returns `None` if the system can't tell, or no longer knows the connection. The kernel answers at once.
#[cfg(target_os = "linux")]
pub fn is_all_of(stream: &TcpStream) -> Option<bool> {
    use netlink_packet_core::{NLM_F_REQUEST, NetlinkHeader, NetlinkMessage, NetlinkPayload};
    use netlink_packet_sock_diag::{
        SockDiagMessage,
        constants::{AF_INET, AF_INET6, IPPROTO_TCP, TCP_LISTEN},
        inet::{ExtensionFlags, InetRequest, SocketId, StateFlags},
    };
    use netlink_sys::{Socket, protocols::NETLINK_SOCK_DIAG};

    let (own, peer) = (stream.local_addr().ok()?, stream.peer_addr().ok()?);
    let socket_id = SocketId {
        source_port: own.port(),
        destination_port: peer.port(),
        source_address: own.ip(),
        destination_address: peer.ip(),
        interface_id: 0,
        // This stands for any cookie.
        cookie: [0xFF; 8],
    };
    let family = if own.is_ipv4() { AF_INET } else { AF_INET6 };
    let request = InetRequest {
        family,
        protocol: IPPROTO_TCP,
        extensions: ExtensionFlags::empty(),
        states: StateFlags::all(),
        socket_id,
    };
    let mut message = NetlinkMessage::new(NetlinkHeader::default(), SockDiagMessage::InetRequest(request).into());
    message.header.flags = NLM_F_REQUEST;
    message.finalize();
    let mut bytes = vec![0; message.buffer_len()];
    message.serialize(&mut bytes);

    let kernel = Socket::new(NETLINK_SOCK_DIAG).ok()?;
    kernel.set_non_blocking(true).and_then(|()| kernel.send(&bytes, 0)).ok()?;
    match NetlinkMessage::deserialize(&kernel.recv_from_full().ok()?.0).ok()?.payload {
        // For a connection that is gone, the kernel describes its listener.
        NetlinkPayload::InnerMessage(SockDiagMessage::InetResponse(found)) if found.header.state != TCP_LISTEN => {
            Some(found.header.send_queue == 0)
        }
        _ => None,
    }
}

#[cfg(not(target_os = "linux"))]
pub fn is_all_of(_: &TcpStream) -> Option<bool> {
    None
}
