//! The floor: a tokio server with no game, which answers each line with a fixed reply.

use std::{net::SocketAddr, process::Command, sync::Arc};

use parking_lot::Mutex;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpSocket, TcpStream},
    sync::mpsc,
};

use crate::{
    client::{Client, PROMPT_END},
    process::Process,
};

type Listeners = Arc<Mutex<Vec<mpsc::UnboundedSender<()>>>>;

/// Starts the floor in a process of its own, and connects `players` clients to it.
pub async fn start(reply_bytes: usize, players: usize) -> anyhow::Result<(Process, Vec<Client>)> {
    let mut command = Command::new(std::env::current_exe()?);
    let (process, address) = Process::listening(command.args(["--floor", &reply_bytes.to_string()]))?;
    let mut clients = Vec::new();
    for _ in 0..players {
        clients.push(Client::connect(address, PROMPT_END).await?);
    }
    Ok((process, clients))
}

#[tokio::main]
pub async fn serve(reply_bytes: usize) -> anyhow::Result<()> {
    let reply: Arc<[u8]> = [&b"x".repeat(reply_bytes.saturating_sub(PROMPT_END.len())), PROMPT_END].concat().into();
    let socket = TcpSocket::new_v4()?;
    socket.bind(SocketAddr::from(([127, 0, 0, 1], 0)))?;
    let (listener, listeners) = (socket.listen(4096)?, Listeners::default());
    println!("listening on {}", listener.local_addr()?);
    loop {
        tokio::spawn(answer(listener.accept().await?.0, reply.clone(), listeners.clone()));
    }
}

/// A line that starts with `say` makes every connection send the reply.
async fn answer(mut stream: TcpStream, reply: Arc<[u8]>, listeners: Listeners) -> std::io::Result<()> {
    let ((sender, mut said), mut buffer) = (mpsc::unbounded_channel(), [0; 256]);
    listeners.lock().push(sender);
    stream.set_nodelay(true)?;
    stream.write_all(&reply).await?;
    loop {
        let replies = tokio::select! {
            read = stream.read(&mut buffer) => match &buffer[..read?] {
                [] => return Ok(()),
                [b's', b'a', b'y', ..] => {
                    listeners.lock().retain(|listener| listener.send(()).is_ok());
                    0
                }
                lines => lines.iter().filter(|byte| **byte == b'\n').count(),
            },
            _ = said.recv() => 1,
        };
        for _ in 0..replies {
            stream.write_all(&reply).await?;
        }
    }
}
