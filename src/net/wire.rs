//! Writes to a [`Stream`] without waiting.

use std::{
    io,
    pin::Pin,
    task::{Context, Poll, Waker},
};

use tokio::{
    io::{AsyncWrite, DuplexStream},
    net::TcpStream,
};
use tokio_rustls::server::TlsStream;
use tokio_util::either::Either;

/// A client's socket: plain TCP on the left, and TLS on the right.
pub type Wire = Either<TcpStream, Box<TlsStream<TcpStream>>>;

/// A player's bytes: a socket of their own on the left, and an SSH channel on the right.
pub type Stream = Either<Wire, DuplexStream>;

pub fn socket(stream: &Stream) -> Option<&TcpStream> {
    match stream {
        Either::Left(Either::Left(socket)) => Some(socket),
        Either::Left(Either::Right(stream)) => Some(stream.get_ref().0),
        Either::Right(_) => None,
    }
}

/// Writes as much as can be written at once, or fails with `WouldBlock`.
pub fn try_write(stream: &mut Stream, bytes: &[u8], waker: &Waker) -> io::Result<usize> {
    match stream {
        Either::Left(Either::Left(socket)) => socket.try_write(bytes),
        layered => at_once(Pin::new(layered).poll_write(&mut Context::from_waker(waker), bytes)),
    }
}

/// Sends what TLS has taken and the socket has not.
pub fn try_flush(stream: &mut Stream, waker: &Waker) -> io::Result<()> {
    at_once(Pin::new(stream).poll_flush(&mut Context::from_waker(waker)))
}

fn at_once<T>(poll: Poll<io::Result<T>>) -> io::Result<T> {
    match poll {
        Poll::Ready(outcome) => outcome,
        Poll::Pending => Err(io::ErrorKind::WouldBlock.into()),
    }
}
