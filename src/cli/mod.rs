//! The command line. [`main`] reads the arguments and the config, and each subcommand has a file of its own.

mod admin;
mod check;
mod copying;
mod database;
mod modding;
mod salvage;
mod serve;
mod simulate;
mod swarm;
mod transfer;
mod verify;

use std::{
    io::{self, IsTerminal, Write},
    path::PathBuf,
    process::ExitCode,
    time::Duration,
};

use anyhow::Context;
use clap::{Arg, ArgAction, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::{EnvFilter, filter::LevelFilter};

use crate::{
    config::{self, Flags, ListenAddress, LogFormat},
    rules::Named,
};

const MOD: &str = "mod";
const LOG_BACKLOG_LINES: usize = 8192;

/// A multiplayer zombie-survival MUD server. Without a command, it serves.
#[derive(Parser)]
#[command(
    version,
    after_help = "A setting comes from its flag, else UNDEAD_HARVEST_* in the environment, else the config file."
)]
struct Arguments {
    /// The settings [default: ./config.toml, if there is one]
    #[arg(long, global = true, value_name = "FILE", env = "UNDEAD_HARVEST_CONFIG")]
    config: Option<PathBuf>,
    /// Where to listen; 0.0.0.0:4000 lets other machines in [default: 127.0.0.1:4000]
    #[arg(long, value_name = "ADDR")]
    listen: Option<ListenAddress>,
    /// Where players and the leaderboard are kept [default: state]
    #[arg(long, global = true, value_name = "DIR")]
    state_dir: Option<PathBuf>,
    /// Files that replace the built-in content [default: data, if there is one]
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// How to write the log [default: text]
    #[arg(long, value_name = "text|json", value_parser = log_format)]
    log_format: Option<LogFormat>,
    /// For tests: a new hero's dice depend only on this and the nickname
    #[arg(long, value_name = "N", env = "UNDEAD_HARVEST_SEED")]
    seed: Option<u64>,
    /// For tests: the game's time is the Unix milliseconds in this file
    #[arg(long, value_name = "FILE", hide = true)]
    clock: Option<PathBuf>,
    /// A gateway passes this to its game, and to the `check` of a new binary
    #[arg(long, value_name = "VERSION", hide = true)]
    gateway_link: Option<u32>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Write a config and an example mod into a directory, keeping any files that are there
    Init { dir: PathBuf },
    /// Write the built-in content, its JSON Schemas and its key reference into a directory, to read
    Content { dir: PathBuf },
    /// Validate the config, the content and the stored state
    Check,
    /// Let bots play, and report speed and errors
    Swarm(swarm::Arguments),
    /// Measure death rates, earnings and depths under the content
    Simulate(simulate::Arguments),
    /// Write a player's catacomb run and record to a directory
    Export(transfer::ExportArguments),
    /// Make a new player from exported files, or from the console game's; on files, stop the server first
    Import(transfer::ImportArguments),
    /// Play every leaderboard row again, and name those that don't lead to their result
    Verify {
        /// Only this row: a replay.json from a server's web
        file: Option<PathBuf>,
    },
    /// Operate a running server
    Admin {
        /// Print one JSON object in place of text
        #[arg(long, global = true)]
        json: bool,
        #[command(subcommand)]
        order: crate::admin::Order,
    },
    /// Move a whole world between the state directory and PostgreSQL
    #[command(subcommand)]
    Database(database::Action),
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Keep all that can be read of a damaged journal, so that the server can start
    Salvage,
}

/// Runs `undead-harvest` with the arguments of this process.
pub fn main() -> ExitCode {
    let matches = taking_mods(Arguments::command()).get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    match run(arguments, mods_in(&matches)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            complain(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Adds `--mod` to a command and to all below it. As a global flag it would lose the mods that come before a subcommand
/// whenever one came after it too.
fn taking_mods(command: clap::Command) -> clap::Command {
    let help = "A mod to merge over the content; repeat it for several [default: `mods` in the config]";
    let flag = Arg::new(MOD).long(MOD).value_name("DIR").value_parser(value_parser!(PathBuf)).action(ArgAction::Append);
    command.arg(flag.help(help)).mut_subcommands(taking_mods)
}

fn mods_in(matches: &ArgMatches) -> Vec<PathBuf> {
    let levels = std::iter::successors(Some(matches), |level| Some(level.subcommand()?.1));
    levels.filter_map(|level| level.try_get_many::<PathBuf>(MOD).ok()?).flatten().cloned().collect()
}

fn run(arguments: Arguments, mods: Vec<PathBuf>) -> anyhow::Result<()> {
    let Arguments { config, listen, state_dir, data_dir, log_format, seed, clock, gateway_link, command } = arguments;
    if let Some(Command::Completions { shell }) = command {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut taking_mods(Arguments::command()), env!("CARGO_PKG_NAME"), &mut script);
        // For bash, clap_complete spells a name with a hyphen in two ways, and then completes no subcommand.
        tell(String::from_utf8_lossy(&script).replace("undead__subcmd__harvest", "undead__harvest").trim_end());
        return Ok(());
    }
    // These two need no config, and must work beside one that is broken.
    match command {
        Some(Command::Init { dir }) => return modding::init(&config::from_home(dir)),
        Some(Command::Content { dir }) => return modding::write_content(&config::from_home(dir)),
        _ => {}
    }
    let flags = Flags {
        config,
        listen,
        state_dir,
        data_dir,
        mods,
        clock,
        log_format,
        seed: seed.filter(|_| command.is_none()),
    };
    #[cfg(unix)]
    if let Some(version) = gateway_link {
        crate::gateway::check_version(version)?;
        if command.is_none() {
            return block_on(serve::run_behind_the_gateway(flags));
        }
    }
    let config = config::load(flags)?;
    let _log = start_log(config.log_format, if command.is_none() { LevelFilter::INFO } else { LevelFilter::WARN });
    for warning in config::unknown_variables() {
        match command {
            None => tracing::warn!("{warning}"),
            Some(_) => complain(&format!("warning: {warning}")),
        }
    }
    match command {
        None => block_on(serve::run(config)),
        Some(Command::Check) => check::run(&config),
        Some(Command::Swarm(arguments)) => block_on(swarm::run(arguments, config)),
        Some(Command::Simulate(arguments)) => simulate::run(&arguments, &config),
        Some(Command::Export(arguments)) => transfer::export(&arguments, &config),
        Some(Command::Import(arguments)) => block_on(transfer::import(arguments, config)),
        Some(Command::Verify { file: None }) => verify::run(&config),
        Some(Command::Verify { file: Some(file) }) => verify::file(&file, &config),
        Some(Command::Admin { json, order }) => admin::run(order, json, config),
        Some(Command::Database(action)) => database::run(action, config),
        Some(Command::Completions { .. } | Command::Init { .. } | Command::Content { .. }) => Ok(()),
        Some(Command::Salvage) => block_on(salvage::run(config)),
    }
}

fn block_on<T>(work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    let runtime = tokio::runtime::Runtime::new().context("can't start the runtime")?;
    let outcome = runtime.block_on(work);
    runtime.shutdown_timeout(Duration::from_millis(500));
    outcome
}

/// A log that is full, closed or slow loses lines; it never holds up a player.
fn start_log(format: LogFormat, default_level: LevelFilter) -> WorkerGuard {
    let (writer, guard) = NonBlockingBuilder::default().buffered_lines_limit(LOG_BACKLOG_LINES).finish(io::stderr());
    let log = tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::builder().with_default_directive(default_level.into()).from_env_lossy())
        .with_ansi(io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none())
        .with_target(false)
        .log_internal_errors(false)
        .with_writer(writer);
    match format {
        LogFormat::Text => log.init(),
        LogFormat::Json => log.with_ansi(false).json().flatten_event(true).init(),
    }
    guard
}

fn log_format(name: &str) -> Result<LogFormat, &'static str> {
    LogFormat::all().find(|known| known.name().eq_ignore_ascii_case(name)).ok_or("use text or json")
}

/// It shows only on a terminal.
fn progress_bar(template: &str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style.progress_chars("=> "))
}

/// Nobody reading is no reason to stop.
fn tell(text: &str) {
    drop(writeln!(io::stdout(), "{text}"));
}

fn complain(text: &str) {
    drop(writeln!(io::stderr(), "{text}"));
}
