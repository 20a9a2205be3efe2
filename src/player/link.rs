//! What a player needs of a transport.

use std::io;

use crate::session::Encoding;

pub trait Link: Send {
    fn terminal(&self) -> Terminal;

    /// Sends what is queued and waits for the next input. Nothing is lost if it is cancelled.
    fn receive(&mut self) -> impl Future<Output = Result<Input, Hangup>> + Send;

    /// Sends what is queued and takes no input. Returns `Ok` once if the client stops sending,
    /// which it may do and still be reading.
    fn watch(&mut self) -> impl Future<Output = Result<(), Hangup>> + Send;

    /// Queues the output; never waits.
    fn send(&mut self, output: Output);
}

/// What the client has said about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terminal {
    pub width: usize,
    pub color: bool,
    pub reader: bool,
    /// It takes [`Output::Data`].
    pub data: bool,
    /// It is on the game's unencrypted port.
    pub plain_telnet: bool,
}

impl Terminal {
    /// A client of the web, which says nothing of itself.
    pub const PAGE: Self = Self { width: 80, color: false, reader: false, data: false, plain_telnet: false };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Line(String),
    TooLong,
    /// A line that is not in the connection's encoding.
    Undecodable,
    /// The player wiped their line and needs a new prompt.
    Interrupt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hangup {
    Closed,
    Failed(io::ErrorKind),
    /// More is queued than the client is allowed to fall behind by.
    TooSlow,
    /// Not a game client, or not a sane one.
    Alien(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub enum Output<'a> {
    /// Whole lines, each ending in LF. They start on a fresh line.
    Text(&'a str),
    /// Text in an encoding of its own, whatever the connection's is.
    Sample(Encoding, &'a str),
    /// With `secret`, what is typed next should not show.
    Prompt { text: &'a str, secret: bool },
    /// What is typed may show again. A prompt that is not secret says the same, but later.
    Unmask,
    /// One object. From here until the next prompt the connection is a bot's.
    Json(&'a str),
    /// JSON beside the text, for clients that draw their own gauges.
    Data { package: &'static str, json: &'a str },
    /// Everything after this is in the new encoding, both ways.
    Recode(Encoding),
}
