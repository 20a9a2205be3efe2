//! What the listeners need of the [`Game`], which is in this process or behind the gateway's link.
//!
//! These types cross that link, where their fields and the order of their variants are the format.

use std::{net::IpAddr, sync::Arc};

use futures_util::future::BoxFuture;
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;

use crate::{config::Config, session::Link};

/// The game, as the listeners see it.
pub trait Game: Send + Sync {
    /// Plays one connection, until it ends or `stop` is cancelled.
    fn serve<'a>(&'a self, link: &'a mut dyn Link, address: IpAddr, stop: CancellationToken) -> BoxFuture<'a, ()>;

    /// Returns `None` if the game can't answer now.
    fn ask(&self, question: Question) -> BoxFuture<'_, Option<Answer>>;

    /// Returns about how many players are online.
    fn players(&self) -> u64;

    fn count_dropped(&self, reason: &str);
}

/// What the listeners must know even while there is no game to ask. A reload replaces it.
pub struct Setup {
    pub config: Arc<Config>,
    pub notices: Vec<Notice>,
    /// The seed of the SSH host key, if SSH is on.
    pub host_key: Option<[u8; 32]>,
}

/// A push that is sent without the game, in one language.
#[derive(Clone, Deserialize, Serialize)]
pub struct Notice {
    pub event: String,
    /// This is `None` for a visitor who has not chosen one.
    pub language: Option<String>,
    pub text: String,
}

/// Something that only the game knows.
#[derive(Clone, Deserialize, Serialize)]
pub enum Question {
    IsBanned(IpAddr),
    /// The answer has the fingerprints of the SSH keys that log this user in.
    KeysOf(String),
    Page(PageRequest),
    Health,
    Metrics {
        connections: u64,
        /// This is a Unix time in seconds.
        certificate_expiry: Option<u64>,
    },
}

/// What the game says to a [`Question`].
#[derive(Deserialize, Serialize)]
pub enum Answer {
    Flag(bool),
    Keys(Vec<String>),
    Page(PageResponse),
}

/// An HTTP request that has been let in.
#[derive(Clone, Deserialize, Serialize)]
pub struct PageRequest {
    pub method: String,
    pub uri: String,
    pub headers: Vec<(String, Vec<u8>)>,
    pub body: Vec<u8>,
    pub address: IpAddr,
    pub is_secure: bool,
}

/// A whole HTTP response.
#[derive(Deserialize, Serialize)]
pub struct PageResponse {
    pub status: u16,
    pub headers: Vec<(String, Vec<u8>)>,
    pub body: Vec<u8>,
}

impl Setup {
    /// Returns a notice in the first of these languages that the server speaks, or else as a new visitor would get it.
    pub fn notice<'a>(&self, event: &str, languages: impl IntoIterator<Item = &'a str>) -> &str {
        let find = |language: Option<&str>| {
            self.notices.iter().find(|notice| notice.event == event && notice.language.as_deref() == language)
        };
        let found = languages.into_iter().find_map(|language| find(Some(language))).or_else(|| find(None));
        found.map_or("", |notice| &notice.text)
    }
}
