//! Operating a running server.
//!
//! It listens on a loopback port, and leaves that and a random token in the state directory. So
//! whoever can read the state can give orders, and nobody else. Each side sends JSON, a line at a time.

mod desk;
mod orders;

use std::{net::SocketAddr, time::Duration};

use ipnet::IpNet;
use serde::{Deserialize, Serialize};

pub use desk::Desk;

use crate::{rate::Origin, rules::Nickname, store::entry::Target};

/// How long a backup may keep the journal from being cut.
pub const BACKUP_TIME: Duration = Duration::from_secs(600);

#[derive(Deserialize, Serialize)]
pub struct Pass {
    pub address: SocketAddr,
    pub token: String,
}

#[derive(Deserialize, Serialize)]
pub struct Request {
    pub token: String,
    pub order: Order,
}

/// What to print, or what went wrong.
pub type Response = Result<String, String>;

#[derive(Debug, clap::Subcommand, Deserialize, Serialize)]
pub enum Order {
    /// Show the version, the listeners, the players and whether saving works
    Status,
    /// List who is online, with their addresses
    Who,
    /// Tell everyone who is online
    Announce {
        #[arg(value_name = "TEXT", required = true)]
        words: Vec<String>,
    },
    /// Disconnect a player, or everyone at an address; they can come back
    Kick(Whom),
    /// Keep a player or an address from chat and mail
    Mute(Sentence),
    /// Lift a mute
    Unmute(Whom),
    /// Disconnect a player or an address, and keep them out
    Ban(Sentence),
    /// Lift a ban
    Unban(Whom),
    /// List the bans and mutes
    Bans,
    /// Disconnect a player, and print a new password for them
    ResetPassword {
        #[arg(value_name = "NICK", value_parser = Nickname::parse)]
        nickname: Nickname,
    },
    /// Remove a player for good, with their rows, lots and mail; at a terminal it asks first
    Delete {
        #[arg(value_name = "NICK", value_parser = Nickname::parse)]
        nickname: Nickname,
    },
    /// Show what players have reported
    Reports {
        /// And throw those away
        #[arg(long)]
        clear: bool,
    },
    /// Copy the state as it is at one moment, while people play
    Backup {
        /// New or empty; it can be used as a state directory
        #[arg(value_name = "DIR")]
        folder: String,
    },
}

#[derive(Debug, clap::Args, Deserialize, Serialize)]
pub struct Whom {
    /// A nickname, an address, or a network like 203.0.113.0/24
    #[arg(value_name = "NICK|ADDR", value_parser = target)]
    target: Target,
}

#[derive(Debug, clap::Args, Deserialize, Serialize)]
pub struct Sentence {
    #[command(flatten)]
    whom: Whom,
    /// For how long, like 30m, 12h or 7d [default: for good]
    #[arg(long = "for", value_name = "TIME", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// A note for the log and for `bans`
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
}

/// A bare IPv6 address stands for its /64, as it does in the limits.
fn target(text: &str) -> Result<Target, &'static str> {
    let network = text.parse().map(|network: IpNet| network.trunc());
    let network = network.or_else(|_| text.parse::<std::net::IpAddr>().map(|address| Origin::from(address).network()));
    let player = || Nickname::parse(text).map(Target::Player).map_err(|_| "it is neither a nickname nor an address");
    network.map(Target::Address).or_else(|_| player())
}
