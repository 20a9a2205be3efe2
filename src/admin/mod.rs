//! Operating a running server. The [`AdminServer`] takes a [`Request`] with an [`Order`], and sends a [`Response`].
//!
//! It listens on a loopback port, and leaves that and a random token in the state directory, as its [`Credentials`]. So
//! whoever can read the state can give orders, and nobody else. Each side sends JSON, a line at a time.

mod orders;
mod server;

use std::{
    net::SocketAddr,
    path::{Path, PathBuf},
    time::Duration,
};

use serde::{Deserialize, Serialize};

pub use orders::Order;
pub use server::AdminServer;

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
}

/// What to print, or what went wrong.
pub type Response = Result<String, String>;

pub fn credentials_file(state_dir: &Path) -> PathBuf {
    state_dir.join("admin.json")
}
