//! Writes to a [`Wire`], which is a TCP stream with or without TLS, without waiting.

use std::{
    io,
    pin::Pin,
    task::{Context, Poll, Waker},
};

use tokio::{io::AsyncWrite, net::TcpStream};
use tokio_rustls::server::TlsStream;
use tokio_util::either::Either;

/// A client's stream: plain TCP on the left, and TLS on the right.
pub type Wire = Either<TcpStream, Box<TlsStream<TcpStream>>>;

pub fn socket(wire: &Wire) -> &TcpStream {
    match wire {
        Either::Left(socket) => socket,
        Either::Right(stream) => stream.get_ref().0,
    }
}

/// Writes as much as can be written at once, or fails with `WouldBlock`.
pub fn try_write(wire: &mut Wire, bytes: &[u8]) -> io::Result<usize> {
    match wire {
        Either::Left(socket) => socket.try_write(bytes),
        Either::Right(stream) => at_once(|context| Pin::new(stream).poll_write(context, bytes)),
    }
}

/// Sends what TLS has taken and the socket has not.
pub fn try_flush(wire: &mut Wire) -> io::Result<()> {
    match wire {
        Either::Left(_) => Ok(()),
        Either::Right(stream) => at_once(|context| Pin::new(stream).poll_flush(context)),
    }
}

/// Polls once. After `WouldBlock` the caller waits for the socket itself.
fn at_once<T>(poll: impl FnOnce(&mut Context) -> Poll<io::Result<T>>) -> io::Result<T> {
    match poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(outcome) => outcome,
        Poll::Pending => Err(io::ErrorKind::WouldBlock.into()),
    }
}
