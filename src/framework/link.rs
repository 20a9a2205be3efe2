//! A [`Link`] is what a session needs of a transport: [`Input`] comes from it, and [`Output`] goes to it.
//!
//! These types also cross the gateway's link, where their fields and the order of their variants are the format.

use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};

use super::Resumable;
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

    fn credential(&self) -> Option<&Credential> {
        None
    }

    /// Returns the rest of a link that goes through the gateway.
    fn resumable(&mut self) -> Option<&mut dyn Resumable> {
        None
    }
}

/// What a client has connected with, and can log in by without a password.
#[derive(Clone, Deserialize, Serialize)]
pub enum Credential {
    /// A browser's session cookie.
    Cookie(String),
    /// The fingerprint of an SSH key that the client has proved to hold.
    Key { user: String, fingerprint: String },
}

/// What the client has said about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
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
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Input {
    Line(String),
    TooLong,
    /// The line is not in the connection's encoding.
    Undecodable,
    /// The player wiped their line and needs a new prompt.
    Interrupt,
    /// The player has pressed Tab after this text, and waits for [`Output::Completions`].
    Complete(String),
    /// What [`Link::terminal`] says has changed. This needs no answer.
    NewTerminal,
}

/// Why a link has ended on the client's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, thiserror::Error)]
pub enum Hangup {
    #[error("the client closed the connection")]
    Closed,
    #[error("the connection broke")]
    Failed,
    #[error("the client stopped reading")]
    TooSlow,
    #[error("the client sent an HTTP request")]
    Http,
    #[error("the client began a TLS handshake")]
    Tls,
    #[error("the client broke the protocol")]
    Garbage,
}

/// What is sent to a client.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub enum Output<'a> {
    /// These are whole lines, each ending in LF. They start on a fresh line.
    Text(&'a str),
    /// This text is sent in an encoding of its own, whatever the connection's is.
    Sample(Encoding, &'a str),
    /// With `secret`, what is typed next should not show.
    Prompt { text: &'a str, secret: bool },
    /// This says whether what is typed next should be hidden. The prompt says the same, but later.
    Mask(bool),
    /// This is one JSON object. From here until the next prompt the connection is a bot's.
    Json(&'a str),
    /// This JSON goes beside the text, for clients that draw their own gauges.
    Data { package: &'a str, json: &'a str },
    /// Everything after this is in the new encoding, both ways.
    Recode(Encoding),
    /// These are the words that could stand in place of the last one typed, one to a line.
    Completions(&'a str),
}

/// A way of writing text as bytes on a connection.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray, Deserialize, Serialize,
)]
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
