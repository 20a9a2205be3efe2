use std::{io::Read, net::TcpStream};

use serde_json::{Value, json};
use tungstenite::{ClientRequestBuilder, Error, HandshakeError, Message, WebSocket};

use super::*;
use crate::support::{PASSWORD, TIMEOUT, eventually};

pub struct Page(pub WebSocket<TcpStream>);

impl Page {
    /// Fails with the status of the refusal.
    pub fn open(server: &Server, headers: &[(&str, &str)]) -> Result<Self, u16> {
        let stream = TcpStream::connect(server.web()).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        let request = ClientRequestBuilder::new(format!("ws://{}/ws", server.web()).parse().unwrap());
        match tungstenite::client(
            headers.iter().fold(request, |request, (name, value)| request.with_header(*name, *value)),
            stream,
        ) {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(HandshakeError::Failure(Error::Http(response))) => Err(response.status().as_u16()),
            Err(other) => panic!("{other}"),
        }
    }

    pub fn play(&mut self, lines: &[&str]) -> Value {
        lines.iter().for_each(|line| self.0.send(Message::text(*line)).unwrap());
        lines.iter().map(|_| self.next("reply")).last().unwrap()
    }

    pub fn next(&mut self, kind: &str) -> Value {
        let objects = std::iter::repeat_with(|| self.0.read().unwrap());
        objects
            .filter_map(|message| serde_json::from_slice::<Value>(&message.into_data()).ok())
            .inspect(crate::support::schema::check)
            .find(|object| object["type"] == kind)
            .unwrap()
    }
}

fn registered(server: &Server, nickname: &str) -> Page {
    let mut page = Page::open(server, &[]).unwrap();
    assert_eq!(page.play(&["json", "en", nickname, PASSWORD, &format!("{PASSWORD}\r\n")])["screen"], "base");
    page
}

#[test]
fn it_is_the_same_game_and_the_same_account_as_on_the_games_port() {
    let mut server = with_web().start();
    assert!(Page::open(&server, &[]).unwrap().0.read().unwrap().to_text().unwrap().contains("UNDEAD HARVEST"));
    let (mut page, mut friend) = (registered(&server, "Browser"), server.register("Telnetter"));
    let hero = page.play(&["hunt safe", "search", "say one\nline"])["hero"].clone();
    assert_eq!(friend.push()["message"], "one line");
    assert_eq!(server.login("Browser").last["hero"], hero);
    assert_eq!(page.next("push")["event"], "taken_over");
    let mut page = registered(&server, "Another");
    server.stop();
    assert_eq!((&page.next("push")["event"], page.0.read().unwrap().is_close()), (&json!("shutdown"), true));
}

#[test]
fn json_full_adds_what_a_page_needs_to_draw_a_screen() {
    let server = with_web().start();
    let mut page = registered(&server, "Browser");
    assert_eq!(page.play(&["hunt"])["detail"], Value::Null);
    let detail = &page.play(&["json full"])["detail"];
    assert_eq!(
        (&detail["title"], &detail["back"], &detail["about"]["safe"]),
        (&json!("Hunts"), &json!(true), &json!("loot worth 5-25; no danger"))
    );
}

#[test]
fn only_the_servers_own_pages_and_listed_ones_may_connect() {
    let server = with_web().set("web.origins", vec!["https://Friend.example/"]).start();
    let own = server.web();
    for (origin, outcome) in [
        (format!("http://{own}"), None),
        ("https://friend.example".into(), None),
        ("https://evil.example".into(), Some(403)),
        (format!("http://{own}.evil.example"), Some(403)),
        ("http://127.0.0.1:1".into(), Some(403)),
        ("null".into(), Some(403)),
    ] {
        assert_eq!(Page::open(&server, &[("Origin", &origin)]).err(), outcome, "{origin}");
    }
}

#[test]
fn the_web_and_the_games_port_count_against_the_same_limits() {
    let server = with_web().set("limits.connections_per_address", 2).set("limits.registrations_per_hour", 2).start();
    let (_telnet, mut page) = (server.register("Telnetter"), registered(&server, "Browser"));
    assert_eq!((Page::open(&server, &[]).err(), server.get("/").status), (Some(429), 429));
    assert!(String::from_utf8_lossy(&server.terminal().read_to_end()).contains("too many connections"));
    assert_eq!(page.play(&[&"x".repeat(1025)])["error"], "line_too_long");
    assert_eq!(page.play(&["look"])["ok"], true);
    drop(page);
    let mut again = None;
    eventually("its place is free", || (again = Page::open(&server, &[]).ok(), again.is_some()).1);
    assert_eq!(again.unwrap().play(&["json", "Thirdone"])["error"], "too_many_registrations");

    let full = with_web().set("limits.max_connections", 1).start();
    let _only = full.visitor();
    assert_eq!(Page::open(&full, &[]).err(), Some(503));
}

#[test]
fn a_forwarded_address_is_believed_only_from_a_listed_proxy_and_only_its_last_hop() {
    let from = |server: &Server, hops: &str| Page::open(server, &[("X-Forwarded-For", hops)]);
    let direct = with_web().set("limits.connections_per_address", 1).start();
    let _first = from(&direct, "203.0.113.1").unwrap();
    assert_eq!(from(&direct, "203.0.113.2").err(), Some(429));

    let proxied = with_web()
        .set("limits.connections_per_address", 1)
        .set("web.trusted_proxies", vec!["127.0.0.0/8", "10.0.0.1"])
        .start();
    let _both = [from(&proxied, "203.0.113.1").unwrap(), from(&proxied, "203.0.113.2, 10.0.0.1").unwrap()];
    assert_eq!(from(&proxied, "198.51.100.9, 203.0.113.2").err(), Some(429));
    proxied.admin("ban 198.51.100.0/24");
    assert_eq!(from(&proxied, "198.51.100.7").err(), Some(403));
}

#[test]
fn a_page_that_stops_reading_or_never_logs_in_is_dropped() {
    let server = with_web().set("limits.outbox_bytes", 8192).set("limits.login_seconds", 2).start();
    let (_stalled, mut talker) = (registered(&server, "Browser"), server.register("Talker"));
    eventually("the stalled page is gone", || {
        talker.ok(&format!("say {}", "x".repeat(1000)));
        talker.ok("who")["online"] == 1
    });
    let mut visitor = Page::open(&server, &[]).unwrap();
    visitor.play(&["json"]);
    assert_eq!(visitor.next("push")["event"], "login_timeout");
}

#[test]
fn a_message_far_over_the_limit_ends_only_its_own_connection() {
    let server = with_web().start();
    let mut page = registered(&server, "Browser");
    drop(page.0.send(Message::text("x".repeat(1 << 20))));
    drop(page.0.get_mut().read_to_end(&mut Vec::new()));
    let mut witness = server.register("Witness");
    eventually("it is gone", || witness.ok("who")["online"] == 1);
}

#[test]
fn a_close_is_answered_and_each_refusal_has_its_code() {
    use tungstenite::protocol::{
        CloseFrame,
        frame::{
            Frame,
            coding::{Data, OpCode},
        },
    };
    let server = with_web().start();
    let not_text = Frame::message(vec![0xFF], OpCode::Data(Data::Text), true);
    let goodbye = Message::Close(Some(CloseFrame { code: 1000.into(), reason: "".into() }));
    let too_long = Message::text("x".repeat(67_000));
    for (message, code) in
        [(goodbye, 1000), (Message::binary(vec![1]), 1003), (Message::Frame(not_text), 1007), (too_long, 1009)]
    {
        let mut page = registered(&server, &crate::support::nickname(code.into()));
        page.0.send(message).unwrap();
        let Ok(Message::Close(Some(close))) = page.0.read() else { panic!("no Close for {code}") };
        assert_eq!(u16::from(close.code), code);
    }
}
