//! Where a line ends, and what is left out of it.

use std::net::Shutdown;

use super::{heard::Heard, peer::*};
use crate::support::{Home, Server};

#[test]
fn each_line_ending_ends_exactly_one_line() {
    let sessions = ["\r\n", "\n", "\r\0", "\r"].map(|ending| {
        piped(&Server::start(), (registration("Survivor") + "say one\n\nsay two\n").replace('\n', ending))
    });
    assert_eq!(sessions[0].count("Base> "), 4, "{:?}", sessions[0]);
    assert!(sessions.iter().all(|session| *session == sessions[0]), "{sessions:#?}");
}

#[test]
fn a_bare_cr_is_acted_on_at_once_and_a_late_lf_is_no_line() {
    let server = Server::start();
    let mut terminal = server.terminal().register("en", "Survivor");
    for tail in ["\n", "\0"] {
        terminal.write("say one\r");
        assert!(terminal.screen().contains("You say: one"));
        terminal.write(format!("{tail}say two\n"));
        assert!(terminal.screen().starts_with("\r\nYou say: two"));
    }
}

#[test]
fn a_session_sent_a_byte_at_a_time_gets_the_same_answer() {
    let script = [
        &[IAC, WILL, TTYPE][..],
        &terminal_type("xterm"),
        &window(50),
        registration("НухяКМа").as_bytes(),
        b"encoding cp1251\r\0say \xef\xff\xf2\xfc \xff\xff\x1b[A\r\nhunt safe\rall\n",
    ]
    .concat();
    let server = Server::start();
    let mut terminal = server.terminal();
    for byte in &script {
        terminal.write([*byte]);
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    terminal.stream.shutdown(Shutdown::Write).unwrap();
    let dripped = Heard(terminal.read_to_end());
    assert!(dripped.has("Crate 5"), "{dripped:?}");
    assert_eq!(dripped, piped(&Server::start(), &script));
}

#[test]
fn piped_lines_all_run_after_the_sender_has_closed_even_through_a_wait() {
    let server = Home::new().set("game.search_ms", 30).start();
    let heard = piped(&server, registration("Survivor") + "hunt safe\nsearch\nall\nbuyer\nsay done\nsay unfinis");
    assert!(heard.has("Crate 5") && heard.has("You say: done") && !heard.has("unfinis"), "{heard:?}");
    assert!(server.login("Survivor").hero("coins") > 500);
}

#[test]
fn erased_and_invisible_input_never_reaches_the_game() {
    let server = Server::start();
    let mut peer = Peer::connect(&server).register("Survivor");
    for (typed, said) in [
        ("да\x08о".as_bytes(), "до"),
        ("a🧟\x7fb€\x7f".as_bytes(), "ab"),
        (b"ax\xff\xf7b", "ab"),
        (b"\xd0\xb4\xd0\xd0\xbe", "до"),
        (b"\xd0\xb4\xd1", "д"),
        (b"a\x1b[A\x1bOB\x1b[3~b", "ab"),
        (b"a\x00\x01\x07\x1ab\tc", "ab c"),
        (b"a\xff\xf1b\xff\xf9", "ab"),
        (b"a\x1b[", "a"),
    ] {
        let heard = peer.line([b"say ", typed].concat());
        assert!(heard.has(format!("You say: {said}\r\n")), "{typed:?}: {heard:?}");
    }
}
