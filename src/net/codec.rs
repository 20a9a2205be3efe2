//! A [`Codec`] turns a client's bytes into [`Event`]s, and the game's output into bytes. It does no I/O.

use crate::session::{Hangup, Input, Output, Terminal};

/// The protocol's state for one connection, in both directions.
pub trait Codec: Send {
    /// Takes bytes from `input` up to the next event. `None` means that it took them all.
    fn receive(&mut self, input: &mut &[u8], line_bytes: usize) -> Option<Event>;

    fn send(&mut self, output: Output);

    /// Returns the bytes for the client. The owner sends and removes them.
    fn outbox(&mut self) -> &mut Vec<u8>;

    /// Returns what is known of the client's terminal.
    fn terminal(&self) -> Terminal;

    /// Leaves the client's terminal as it was found.
    fn finish(&mut self);

    /// Returns bytes that keep a silent connection open and show as nothing, if there are any.
    fn keepalive(&self) -> Option<&'static [u8]> {
        None
    }

    /// Answers [`Event::StatusWanted`] with names and values.
    fn send_status(&mut self, _facts: &[(&str, String)]) {}

    /// Answers [`Event::CompressionWanted`]. If it is granted, all that is sent after this call must be compressed.
    fn answer_compression(&mut self, _is_granted: bool) {}
}

/// Something in a client's bytes that the connection's owner must act on.
#[derive(Debug, PartialEq, Eq)]
pub enum Event {
    Input(Input),
    /// A site that lists MUDs has asked for the status.
    StatusWanted,
    CompressionWanted,
    CompressionEnded,
    /// The client speaks some other protocol, and the connection must close.
    Alien(Hangup),
}
