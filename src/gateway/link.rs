//! A [`GatewayLink`] is the game's end of one connection that the gateway holds.

use std::time::Duration;

use futures_util::future::BoxFuture;
use tokio::{sync::mpsc::UnboundedReceiver, time::timeout};
use tokio_util::{
    sync::CancellationToken,
    task::{TaskTracker, task_tracker::TaskTrackerToken},
};

use super::protocol::{Outlet, ToClient, ToSession, append};
use crate::{
    framework::{Credential, Hangup, Input, Link, NumberedLine, Output, Resumable, Terminal},
    rules::Id,
};

/// A connection waits no longer for the others at one [`Stage`].
const STAGE_PATIENCE: Duration = Duration::from_secs(3);

/// A point that all connections reach before any goes past it. Each holds a token until it is there.
pub struct Stage(TaskTrackerToken);

/// What the game knows of the connection, and what it has yet to send.
pub struct GatewayLink {
    pub outlet: Outlet,
    pub inbox: UnboundedReceiver<ToSession>,
    pub terminal: Terminal,
    pub credential: Option<Credential>,
    pub inherited_state: Option<String>,
    /// The next stage is the last of these.
    pub stages: Vec<Stage>,
    /// This is cancelled if the server stops for good. Any other stop is a suspension.
    pub full_stop: CancellationToken,
    pub line: NumberedLine,
    pub traffic: Traffic,
}

/// What has passed over a link.
#[derive(Default)]
pub struct Traffic {
    unsent: Vec<u8>,
    state: String,
    input: Option<(NumberedLine, Input)>,
    has_stopped_sending: bool,
    hangup: Option<Hangup>,
    outputs: u64,
    delivered: u64,
    has_ended: bool,
}

impl Stage {
    pub fn of(all: &TaskTracker) -> Self {
        Self(all.token())
    }
}

impl GatewayLink {
    fn queue(&mut self, message: &ToClient) {
        append(&mut self.traffic.unsent, message);
    }

    fn flush(&mut self) {
        let unsent = std::mem::take(&mut self.traffic.unsent);
        if !unsent.is_empty() {
            self.outlet.send_body(self.line.connection, &unsent);
        }
    }

    /// Sends what is queued, and takes in one message.
    async fn exchange(&mut self) {
        self.flush();
        let traffic = &mut self.traffic;
        match self.inbox.recv().await {
            Some(ToSession::Input { number, input, attempt }) => {
                traffic.input = Some((NumberedLine { number, attempt, ..self.line }, input));
            }
            Some(ToSession::Terminal(terminal)) => self.terminal = terminal,
            Some(ToSession::StoppedSending) => traffic.has_stopped_sending = true,
            Some(ToSession::Hangup(hangup)) => traffic.hangup = Some(hangup),
            Some(ToSession::Delivered(outputs)) => traffic.delivered = outputs,
            Some(ToSession::Open { .. }) => {}
            None => traffic.hangup = Some(Hangup::Failed),
        }
    }
}

impl Link for GatewayLink {
    fn terminal(&self) -> Terminal {
        self.terminal
    }

    fn receive(&mut self) -> BoxFuture<'_, Result<Input, Hangup>> {
        Box::pin(async {
            loop {
                if let Some((line, input)) = self.traffic.input.take() {
                    self.flush();
                    self.line = line;
                    return Ok(input);
                }
                self.traffic.hangup.map_or(Ok(()), Err)?;
                self.exchange().await;
            }
        })
    }

    fn watch(&mut self) -> BoxFuture<'_, Result<(), Hangup>> {
        Box::pin(async {
            // Even with no output, this has the gateway look out for the client's going.
            if self.traffic.unsent.is_empty() {
                self.outlet.send_body(self.line.connection, &[]);
            }
            while !std::mem::take(&mut self.traffic.has_stopped_sending) {
                self.traffic.hangup.map_or(Ok(()), Err)?;
                self.exchange().await;
            }
            Ok(())
        })
    }

    fn send(&mut self, output: Output) {
        self.traffic.outputs += 1;
        self.queue(&ToClient::Output(output));
    }

    fn has_delivered(&mut self) -> bool {
        let has_delivered = self.traffic.delivered == self.traffic.outputs;
        if !has_delivered {
            self.queue(&ToClient::Probe);
        }
        has_delivered
    }

    fn credential(&self) -> Option<&Credential> {
        self.credential.as_ref()
    }

    fn resumable(&mut self) -> Option<&mut dyn Resumable> {
        Some(self)
    }
}

impl Resumable for GatewayLink {
    fn take_state(&mut self) -> Option<String> {
        self.inherited_state.take()
    }

    fn note_resumption(&mut self) {
        self.queue(&ToClient::Resumed);
    }

    fn line(&self) -> NumberedLine {
        self.line
    }

    fn keep(&mut self, state: String, language: Option<Id>) {
        if state != self.traffic.state {
            self.queue(&ToClient::State { state: &state, language: language.as_deref() });
            self.traffic.state = state;
        }
    }

    fn answer(&mut self) {
        self.queue(&ToClient::Answered);
        self.flush();
    }

    fn note_speech(&mut self) {
        self.queue(&ToClient::Spoken);
        self.flush();
    }

    fn end(&mut self) {
        self.traffic.has_ended = true;
        self.queue(&ToClient::End);
        self.flush();
    }

    fn is_suspending(&self) -> bool {
        !self.full_stop.is_cancelled()
    }

    fn wait_for_others(&mut self) -> BoxFuture<'_, ()> {
        let all = self.stages.pop().map(|Stage(token)| token.task_tracker().clone());
        Box::pin(async move {
            if let Some(all) = all {
                drop(timeout(STAGE_PATIENCE, all.wait()).await);
            }
        })
    }
}

impl Drop for GatewayLink {
    /// A task that has panicked ends its connection, which would otherwise wait for ever.
    fn drop(&mut self) {
        if std::thread::panicking() && !self.traffic.has_ended {
            self.end();
        }
        self.flush();
    }
}
