//! What a public server has: the web, TLS, moderation, monitoring and packaging.

mod admin;
mod backup;
#[cfg(target_os = "linux")]
mod fairness;
mod monitoring;
mod pages;
mod proxies;
mod shipping;
pub mod tls;
pub mod websocket;

use std::{net::SocketAddr, process::Command};

use serde_json::Value;
use ureq::http::HeaderMap;

use crate::support::{Home, Server};

pub const ANY_PORT: &str = "127.0.0.1:0";

pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: String,
}

impl Answer {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("{}: {}", self.status, self.body))
    }
}

pub fn agent() -> ureq::Agent {
    ureq::Agent::config_builder().proxy(None).max_redirects(0).http_status_as_error(false).build().into()
}

pub fn get(address: SocketAddr, path: &str, headers: &[(&str, &str)]) -> Answer {
    let request = headers
        .iter()
        .fold(agent().get(format!("http://{address}{path}")), |request, (name, value)| request.header(*name, *value));
    let (head, mut body) = request.call().unwrap().into_parts();
    Answer { status: head.status.as_u16(), headers: head.headers, body: body.read_to_string().unwrap() }
}

pub fn with_web() -> Home {
    Home::new().set("web.listen", ANY_PORT)
}

impl Server {
    pub fn web(&self) -> SocketAddr {
        self.listener("web on http://")
    }

    pub fn get(&self, path: &str) -> Answer {
        get(self.web(), path, &[])
    }

    /// What it printed; it has to succeed.
    #[track_caller]
    pub fn admin(&self, line: &str) -> String {
        let output = self.home.command().arg("admin").args(line.split(' ')).output().unwrap();
        assert!(output.status.success(), "{line}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn admin_json(&self, line: &str) -> Value {
        serde_json::from_str(&self.admin(&format!("--json {line}"))).unwrap()
    }
}

/// What it complained of; it has to exit with `code`.
#[track_caller]
pub fn failure(home: &Home, line: &str, code: i32) -> String {
    let output = home.run(&line.split_whitespace().collect::<Vec<_>>());
    assert_eq!(output.status.code(), Some(code), "{line}: {output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// Makes `NAME.pem` and its key, `NAME.key`.
pub fn certify(home: &Home, name: &str) {
    let arguments = format!(
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN={name} -out {name}.pem -keyout {name}.key"
    );
    assert!(
        Command::new("openssl")
            .args(arguments.split(' '))
            .current_dir(home.path(""))
            .output()
            .unwrap()
            .status
            .success()
    );
}
