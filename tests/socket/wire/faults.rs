//! Faults that other game servers have shipped.

use std::{io::Write, time::Duration};

use socket2::SockRef;

use super::{heard::Heard, peer::*};
use crate::support::{Home, PASSWORD, Server, eventually};

#[test]
fn ya_in_cp1251_is_a_letter_whether_doubled_or_not() {
    for ya in [&[IAC][..], &[IAC, IAC]] {
        let server = Server::start();
        let mut friend = server.register("Friendly");
        let encode = |text: &str| {
            let pieces = text.split('я').map(|piece| encoding_rs::WINDOWS_1251.encode(piece).0.into_owned());
            pieces.collect::<Vec<_>>().join(ya)
        };
        let mut peer = Peer::connect(&server);
        peer.line("encoding cp1251");
        peer.send(encode(&registration("Яшмяня")));
        let before_every_letter = ('а'..'я').flat_map(|letter| ['я', letter]).collect::<String>();
        for message in ["я", "пять мясо стреляю", "стреляю, я", &before_every_letter] {
            peer.line(encode(&format!("say {message}")));
            let said = friend.push();
            assert_eq!((&said["from"], &said["message"]), (&"Яшмяня".into(), &message.into()));
        }
    }
}

#[test]
fn a_window_size_with_255_or_0_in_it_is_understood_and_is_no_command() {
    let server = Server::start();
    let mut peer = Peer::connect(&server).register("Survivor");
    for (size, width) in [
        (&b"\x00\xff\xff\x00\x50"[..], 255),
        (b"\x00\x00\x00\x00", 80),
        (b"\x00\xff\x00\x50", 255),
        (b"\x00\x28\x00\xff\xff", 40),
        (b"\x00\x32\x0d\x0a", 50),
        (b"\x00", 50),
    ] {
        assert_eq!(peer.send(subnegotiation(NAWS, size)).0, b"");
        let widest = peer.line(format!("say {}", "x".repeat(700))).widest_row();
        assert!((width - 2..=width).contains(&widest), "{size:?} gave {widest}");
    }
}

#[test]
fn a_repeated_negotiation_gets_one_answer_at_most() {
    let server = Server::start();
    let mut peer = Peer::connect(&server);
    // Once compression is on, this peer can read nothing.
    for option in (0..=255).filter(|option| ![TIMING_MARK, MCCP2].contains(option)) {
        for verb in [WILL, DO, WONT, DONT] {
            let answers = peer.send([IAC, verb, option].repeat(100)).commands();
            assert!(answers.iter().filter(|answer| answer[0] != SB).count() <= 1, "{verb} {option}: {answers:?}");
            assert!(answers.len() <= 2, "{verb} {option}: {answers:?}");
        }
    }
}

#[test]
fn a_client_that_answers_every_refusal_starts_no_loop() {
    let server = Server::start();
    let mut peer = Peer::connect(&server);
    peer.send("en\nSurvivor\n");
    peer.send([IAC, DO, ECHO]);
    assert!(peer.send(format!("{PASSWORD}\n{PASSWORD}\n")).has([IAC, WONT, ECHO]));
    assert_eq!(peer.send([IAC, DONT, ECHO].repeat(10)).0, b"");
}

#[test]
fn a_subnegotiation_may_take_8_kib_and_an_endless_one_ends_the_connection() {
    let server = Server::start();
    assert_eq!(Peer::connect(&server).send(subnegotiation(GMCP, [b'x'; 8000])).0, b"");
    for filler in [&b"x"[..], b"\xff\xff", b"exit\r\n"] {
        let mut terminal = server.terminal();
        terminal.screen();
        terminal.write([&[IAC, SB, GMCP][..], &filler.repeat(8200)].concat());
        assert_eq!(terminal.read_to_end(), b"");
    }
}

#[test]
fn backspaces_take_back_the_start_of_a_nickname() {
    let server = Server::start();
    assert!(piped(&server, registration("Sur\x08\x08\x08Survivor")).has("Welcome, Survivor."));
    assert!(piped(&server, registration("Ну\x7f\x7f\x7fНухяКМ")).has("Welcome, НухяКМ."));
}

#[test]
fn chat_reaches_others_as_plain_text_on_one_line() {
    let server = Server::start();
    let mut listener = Peer::connect(&server).register("Listener");
    let mut speaker = Peer::connect(&server).register("Speaker");
    let mut expect = |shown: &str| {
        let heard = Heard(listener.0.read_until([IAC, GA]));
        assert!(heard.0.starts_with(format!("\r\nSpeaker says: {shown}\r\n[HP").as_bytes()), "{heard:?}");
    };
    for (typed, shown) in [
        (&b"\x1b[2J"[..], "ab"),
        (b"\x1b]0;title\x07", "ab"),
        (b"\xff\xfb\x01", "ab"),
        ("\u{202E}\u{2067}\u{9B}".as_bytes(), "ab"),
        ("\u{2028}\u{85}".as_bytes(), "a b"),
    ] {
        speaker.line([b"say a", typed, b"b"].concat());
        expect(shown);
    }
    speaker.line("json");
    speaker.line(r#"{"command":"say a\r\nb\u001b[2J\u0008\u0000\u00ff\u00fb\u0001"}"#);
    expect("a bÿû");
}

#[test]
fn two_logins_at_once_sell_one_backpack_once() {
    let server = Server::start();
    for nickname in (0..10).map(crate::support::nickname) {
        let hunted = server.register(&nickname).play(&["hunt", "safe", "all"]);
        let stacks = hunted["hero"]["backpack"].as_array().unwrap();
        let worth: u64 =
            stacks.iter().map(|stack| stack["count"].as_u64().unwrap() * stack["price"].as_u64().unwrap()).sum();
        let mut twins = [server.visitor(), server.visitor()];
        for twin in &mut twins {
            twin.terminal.write(format!("{nickname}\n{PASSWORD}\nbuyer\nexit\n"));
        }
        let replies = twins.iter_mut().flat_map(|twin| std::iter::from_fn(|| twin.next_reply()));
        let sales = replies.filter(|reply| reply.event("sold").is_some_and(|sold| sold["coins"] != 0)).count();
        assert_eq!((sales, server.login(&nickname).hero("coins")), (1, 500 + worth));
    }
}

#[test]
fn a_client_that_never_reads_is_dropped_alone_and_told_why() {
    let server = Home::new().set("limits.outbox_bytes", 16384).start();
    let mut sleeper = server.register("Sleeper");
    let hunted = sleeper.play(&["hunt", "safe", "all"]);
    let (mut speaker, mut listener) = (server.register("Speaker"), server.register("Listener"));
    let dropped = (0..5000).any(|number| {
        let message = format!("{number} {}", "x".repeat(900));
        speaker.ok(&format!("say {message}"));
        assert_eq!(listener.push()["message"], message);
        speaker.ok("who")["online"] == 2
    });
    assert!(dropped);
    assert_eq!(sleeper.next_reply(), None);
    assert_eq!(sleeper.pushes.back().unwrap()["event"], "too_slow");
    assert_eq!(server.login("Sleeper").last["hero"], hunted["hero"]);
}

#[test]
fn a_peer_that_is_cut_off_is_saved_and_logged_once() {
    let server = Home::new().set("game.search_ms", 600_000).start();
    let mut watcher = server.register("Watcher");
    for (nickname, last_words) in [("Resting", ""), ("Searching", "search\n")] {
        let mut bot = server.register(nickname);
        let hunting = bot.play(&["hunt", "safe"]);
        bot.terminal.write(last_words);
        SockRef::from(&bot.terminal.stream).set_linger(Some(Duration::ZERO)).unwrap();
        drop(bot);
        let departures =
            || server.log().lines().filter(|line| line.contains("left") && line.contains(nickname)).count();
        eventually("the player goes offline", || departures() > 0 && watcher.ok("who")["online"] == 1);
        assert_eq!(departures(), 1);
        assert_eq!(server.visitor().play(&[nickname, PASSWORD]).state(), hunting.state());
        eventually("the check goes offline", || watcher.ok("who")["online"] == 1);
    }
}

#[test]
fn another_protocol_is_hung_up_on_and_none_of_it_runs() {
    let server = Server::start();
    let long_path = format!("POST /{} HTTP/1.1\r\n\r\n", "x".repeat(5000));
    for opening in [
        &b"GET / HTTP/1.1\r\nHost: a\r\n\r\n"[..],
        long_path.as_bytes(),
        b"PRI * HTTP/2.0\r\n\r\n",
        b"\x16\x03\x01\x02\x00\x01\n",
    ] {
        let mut terminal = server.terminal();
        terminal.screen();
        drop(terminal.stream.write_all(&[opening, registration("Intruder").as_bytes()].concat()));
        assert_eq!(Heard(terminal.read_to_end()), Heard(Vec::new()));
    }
    assert_eq!(server.visitor().ok("Intruder").screen(), "language");
    assert_eq!(Heard(server.terminal().register("en", "GETAWAY").ask("say GET / HTTP/1.1").into()).count("GET /"), 1);
}
