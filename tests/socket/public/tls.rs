//! With `openssl s_client`.

use std::{
    fs,
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout, Stdio},
    time::{Duration, UNIX_EPOCH},
};

use super::*;
use crate::support::{PASSWORD, Terminal, eventually, installed};

pub struct Client(Child, Lines<BufReader<ChildStdout>>);

impl Client {
    pub fn connect(address: SocketAddr) -> Self {
        let mut command = Command::new("openssl");
        command.args(["s_client", "-ign_eof", "-connect", &address.to_string()]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Self(child, lines)
    }

    /// Sends `text`, and returns the first line after it that has `wanted`.
    #[track_caller]
    pub fn ask(&mut self, text: &str, wanted: &str) -> String {
        self.0.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        self.1
            .by_ref()
            .filter_map(Result::ok)
            .find(|line| line.contains(wanted))
            .unwrap_or_else(|| panic!("no {wanted}"))
    }

    fn subject(&mut self) -> String {
        self.ask("", "subject=").replace(' ', "")
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.0.kill().and_then(|()| self.0.wait()));
    }
}

pub fn secured() -> Option<Home> {
    installed("openssl").then_some(())?;
    let home = with_web().set("tls.listen", ANY_PORT).set("tls.certificate", "first.pem").set("tls.key", "first.key");
    certify(&home, "first");
    Some(home)
}

#[test]
fn a_renewed_certificate_is_picked_up_without_dropping_anyone_and_a_broken_one_is_not() {
    let Some(server) = secured().map(Home::start) else { return };
    let (address, home) = (server.listener("tls on "), &server.home);
    let mut player = Client::connect(address);
    assert_eq!(player.subject(), "subject=CN=first");
    assert!(!player.ask("en\nSurvivor\n", "Choose a password").contains("not encrypted"));
    player.ask(&format!("{PASSWORD}\n{PASSWORD}\njson\n"), "\"screen\":\"base\"");

    certify(home, "second");
    fs::rename(home.path("second.pem"), home.path("first.pem")).unwrap();
    eventually("the mismatch is logged", || server.log().contains("first.key, key `tls.key`: is not the key of"));
    assert_eq!(Client::connect(address).subject(), "subject=CN=first");
    fs::rename(home.path("second.key"), home.path("first.key")).unwrap();
    eventually("the new one is served", || Client::connect(address).subject() == "subject=CN=second");
    assert_eq!(Client::connect(server.web()).subject(), "subject=CN=second");
    // Far more than the buffers on the way hold.
    player.ask(&("help\n".repeat(600) + "hunt safe\n"), "hunt_started");
}

#[test]
fn the_web_speaks_https_and_can_refuse_to_speak_anything_else() {
    let Some(home) = secured() else { return };
    let server = home.set("web.https_only", true).start();
    let address = server.listener("web on https://");
    let request = "GET /ws HTTP/1.1\r\nHost: x\r\nOrigin: https://x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
                   Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    assert!(Client::connect(address).ask(request, "HTTP/1.1").contains("101"));
    let plain = get(address, "/daily?lang=en", &[]);
    assert_eq!(
        (plain.status, plain.headers["location"].to_str().unwrap()),
        (307, &*format!("https://{address}/daily?lang=en"))
    );
    assert_eq!(get(address, "/healthz", &[]).status, 200);
}

#[test]
fn a_stalled_handshake_times_out_and_holds_up_nobody() {
    let Some(home) = secured() else { return };
    let server = home.set("limits.login_seconds", 2).start();
    let mut stalled = [server.listener("tls on "), server.listener("tls on "), server.web()].map(Terminal::connect);
    stalled[1..].iter_mut().for_each(|terminal| terminal.write([0x16, 0x03, 0x01, 0x02]));
    Client::connect(server.listener("tls on ")).ask("", "UNDEAD HARVEST");
    stalled.iter_mut().for_each(|terminal| assert_eq!(terminal.read_to_end(), b""));
    eventually("it is logged", || server.log().matches("tls_timeout").count() == 3);
}

#[test]
fn a_bad_certificate_or_key_is_named_at_the_start_and_by_check() {
    for (key, value, complaint) in [
        ("tls.certificate", "missing.pem", "missing.pem, key `tls.certificate`: can't be read"),
        ("tls.certificate", "first.key", "first.key, key `tls.certificate`: has no certificate"),
        ("tls.certificate", "junk.pem", "junk.pem, key `tls.certificate`"),
        ("tls.key", "first.pem", "first.pem, key `tls.key`: has no private key"),
        ("tls.key", "other.key", "other.key, key `tls.key`: is not the key of first.pem"),
        ("tls.key", "", "key `tls.key`: is not set"),
    ] {
        let Some(home) = secured().map(|home| home.set(key, value)) else { return };
        certify(&home, "other");
        home.write("junk.pem", "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n");
        for command in ["", "check"] {
            let printed = failure(&home, command, 1);
            assert!(printed.contains(complaint), "{printed}");
        }
    }
}

#[test]
fn a_certificate_that_is_out_of_date_is_named_and_the_game_goes_on() {
    let Some(home) = secured() else { return };
    let warnings = |home: &Home| failure(home, "check", 0);
    home.write("clock", "1000000000000");
    assert!(warnings(&home).starts_with("warning: first.pem, key `tls.certificate`: is not valid until 20"));
    home.write("clock", UNIX_EPOCH.elapsed().unwrap().as_millis().to_string());
    assert_eq!(warnings(&home), "");

    let mut server = home.start();
    server.home.pass(Duration::from_secs(3 * 24 * 3600));
    let expired = "first.pem, key `tls.certificate`: expired at 20";
    eventually("a running server notices", || server.log().contains(expired));
    server.stop();
    server.start_again();
    eventually("so does a start", || server.log().matches(expired).count() == 2);
    assert!(warnings(&server.home).contains(expired) && server.register("Survivor").screen() == "base");
}
