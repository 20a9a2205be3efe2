//! Runs this server, as [`Ours`], in a [`Home`] with a state directory of prepared players.

use std::{
    fs,
    net::SocketAddr,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    client::{Client, PROMPT_END},
    load::Player,
    process::Process,
};

pub const PASSWORD_LINE: &str = "benchmark\n";
/// This variable names a build to measure in place of the one that Cargo has made.
const BINARY_VARIABLE: &str = "UNDEAD_HARVEST_BENCH_BINARY";
pub const CONFIG: &str = include_str!("../../tests/socket/config.toml");

/// A running Undead Harvest server.
pub struct Ours {
    pub process: Process,
    pub address: SocketAddr,
    home: Home,
}

/// A server's working directory, which is deleted when this is dropped.
pub struct Home {
    directory: TempDir,
    /// The shell runs this command before it starts the server.
    pub setup: &'static str,
}

/// Returns the program that an environment variable names, if it is set.
pub fn binary_named_by(variable: &str) -> anyhow::Result<Option<PathBuf>> {
    let path = std::env::var_os(variable).filter(|path| !path.is_empty());
    path.map(fs::canonicalize).transpose().with_context(|| format!("{variable} names no file"))
}

fn binary() -> anyhow::Result<PathBuf> {
    Ok(binary_named_by(BINARY_VARIABLE)?.unwrap_or(env!("CARGO_BIN_EXE_undead-harvest").into()))
}

pub fn nickname(index: usize) -> String {
    format!("{index:07}").bytes().map(|digit| char::from(digit - b'0' + b'a')).collect()
}

impl Home {
    /// Makes a directory that holds only the config.
    pub fn new() -> anyhow::Result<Self> {
        // The system's temporary directory may be in memory, where a sync costs nothing.
        let home = Self { directory: TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?, setup: ":" };
        home.write("config.toml", CONFIG)?;
        Ok(home)
    }

    /// Each player's file is a newcomer's after `edit`, with dice of its own and too high a level to gain one.
    pub async fn with_players(count: usize, edit: impl Fn(usize, &mut Value)) -> anyhow::Result<Self> {
        let server = Self::new()?.start()?;
        let mut client = Client::connect(server.address, b": ").await?;
        client.reply_end = PROMPT_END;
        client.ask(&format!("ru\n{}\n{PASSWORD_LINE}{PASSWORD_LINE}", nickname(0))).await?;
        drop(client);
        let home = server.stop()?;
        let newcomer = home.read(0)?;
        for index in 0..count {
            let mut file = newcomer.clone();
            (file["nickname"], file["hero"]["level"]) = (nickname(index).into(), 10_000.into());
            file["hero"]["dice"]["seed"] = format!("{index:064x}").into();
            edit(index, &mut file);
            fs::write(home.file(index), serde_json::to_vec_pretty(&file)?)?;
        }
        // Without this the server's first sync would pay for these files.
        Command::new("sync").status()?;
        Ok(home)
    }

    pub fn start(self) -> anyhow::Result<Ours> {
        self.start_binary(&binary()?)
    }

    pub fn command(&self, arguments: &[&str]) -> anyhow::Result<Command> {
        let mut command = Command::new(binary()?);
        command.args(arguments).current_dir(self.directory.path());
        Ok(command)
    }

    /// Runs a subcommand, which has to succeed.
    pub fn run(&self, arguments: &[&str]) -> anyhow::Result<()> {
        let output = self.command(arguments)?.output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    }

    pub fn start_binary(self, binary: &Path) -> anyhow::Result<Ours> {
        let (mut command, script) = (Command::new("sh"), format!("{} && exec \"$0\" \"$@\" 2>log", self.setup));
        command.args(["-c", &script]).arg(binary).current_dir(self.directory.path());
        let (process, address) = Process::listening(command.env_remove("RUST_LOG")).with_context(|| self.log())?;
        Ok(Ours { process, address, home: self })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.directory.path().join(name)
    }

    /// Returns what the server has logged since its last start.
    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap_or_default()
    }

    pub fn write(&self, name: &str, text: &str) -> std::io::Result<()> {
        let file = self.path(name);
        file.parent().map(fs::create_dir_all).transpose()?;
        fs::write(file, text)
    }

    pub fn read(&self, index: usize) -> anyhow::Result<Value> {
        Ok(serde_json::from_slice(&fs::read(self.file(index))?)?)
    }

    /// Fails unless the files hold one change for each reply, and `before` others.
    pub fn expect_changes(&self, players: &[Player], before: u64) -> anyhow::Result<()> {
        players.iter().enumerate().try_for_each(|(index, player)| {
            let (stored, expected) = (&self.read(index)?["hero"]["revision"], before + player.replies);
            ensure!(*stored == json!(expected), "player {index} has {stored} changes, not {expected}");
            Ok(())
        })
    }

    /// Returns the path of a player's file.
    pub fn file(&self, index: usize) -> PathBuf {
        self.path(&format!("state/players/{}.json", nickname(index)))
    }
}

impl Ours {
    pub fn home(&self) -> &Home {
        &self.home
    }

    pub async fn log_in(&self, index: usize) -> anyhow::Result<Client> {
        let mut client = Client::connect(self.address, b": ").await?;
        client.reply_end = PROMPT_END;
        client.ask(&format!("{}\n{PASSWORD_LINE}", nickname(index))).await?;
        Ok(client)
    }

    /// Logs a player in and switches to JSON mode.
    pub async fn log_in_bot(&self, index: usize) -> anyhow::Result<Client> {
        let mut client = self.log_in(index).await?;
        client.switch_to_json().await?;
        Ok(client)
    }

    pub async fn log_in_all(&self, count: usize) -> anyhow::Result<Vec<Client>> {
        let mut clients = Vec::new();
        for index in 0..count {
            clients.push(self.log_in(index).await?);
        }
        Ok(clients)
    }

    pub fn stop(mut self) -> anyhow::Result<Home> {
        self.process.stop().map(|()| self.home)
    }

    pub fn kill(mut self) -> Home {
        self.process.kill();
        self.home
    }
}

/// Puts a player on the stairs after `level`.
pub fn put_on_stairs(file: &mut Value, difficulty: &str, level: u64, fist_damage: u64) {
    let runner = json!({
        "hp": 1_u64 << 40, "max_hp": 1_u64 << 40, "coins": 0, "fight": null, "dice": file["hero"]["dice"],
        "inventory": [{"type": "Fist", "attrs": {"max_damage": fist_damage}}],
    });
    file["save"] = json!({"difficulty": difficulty, "current_level": level, "player": runner, "board": null});
    file["hero"]["in_catacombs"] = true.into();
}
