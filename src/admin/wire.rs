//! The lines that pass between `admin` and a server, or its gateway.

use std::{io, sync::Arc, time::Duration};

use subtle::ConstantTimeEq;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time::timeout,
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::Response;
use crate::net;

const CONNECTIONS: usize = 8;
const REQUEST_BYTES: u64 = 64 * 1024;
const REQUEST_TIME: Duration = Duration::from_secs(2);
const RESPONSE_TIME: Duration = Duration::from_secs(10);
const DRAIN_TIME: Duration = Duration::from_secs(4);

/// Attends to a few clients at a time until `stop`, and then lets those finish.
pub async fn accept<F: Future<Output = io::Result<()>> + Send + 'static>(
    listener: TcpListener,
    stop: &CancellationToken,
    attend: impl Fn(BufReader<TcpStream>) -> F,
) {
    let (places, tasks) = (Arc::new(Semaphore::new(CONNECTIONS)), TaskTracker::new());
    let admit = |stream, _| {
        let (place, attending) = (places.clone().try_acquire_owned(), attend(BufReader::new(stream)));
        async move {
            if let Ok(_place) = place {
                drop(attending.await);
            }
        }
    };
    net::accept_until(listener, stop, &tasks, admit).await;
    tasks.close();
    drop(timeout(DRAIN_TIME, tasks.wait()).await);
}

pub fn is_token(given: &str, token: &str) -> bool {
    given.as_bytes().ct_eq(token.as_bytes()).into()
}

pub async fn read_request(stream: &mut BufReader<TcpStream>) -> io::Result<String> {
    read_line(stream, REQUEST_TIME).await
}

pub async fn read_line(stream: &mut BufReader<TcpStream>, time: Duration) -> io::Result<String> {
    let mut line = String::new();
    timeout(time, stream.take(REQUEST_BYTES).read_line(&mut line)).await??;
    if line.is_empty() { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(line) }
}

pub async fn respond(stream: &mut BufReader<TcpStream>, response: Response) -> io::Result<()> {
    timeout(RESPONSE_TIME, stream.write_all((serde_json::to_string(&response)? + "\n").as_bytes())).await?
}
