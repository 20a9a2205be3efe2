//! Scripted clients that say exactly what a test tells them to.

use std::net::Shutdown;

use super::heard::Heard;
use crate::support::{PASSWORD, Server, Terminal};

pub const IAC: u8 = 255;
pub const DONT: u8 = 254;
pub const DO: u8 = 253;
pub const WONT: u8 = 252;
pub const WILL: u8 = 251;
pub const SB: u8 = 250;
pub const GA: u8 = 249;
pub const SE: u8 = 240;

pub const BINARY: u8 = 0;
pub const ECHO: u8 = 1;
pub const SGA: u8 = 3;
pub const TIMING_MARK: u8 = 6;
pub const TTYPE: u8 = 24;
pub const EOR: u8 = 25;
pub const NAWS: u8 = 31;
pub const CHARSET: u8 = 42;
pub const MSSP: u8 = 70;
pub const MCCP2: u8 = 86;
pub const GMCP: u8 = 201;

/// A telnet client. It knows that it has the whole answer by a timing mark sent after each message.
pub struct Peer(pub Terminal);

impl Peer {
    /// At the greeting, having refused to name its terminal.
    pub fn connect(server: &Server) -> Self {
        Self::opening_with(server, [IAC, WONT, TTYPE]).0
    }

    pub fn opening_with(server: &Server, bytes: impl AsRef<[u8]>) -> (Self, Heard) {
        let mut peer = Self(server.terminal());
        let heard = peer.send(bytes);
        (peer, heard)
    }

    /// At the greeting, having given these terminal types in turn.
    pub fn of_types(server: &Server, types: &[&str]) -> Self {
        let (mut peer, _) = Self::opening_with(server, [IAC, WILL, TTYPE]);
        for name in types {
            peer.send(terminal_type(name));
        }
        peer
    }

    #[track_caller]
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> Heard {
        self.0.write([bytes.as_ref(), &[IAC, DO, TIMING_MARK]].concat());
        let mut heard = self.0.read_until([IAC, WILL, TIMING_MARK]);
        heard.truncate(heard.len() - 3);
        Heard(heard)
    }

    #[track_caller]
    pub fn line(&mut self, line: impl AsRef<[u8]>) -> Heard {
        self.send([line.as_ref(), b"\r\n"].concat())
    }

    /// In English.
    pub fn register(mut self, nickname: &str) -> Self {
        let heard = self.send(registration(nickname));
        assert!(heard.has("Welcome"), "{heard:?}");
        self
    }
}

/// All that the server says to a client that sends this and then stops sending.
pub fn piped(server: &Server, bytes: impl AsRef<[u8]>) -> Heard {
    let mut terminal = server.terminal();
    terminal.write(bytes);
    // It fails if the server has hung up first, which some tests expect.
    drop(terminal.stream.shutdown(Shutdown::Write));
    Heard(terminal.read_to_end())
}

/// The lines from the greeting to the base, in English.
pub fn registration(nickname: &str) -> String {
    format!("en\n{nickname}\n{PASSWORD}\n{PASSWORD}\n")
}

pub fn subnegotiation(option: u8, body: impl AsRef<[u8]>) -> Vec<u8> {
    [&[IAC, SB, option], body.as_ref(), &[IAC, SE]].concat()
}

pub fn terminal_type(name: &str) -> Vec<u8> {
    subnegotiation(TTYPE, format!("\0{name}"))
}

pub fn window(columns: u8) -> Vec<u8> {
    [vec![IAC, WILL, NAWS], subnegotiation(NAWS, [0, columns, 0, 24])].concat()
}
