//! The opening, and each telnet option that the server speaks.

use serde_json::Value;

use super::{heard::Heard, peer::*};
use crate::support::{Home, PASSWORD, Server};

const OPENING: &[u8] = b"\xff\xfd\x18\xff\xfb\x46\r      \r\n";
const ASK_TYPE: [u8; 6] = [IAC, SB, TTYPE, 1, IAC, SE];
const END_OF_RECORD: [u8; 2] = [IAC, 239];

fn packages(heard: &Heard) -> Vec<(String, Value)> {
    let package = |body: Vec<u8>| {
        let (name, json) = str::from_utf8(&body).unwrap().split_once(' ').unwrap();
        (name.to_owned(), serde_json::from_str(json).unwrap())
    };
    heard.subnegotiations(GMCP).into_iter().map(package).collect()
}

#[test]
fn a_silent_client_is_greeted_and_gets_no_command_after_the_opening() {
    let server = Server::start();
    assert!(server.terminal().read_until("Nickname: ").starts_with(OPENING));
    let heard = piped(&server, registration("Survivor") + "hunt\nsafe\nall\nexit\n");
    assert!(heard.has("Come back in one piece") && heard.count([IAC]) == 2, "{heard:?}");
    assert_eq!(heard.count("\n"), heard.count("\r\n"));
}

#[test]
fn with_negotiation_off_the_server_never_speaks_telnet_first() {
    let server = Home::new().set("telnet.negotiate", false).start();
    let heard = piped(&server, registration("Survivor"));
    assert!(heard.has("Welcome") && !heard.has([IAC]), "{heard:?}");
    assert_eq!(Peer::opening_with(&server, [IAC, DO, SGA]).1.commands(), [[WONT, SGA]]);
}

#[test]
fn the_first_negotiation_brings_every_offer_once() {
    let server = Server::start();
    let (mut peer, heard) = Peer::opening_with(&server, [IAC, WILL, TTYPE]);
    let offers = [
        [DO, TTYPE],
        [DO, BINARY],
        [DO, NAWS],
        [WILL, EOR],
        [WILL, CHARSET],
        [WILL, GMCP],
        [WILL, MSSP],
        [WILL, MCCP2],
    ];
    assert!(offers.iter().all(|[verb, option]| heard.count([IAC, *verb, *option]) == 1), "{heard:?}");
    assert_eq!((heard.count(ASK_TYPE), heard.commands().len()), (1, offers.len() + 1));
    assert_eq!(peer.send([IAC, WILL, BINARY, IAC, WONT, NAWS, IAC, DO, GMCP, IAC, DONT, EOR]).0, [IAC, GA]);
}

#[test]
fn an_option_turned_off_is_acknowledged_once_and_can_come_back() {
    let server = Server::start();
    let mut peer = Peer::connect(&server);
    peer.send([IAC, DO, GMCP]);
    assert_eq!(peer.send([IAC, DONT, GMCP].repeat(3)).0, [IAC, WONT, GMCP]);
    assert_eq!(peer.send([IAC, DO, GMCP].repeat(3)).0, [IAC, WILL, GMCP]);
}

#[test]
fn putty_is_refused_echo_and_go_ahead_and_its_control_keys_are_not_text() {
    let server = Server::start();
    let opening = b"\xff\xfb\x1f\xff\xfb\x20\xff\xfb\x18\xff\xfb\x27\xff\xfd\x01\xff\xfb\x03\xff\xfd\x03";
    let (peer, heard) = Peer::opening_with(&server, opening);
    for refusal in [[IAC, WONT, ECHO], [IAC, WONT, SGA], [IAC, DONT, 0x20], [IAC, DONT, 0x27]] {
        assert_eq!(heard.count(refusal), 1, "{heard:?}");
    }
    assert!(!heard.has([IAC, WILL, SGA]) && !heard.has([IAC, WILL, ECHO]));
    let heard = peer.register("Survivor").line(b"exit\xff\xf8say one\xff\xec two");
    assert!(heard.has("You say: one two\r\n"), "{heard:?}");
}

#[test]
fn every_timing_mark_is_answered_and_an_interrupt_drops_the_line() {
    let server = Server::start();
    for encoding in ["utf-8", "cp1251", "koi8-r", "cp866"] {
        let interrupted = b"exit\xff\xf4\xff\xfd\x06".repeat(3);
        let heard = piped(
            &server,
            [&[IAC, WONT, TTYPE], format!("en\nencoding {encoding}\n").as_bytes(), &interrupted, b"help\n"].concat(),
        );
        assert_eq!(heard.count(b"\xff\xfb\x06\r\nNickname: "), 3, "{heard:?}");
        assert!(heard.has("A new nickname signs you up"), "{heard:?}");
    }
}

#[test]
fn terminal_types_are_asked_for_until_they_repeat_or_three_are_known() {
    let server = Server::start();
    for (types, asked_again) in [
        (&["Mudlet", "ANSI-TRUECOLOR", "MTTS 2349"][..], &[true, true, false][..]),
        (&["xterm", "xterm", "xterm"], &[true, false, false]),
        (&["ANSI"], &[false]),
    ] {
        let mut peer = Peer::of_types(&server, &[]);
        let asked: Vec<bool> = types.iter().map(|name| peer.send(terminal_type(name)).has(ASK_TYPE)).collect();
        assert_eq!(asked, asked_again, "{types:?}");
    }
}

#[test]
fn windows_telnet_is_echoed_a_key_at_a_time_except_for_passwords() {
    let server = Server::start();
    let mut peer = Peer::of_types(&server, &[]);
    assert_eq!(peer.send(terminal_type("ANSI")).0, [IAC, WILL, ECHO]);
    peer.send([IAC, DO, ECHO]);
    peer.send("encoding cp866\r\nen\r\n");
    // Х and я in CP866, then two backspaces.
    for (key, echo) in [(0x95, &b"\x95"[..]), (0xEF, b"\xef"), (8, b"\x08 \x08"), (8, b"\x08 \x08")] {
        peer.0.write([key]);
        assert_eq!(peer.0.read_until(echo), echo);
    }
    assert_eq!(peer.send(b"\x08\x1b[A").0, b"");
    assert!(peer.line(b"\x8d\xe3\xe5\xef\x8a\x8c").0.starts_with(b"\x8d\xe3\xe5\xef\x8a\x8c\r\n"));
    let heard = peer.send(format!("{PASSWORD}x\x08\r\n{PASSWORD}\r\n"));
    assert!(heard.has("Welcome") && !heard.has("horse") && !heard.has([8]) && !heard.has([IAC, WONT, ECHO]));

    let mut friend = server.register("Friendly");
    peer.0.write("say hal");
    peer.0.read_until("say hal");
    friend.ok("say news");
    peer.0.read_until("news");
    assert!(Heard(peer.0.read_until("say hal")).has("Base>"), "the half-typed line follows the new prompt");
    peer.line("f");
    assert_eq!(
        (&friend.push()["message"], &friend.ok("who")["players"][1]["nickname"]),
        (&"half".into(), &"НухяКМ".into())
    );
}

#[test]
fn a_client_that_echoes_for_itself_is_not_echoed() {
    let server = Server::start();
    let mut windows = Peer::of_types(&server, &["ANSI"]);
    windows.send([IAC, DONT, ECHO]);
    for mut peer in [windows, Peer::of_types(&server, &["xterm", "ANSI"])] {
        assert!(!peer.line("q1w2").has("q1w2"));
    }
}

#[test]
fn every_prompt_ends_a_record_for_those_who_asked() {
    let server = Server::start();
    let mut mudlet = Peer::connect(&server);
    assert!(!mudlet.line("").has(END_OF_RECORD));
    assert_eq!(mudlet.send([IAC, DO, EOR]).0, END_OF_RECORD, "for the prompt that is already out");
    for line in ["en", "Survivor", PASSWORD, PASSWORD, "nonsense", "hunt", "help"] {
        let heard = mudlet.line(line);
        assert!(heard.0.ends_with(&END_OF_RECORD) && heard.count(END_OF_RECORD) == 1, "{heard:?}");
    }
    server.register("Friendly").ok("say hello");
    assert!(Heard(mudlet.0.read_until(END_OF_RECORD)).has("Friendly says: hello\r\n[HP"));
}

#[test]
fn a_listing_site_gets_the_name_the_players_and_the_start_time() {
    let now = || std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let (before, server) = (now(), Server::start());
    let _players = ["Survivor", "Friendly"].map(|nickname| server.register(nickname));
    let status = Peer::opening_with(&server, [IAC, DO, MSSP]).1.subnegotiations(MSSP).concat();
    let status = String::from_utf8(status).unwrap();
    let value = |name: &str| status.split('\x01').find_map(|pair| pair.strip_prefix(&format!("{name}\x02"))).unwrap();
    assert_eq!((value("NAME"), value("PLAYERS")), ("Undead Harvest", "2"));
    assert!((before..=now()).contains(&value("UPTIME").parse().unwrap()));
}

#[test]
fn gmcp_carries_the_hero_and_the_run_of_json_mode() {
    let server = Server::start();
    let mut peer = Peer::connect(&server);
    peer.send([IAC, DO, GMCP]);
    let hello = [r#"Core.Hello {"client":"Mudlet"}"#, r#"Core.Supports.Set ["Char 1"]"#, "Core.Ping"];
    let heard = peer.send(hello.map(|message| subnegotiation(GMCP, message)).concat());
    assert_eq!(heard.0, subnegotiation(GMCP, "Core.Ping"));

    let at_the_base = packages(&peer.send(registration("Survivor")));
    assert_eq!((&at_the_base[0].1["coins"], &at_the_base[1].1), (&500.into(), &Value::Null));
    assert_eq!(packages(&peer.line("who")), []);
    peer.line("catacombs");
    let on_the_board = packages(&peer.line("easy"));
    let as_json = peer.line("json");
    let reply: Value = serde_json::from_str(&as_json.text()).unwrap();
    crate::support::schema::check(&reply);
    assert!(reply["run"]["map"].is_array());
    let mut vitals = reply["hero"].clone();
    (vitals["hp"], vitals["max_hp"]) = (reply["run"]["hp"].clone(), reply["run"]["max_hp"].clone());
    vitals["max_xp"] = vitals["xp_next"].clone();
    assert_eq!(on_the_board, [("Char.Vitals".into(), vitals), ("Char.Run".into(), reply["run"].clone())]);
    assert!(!as_json.has([IAC]) && !peer.line("base").has([IAC]), "JSON mode has no telnet bytes");
}

#[test]
fn gmcp_carries_chat_in_utf8_whatever_the_encoding_and_only_to_those_who_asked() {
    let server = Server::start();
    let mut plain = Peer::connect(&server).register("Plainer");
    let mut peer = Peer::connect(&server).register("Survivor");
    peer.send([IAC, DO, GMCP]);
    peer.line("encoding cp1251");
    let (mut speaker, mut bot) = (server.register("Speaker"), server.register("Listener"));
    speaker.ok("say мясо");
    let mut expected = bot.push();
    (expected["talker"], expected["channel"]) = ("Speaker".into(), "say".into());
    assert_eq!(packages(&peer.line("who")), [("Comm.Channel.Text".into(), expected)]);
    let heard = plain.line("who");
    assert!(heard.has("мясо") && packages(&heard).is_empty(), "{heard:?}");
}
