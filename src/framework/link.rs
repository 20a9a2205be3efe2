//! A [`Link`] is what a session needs of a transport: [`Input`] comes from it, and [`Output`] goes to it.

use std::io;

use futures_util::future::BoxFuture;

use crate::rules::Named;

/// One client's connection, whatever it travels over.
pub trait Link: Send {
    fn terminal(&self) -> Terminal;

    /// Sends what is queued and waits for the next input. Nothing is lost if it is cancelled.
    fn receive(&mut self) -> BoxFuture<'_, Result<Input, Hangup>>;

    /// Sends what is queued and takes no input. Returns `Ok` once if the client stops sending,
    /// which it may do and still be reading.
    fn watch(&mut self) -> BoxFuture<'_, Result<(), Hangup>>;

    /// Queues the output, and never waits.
    fn send(&mut self, output: Output);

    /// Returns whether the client's machine is known to have all that was sent. If not, a later call may know.
    fn has_delivered(&mut self) -> bool;

    /// Returns the session cookie that a browser has connected with.
    fn session_token(&self) -> Option<&str> {
        None
    }
}

/// What the client has said about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terminal {
    pub width: usize,
    pub color: bool,
    pub reader: bool,
    /// Whether the client takes [`Output::Data`].
    pub data: bool,
    /// Whether the client is on the game's unencrypted port.
    pub plain_telnet: bool,
}

impl Terminal {
    /// This is a client of the web, which says nothing of itself.
    pub const PAGE: Self = Self { width: 80, color: false, reader: false, data: false, plain_telnet: false };
}

/// What a client has sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Line(String),
    TooLong,
    /// The line is not in the connection's encoding.
    Undecodable,
    /// The player wiped their line and needs a new prompt.
    Interrupt,
}

/// Why a link has ended on the client's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hangup {
    Closed,
    Failed(io::ErrorKind),
    /// More is queued than the client is allowed to fall behind by.
    TooSlow,
    /// The peer is not a game client, or not a sane one.
    Alien(&'static str),
}

/// What is sent to a client.
#[derive(Clone, Copy, Debug)]
pub enum Output<'a> {
    /// These are whole lines, each ending in LF. They start on a fresh line.
    Text(&'a str),
    /// This text is sent in an encoding of its own, whatever the connection's is.
    Sample(Encoding, &'a str),
    /// With `secret`, what is typed next should not show.
    Prompt { text: &'a str, secret: bool },
    /// What is typed may show again. A prompt that is not secret says the same, but later.
    Unmask,
    /// This is one JSON object. From here until the next prompt the connection is a bot's.
    Json(&'a str),
    /// This JSON goes beside the text, for clients that draw their own gauges.
    Data { package: &'static str, json: &'a str },
    /// Everything after this is in the new encoding, both ways.
    Recode(Encoding),
}

/// A way of writing text as bytes on a connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
pub enum Encoding {
    #[default]
    #[strum(serialize = "utf-8")]
    Utf8,
    #[strum(serialize = "cp1251")]
    Cp1251,
    #[strum(serialize = "koi8-r")]
    Koi8R,
    #[strum(serialize = "cp866")]
    Cp866,
}

impl Named for Encoding {}
