//! What MUD clients and the sites that list MUDs need beyond telnet itself.

use serde_json::Value;

use super::{heard::Heard, peer::*};
use crate::{
    outposts::NAMES,
    support::{Home, Server},
};

const GO_AHEAD: [u8; 2] = [IAC, 249];

/// The body of the last GMCP message of a package.
#[track_caller]
fn package(heard: &Heard, name: &str) -> Value {
    let text = String::from_utf8_lossy(&heard.0);
    let body = text.rsplit_once(&format!("{name} ")).unwrap_or_else(|| panic!("no {name} in {text}")).1;
    serde_json::Deserializer::from_str(body).into_iter().next().unwrap().unwrap()
}

#[test]
fn gauges_follow_whoever_is_fighting_and_a_players_own_words_reach_the_chat_window() {
    let server = Home::new().infested().start();
    let (mut peer, _friend) = (Peer::connect(&server), server.register(NAMES[1]));
    peer.send([IAC, DO, GMCP]);
    let hero = package(&peer.send(registration(NAMES[0])), "Char.Vitals");
    assert_eq!((&hero["max_hp"], &hero["max_xp"]), (&100.into(), &hero["xp_next"]));
    for (line, channel) in [("say hello", "say"), ("tell Bernard hello", "tell")] {
        let own = package(&peer.line(line), "Comm.Channel.Text");
        assert_eq!((&own["channel"], &own["talker"]), (&channel.into(), &NAMES[0].into()));
        assert!(own["text"].as_str().unwrap().ends_with("hello"));
    }
    let below = peer.line("catacombs;easy;d;s;d;s");
    assert_eq!(package(&below, "Char.Vitals")["hp"], package(&below, "Char.Run")["hp"]);

    let mut peer = Peer::connect(&server);
    peer.send([IAC, DO, GMCP]);
    let member = package(&peer.send(registration(NAMES[2]) + "outposts\nfast\n1\n"), "Char.Vitals");
    assert!(member["max_hp"].as_u64() >= Some(5000), "{member}");
}

#[test]
fn a_listing_site_is_answered_whether_it_waits_or_asks_in_text_and_learns_of_the_other_ports() {
    let server = Home::new().set("ssh.listen", "127.0.0.1:0").start();
    let (mut waiting, ssh) = (server.terminal(), server.listener("ssh on ").port());
    waiting.read_until([IAC, WILL, MSSP]);
    waiting.write([IAC, DO, MSSP]);
    waiting.read_until(format!("\x01SSH\x02{ssh}"));
    let answer = piped(&server, "MSSP-REQUEST\r\n");
    assert!(answer.has("\r\nMSSP-REPLY-START\r\nNAME\tUndead Harvest\r\nPLAYERS\t0\r\n"), "{answer:?}");
    assert!(answer.has(format!("SSH\t{ssh}\r\nMSSP-REPLY-END\r\n")));
}

#[test]
fn a_prompt_ends_in_a_go_ahead_unless_the_client_has_eor_or_has_suppressed_it() {
    let server = Server::start();
    let mut plain = Peer::connect(&server);
    assert_eq!(plain.send([IAC, DO, SGA]).0, [IAC, WONT, SGA]);
    assert_eq!(plain.send([IAC, WILL, SGA]).0, [IAC, DO, SGA]);
    assert_eq!(plain.send([IAC, DONT, EOR]).0, GO_AHEAD);
    assert!(plain.line("en").0.ends_with(&GO_AHEAD));
    let mut mudlet = Peer::of_types(&server, &["MUDLET"]);
    assert_eq!(mudlet.send([IAC, DO, SGA]).0, [IAC, WILL, SGA]);
    assert!(mudlet.line("en").0.ends_with(b" "));
}

#[test]
fn a_keepalive_at_the_start_of_a_line_is_no_letter_and_the_echo_changes_before_any_text() {
    let server = Server::start();
    let mut peer = Peer::connect(&server);
    assert!(peer.send([IAC, DO, CHARSET]).has(";WINDOWS-1251;CP1251;"));
    peer.send("encoding cp1251\nen\n");
    assert!(peer.line(b"\xff\xf1Survivor").0.starts_with(&[IAC, WILL, ECHO]));
}
