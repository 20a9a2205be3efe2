//! Keeping a password off the screen, for each kind of client.

use super::peer::*;
use crate::support::{PASSWORD, Server};

const HIDE: [u8; 3] = [IAC, WILL, ECHO];
const SHOW: [u8; 3] = [IAC, WONT, ECHO];
const CONCEAL: &str = "\x1b[8m";
const WIPE: &str = "\x1b[0m\x1b[A\r\x1b[2K";

#[test]
fn a_telnet_client_is_told_once_to_stop_echoing_and_once_to_go_on() {
    let server = Server::start();
    let mut peer = Peer::connect(&server);
    peer.line("en");
    let heard = peer.line("Survivor");
    assert!(heard.0.starts_with(&HIDE) && heard.text().ends_with("New password: "), "before the text: {heard:?}");
    peer.send([IAC, DO, ECHO]);
    for line in ["short", PASSWORD, "not the same", PASSWORD] {
        let heard = peer.line(line);
        assert!(heard.0.starts_with(b"\r\n") && heard.commands() == [[GA]] && !heard.has("\x1b"), "{heard:?}");
    }
    let heard = peer.line(PASSWORD);
    assert!(heard.0.starts_with(&SHOW) && heard.commands()[1..] == [[GA]], "{heard:?}");
    assert!(!server.log().contains(PASSWORD));
}

#[test]
fn echo_comes_back_by_every_way_out_of_the_password_screens() {
    let mut server = Server::start();
    server.register("Survivor");
    let login = |rest: &[u8]| piped(&server, [&[IAC, WONT, TTYPE][..], b"Survivor\n", rest].concat());
    for way_out in
        [&b"correct horse\n"[..], b"back\n", b"exit\n", b"wrong one\nwrong two\nwrong three\n", b"\xe0\xe1\n", b""]
    {
        let heard = login(way_out);
        assert_eq!((heard.count(HIDE), heard.count(SHOW)), (1, 1), "{heard:?}");
        assert_eq!(heard.commands().iter().rfind(|command| **command != [GA]).unwrap(), &SHOW[1..]);
    }
    let mut peer = Peer::connect(&server);
    peer.line("Survivor");
    server.stop();
    assert!(peer.0.try_read_until(SHOW).is_some());
}

#[test]
fn a_client_that_never_acknowledges_is_asked_again_for_the_next_password() {
    let server = Server::start();
    let mut tintin = Peer::connect(&server).register("Survivor");
    assert_eq!(tintin.line("password").commands(), [&HIDE[1..], &[GA]]);
}

#[test]
fn a_raw_client_gets_concealed_text_that_is_wiped_after_each_line() {
    let server = Server::start();
    let heard = piped(&server, registration("Survivor"));
    for prompt in ["New password: ", "Password again: "] {
        assert!(heard.has(format!("{prompt}{CONCEAL}{WIPE}")), "{heard:?}");
    }
    assert_eq!(heard.count(CONCEAL), 2);
    assert!(piped(&server, "Survivor\n").0.ends_with(b"\x1b[8m\x1b[0m"), "the terminal is left readable");
}

#[test]
fn a_client_that_refuses_to_stop_echoing_gets_concealed_text_too() {
    let server = Server::start();
    let mut busybox = Peer::connect(&server);
    busybox.send("en\nSurvivor\n");
    assert_eq!(busybox.send([IAC, DONT, ECHO]).0, CONCEAL.as_bytes());
    let heard = busybox.line(PASSWORD).text();
    assert!(heard.starts_with(WIPE) && heard.ends_with(CONCEAL), "{heard:?}");
    let heard = busybox.line(PASSWORD).text();
    assert!(heard.starts_with(WIPE) && !heard.contains(CONCEAL), "{heard:?}");
}

#[test]
fn a_message_during_a_password_is_readable_and_the_password_stays_concealed() {
    let server = Server::start();
    let mut terminal = server.terminal().register("en", "Survivor");
    terminal.write("password\n");
    terminal.read_until(CONCEAL);
    server.register("Friendly").ok("say hello");
    assert_eq!(terminal.read_until(CONCEAL), b"\x1b[0m\r\nFriendly says: hello\r\nPassword: \x1b[8m");
}

#[test]
fn json_mode_gets_neither_way_of_hiding() {
    let server = Server::start();
    let mut peer = Peer::connect(&server);
    peer.line("json");
    let heard = peer.send(registration("Survivor"));
    assert!(heard.has(r#""screen":"base""#) && !heard.has([IAC]) && !heard.has("\x1b"), "{heard:?}");
}
