//! A WebSocket as a player's link: a message in is a line, and each output is a message.

use std::{
    collections::VecDeque,
    future::poll_fn,
    sync::Arc,
    task::{Context, Poll},
    time::Duration,
};

use axum::{
    Extension,
    extract::{
        State,
        ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code},
    },
    http::{HeaderMap, StatusCode},
    response::{IntoResponse, Response},
};
use futures_util::{SinkExt, StreamExt, future::BoxFuture};
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, sleep_until, timeout};
use tungstenite::error::{Error, ProtocolError};

use super::guard::{self, Client};
use crate::{
    framework::web,
    net::{CLOSE_TIME, FREE_TURNS, KEEPALIVE_INTERVAL, Port},
    session::{Credential, Hangup, Input, Link, Output, Terminal},
};

const READ_BYTES: usize = 2048;
/// A message over `line_bytes` is refused as a line; one over that and this ends the connection.
const OVERSIZE_BYTES: usize = 64 * 1024;
const READ_AHEAD_LINES: usize = 16;
/// After a broken message nothing more can be read. Closing at once could then destroy the frame that says why.
const LINGER_TIME: Duration = Duration::from_millis(500);

struct Socket<'a> {
    socket: WebSocket,
    port: &'a Port,
    cookie: Option<Credential>,
    inbox: VecDeque<Input>,
    outbox: VecDeque<Message>,
    outbox_bytes: usize,
    pings: Interval,
    /// Reading is put off until then, because the client has been sending noise or is far ahead.
    muffled_until: Option<Instant>,
    turns_in_a_row: u8,
    after_prompt: bool,
    ended: Option<Hangup>,
    close_code: u16,
    /// The number of messages that were queued, of those that a ping has followed, and of those whose ping was answered.
    queued: u64,
    pinged: u64,
    confirmed: u64,
}

pub async fn upgrade(
    State(port): State<Arc<Port>>,
    Extension(client): Extension<Arc<Client>>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if let Err(cause) = guard::check_origin(&port, &client, &headers) {
        port.explain_refusal(client.address, "foreign_origin", &cause);
        return (
            StatusCode::FORBIDDEN,
            "Pages of that origin may not connect. The operator can list it in web.origins.\n",
        )
            .into_response();
    }
    let (longest, running) =
        (port.limits().line_bytes.or_max().saturating_add(OVERSIZE_BYTES).min(16 << 20), port.tasks.token());
    let upgrade =
        upgrade.read_buffer_size(READ_BYTES).write_buffer_size(0).max_message_size(longest).max_frame_size(longest);
    let cookie = web::session_token(&headers).map(Credential::Cookie);
    upgrade.on_upgrade(async move |socket| {
        let mut pings = interval_at(Instant::now() + KEEPALIVE_INTERVAL, KEEPALIVE_INTERVAL);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let (inbox, outbox) = Default::default();
        let mut link = Socket {
            socket,
            port: &port,
            cookie,
            inbox,
            outbox,
            outbox_bytes: 0,
            pings,
            muffled_until: None,
            turns_in_a_row: 0,
            after_prompt: false,
            ended: None,
            close_code: close_code::NORMAL,
            queued: 0,
            pinged: 0,
            confirmed: 0,
        };
        port.game.serve(&mut link, client.address, port.stop.child_token()).await;
        drop(timeout(CLOSE_TIME, link.close()).await);
        drop((client, running));
    })
}

impl Socket<'_> {
    async fn close(mut self) -> Result<(), axum::Error> {
        // A client's Close has been answered already, and that answer only waits for the flush.
        if self.ended != Some(Hangup::Closed) {
            let close = Message::Close(Some(CloseFrame { code: self.close_code, reason: Default::default() }));
            for message in self.outbox.drain(..).chain([close]) {
                self.socket.feed(message).await?;
            }
        }
        self.socket.flush().await?;
        if self.ended == Some(Hangup::Garbage) && self.close_code != close_code::UNSUPPORTED {
            tokio::time::sleep(LINGER_TIME).await;
        }
        // Closing with input unread could destroy our last words on their way.
        while self.socket.next().await.transpose()?.is_some() {
            tokio::task::yield_now().await;
        }
        Ok(())
    }

    fn queue(&mut self, text: String) {
        self.outbox_bytes += text.len();
        self.queued += 1;
        self.outbox.push_back(Message::text(text));
    }

    /// Ready once the socket has taken everything.
    fn poll_send(&mut self, context: &mut Context) -> Poll<Result<(), axum::Error>> {
        loop {
            std::task::ready!(self.socket.poll_flush_unpin(context))?;
            std::task::ready!(self.socket.poll_ready_unpin(context))?;
            let Some(message) = self.outbox.pop_front() else {
                return match self.pings.poll_tick(context) {
                    Poll::Ready(_) => {
                        context.waker().wake_by_ref();
                        Poll::Ready(self.socket.start_send_unpin(Message::Ping(Default::default())))
                    }
                    Poll::Pending => Poll::Ready(Ok(())),
                };
            };
            self.outbox_bytes -= if let Message::Text(text) = &message { text.len() } else { 0 };
            self.socket.start_send_unpin(message)?;
        }
    }

    /// Sends what it can. With `read`, it is ready once it has read a message; a client that takes
    /// none of its replies is not read.
    fn poll_exchange(&mut self, context: &mut Context, read: bool) -> Poll<Result<(), Hangup>> {
        let sent = self.poll_send(context).map_err(|_| Hangup::Failed)?;
        let limits = self.port.limits();
        if self.outbox_bytes > limits.outbox_bytes.or_max() {
            (self.outbox, self.outbox_bytes) = Default::default();
            return Poll::Ready(Err(Hangup::TooSlow));
        }
        if !read || sent.is_pending() {
            return Poll::Pending;
        }
        let Poll::Ready(message) = self.socket.poll_next_unpin(context) else {
            self.turns_in_a_row = 0;
            return Poll::Pending;
        };
        self.turns_in_a_row = self.turns_in_a_row.saturating_add(1);
        match message {
            Some(Ok(Message::Text(text)))
                if text.trim_end_matches(['\r', '\n']).len() <= limits.line_bytes.or_max() =>
            {
                self.inbox.push_back(Input::Line(text.trim_end_matches(['\r', '\n']).to_owned()));
            }
            Some(Ok(Message::Text(text))) => {
                self.muffled_until = self.port.muffle(text.len());
                self.inbox.push_back(Input::TooLong);
            }
            Some(Ok(Message::Pong(echo))) if self.confirmed < self.pinged && *echo == self.pinged.to_be_bytes() => {
                self.confirmed = self.pinged;
            }
            Some(Ok(Message::Ping(_) | Message::Pong(_))) => self.muffled_until = self.port.muffle(1),
            Some(Ok(Message::Binary(_))) => self.refuse(close_code::UNSUPPORTED),
            Some(Ok(Message::Close(_))) => (self.ended, self.confirmed) = (Some(Hangup::Closed), self.queued),
            None => self.ended = Some(Hangup::Closed),
            Some(Err(error)) => match error.into_inner().downcast_ref() {
                Some(Error::Capacity(_)) => self.refuse(close_code::SIZE),
                Some(Error::Utf8(_)) => self.refuse(close_code::INVALID),
                Some(Error::Protocol(error)) if *error != ProtocolError::ResetWithoutClosingHandshake => {
                    self.refuse(close_code::PROTOCOL);
                }
                _ => self.ended = Some(Hangup::Failed),
            },
        }
        Poll::Ready(Ok(()))
    }

    fn refuse(&mut self, close_code: u16) {
        (self.ended, self.close_code) = (Some(Hangup::Garbage), close_code);
    }

    /// Reads one message, after waiting as a client of the game's port would have to.
    async fn read(&mut self) -> Result<(), Hangup> {
        if let Some(until) = self.muffled_until {
            tokio::select! {
                () = sleep_until(until) => {}
                failed = poll_fn(|context| self.poll_exchange(context, false)) => failed?,
            }
            self.muffled_until = None;
        }
        if self.turns_in_a_row > FREE_TURNS {
            let _turn = self.port.turnstile.acquire().await;
            tokio::task::yield_now().await;
        }
        poll_fn(|context| self.poll_exchange(context, true)).await?;
        if self.turns_in_a_row > FREE_TURNS {
            self.muffled_until = self.muffled_until.max(self.port.ration());
        }
        Ok(())
    }

    async fn next_input(&mut self) -> Result<Input, Hangup> {
        loop {
            if let Some(input) = self.inbox.pop_front() {
                return Ok(input);
            }
            self.ended.map_or(Ok(()), Err)?;
            self.read().await?;
        }
    }

    async fn watch_for_hangup(&mut self) -> Result<(), Hangup> {
        while self.inbox.len() < READ_AHEAD_LINES {
            self.ended.map_or(Ok(()), Err)?;
            self.read().await?;
        }
        poll_fn(|context| self.poll_exchange(context, false)).await
    }
}

impl Link for Socket<'_> {
    fn terminal(&self) -> Terminal {
        Terminal::PAGE
    }

    fn receive(&mut self) -> BoxFuture<'_, Result<Input, Hangup>> {
        Box::pin(self.next_input())
    }

    fn watch(&mut self) -> BoxFuture<'_, Result<(), Hangup>> {
        Box::pin(self.watch_for_hangup())
    }

    fn send(&mut self, output: Output) {
        let text = match output {
            Output::Text(text) | Output::Sample(_, text) | Output::Prompt { text, .. } if !text.is_empty() => {
                text.to_owned()
            }
            Output::Json(json) => [json, "\n"].concat(),
            _ => return,
        };
        if std::mem::replace(&mut self.after_prompt, matches!(output, Output::Prompt { .. })) {
            self.queue("\n".to_owned());
        }
        self.queue(text);
    }

    fn credential(&self) -> Option<&Credential> {
        self.cookie.as_ref()
    }

    /// A browser answers a ping by itself, and does so through any proxy.
    fn has_delivered(&mut self) -> bool {
        if self.confirmed == self.pinged && self.pinged < self.queued {
            self.pinged = self.queued;
            self.outbox.push_back(Message::Ping(self.pinged.to_be_bytes().to_vec().into()));
        }
        self.confirmed == self.queued
    }
}
