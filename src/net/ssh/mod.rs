//! The game over SSH. A connection has one shell, and no commands, subsystems or forwarding.
//!
//! The [`handler`] lets a client in. Its channel is then copied to and from a pipe, on whose other end is an ordinary
//! [`Connection`]. With a terminal, the server edits the lines, which the [`editor`] does.

pub mod editor;
mod handler;

use std::{future::pending, net::IpAddr, sync::Arc, time::Duration};

use russh::{
    Channel, ChannelMsg, MethodKind, MethodSet, SshId,
    keys::{HashAlg, PrivateKey, ssh_key::private::Ed25519Keypair},
    server::{Config, Msg, start_stream},
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, DuplexStream},
    net::TcpStream,
    sync::oneshot,
    time::{sleep, timeout},
};

use super::{CLOSE_TIME, KEEPALIVE_INTERVAL, Port, codec::Codec, connection::Connection, telnet::Telnet, wire::Stream};
use crate::session::{Credential, Farewell};
use editor::Editor;
use handler::{Handler, Shell};

/// A client has this long to open its shell, which includes asking its user whether to trust the host key.
const HANDSHAKE_TIME: Duration = Duration::from_secs(120);
/// A client that is to be turned away has only this long.
const REFUSAL_TIME: Duration = Duration::from_secs(10);
const PIPE_BYTES: usize = 16 * 1024;
const WINDOW_BYTES: u32 = 64 * 1024;
/// An agent offers each of its keys in turn.
const AUTH_ATTEMPTS: usize = 32;

/// Returns the host key's fingerprint, as `ssh` shows it.
pub fn host_fingerprint(seed: &[u8; 32]) -> String {
    private_key(seed).fingerprint(HashAlg::Sha256).to_string()
}

pub async fn serve(port: &Arc<Port>, stream: TcpStream, address: IpAddr, refusal: Option<Farewell>) {
    let Some(seed) = port.setup.borrow().host_key else { return };
    let (config, (opened, shell)) = (port.ssh.get_or_init(|| Arc::new(settings(&seed))).clone(), oneshot::channel());
    let protocol = async {
        if let Ok((_handle, session)) = start_stream(config, stream, Handler::new(port.clone(), opened)).await {
            drop(session.await);
        }
    };
    let (has_ended, ended) = oneshot::channel::<()>();
    let player = async {
        let longest = if refusal.is_some() { REFUSAL_TIME } else { HANDSHAKE_TIME };
        let time = port.limits().login_time().map_or(longest, |time| time.min(longest));
        match port.stop.run_until_cancelled(timeout(time, shell)).await {
            Some(Ok(Ok(shell))) => play(port, shell, address, refusal).await,
            Some(Err(_)) => return port.log_refusal(address, "ssh_timeout"),
            Some(Ok(Err(_))) | None => return,
        }
        // The client closes its side when it has read the last words.
        drop(timeout(CLOSE_TIME, ended).await);
    };
    // When the protocol ends, the player's side finds its channel closed, and must be left to finish.
    let protocol = async {
        protocol.await;
        drop(has_ended);
        pending().await
    };
    tokio::select! {
        () = protocol => {}
        () = player => {}
    }
}

async fn play(port: &Port, shell: Shell, address: IpAddr, refusal: Option<Farewell>) {
    let Shell { channel, terminal, credential } = shell;
    let ((near, far), has_a_terminal) = (tokio::io::duplex(PIPE_BYTES), terminal.is_some());
    let (has_played, played) = oneshot::channel::<()>();
    let player = async {
        match terminal {
            Some((name, columns)) => {
                converse(port, near, Editor::new(&name, columns), credential, address, refusal).await
            }
            None => converse(port, near, Telnet::new(false), credential, address, refusal).await,
        }
        drop(has_played);
    };
    let copy = async {
        let patience = async {
            drop(played.await);
            sleep(CLOSE_TIME).await;
        };
        tokio::select! {
            () = copy(channel, far, has_a_terminal) => {}
            () = patience => {}
        }
    };
    tokio::join!(player, copy);
}

async fn converse(
    port: &Port,
    pipe: DuplexStream,
    codec: impl Codec,
    credential: Option<Credential>,
    address: IpAddr,
    refusal: Option<Farewell>,
) {
    let mut connection = Connection::new(Stream::Right(pipe), codec, true, port);
    connection.credential = credential.map(Box::new);
    port.play(&mut connection, address, refusal).await;
    connection.close(true).await;
}

/// Copies both ways until either side has closed. A new window size goes into the pipe, as a terminal would report it.
async fn copy(channel: Channel<Msg>, pipe: DuplexStream, has_a_terminal: bool) {
    let ((mut from_client, to_client), (mut from_game, mut to_game)) = (channel.split(), tokio::io::split(pipe));
    let inward = async {
        while let Some(message) = from_client.wait().await {
            // If the game has gone, what it has written is still to be sent.
            drop(match message {
                ChannelMsg::Data { data } => to_game.write_all(&data).await,
                ChannelMsg::WindowChange { col_width, .. } if has_a_terminal => {
                    to_game.write_all(editor::size_report(col_width).as_bytes()).await
                }
                ChannelMsg::Eof => to_game.shutdown().await,
                ChannelMsg::Close => return,
                _ => Ok(()),
            });
        }
    };
    let outward = async {
        loop {
            let mut bytes = Vec::with_capacity(PIPE_BYTES / 4);
            if from_game.read_buf(&mut bytes).await? == 0 {
                break;
            }
            to_client.data_bytes(bytes).await?;
        }
        to_client.exit_status(0).await?;
        to_client.eof().await?;
        to_client.close().await
    };
    tokio::select! {
        () = inward => {}
        _ = outward => {}
    }
}

fn private_key(seed: &[u8; 32]) -> PrivateKey {
    Ed25519Keypair::from_seed(seed).into()
}

fn settings(seed: &[u8; 32]) -> Config {
    let mut config = Config::default();
    config.server_id = SshId::Standard("SSH-2.0-UndeadHarvest".into());
    config.keys = vec![private_key(seed)];
    config.methods = methods();
    // Nothing secret is guessed here, so a refusal need not be slow.
    (config.auth_rejection_time, config.max_auth_attempts) = (Duration::ZERO, AUTH_ATTEMPTS);
    (config.window_size, config.max_channels) = (WINDOW_BYTES, 1);
    (config.keepalive_interval, config.inactivity_timeout) = (Some(KEEPALIVE_INTERVAL), None);
    config
}

fn methods() -> MethodSet {
    [MethodKind::PublicKey, MethodKind::KeyboardInteractive, MethodKind::Password][..].into()
}
