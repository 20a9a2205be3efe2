//! Keeps the [`State`] of each option on each [`Side`], in [`Options`].
//!
//! As in RFC 1143, only a change is ever answered, so a negotiation can't loop.

use super::codes::{DO, DONT, IAC, WILL, WONT};

/// The end of the connection that performs an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Server,
    Client,
}

/// Whether an option is on, or has been asked to change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    No,
    /// The option is off, and the client has been told so.
    Refused,
    WantYes,
    Yes,
    WantNo,
}

/// The state of every option at both ends of one connection.
#[derive(Debug)]
pub struct Options {
    server: [State; 256],
    client: [State; 256],
}

impl Side {
    fn verb(self, yes: bool) -> u8 {
        match (self, yes) {
            (Self::Server, true) => WILL,
            (Self::Server, false) => WONT,
            (Self::Client, true) => DO,
            (Self::Client, false) => DONT,
        }
    }
}

impl Options {
    pub fn new() -> Self {
        Self { server: [State::No; 256], client: [State::No; 256] }
    }

    pub fn state(&self, side: Side, option: u8) -> State {
        let states = if side == Side::Server { &self.server } else { &self.client };
        states.get(usize::from(option)).copied().unwrap_or_default()
    }

    /// Asks at once even if the last request is unanswered, where the RFC would queue it: some
    /// clients never acknowledge WONT ECHO, and would show the next password.
    pub fn request(&mut self, side: Side, option: u8, on: bool, out: &mut Vec<u8>) {
        if on != matches!(self.state(side, option), State::Yes | State::WantYes) {
            self.set(side, option, if on { State::WantYes } else { State::WantNo });
            out.extend([IAC, side.verb(on), option]);
        }
    }

    /// Takes the client's word on an option, and answers it if need be. Returns whether this turned the option on.
    pub fn receive(&mut self, side: Side, option: u8, on: bool, acceptable: bool, out: &mut Vec<u8>) -> bool {
        let before = self.state(side, option);
        let (after, answer) = match (before, on) {
            (State::No | State::Refused, true) if acceptable => (State::Yes, Some(true)),
            (State::No, true) => (State::Refused, Some(false)),
            (State::WantYes | State::Yes, true) => (State::Yes, None),
            (State::Yes, false) => (State::No, Some(false)),
            (State::Refused, _) => (State::Refused, None),
            (State::WantNo, _) | (State::No | State::WantYes, false) => (State::No, None),
        };
        self.set(side, option, after);
        if let Some(yes) = answer {
            out.extend([IAC, side.verb(yes), option]);
        }
        after == State::Yes && before != State::Yes
    }

    fn set(&mut self, side: Side, option: u8, state: State) {
        let states = if side == Side::Server { &mut self.server } else { &mut self.client };
        if let Some(slot) = states.get_mut(usize::from(option)) {
            *slot = state;
        }
    }
}
