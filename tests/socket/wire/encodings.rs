//! UTF-8, CP1251, KOI8-R and CP866, in both directions.

use encoding_rs::{Encoding, IBM866, KOI8_R, UTF_8, WINDOWS_1251};

use super::peer::*;
use crate::support::{Server, nickname};

const ENCODINGS: [(&str, &Encoding); 4] =
    [("utf-8", UTF_8), ("cp1251", WINDOWS_1251), ("koi8-r", KOI8_R), ("cp866", IBM866)];
const LOWER: &str = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя";
const UPPER: &str = "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ";

/// As a telnet client sends it and is sent it, with 255 doubled.
fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    encoding.encode(text).0.iter().flat_map(|byte| vec![*byte; 1 + usize::from(*byte == IAC)]).collect()
}

fn connect_in(server: &Server, encoding: &str) -> Peer {
    let mut peer = Peer::connect(server);
    peer.line(format!("encoding {encoding}"));
    peer
}

#[test]
fn players_on_every_encoding_read_each_others_whole_alphabet() {
    let server = Server::start();
    let mut peers = [0, 1, 2, 3].map(|index| connect_in(&server, ENCODINGS[index].0).register(&nickname(index)));
    for (speaker, (_, spoken_in)) in ENCODINGS.iter().enumerate() {
        peers[speaker].send(encode(&format!("сказать {LOWER}\nсказать {UPPER}\n"), spoken_in));
        for (listener, (name, heard_in)) in ENCODINGS.iter().enumerate().filter(|(index, _)| *index != speaker) {
            let heard = peers[listener].line("who");
            assert!(heard.has(encode(LOWER, heard_in)) && heard.has(encode(UPPER, heard_in)), "{name}: {heard:?}");
        }
    }
}

#[test]
fn a_line_that_is_not_utf8_brings_the_menu_and_then_the_screen_before() {
    let server = Server::start();
    let samples: [&[u8]; 4] =
        ["Привет".as_bytes(), b"\xcf\xf0\xe8\xe2\xe5\xf2", b"\xf0\xd2\xc9\xd7\xc5\xd4", b"\x8f\xe0\xa8\xa2\xa5\xe2"];
    for (index, (name, encoding)) in ENCODINGS.iter().enumerate().skip(1) {
        let mut peer = Peer::connect(&server).register(&nickname(index));
        peer.send("ru\nworkshop\n");
        let menu = peer.line(encode("броня", encoding));
        let rows: Vec<&[u8]> = menu
            .0
            .strip_suffix(&[IAC, GA])
            .unwrap()
            .split(|byte| *byte == b'\n')
            .filter(|row| !row.is_ascii())
            .collect();
        assert_eq!(rows.len(), 4, "{menu:?}");
        for ((row, sample), key) in rows.iter().zip(samples).zip(b'1'..) {
            assert!(row.trim_ascii().strip_suffix(sample).is_some_and(|rest| rest.is_ascii() && rest[0] == key));
        }
        assert!(peer.line((index + 1).to_string()).has(encode("== Мастерская", encoding)), "{name}");
        assert!(peer.line(encode("броня", encoding)).has(encode("== Броня", encoding)), "{name}");
    }
}

#[test]
fn a_lone_ya_before_any_encoding_is_chosen_brings_the_menu_and_no_telnet() {
    let server = Server::start();
    for word in ["я", "пять", "мясо", "стреляю", "стреляю в них", "Таня", "дядя", "синяя"]
    {
        let heard = piped(&server, [&WINDOWS_1251.encode(word).0[..], b"\n"].concat());
        assert!(heard.0.ends_with(b"Encoding (1-4): ") && heard.count([IAC]) == 2, "{word}: {heard:?}");
    }
}

#[test]
fn a_password_made_on_one_encoding_works_from_every_other() {
    let server = Server::start();
    let mut maker = connect_in(&server, "koi8-r");
    maker.send(encode("en\nНухяКМа\nЁжик, мясо и йод\nЁжик, мясо и йод\n", KOI8_R));
    for (name, encoding) in ENCODINGS {
        let heard = connect_in(&server, name).send(encode("нухякма\nЁжик, мясо и йод\n", encoding));
        assert!(heard.has(encode("Still alive, НухяКМа?", encoding)), "{name}: {heard:?}");
    }
    assert_eq!(server.visitor().play(&["НухяКМа", "Е\u{308}жик, мясо и и\u{306}од"]).screen(), "base");
}

#[test]
fn what_an_encoding_lacks_is_replaced_by_something_like_it() {
    let server = Server::start();
    let mut speaker = server.register("Speaker");
    for (index, (name, encoding, shown)) in [
        ("cp1251", WINDOWS_1251, "— «да» … -+ e ??"),
        ("koi8-r", KOI8_R, "- \"да\" . ─┼ e ??"),
        ("cp866", IBM866, "- \"да\" . ─┼ e ??"),
    ]
    .into_iter()
    .enumerate()
    {
        let mut peer = connect_in(&server, name).register(&nickname(index));
        speaker.ok("say — «да» … ─┼ é 🧟");
        let heard = peer.line("who");
        assert!(heard.has(encode(&format!("says: {shown}\r\n"), encoding)), "{name}: {heard:?}");
        let screens = peer.send("ru\nhelp\nstats\nworkshop\narmour\nback\nweapons\nback\nback\nhunt\n");
        assert!(!screens.has("&#") && !screens.has("?"), "{name}: {}", encoding.decode(&screens.0).0);
    }
}

#[test]
fn byte_255_is_doubled_for_telnet_clients_only() {
    let server = Server::start();
    let raw = piped(&server, [registration("Survivor").as_bytes(), b"encoding cp1251\nsay (\xff)\n"].concat());
    assert!(raw.has(b"You say: (\xff)"), "{raw:?}");
    assert!(connect_in(&server, "cp1251").register("Friendly").line(b"say (\xff)").has(b"You say: (\xff\xff)"));
}

#[test]
fn charset_is_offered_with_utf8_first_and_the_answer_is_obeyed() {
    let server = Server::start();
    for (answer, encoding) in [
        ("\x02UTF-8", UTF_8),
        ("\x02windows-1251", WINDOWS_1251),
        ("\x02KOI8-R", KOI8_R),
        ("\x02IBM866", IBM866),
        ("\x03", UTF_8),
        ("\x02UTF-16", UTF_8),
    ] {
        let mut peer = Peer::connect(&server);
        let offer = peer.send([IAC, DO, CHARSET]).subnegotiations(CHARSET);
        assert_eq!(offer, [b"\x01;UTF-8;WINDOWS-1251;CP1251;KOI8-R;IBM866"]);
        peer.send(subnegotiation(CHARSET, answer));
        assert!(peer.line("ru").has(encode("Никнейм: ", encoding)), "{answer:?}");
    }
}

#[test]
fn a_clients_own_charset_request_is_answered() {
    let server = Server::start();
    for (request, answer, encoding) in [
        ("\x01 KOI8-R utf-8", "\x02utf-8", UTF_8),
        ("\x01[TTABLE]\x01;BIG5;CP866", "\x02CP866", IBM866),
        ("\x01;BIG5", "\x03", UTF_8),
        ("\x01", "\x03", UTF_8),
    ] {
        let mut peer = Peer::connect(&server);
        assert_eq!(peer.send([IAC, WILL, CHARSET]).0, [IAC, DO, CHARSET]);
        assert_eq!(peer.send(subnegotiation(CHARSET, request)).0, subnegotiation(CHARSET, answer));
        assert!(peer.line("ru").has(encode("Никнейм: ", encoding)), "{request:?}");
    }
}

#[test]
fn json_mode_is_utf8_whatever_was_chosen_and_refuses_anything_else() {
    let server = Server::start();
    let mut peer = connect_in(&server, "cp1251").register("Survivor");
    peer.line("json");
    assert!(peer.line("say мясо").has("You say: мясо"));
    let heard = peer.line(b"say \xe4\xe0");
    assert!(heard.has(r#""error":"bad_encoding","screen":"base""#), "{heard:?}");
}
