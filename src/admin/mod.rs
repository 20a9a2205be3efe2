//! Operating a running server. The [`AdminServer`] takes a [`Request`] with an [`Order`], and sends a [`Response`].
//!
//! It listens on a loopback port, and leaves that and a random token in the state directory, as its [`Credentials`]. So
//! whoever can read the state can give orders, and nobody else. Each side sends JSON, a line at a time.

mod reload;
mod server;
mod status;
mod wire;

use std::{
    io,
    net::SocketAddr,
    path::{Path, PathBuf},
    time::Duration,
};

use serde::{Deserialize, Serialize};

pub use crate::features::staff::Order;
pub use reload::reload_and_log;
#[cfg(unix)]
pub use reload::waiting_keys;
pub use server::{AdminServer, Site, log};
pub use wire::{accept, is_token, read_request, respond};

use crate::storage::files::Directory;

/// A backup may keep the journal from being cut for this long.
pub const BACKUP_TIME: Duration = Duration::from_secs(600);

/// What `admin.json` holds.
#[derive(Deserialize, Serialize)]
pub struct Credentials {
    pub address: SocketAddr,
    pub token: String,
}

/// The first line that a client sends.
#[derive(Deserialize, Serialize)]
pub struct Request {
    pub token: String,
    pub order: Order,
    /// Whether the response is to be a JSON object in place of text.
    #[serde(default)]
    pub json: bool,
}

/// What to print, or what went wrong.
pub type Response = Result<String, String>;

pub fn credentials_file(state_dir: &Path) -> PathBuf {
    state_dir.join("admin.json")
}

impl Credentials {
    pub fn store(&self, state: &Directory) -> io::Result<()> {
        state.replace(&credentials_file(state.root()), serde_json::to_vec_pretty(self)?)
    }

    pub fn remove(state: &Directory) {
        drop(state.remove(&credentials_file(state.root())));
    }
}
