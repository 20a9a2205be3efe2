//! One telnet or SSH connection, as a player's link.

use std::{
    future::poll_fn,
    io,
    mem::MaybeUninit,
    pin::Pin,
    task::{Context, Poll, Waker},
    time::Duration,
};

use futures_util::future::BoxFuture;
use socket2::SockRef;
use tokio::{
    io::{AsyncRead, AsyncWriteExt, Interest, ReadBuf},
    time::{Instant, sleep_until, timeout},
};

use super::{
    CLOSE_TIME, FREE_TURNS, KEEPALIVE_INTERVAL, Port, SOCKET_BUFFER_BYTES, acknowledged,
    codec::{Codec, Event},
    compression::Compression,
    telnet,
    wire::{self, Stream},
};
use crate::session::{Credential, Hangup, Input, Link, Output, Terminal};

const READ_BYTES: usize = 4096;
/// How far to read ahead, during a wait, to find out whether the client has hung up.
const READ_AHEAD_BYTES: usize = 4 * READ_BYTES;
/// The buffer for input shrinks to this size once it is empty.
const KEPT_BUFFER_BYTES: usize = 256;
/// How long a client's commands are held back while it takes none of its replies. After that they
/// run, and their replies count against its outbox.
const PATIENCE: Duration = Duration::from_secs(3);

/// A terminal's [`Link`]: its stream, its codec and the bytes that are not decoded yet.
pub struct Connection<'a, C> {
    pub credential: Option<Box<Credential>>,
    stream: Stream,
    port: &'a Port,
    codec: C,
    compression: Option<Box<Compression>>,
    is_encrypted: bool,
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
    has_failed: bool,
}

impl<'a, C: Codec> Connection<'a, C> {
    pub fn new(stream: Stream, codec: C, is_encrypted: bool, port: &'a Port) -> Self {
        Self {
            credential: None,
            stream,
            port,
            codec,
            compression: None,
            is_encrypted,
            inbox: Vec::new(),
            decoded: 0,
            bytes_since_a_line: 0,
            muffled_until: None,
            blocked_since: None,
            owes_a_turn: false,
            turns_in_a_row: 0,
            input_ended: false,
            end_reported: false,
            has_failed: false,
        }
    }

    /// Closing with input unread resets the connection, which can destroy our last words on their
    /// way. So a `patient` close reads on until the client closes too.
    pub async fn close(mut self, patient: bool) {
        self.codec.finish();
        if let Some(mut compression) = self.compression.take() {
            compression.end(self.codec.outbox());
            *self.codec.outbox() = compression.packed;
        }
        if let Some(socket) = wire::socket(&self.stream) {
            // Room for the last words of a client that has stopped reading.
            drop(SockRef::from(socket).set_send_buffer_size(4 * SOCKET_BUFFER_BYTES));
        }
        self.write(Waker::noop());
        let farewell = async {
            self.stream.write_all(self.codec.outbox()).await?;
            self.stream.shutdown().await?;
            while !self.input_ended && self.bytes_since_a_line < 64 * READ_BYTES {
                self.inbox.clear();
                poll_fn(|context| self.poll_read(context)).await;
            }
            io::Result::Ok(())
        };
        drop(timeout(if patient { CLOSE_TIME } else { Duration::ZERO }, farewell).await);
    }

    /// Writes what the stream takes at once, and returns whether that was anything.
    fn write(&mut self, waker: &Waker) -> bool {
        let mut has_written = false;
        while !self.has_failed {
            let unsent = match &mut self.compression {
                Some(compression) => {
                    compression.refill(self.codec.outbox());
                    &mut compression.packed
                }
                None => self.codec.outbox(),
            };
            let progress = match unsent.is_empty() {
                true => wire::try_flush(&mut self.stream, waker).map(|()| None),
                false => wire::try_write(&mut self.stream, unsent, waker).map(Some),
            };
            match progress {
                Ok(None) => break,
                Ok(Some(written @ 1..)) => {
                    unsent.drain(..written);
                    (self.blocked_since, has_written) = (None, true);
                }
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    self.blocked_since.get_or_insert_with(Instant::now);
                    return has_written;
                }
                Ok(Some(0)) | Err(_) => self.has_failed = true,
            }
        }
        self.blocked_since = None;
        // An idle connection holds no buffer, and the next reply gets one that is still in the processor's cache.
        *self.codec.outbox() = Vec::new();
        if let Some(compression) = &mut self.compression {
            compression.packed = Vec::new();
        }
        true
    }

    fn flush(&mut self) -> Result<(), Hangup> {
        self.write(Waker::noop());
        let outbox = self.codec.outbox();
        if outbox.is_empty() || outbox.len() <= self.port.limits().outbox_bytes.or_max() {
            return Ok(());
        }
        // The line that is half sent is finished, so that the reason arrives as a line of its own.
        outbox.truncate(outbox.iter().position(|byte| *byte == b'\n').map_or(0, |end| end + 1));
        Err(Hangup::TooSlow)
    }

    fn decode(&mut self) -> Result<Option<Input>, Hangup> {
        let mut rest = self.inbox.get(self.decoded..).unwrap_or_default();
        let (limits, terminal) = (self.port.limits(), self.codec.terminal());
        let input = loop {
            match self.codec.receive(&mut rest, limits.line_bytes.or_max()) {
                Some(Event::StatusWanted) => self.codec.send_status(&telnet::status(self.port)),
                Some(Event::CompressionWanted) => {
                    // A client gets one stream, so that it can't have encoders made again and again.
                    let place = self.port.admission.enter_compressed(limits.compressed_connections);
                    let place = place.filter(|_| self.compression.is_none());
                    self.codec.answer_compression(place.is_some());
                    if let Some(place) = place {
                        self.compression =
                            Some(Box::new(Compression::after(std::mem::take(self.codec.outbox()), place)));
                    }
                }
                Some(Event::CompressionEnded) => {
                    if let Some(compression) = &mut self.compression {
                        compression.end(self.codec.outbox());
                    }
                }
                Some(Event::Alien(what)) => return Err(what),
                Some(Event::Input(input)) => break Some(input),
                None => break (self.codec.terminal() != terminal).then_some(Input::NewTerminal),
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
            self.has_failed = true;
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
            let writable = self.blocked_since.is_some()
                && match wire::socket(&self.stream) {
                    Some(socket) => socket.poll_write_ready(context).is_ready(),
                    None => self.write(context.waker()),
                };
            if writable || read && self.poll_read(context).is_ready() { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
    }

    /// Until when the client's input must be left alone, if it must.
    fn held_until(&mut self) -> Option<Instant> {
        let is_bounded = || self.port.limits().outbox_bytes.get().is_some();
        let behind = self.blocked_since.map(|since| if is_bounded() { since } else { Instant::now() } + PATIENCE);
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
                return Err(if self.has_failed { Hangup::Failed } else { Hangup::Closed });
            }
            let Some(keepalive) = self.codec.keepalive() else {
                self.exchange(true).await;
                continue;
            };
            if Box::pin(timeout(KEEPALIVE_INTERVAL, self.exchange(true))).await.is_err() {
                self.codec.outbox().extend(keepalive);
            }
        }
    }

    async fn watch_for_hangup(&mut self) -> Result<(), Hangup> {
        loop {
            self.flush()?;
            if self.has_failed {
                return Err(Hangup::Failed);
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
            match wire::socket(&self.stream) {
                Some(socket) => self.has_failed = socket.ready(interest).await.map_or(true, |ready| ready.is_error()),
                None => self.exchange(false).await,
            }
        }
    }
}

impl<C: Codec> Link for Connection<'_, C> {
    fn terminal(&self) -> Terminal {
        Terminal { plain_telnet: !self.is_encrypted, ..self.codec.terminal() }
    }

    fn receive(&mut self) -> BoxFuture<'_, Result<Input, Hangup>> {
        Box::pin(self.next_input())
    }

    fn watch(&mut self) -> BoxFuture<'_, Result<(), Hangup>> {
        Box::pin(self.watch_for_hangup())
    }

    fn send(&mut self, output: Output) {
        self.codec.send(output);
    }

    fn credential(&self) -> Option<&Credential> {
        self.credential.as_deref()
    }

    /// Where the system can't tell what is acknowledged, only an orderly close shows that the client was there.
    fn has_delivered(&mut self) -> bool {
        let is_written = self.codec.outbox().is_empty() && self.blocked_since.is_none() && !self.has_failed;
        is_written && wire::socket(&self.stream).and_then(acknowledged::is_all_of).unwrap_or(self.input_ended)
    }
}
