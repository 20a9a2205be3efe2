//! The PROXY protocol. The addresses in these headers are only ever text to the server.

use std::net::Ipv6Addr;

use super::{heard::Heard, peer::*};
use crate::support::{Bot, Home, PASSWORD, Server, Terminal, eventually};

const V2_SIGNATURE: &[u8] = b"\r\n\r\n\0\r\nQUIT\n";
const V2_PROXY: u8 = 0x21;
const V2_LOCAL: u8 = 0x20;

fn trusting(network: &str) -> Home {
    Home::new().set("proxy.trusted", vec![network])
}

fn v1(client: &str) -> Vec<u8> {
    let (family, server) = if client.contains(':') { ("TCP6", "::1") } else { ("TCP4", "127.0.0.1") };
    format!("PROXY {family} {client} {server} 50000 4000\r\n").into()
}

fn v2(command: u8, family: u8, body: &[u8]) -> Vec<u8> {
    [V2_SIGNATURE, &[command, family], &(body.len() as u16).to_be_bytes(), body].concat()
}

fn v2_ipv4(command: u8, client: [u8; 4], extensions: &[u8]) -> Vec<u8> {
    v2(command, 0x11, &[&client[..], &[127, 0, 0, 1, 195, 80, 15, 160], extensions].concat())
}

fn through(server: &Server, header: &[u8]) -> Terminal {
    let mut terminal = server.terminal();
    terminal.write(header);
    terminal
}

fn logged_address(server: &Server, nickname: &str) -> String {
    let find =
        || server.log().lines().find(|line| line.contains("logged in") && line.contains(nickname)).map(str::to_owned);
    eventually("the login is logged", || find().is_some());
    find().unwrap().split_once("address=").unwrap().1.to_owned()
}

#[test]
fn the_log_has_the_address_in_a_trusted_header_however_it_is_split() {
    let server = trusting("127.0.0.0/8").start();
    let ipv6 = [&"2001:db8::2".parse::<Ipv6Addr>().unwrap().octets()[..], &[0; 20]].concat();
    let headers = [
        (v1("192.0.2.1"), "192.0.2.1"),
        (v1("2001:db8::1"), "2001:db8::1"),
        (v1("::ffff:192.0.2.5"), "192.0.2.5"),
        (b"PROXY UNKNOWN\r\n".to_vec(), "127.0.0.1"),
        (v2_ipv4(V2_PROXY, [192, 0, 2, 2], b""), "192.0.2.2"),
        (v2_ipv4(V2_PROXY, [192, 0, 2, 3], &[&[4, 1, 0][..], &[0; 256]].concat()), "192.0.2.3"),
        (v2(V2_PROXY, 0x21, &ipv6), "2001:db8::2"),
        (v2_ipv4(V2_LOCAL, [192, 0, 2, 4], b""), "127.0.0.1"),
        (v2(V2_LOCAL, 0, b""), "127.0.0.1"),
    ];
    for (index, (header, address)) in headers.iter().enumerate() {
        let [whole, dripped] = [2 * index, 2 * index + 1].map(crate::support::nickname);
        assert!(piped(&server, [header, registration(&whole).as_bytes()].concat()).has("Welcome"), "{address}");
        let mut terminal = server.terminal();
        for byte in header {
            terminal.write([*byte]);
            std::thread::sleep(std::time::Duration::from_micros(200));
        }
        terminal.register("en", &dripped);
        assert_eq!([logged_address(&server, &whole), logged_address(&server, &dripped)], [*address; 2]);
    }
}

#[test]
fn connections_are_counted_by_the_real_address_and_ipv6_by_network() {
    let server = trusting("127.0.0.1").set("limits.connections_per_address", 1).start();
    let _held = ["192.0.2.1", "2001:db8::1"].map(|client| Bot::over(through(&server, &v1(client))));
    for (header, let_in) in [
        (v2_ipv4(V2_PROXY, [192, 0, 2, 1], b""), false),
        (v1("192.0.2.2"), true),
        (v1("2001:db8::ffff:2"), false),
        (v1("2001:db8:0:1::1"), true),
    ] {
        let heard = piped(&server, header);
        assert_eq!((heard.has("Nickname"), heard.has("too many connections")), (let_in, !let_in), "{heard:?}");
    }
}

#[test]
fn one_address_using_up_its_tries_keeps_no_other_out() {
    let home = trusting("127.0.0.1").set("limits.failed_logins_per_minute", 1);
    let server = home.set("limits.registrations_per_hour", 1).start();
    let visitor = |client| Bot::over(through(&server, &v1(client)));
    visitor("192.0.2.1").play(&["en", "Survivor", PASSWORD, PASSWORD]);
    let mut guesser = visitor("192.0.2.1");
    guesser.refused("Another", "too_many_registrations");
    guesser.ok("Survivor");
    guesser.refused("wrong one", "wrong_password");
    guesser.refused(PASSWORD, "too_many_logins");
    assert_eq!(visitor("192.0.2.2").play(&["Survivor", PASSWORD]).screen(), "base");
    assert_eq!(visitor("192.0.2.2").play(&["en", "Another", PASSWORD, PASSWORD]).screen(), "base");
}

#[test]
fn a_header_is_not_believed_by_default_or_from_an_unlisted_address() {
    for server in [Server::start(), trusting("192.0.2.0/24").start()] {
        assert!(piped(&server, [v1("192.0.2.1"), registration("Survivor").into()].concat()).has("Welcome"));
        assert_eq!(logged_address(&server, "Survivor"), "127.0.0.1");
        assert!(piped(&server, v2_ipv4(V2_PROXY, [192, 0, 2, 1], b"")).has("Nickname"));
        assert!(!server.log().contains("192.0.2.1"));
    }
}

#[test]
fn a_trusted_address_with_no_valid_header_is_hung_up_on() {
    let server = trusting("127.0.0.1").start();
    for opening in [
        b"Survivor\r\n".to_vec(),
        v1("192.0.2.999"),
        b"PROXY TCP4 192.0.2.1\r\n".to_vec(),
        "PROXY TCP4 я я 1 1\r\n".into(),
        b"PROXY ".repeat(100),
        v2(0x31, 0x11, &[0; 12]),
        v2(V2_PROXY, 0x11, &[0; 4]),
        [V2_SIGNATURE, &[V2_PROXY, 0x11, 0xFF, 0xFF], &[0; 5000]].concat(),
    ] {
        assert_eq!(Heard(through(&server, &opening).read_to_end()), Heard(Vec::new()));
    }
    eventually("each is logged", || server.log().matches("did not open with a valid PROXY header").count() == 8);
    assert_eq!(piped(&server, "PROXY TCP4").0, b"");
    assert!(piped(&server, v1("192.0.2.1")).has("Nickname"));
}
