//! Runs Debian's TinyMUX with its quotas lifted, as [`TinyMux`].

use std::{
    fs,
    io::Write,
    net::TcpListener,
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::Context;
use tempfile::TempDir;

use crate::{
    client::{Client, LINE_END},
    ours::nickname,
    process::Process,
};

const INSTALLER: &str = "/usr/games/tinymux-install";

/// A running TinyMUX, and the directory that it runs in.
pub struct TinyMux {
    pub process: Process,
    _home: TempDir,
}

/// Starts TinyMUX and creates its players. Returns `None` if it isn't installed.
pub async fn start(players: usize) -> anyhow::Result<Option<(TinyMux, Vec<Client>)>> {
    if !Path::new(INSTALLER).exists() {
        return Ok(None);
    }
    let home = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
    Command::new(INSTALLER).current_dir(home.path()).output()?;
    let (game, address) = (home.path().join("tinymux/game"), TcpListener::bind("127.0.0.1:0")?.local_addr()?);
    // This helper would look up each client's name.
    fs::remove_file(game.join("bin/slave"))?;
    writeln!(
        fs::File::options().append(true).open(game.join("netmux.conf"))?,
        "\nport {}\nip_address 127.0.0.1\nhostnames no\npcreate_per_hour 1000000\ncommand_quota_max 100000000\n\
         command_quota_increment 100000000",
        address.port()
    )?;
    let mut command = Command::new(game.join("bin/netmux"));
    command.args(["-c", "netmux.conf", "-p", "netmux.pid", "-e", "."]).env("LD_LIBRARY_PATH", "./bin");
    let process = Process::start(command.current_dir(&game).stdout(Stdio::null()).stderr(Stdio::null()))?;
    tokio::time::sleep(Duration::from_secs(2)).await;

    let mut clients = Vec::new();
    for index in 0..players {
        let mut client = Client::connect(address, LINE_END).await.context("TinyMUX doesn't answer")?;
        client.ask_until(&format!("create P{} benchmark\n", nickname(index)), "Limbo").await?;
        clients.push(client);
    }
    // Each player has been told of all who came later, and must read past that.
    for client in &mut clients {
        client.ask_until("score\n", "You have").await?;
    }
    Ok(Some((TinyMux { process, _home: home }, clients)))
}
