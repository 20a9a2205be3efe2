//! Defines the sections of the listeners that are off unless `listen` is set, and of the [`Gateway`] that can hold them all.

use std::{net::SocketAddr, path::PathBuf};

use ipnet::IpNet;
use serde::{Deserialize, Serialize, Serializer};

use super::settings::{ListenAddress, networks, path};

/// The section `[web]`: the page, the WebSocket and the API.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Web {
    pub listen: OptionalAddress,
    pub https_only: bool,
    /// This listener only sends browsers on to HTTPS.
    pub redirect_listen: OptionalAddress,
    /// Pages of these origins are allowed, besides the server's own.
    pub origins: Vec<String>,
    #[serde(deserialize_with = "networks")]
    pub trusted_proxies: Vec<IpNet>,
}

/// The section `[tls]`: the encrypted game port, and the PEM files that it shares with HTTPS.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tls {
    pub listen: OptionalAddress,
    #[serde(deserialize_with = "path")]
    pub certificate: PathBuf,
    #[serde(deserialize_with = "path")]
    pub key: PathBuf,
}

/// The sections `[ssh]` and `[metrics]`, which have only an address.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Listener {
    pub listen: OptionalAddress,
}

/// The section `[gateway]`: whether the game runs as a child of the process that holds the connections.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gateway {
    pub enabled: bool,
    /// A game that gives no sign of life for longer than this is killed and started again. With 0, none is.
    pub silence_seconds: u64,
}

impl Default for Gateway {
    fn default() -> Self {
        Self { enabled: false, silence_seconds: 60 }
    }
}

/// The address of a listener that can be turned off, which is written as `""` or `"off"`.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
pub struct OptionalAddress(pub Option<SocketAddr>);

impl TryFrom<String> for OptionalAddress {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let off = text.trim().is_empty() || text.trim().eq_ignore_ascii_case("off");
        Ok(Self(if off { None } else { Some(text.parse::<ListenAddress>()?.0) }))
    }
}

impl Serialize for OptionalAddress {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.map_or_else(|| "off".to_owned(), |address| address.to_string()).serialize(serializer)
    }
}
