//! [`Client`] does as little as it can: it sends a line and reads to the end of the reply.

use std::net::SocketAddr;

use anyhow::ensure;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

pub const PROMPT_END: &[u8] = b"> ";
pub const LINE_END: &[u8] = b"\r\n";

/// A connection to a server, and the last reply that it read.
pub struct Client {
    stream: TcpStream,
    pub reply_end: &'static [u8],
    pub reply: Vec<u8>,
}

impl Client {
    /// Connects and reads the greeting.
    pub async fn connect(address: SocketAddr, reply_end: &'static [u8]) -> anyhow::Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        let mut client = Self { stream, reply_end, reply: Vec::with_capacity(2048) };
        client.read().await?;
        Ok(client)
    }

    /// Sends `line`, which includes its line end, and reads the reply.
    pub async fn ask(&mut self, line: &str) -> anyhow::Result<()> {
        self.stream.write_all(line.as_bytes()).await?;
        self.read().await
    }

    pub async fn ask_until(&mut self, line: &str, wanted: &str) -> anyhow::Result<()> {
        self.ask(line).await?;
        while !String::from_utf8_lossy(&self.reply).contains(wanted) {
            self.read().await?;
        }
        Ok(())
    }

    /// Switches to JSON mode, in which a reply is one line.
    pub async fn switch_to_json(&mut self) -> anyhow::Result<()> {
        self.reply_end = b"}\r\n";
        self.ask("json\n").await?;
        self.reply_end = LINE_END;
        Ok(())
    }

    /// Asks in JSON mode, and fails on a refusal. Returns how many bytes came, pushes included.
    pub async fn ask_past_pushes(&mut self, line: &str) -> anyhow::Result<usize> {
        let (accepted, bytes) = self.try_past_pushes(line).await?;
        ensure!(accepted, "{line:?} was refused: {}", String::from_utf8_lossy(&self.reply));
        Ok(bytes)
    }

    /// Asks in JSON mode. Returns whether the line was accepted, and how many bytes came.
    pub async fn try_past_pushes(&mut self, line: &str) -> anyhow::Result<(bool, usize)> {
        const REPLY: &[u8] = br#"{"type":"reply","ok":"#;
        self.ask(line).await?;
        let mut bytes = self.reply.len();
        loop {
            if let Some(verdict) = self.reply.split(|byte| *byte == b'\n').find_map(|line| line.strip_prefix(REPLY)) {
                return Ok((verdict.starts_with(b"true"), bytes));
            }
            self.read().await?;
            bytes += self.reply.len();
        }
    }

    pub async fn read(&mut self) -> anyhow::Result<()> {
        self.reply.clear();
        while !self.reply.ends_with(self.reply_end) {
            let read = self.stream.read_buf(&mut self.reply).await?;
            ensure!(read > 0, "the server hung up after {:?}", String::from_utf8_lossy(&self.reply));
        }
        Ok(())
    }
}
