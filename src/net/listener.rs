//! Opens a port with [`bind`], and accepts connections with [`accept_until`], whatever else is going wrong.

use std::{io, net::SocketAddr, time::Duration};

use socket2::{SockRef, TcpKeepalive};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::SOCKET_BUFFER_BYTES;
use crate::rate::LogBudget;

const BACKLOG: u32 = 4096;
/// When the process is out of descriptors, `accept` fails at once for as long as anyone is waiting.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);
const KEEPALIVE: TcpKeepalive =
    TcpKeepalive::new().with_time(Duration::from_secs(60)).with_interval(Duration::from_secs(15));

pub fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows the same option would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SOCKET_BUFFER_BYTES as u32)?;
    socket.set_recv_buffer_size(SOCKET_BUFFER_BYTES as u32)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Gives each connection a task of its own, so that a panic ends only that one.
pub async fn accept_until<F: Future<Output = ()> + Send + 'static>(
    listener: TcpListener,
    stop: &CancellationToken,
    tasks: &TaskTracker,
    mut serve: impl FnMut(TcpStream, SocketAddr) -> F,
) {
    let log_budget = LogBudget::default();
    while let Some(accepted) = stop.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok((stream, peer)) => {
                // These calls fail only for a peer that has gone already, which the first read will find.
                drop(stream.set_nodelay(true).and(SockRef::from(&stream).set_tcp_keepalive(&KEEPALIVE)));
                tasks.spawn(serve(stream, peer));
            }
            Err(error) if matches!(error.kind(), io::ErrorKind::ConnectionAborted | io::ErrorKind::ConnectionReset) => {
            }
            Err(error) => {
                if let Some(omitted) = log_budget.spend() {
                    tracing::error!(%error, omitted, "can't accept a connection; trying again");
                }
                tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    #[tokio::test]
    async fn a_panic_ends_only_its_own_connection_and_every_one_has_keepalive() {
        let listener = bind(([127, 0, 0, 1], 0).into()).unwrap();
        let address = listener.local_addr().unwrap();
        let report_keepalive = |mut stream: TcpStream, _| async move {
            assert_eq!(stream.read_u8().await.unwrap(), b'?', "asked to panic");
            stream.write_u8(SockRef::from(&stream).keepalive().unwrap().into()).await.unwrap();
        };
        tokio::spawn(async move {
            accept_until(listener, &CancellationToken::new(), &TaskTracker::new(), report_keepalive).await
        });
        let connect = async || TcpStream::connect(address).await.unwrap();
        let (earlier, mut doomed) = (connect().await, connect().await);
        doomed.write_u8(b'!').await.unwrap();
        assert!(doomed.read_u8().await.is_err());
        for mut survivor in [earlier, connect().await] {
            survivor.write_u8(b'?').await.unwrap();
            assert_eq!(survivor.read_u8().await.unwrap(), 1);
        }
    }
}
