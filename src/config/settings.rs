//! Defines the keys of `config.toml` and their defaults: [`Config`], and a type for each of its sections.

use std::{
    fmt,
    net::{IpAddr, SocketAddr},
    path::PathBuf,
    str::FromStr,
    time::Duration,
};

use ipnet::IpNet;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use super::{
    Database, Flags,
    listeners::{Gateway, Listener, Tls, Web},
};
use crate::{
    account::{MAX_HASH_ITERATIONS, MAX_HASH_MEMORY_KIB},
    clock::Clock,
    rules::{Id, named},
};

/// All of the server's settings. The shipped `config.toml` explains each key.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The settings were read from this file, if there was one.
    #[serde(skip)]
    pub source: Option<PathBuf>,
    /// A reload lays these over the file again.
    #[serde(skip)]
    pub flags: Flags,
    #[serde(skip)]
    pub clock: Clock,
    /// With this, a new hero's dice depend only on it and the nickname. It is for tests.
    #[serde(skip)]
    pub seed: Option<u64>,
    pub listen: ListenAddress,
    #[serde(deserialize_with = "path")]
    pub state_dir: PathBuf,
    #[serde(deserialize_with = "path")]
    pub data_dir: PathBuf,
    #[serde(deserialize_with = "paths")]
    pub mods: Vec<PathBuf>,
    #[serde(deserialize_with = "language")]
    pub language: Id,
    pub log_format: LogFormat,
    pub motd: String,
    pub rules: String,
    pub contact: String,
    pub accounts: Accounts,
    pub database: Database,
    pub gateway: Gateway,
    pub game: Game,
    pub siege: Siege,
    pub auth: Auth,
    pub telnet: Telnet,
    pub proxy: Proxy,
    pub web: Web,
    pub tls: Tls,
    pub ssh: Listener,
    pub metrics: Listener,
    pub limits: Limits,
}

named!(LogFormat { Text, Json });

impl Default for Config {
    fn default() -> Self {
        Self {
            source: None,
            clock: Clock::System,
            seed: None,
            siege: Siege::default(),
            listen: ListenAddress(([127, 0, 0, 1], 4000).into()),
            state_dir: "state".into(),
            data_dir: "data".into(),
            mods: Vec::new(),
            language: Id::of("ru"),
            motd: String::new(),
            rules: String::new(),
            contact: String::new(),
            accounts: Accounts::default(),
            database: Database::default(),
            game: Game::default(),
            auth: Auth::default(),
            telnet: Telnet::default(),
            proxy: Proxy::default(),
            web: Web::default(),
            tls: Tls::default(),
            ssh: Listener::default(),
            metrics: Listener::default(),
            gateway: Gateway::default(),
            flags: Flags::default(),
            log_format: LogFormat::Text,
            limits: Limits::default(),
        }
    }
}

/// The section `[accounts]`: who may register, and under which names.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Accounts {
    pub registration: Registration,
    pub reserved_names: Vec<String>,
}

named!(Registration { Open, Invite, Closed });

impl Default for Accounts {
    fn default() -> Self {
        Self { registration: Registration::Open, reserved_names: Vec::new() }
    }
}

/// The section `[game]`: the pace of play.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Game {
    pub search_ms: u32,
}

impl Default for Game {
    fn default() -> Self {
        Self { search_ms: 3000 }
    }
}

/// The section `[siege]`: when sieges come, and how long they last.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Siege {
    pub every_seconds: u32,
    pub warning_seconds: u32,
    #[serde(deserialize_with = "within::<_, 1, { u32::MAX }>")]
    pub duration_seconds: u32,
}

impl Default for Siege {
    fn default() -> Self {
        Self { every_seconds: 7200, warning_seconds: 300, duration_seconds: 300 }
    }
}

/// The section `[auth]`: the cost of hashing a password.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Auth {
    #[serde(deserialize_with = "within::<_, 8, MAX_HASH_MEMORY_KIB>")]
    pub argon2_memory_kib: u32,
    #[serde(deserialize_with = "within::<_, 1, MAX_HASH_ITERATIONS>")]
    pub argon2_iterations: u32,
}

impl Default for Auth {
    fn default() -> Self {
        Self { argon2_memory_kib: 19456, argon2_iterations: 2 }
    }
}

/// The section `[telnet]`: whether the server opens a negotiation.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Telnet {
    pub negotiate: bool,
}

impl Default for Telnet {
    fn default() -> Self {
        Self { negotiate: true }
    }
}

/// The section `[proxy]`: the networks whose connections begin with a PROXY header.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Proxy {
    #[serde(deserialize_with = "networks")]
    pub trusted: Vec<IpNet>,
    /// The proxy's own ports on which it ends TLS.
    pub tls_ports: Vec<u16>,
}

/// The section `[limits]`: how much a client, an address or everyone together may use.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub max_connections: Limit,
    pub connections_per_address: Limit,
    pub compressed_connections: Limit,
    pub registrations_per_hour: Limit,
    pub failed_logins_per_minute: Limit,
    pub commands_per_second: Limit,
    pub messages_per_minute: Limit,
    pub line_bytes: Limit,
    pub outbox_bytes: Limit,
    pub login_seconds: Limit,
    pub idle_minutes: Limit,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_connections: Limit(20_000),
            connections_per_address: Limit(128),
            compressed_connections: Limit(256),
            registrations_per_hour: Limit(100),
            failed_logins_per_minute: Limit(10),
            commands_per_second: Limit(20),
            messages_per_minute: Limit(30),
            line_bytes: Limit(1024),
            outbox_bytes: Limit(262_144),
            login_seconds: Limit(120),
            idle_minutes: Limit(60),
        }
    }
}

impl Limits {
    pub fn login_time(&self) -> Option<Duration> {
        self.login_seconds.get().map(|seconds| Duration::from_secs(seconds.into()))
    }

    pub fn idle_time(&self) -> Option<Duration> {
        self.idle_minutes.get().map(|minutes| Duration::from_secs(u64::from(minutes) * 60))
    }
}

/// One value of `[limits]`, where 0 means no limit.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[serde(transparent)]
pub struct Limit(u32);

impl Limit {
    pub fn get(self) -> Option<u32> {
        (self.0 > 0).then_some(self.0)
    }

    pub fn or_max(self) -> usize {
        self.get().map_or(usize::MAX, |limit| limit as usize)
    }
}

/// An IP address and a port to listen on. `localhost` stands for 127.0.0.1.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub struct ListenAddress(pub SocketAddr);

impl FromStr for ListenAddress {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let address = text.trim().to_ascii_lowercase().replace("localhost:", "127.0.0.1:").parse();
        address.map(Self).map_err(|_| format!("{text:?} is not an IP address and a port, like \"127.0.0.1:4000\""))
    }
}

impl TryFrom<String> for ListenAddress {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for ListenAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Reads a path. One that no system could open is refused here, before any message can quote it whole.
pub(super) fn path<'de, D: Deserializer<'de>>(from: D) -> Result<PathBuf, D::Error> {
    const MAX_BYTES: usize = 4096;
    let path = Some(PathBuf::deserialize(from)?).filter(|path| path.as_os_str().len() <= MAX_BYTES);
    path.map(from_home).ok_or_else(|| D::Error::custom(format!("use a path of at most {MAX_BYTES} bytes")))
}

/// Replaces the `~` of `~/` with the home directory, as a shell would.
pub fn from_home(path: PathBuf) -> PathBuf {
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    }
}

fn paths<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<PathBuf>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Listed(#[serde(deserialize_with = "path")] PathBuf);
    Ok(Vec::<Listed>::deserialize(from)?.into_iter().map(|listed| listed.0).collect())
}

fn language<'de, D: Deserializer<'de>>(from: D) -> Result<Id, D::Error> {
    Id::language(&String::deserialize(from)?)
        .map_err(|_| D::Error::custom("use a language's code, such as en or pt-BR"))
}

/// Reads a list of networks, in which a single address stands for a network of one.
pub(super) fn networks<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<IpNet>, D::Error> {
    let parse = |text: &String| {
        let network = text.trim().parse().or_else(|_| text.trim().parse::<IpAddr>().map(IpNet::from));
        network.map_err(|_| D::Error::custom(format!("{text:?} is not an address or a network, like \"10.0.0.0/8\"")))
    };
    Vec::<String>::deserialize(from)?.iter().map(parse).collect()
}

/// Reads a whole number from `MIN` to `MAX`.
fn within<'de, D: Deserializer<'de>, const MIN: u32, const MAX: u32>(from: D) -> Result<u32, D::Error> {
    let value = Some(u32::deserialize(from)?).filter(|value| (MIN..=MAX).contains(value));
    value.ok_or_else(|| D::Error::custom(format!("use a whole number from {MIN} to {MAX}")))
}
