//! Carries one connection between its client and one game after another.
//!
//! Only one input is with the game at a time, and the rest wait unread. The [`Relay`] keeps that input until it is answered, and
//! the state that came with the last answer. A new game is sent both.

use std::{future::pending, net::IpAddr, sync::Arc, time::Duration};

use serde_json::json;
use tokio::{
    sync::{mpsc::UnboundedReceiver, watch},
    time::{Instant, sleep_until},
};
use tokio_util::sync::CancellationToken;

use super::{
    hub::News,
    protocol::{Frame, Outlet, ToClient, ToSession},
};
use crate::{
    framework::{Attempt, Farewell, Hangup, Input, Link, Output, Terminal},
    net::Setup,
    rules::Named,
};

/// A pause is explained once it has lasted this long.
const SILENT_PAUSE: Duration = Duration::from_secs(1);
/// A line that so many games in a row have died on may be what kills them, so its connection is closed.
pub const FATAL_TRIES: u8 = 10;

/// What the gateway keeps of one connection.
struct Relay<'a> {
    link: &'a mut dyn Link,
    setup: &'a watch::Sender<Arc<Setup>>,
    number: u64,
    address: IpAddr,
    game: Option<Outlet>,
    /// The state counts only once the greeting has come.
    is_greeted: bool,
    state: String,
    language: Option<String>,
    unanswered: Option<(Input, Attempt)>,
    /// The number of games that have resumed this connection since its last answer, and have had the unanswered line to run.
    tries: u8,
    inputs: u64,
    /// The number of outputs that the current game has sent.
    outputs: u64,
    terminal: Terminal,
    /// The last prompt, and whether it asks for a password.
    prompt: (String, bool),
    is_json: bool,
    /// Whether there is output to send while an input is unanswered.
    is_watching: bool,
    has_stopped_sending: bool,
    has_hung_up: bool,
    /// When to tell the client of the pause, until the game is heard from.
    explain_at: Option<Instant>,
    was_told: bool,
}

/// What a client has done.
enum Heard {
    Input(Input),
    StoppedSending,
    Hangup(Hangup),
}

/// Returns when the connection is to be closed.
pub async fn carry(
    link: &mut dyn Link,
    (number, address): (u64, IpAddr),
    mut news: UnboundedReceiver<News>,
    setup: &watch::Sender<Arc<Setup>>,
    stop: CancellationToken,
) {
    let mut relay = Relay {
        terminal: link.terminal(),
        link,
        setup,
        number,
        address,
        game: None,
        is_greeted: false,
        state: String::new(),
        language: None,
        unanswered: None,
        tries: 0,
        inputs: 0,
        outputs: 0,
        prompt: (String::new(), false),
        is_json: false,
        is_watching: false,
        has_stopped_sending: false,
        has_hung_up: false,
        explain_at: None,
        was_told: false,
    };
    let mut goes_on = true;
    while goes_on {
        let (is_down, explain_at) = (relay.game.is_none(), relay.explain_at);
        let pause_is_long =
            async { if let Some(at) = explain_at { Box::pin(sleep_until(at)).await } else { pending().await } };
        goes_on = tokio::select! {
            biased;
            heard = relay.listen() => relay.pass_on(heard),
            Some(news) = news.recv() => relay.take_in(news),
            () = stop.cancelled(), if is_down => {
                relay.notify(Farewell::Shutdown.name());
                false
            }
            () = pause_is_long => {
                relay.explain_the_pause();
                true
            }
        };
    }
}

impl Relay<'_> {
    /// Sends what is queued for the client, and waits for whatever the game is ready to hear of.
    async fn listen(&mut self) -> Heard {
        match (self.has_hung_up, self.is_greeted && self.unanswered.is_none()) {
            (false, true) => self.link.receive().await.map_or_else(Heard::Hangup, Heard::Input),
            (false, false) if self.is_watching => {
                self.link.watch().await.map_or_else(Heard::Hangup, |()| Heard::StoppedSending)
            }
            _ => pending().await,
        }
    }

    /// Returns whether the connection goes on.
    fn pass_on(&mut self, heard: Heard) -> bool {
        let terminal = self.link.terminal();
        if std::mem::replace(&mut self.terminal, terminal) != terminal {
            self.send(&ToSession::Terminal(terminal));
        }
        match heard {
            Heard::Input(Input::NewTerminal) => {}
            Heard::Input(input) => {
                (self.unanswered, self.inputs, self.is_watching) =
                    (Some((input, Attempt::First)), self.inputs + 1, false);
                self.send_the_input();
            }
            Heard::StoppedSending => {
                self.has_stopped_sending = true;
                self.send(&ToSession::StoppedSending);
            }
            // What the client has sent before it went is still run, as it would have been without the pause.
            Heard::Hangup(_) if self.game.is_none() && self.unanswered.is_some() => self.is_watching = false,
            Heard::Hangup(hangup) => {
                self.answer_a_probe();
                self.send(&ToSession::Hangup(hangup));
                self.has_hung_up = true;
                return self.game.is_some();
            }
        }
        true
    }

    /// Returns whether the connection goes on.
    fn take_in(&mut self, news: News) -> bool {
        match news {
            News::Frame(frame) => return self.take_in_a_frame(&frame),
            News::Leaving => self.expect_a_pause(),
            News::Down if self.tries >= FATAL_TRIES => {
                tracing::error!(address = %self.address, "closed a connection whose line no game has lived to answer");
                self.notify(Farewell::Shutdown.name());
                return false;
            }
            News::Down => {
                self.game = None;
                self.expect_a_pause();
                return !self.has_hung_up;
            }
            News::Up(outlet, _until_it_is_sent) => {
                (self.game, self.outputs) = (Some(outlet), 0);
                let state = self.is_greeted.then(|| self.state.clone());
                let (address, terminal, credential) = (self.address, self.terminal, self.link.credential().cloned());
                self.send(&ToSession::Open { address, terminal, credential, state });
                self.send_the_input();
                if self.has_stopped_sending {
                    self.send(&ToSession::StoppedSending);
                }
            }
        }
        true
    }

    fn take_in_a_frame(&mut self, frame: &Frame) -> bool {
        self.is_watching = true;
        for message in frame.messages() {
            match message {
                ToClient::Output(output) => {
                    self.outputs += 1;
                    self.show(output);
                }
                ToClient::State { state, language } => {
                    state.clone_into(&mut self.state);
                    if self.language.as_deref() != language {
                        self.language = language.map(str::to_owned);
                    }
                }
                ToClient::Answered => {
                    (self.is_greeted, self.unanswered, self.tries) = (true, None, 0);
                    (self.explain_at, self.was_told) = (None, false);
                }
                ToClient::Spoken => {
                    self.unanswered.iter_mut().for_each(|(_, attempt)| *attempt = Attempt::AgainAfterSpeech)
                }
                ToClient::Resumed => {
                    self.tries = self.tries.saturating_add(self.unanswered.is_some().into());
                    self.end_the_pause();
                }
                ToClient::Probe => self.answer_a_probe(),
                ToClient::End => return false,
            }
        }
        true
    }

    fn show(&mut self, output: Output) {
        match output {
            Output::Prompt { text, secret } => {
                text.clone_into(&mut self.prompt.0);
                (self.prompt.1, self.is_json) = (secret, false);
            }
            Output::Json(_) => self.is_json = true,
            _ => {}
        }
        self.link.send(output);
    }

    fn send(&self, message: &ToSession) {
        if let Some(game) = &self.game {
            game.send(self.number, message);
        }
    }

    fn send_the_input(&mut self) {
        if let Some((game, (input, attempt))) = self.game.as_ref().zip(self.unanswered.as_mut()) {
            game.send(self.number, &ToSession::Input { number: self.inputs, input: input.clone(), attempt: *attempt });
            if *attempt == Attempt::First {
                *attempt = Attempt::Again;
            }
        }
    }

    fn answer_a_probe(&mut self) {
        if self.link.has_delivered() {
            self.send(&ToSession::Delivered(self.outputs));
        }
    }

    fn expect_a_pause(&mut self) {
        self.explain_at = self.explain_at.or((!self.was_told).then(|| Instant::now() + SILENT_PAUSE));
    }

    fn explain_the_pause(&mut self) {
        (self.explain_at, self.was_told, self.is_watching) = (None, true, true);
        self.notify("paused");
        self.prompt_again();
    }

    fn end_the_pause(&mut self) {
        self.explain_at = None;
        if std::mem::take(&mut self.was_told) {
            self.notify("resumed");
            self.prompt_again();
        }
    }

    /// Shows the prompt under a notice, unless a line is waiting for its reply.
    fn prompt_again(&mut self) {
        if self.is_greeted && self.unanswered.is_none() && !self.is_json {
            self.link.send(Output::Prompt { text: &self.prompt.0, secret: self.prompt.1 });
        }
    }

    fn notify(&mut self, event: &str) {
        let setup = self.setup.borrow().clone();
        let text = setup.notice(event, self.language.as_deref());
        if self.is_json {
            self.link
                .send(Output::Json(&json!({ "type": "push", "event": event, "text": text.trim_end() }).to_string()));
        } else {
            self.link.send(Output::Text(text));
        }
    }
}
