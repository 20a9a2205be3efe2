//! A bot's connection. A [`Client`] sends a line in JSON mode, and gets a [`Reply`] or a [`Failure`].

use std::{io, net::SocketAddr, time::Duration};

use serde::Deserialize;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::TcpStream,
    time::timeout,
};

const REPLY_TIME: Duration = Duration::from_secs(60);
const LINE_MAX_BYTES: u64 = 1 << 20;

/// One connection to the server, in JSON mode.
pub struct Client {
    stream: BufReader<TcpStream>,
    line: Vec<u8>,
}

/// Why a bot can't go on.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("the connection failed: {0}")]
    Io(#[from] io::Error),
    #[error("the server closed the connection, saying: {0}")]
    Closed(String),
    #[error("no reply in {} s", REPLY_TIME.as_secs())]
    Silence,
    #[error("a reply that is not the game's JSON")]
    Garbled,
    #[error("refused as {error} on the screen {screen}")]
    Refused { error: String, screen: String },
}

/// As much of a reply, or of a push, as a bot looks at.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Reply {
    r#type: String,
    error: Option<String>,
    pub screen: String,
    pub choices: Vec<Choice>,
    pub events: Vec<Event>,
    pub hero: Option<Hero>,
    pub run: Option<Run>,
}

/// One choice of the screen that the bot is on.
#[derive(Debug, Deserialize)]
pub struct Choice {
    pub id: String,
    pub enabled: bool,
}

/// One thing that happened, of which a bot reads only the name.
#[derive(Debug, Deserialize)]
pub struct Event {
    pub event: String,
}

/// The numbers of the hero that decide a bot's errands.
#[derive(Debug, Default, Deserialize)]
pub struct Hero {
    pub hp: u64,
    pub max_hp: u64,
    pub energy: u64,
    pub coins: u64,
    pub ammo: u64,
    pub durability: u64,
    pub backpack: Vec<serde::de::IgnoredAny>,
}

/// The health of the runner, while the bot is in the catacombs.
#[derive(Debug, Deserialize)]
pub struct Run {
    pub hp: u64,
    pub max_hp: u64,
}

impl Client {
    /// Connects and registers a new player, and returns the first reply at the base.
    pub async fn register(address: SocketAddr, nickname: &str, password: &str) -> Result<(Self, Reply), Failure> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let mut client = Self { stream: BufReader::new(stream), line: Vec::new() };
        for line in ["json", "en", nickname, password] {
            client.ask(line).await?;
        }
        let reply = client.ask(password).await?;
        Ok((client, reply))
    }

    /// Sends a command and waits for its reply, skipping any pushes.
    pub async fn ask(&mut self, command: &str) -> Result<Reply, Failure> {
        self.stream.write_all(format!("{command}\n").as_bytes()).await?;
        let reply = timeout(REPLY_TIME, self.next_reply()).await.map_err(|_| Failure::Silence)??;
        match reply.error {
            Some(error) => Err(Failure::Refused { error, screen: reply.screen }),
            None => Ok(reply),
        }
    }

    async fn next_reply(&mut self) -> Result<Reply, Failure> {
        let mut last_words = String::new();
        loop {
            self.line.clear();
            if (&mut self.stream).take(LINE_MAX_BYTES).read_until(b'\n', &mut self.line).await? == 0 {
                return Err(Failure::Closed(last_words));
            }
            if self.line.starts_with(b"{") {
                let reply: Reply = serde_json::from_slice(&self.line).map_err(|_| Failure::Garbled)?;
                if reply.r#type == "reply" {
                    return Ok(reply);
                }
            }
            last_words = String::from_utf8_lossy(&self.line).trim().chars().take(200).collect();
        }
    }
}
