//! MCCP2.

use std::io::Read;

use flate2::read::ZlibDecoder;

use super::peer::*;
use crate::support::{Home, Server, Terminal};

/// Asks for compression, and returns what is sent from then on.
pub fn compressed(server: &Server) -> (Terminal, ZlibDecoder<std::net::TcpStream>) {
    let Peer(mut terminal) = Peer::connect(server);
    terminal.write([IAC, DO, MCCP2]);
    terminal.read_until(subnegotiation(MCCP2, []));
    let decoder = ZlibDecoder::new(terminal.stream.try_clone().unwrap());
    (terminal, decoder)
}

#[track_caller]
pub fn inflate_until(decoder: &mut impl Read, wanted: &str) {
    let mut text = Vec::new();
    while !String::from_utf8_lossy(&text).contains(wanted) {
        let mut piece = [0; 16384];
        let read = decoder.read(&mut piece).unwrap();
        assert!(read > 0, "no {wanted:?} in {}", String::from_utf8_lossy(&text));
        text.extend(&piece[..read]);
    }
}

#[test]
fn a_stream_is_smaller_ends_properly_and_only_so_many_are_open_at_once() {
    let server = Home::new().set("limits.compressed_connections", 1).start();
    let (mut terminal, mut decoder) = compressed(&server);
    let mut late = Peer::connect(&server);
    assert_eq!(late.send([IAC, DO, MCCP2]).0, [IAC, WONT, MCCP2]);
    late.register("Plainly");

    terminal.write(registration("Survivor") + &"look\n".repeat(20) + "exit\n");
    let mut text = Vec::new();
    decoder.read_to_end(&mut text).unwrap();
    assert!(String::from_utf8_lossy(&text).contains("Come back in one piece"));
    assert!(decoder.total_in() * 5 < decoder.total_out(), "{} of {}", decoder.total_in(), decoder.total_out());
    drop(terminal);

    let (mut terminal, decoder) = compressed(&server);
    terminal.write([&[IAC, DONT, MCCP2], &b"en\nexit\n"[..]].concat());
    drop(decoder);
    let sent = terminal.read_to_end();
    let mut decoder = flate2::bufread::ZlibDecoder::new(&sent[..]);
    decoder.read_to_end(&mut text).unwrap();
    assert!(String::from_utf8_lossy(decoder.into_inner()).contains("English it is"));
}
