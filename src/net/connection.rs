//! One TCP connection, as a player's link.

use std::{
    future::poll_fn,
    io,
    mem::MaybeUninit,
    pin::Pin,
    task::{Context, Poll},
    time::Duration,
};

use futures_util::future::BoxFuture;
use socket2::SockRef;
use tokio::{
    io::{AsyncRead, AsyncWriteExt, Interest, ReadBuf},
    time::{Instant, sleep_until, timeout},
};

use super::{
    CLOSE_TIME, FREE_TURNS, Port, SOCKET_BUFFER_BYTES, acknowledged,
    telnet::{Event, Telnet},
    wire::{self, Wire},
};
use crate::{
    framework::presence,
    session::{Hangup, Input, Link, Output, Terminal},
};

const READ_BYTES: usize = 4096;
/// How far to read ahead, during a wait, to find out whether the client has hung up.
const READ_AHEAD_BYTES: usize = 4 * READ_BYTES;
/// The buffer for input shrinks to this size once it is empty.
const KEPT_BUFFER_BYTES: usize = 256;
/// How long a client's commands are held back while it takes none of its replies. After that they
/// run, and their replies count against its outbox.
const PATIENCE: Duration = Duration::from_secs(3);

/// A telnet client's [`Link`]: its socket, its codec and the bytes that are not decoded yet.
pub struct Connection<'a> {
    stream: Wire,
    port: &'a Port,
    telnet: Telnet,
    /// Bytes read; the first `decoded` are done with.
    inbox: Vec<u8>,
    decoded: usize,
    bytes_since_a_line: usize,
    /// Reading is put off until then, because the client has been sending noise or is far ahead.
    muffled_until: Option<Instant>,
    blocked_since: Option<Instant>,
    /// There is more to do at once, so other connections get a turn first.
    owes_a_turn: bool,
    turns_in_a_row: u8,
    input_ended: bool,
    end_reported: bool,
    failure: Option<io::ErrorKind>,
}

impl<'a> Connection<'a> {
    pub fn new(stream: Wire, already_read: Vec<u8>, port: &'a Port) -> Self {
        let config = &port.services.config;
        Self {
            stream,
            port,
            telnet: Telnet::new(config.telnet.negotiate, config.limits.line_bytes.or_max()),
            inbox: already_read,
            decoded: 0,
            bytes_since_a_line: 0,
            muffled_until: None,
            blocked_since: None,
            owes_a_turn: false,
            turns_in_a_row: 0,
            input_ended: false,
            end_reported: false,
            failure: None,
        }
    }

    /// Closing with input unread resets the connection, which can destroy our last words on their
    /// way. So a `patient` close reads on until the client closes too.
    pub async fn close(mut self, patient: bool) {
        self.telnet.finish();
        // Room for the last words of a client that has stopped reading.
        drop(SockRef::from(wire::socket(&self.stream)).set_send_buffer_size(4 * SOCKET_BUFFER_BYTES));
        self.write();
        let farewell = async {
            self.stream.write_all(&self.telnet.outbox).await?;
            self.stream.shutdown().await?;
            while !self.input_ended && self.bytes_since_a_line < 64 * READ_BYTES {
                self.inbox.clear();
                poll_fn(|context| self.poll_read(context)).await;
            }
            io::Result::Ok(())
        };
        drop(timeout(if patient { CLOSE_TIME } else { Duration::ZERO }, farewell).await);
    }

    /// Writes what the socket takes at once.
    fn write(&mut self) {
        let outbox = &mut self.telnet.outbox;
        while self.failure.is_none() {
            let progress = match outbox.is_empty() {
                true => wire::try_flush(&mut self.stream).map(|()| None),
                false => wire::try_write(&mut self.stream, outbox).map(Some),
            };
            match progress {
                Ok(None) => break,
                Ok(Some(0)) => self.failure = Some(io::ErrorKind::WriteZero),
                Ok(Some(written)) => {
                    outbox.drain(..written);
                    self.blocked_since = None;
                }
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    self.blocked_since.get_or_insert_with(Instant::now);
                    return;
                }
                Err(error) => self.failure = Some(error.kind()),
            }
        }
        self.blocked_since = None;
        // An idle connection holds no buffer, and the next reply gets one that is still in the processor's cache.
        *outbox = Vec::new();
    }

    fn flush(&mut self) -> Result<(), Hangup> {
        self.write();
        let outbox = &mut self.telnet.outbox;
        if outbox.len() <= self.port.services.config.limits.outbox_bytes.or_max() {
            return Ok(());
        }
        // The line that is half sent is finished, so that the reason arrives as a line of its own.
        outbox.truncate(outbox.iter().position(|byte| *byte == b'\n').map_or(0, |end| end + 1));
        Err(Hangup::TooSlow)
    }

    fn decode(&mut self) -> Result<Option<Input>, Hangup> {
        let mut rest = self.inbox.get(self.decoded..).unwrap_or_default();
        let input = loop {
            match self.telnet.receive(&mut rest) {
                Some(Event::StatusWanted) => {
                    self.telnet.send_status(presence::estimate(&self.port.services) as usize, self.port.started_at_unix)
                }
                Some(Event::Alien(what)) => return Err(Hangup::Alien(what)),
                Some(Event::Input(input)) => break Some(input),
                None => break None,
            }
        };
        // The LF of a CR LF is not worth a turn.
        self.owes_a_turn |= rest.len() > 1;
        if input.is_some() && !self.owes_a_turn {
            self.turns_in_a_row = 0;
        }
        self.decoded = self.inbox.len() - rest.len();
        if self.decoded == self.inbox.len() {
            self.decoded = 0;
            self.inbox.clear();
            self.inbox.shrink_to(KEPT_BUFFER_BYTES);
        }
        if matches!(input, Some(Input::Line(_))) {
            self.bytes_since_a_line = 0;
        }
        Ok(input)
    }

    fn poll_read(&mut self, context: &mut Context) -> Poll<()> {
        // On the stack, so that an idle connection holds no buffer.
        let mut space = [MaybeUninit::uninit(); READ_BYTES];
        let mut buffer = ReadBuf::uninit(&mut space);
        if let Err(error) = std::task::ready!(Pin::new(&mut self.stream).poll_read(context, &mut buffer))
            // Many clients end TLS by just closing.
            && error.kind() != io::ErrorKind::UnexpectedEof
        {
            self.failure = Some(error.kind());
        }
        let read = buffer.filled();
        self.input_ended = read.is_empty();
        self.owes_a_turn |= read.len() == READ_BYTES;
        self.inbox.drain(..std::mem::take(&mut self.decoded).min(self.inbox.len()));
        self.inbox.extend(read);
        if self.bytes_since_a_line >= READ_BYTES {
            self.muffled_until = self.port.muffle(read.len());
        }
        self.bytes_since_a_line = self.bytes_since_a_line.saturating_add(read.len());
        Poll::Ready(())
    }

    /// Waits until there is room to write, or something was read if `read` is set.
    async fn exchange(&mut self, read: bool) {
        poll_fn(|context| {
            let writable =
                self.blocked_since.is_some() && wire::socket(&self.stream).poll_write_ready(context).is_ready();
            if writable || read && self.poll_read(context).is_ready() { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
    }

    /// Until when the client's input must be left alone, if it must.
    fn held_until(&mut self) -> Option<Instant> {
        let bounded = self.port.services.config.limits.outbox_bytes.get().is_some();
        let behind = self.blocked_since.map(|since| if bounded { since } else { Instant::now() } + PATIENCE);
        behind.max(self.muffled_until).filter(|until| *until > Instant::now())
    }

    async fn next_input(&mut self) -> Result<Input, Hangup> {
        loop {
            self.flush()?;
            if std::mem::take(&mut self.owes_a_turn) {
                self.turns_in_a_row = self.turns_in_a_row.saturating_add(1);
                let _turn = if self.turns_in_a_row > FREE_TURNS {
                    self.muffled_until = self.muffled_until.max(self.port.ration());
                    Box::pin(self.port.turnstile.acquire()).await.ok()
                } else {
                    None
                };
                tokio::task::yield_now().await;
            }
            if let Some(until) = self.held_until() {
                tokio::select! {
                    () = Box::pin(sleep_until(until)) => {}
                    () = self.exchange(false) => {}
                }
                continue;
            }
            if let Some(input) = self.decode()? {
                return Ok(input);
            }
            self.flush()?;
            if self.input_ended {
                // A line with no end is not run: it may be half of a longer one.
                return Err(self.failure.map_or(Hangup::Closed, Hangup::Failed));
            }
            self.exchange(true).await;
        }
    }

    async fn watch_for_hangup(&mut self) -> Result<(), Hangup> {
        loop {
            self.flush()?;
            if let Some(kind) = self.failure {
                return Err(Hangup::Failed(kind));
            }
            if self.input_ended && !std::mem::replace(&mut self.end_reported, true) {
                return Ok(());
            }
            if !self.input_ended && self.inbox.len() - self.decoded < READ_AHEAD_BYTES {
                self.exchange(true).await;
                continue;
            }
            let interest =
                if self.blocked_since.is_some() { Interest::ERROR | Interest::WRITABLE } else { Interest::ERROR };
            if wire::socket(&self.stream).ready(interest).await.map_or(true, |ready| ready.is_error()) {
                self.failure = Some(io::ErrorKind::ConnectionReset);
            }
        }
    }
}

impl Link for Connection<'_> {
    fn terminal(&self) -> Terminal {
        Terminal { plain_telnet: matches!(self.stream, Wire::Left(_)), ..self.telnet.terminal() }
    }

    fn receive(&mut self) -> BoxFuture<'_, Result<Input, Hangup>> {
        Box::pin(self.next_input())
    }

    fn watch(&mut self) -> BoxFuture<'_, Result<(), Hangup>> {
        Box::pin(self.watch_for_hangup())
    }

    fn send(&mut self, output: Output) {
        self.telnet.send(output);
    }

    /// Where the system can't tell what is acknowledged, only an orderly close shows that the client was there.
    fn has_delivered(&mut self) -> bool {
        let is_written = self.telnet.outbox.is_empty() && self.blocked_since.is_none() && self.failure.is_none();
        is_written && acknowledged::is_all_of(wire::socket(&self.stream)).unwrap_or(self.input_ended)
    }
}
