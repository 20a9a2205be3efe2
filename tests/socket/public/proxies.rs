//! The shipped configs of HAProxy and nginx for one server, and HTTPS.

use std::io::Write;

use super::{
    tls::{Client, secured},
    websocket::Page,
    *,
};
use crate::support::{Running, Terminal, eventually, find_program, postgres::fixed_port};

/// The ports of telnet, TLS, SSH, HTTP and HTTPS, as the proxy has them.
const FRONTS: [u16; 5] = [23, 992, 2222, 80, 443];

/// Returns a server that is set up as the shipped configs say, and one of them with this machine's ports and paths.
fn behind(shipped: &str) -> (Server, String, [SocketAddr; 5]) {
    let (fronts, loopback) = (FRONTS.map(|_| SocketAddr::from(([127, 0, 0, 1], fixed_port()))), || vec!["127.0.0.1"]);
    let home = with_web().set("ssh.listen", ANY_PORT).set("web.https_only", true);
    let home = home.set("proxy.trusted", loopback()).set("web.trusted_proxies", loopback());
    let server = home.set("proxy.tls_ports", vec![i64::from(fronts[1].port())]).start();
    certify(&server.home, "site");
    server.home.write("site.pem", server.home.read("site.pem") + &server.home.read("site.key"));
    let mut config = shipped.replace("/etc/undead-harvest/", server.home.path("").to_str().unwrap());
    for (usual, front) in FRONTS.into_iter().zip(fronts) {
        for (lead, end) in [("bind :", "\n"), ("bind :", " "), ("listen ", ";"), ("listen ", " ")] {
            config =
                config.replace(&format!("{lead}{usual}{end}"), &format!("{}{front}{end}", lead.trim_end_matches(':')));
        }
    }
    for (usual, own) in [(4000, server.address), (4022, server.listener("ssh on ")), (4080, server.web())] {
        config = config
            .replace(&format!("127.0.0.1:{usual};"), &format!("{own};"))
            .replace(&format!("127.0.0.1:{usual} "), &format!("{own} "));
    }
    (server, config, fronts)
}

fn serves_every_port([telnet, tls, ssh, http, https]: [SocketAddr; 5]) {
    eventually("the proxy listens", || [https, telnet].iter().all(|address| Terminal::try_connect(*address).is_some()));
    let mut plain = Terminal::connect(telnet);
    plain.write("en\nPlainly\n");
    plain.read_until("not encrypted");
    assert!(!Client::connect(tls).ask("en\nSecurely\n", "Choose a password").contains("not encrypted"));
    Terminal::connect(ssh).read_until("SSH-2.0-UndeadHarvest");
    assert!(get(http, "/leaderboard", &[]).headers["location"].to_str().unwrap().starts_with("https://127.0.0.1"));
    let page = format!("GET /leaderboard HTTP/1.1\r\nHost: {https}\r\n\r\n");
    let mut browser = Client::connect(https);
    assert!(
        browser.ask(&page, "HTTP/1.1").contains("200")
            && browser.ask("", "strict-transport-security").contains("max-age")
    );
    let upgrade = format!(
        "GET /ws HTTP/1.1\r\nHost: {https}\r\nOrigin: https://{https}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
         Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    );
    assert!(Client::connect(https).ask(&upgrade, "HTTP/1.1").contains("101"));
}

#[test]
fn haproxy_carries_every_port_and_ends_tls() {
    let Some(haproxy) = find_program("haproxy") else { return };
    let (server, config, fronts) = behind(include_str!("../../../deploy/haproxy-tls.cfg"));
    server.home.write("haproxy.cfg", config.replace("maxconn 8000", "maxconn 100"));
    let _proxy = Running(Command::new(haproxy).arg("-f").arg(server.home.path("haproxy.cfg")).spawn().unwrap());
    serves_every_port(fronts);
}

#[test]
fn nginx_carries_every_port_and_ends_tls() {
    let Some(nginx) = find_program("nginx") else { return };
    let (server, config, fronts) = behind(include_str!("../../../deploy/nginx.conf"));
    let own_paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path temporary;"))
        .concat();
    server.home.write(
        "nginx.conf",
        config
            .replace("http {", &format!("http {{ access_log off; {own_paths}"))
            .replace("/run/nginx.pid", "nginx.pid"),
    );
    std::os::unix::fs::symlink("/usr/lib/nginx/modules", server.home.path("modules")).unwrap();
    let mut command = Command::new(nginx);
    command
        .args(["-e", "stderr", "-g", "daemon off; master_process off;", "-c", "nginx.conf", "-p"])
        .arg(server.home.path(""));
    let _proxy = Running(command.spawn().unwrap());
    serves_every_port(fronts);
}

#[test]
fn a_host_without_its_port_is_refused_with_both_headers_in_the_log_and_a_bare_origin_matches() {
    let server = with_web().set("web.origins", vec!["example.org"]).set("proxy.trusted", vec!["127.0.0.1"]).start();
    assert!(Page::open(&server, &[("origin", "https://example.org")]).is_ok());
    assert_eq!(Page::open(&server, &[("origin", "https://example.org:8443")]).err(), Some(403));

    let mut stream = Terminal::connect(server.web());
    let request = "PROXY TCP4 203.0.113.7 127.0.0.1 5 80\r\nGET /ws HTTP/1.1\r\nHost: game.test\r\nOrigin: http://game.test:8080\r\n\
        Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
    stream.stream.write_all(request.as_bytes()).unwrap();
    stream.read_until("HTTP/1.1 403");
    let is_explained = |line: &str| {
        line.contains("203.0.113.7") && line.contains("Origin is http://game.test:8080 and Host is game.test.")
    };
    eventually("the log says why", || server.log().lines().any(is_explained));
}

#[test]
fn the_listener_for_plain_http_only_redirects() {
    let Some(home) = secured() else { return };
    let server = home.set("web.https_only", true).set("web.redirect_listen", ANY_PORT).start();
    let (plain, secure) = (server.listener("redirect on http://"), server.listener("web on https://"));
    let answer = get(plain, "/player/Nobody?lang=en", &[("host", "example.org:8080")]);
    assert_eq!(answer.headers["location"], format!("https://example.org:{}/player/Nobody?lang=en", secure.port()));
    assert!(!answer.headers.contains_key("strict-transport-security"));
    Client::connect(secure).ask("GET / HTTP/1.1\r\nHost: example.org\r\n\r\n", "strict-transport-security: max-age=");
}
