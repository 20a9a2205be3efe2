//! The [`Order`]s that an operator can give. Each is carried out by the feature that it belongs to.

use std::time::Duration;

use anyhow::bail;
use ipnet::IpNet;
use serde::{Deserialize, Serialize};

use super::{AdminServer, reload::reload, status::status};
use crate::{
    features::{
        accounts, chat, countdown,
        moderation::{self, Penalty, Target},
    },
    framework::{
        orders::{Answer, lasting, listed, noted},
        presence,
    },
    rate::Origin,
    rules::Nickname,
};

/// What `undead-harvest admin` can tell a running server.
#[derive(Debug, clap::Subcommand, Deserialize, Serialize)]
pub enum Order {
    /// Show the version, the listeners, the players and whether saving works
    Status,
    /// Read the config and the content again; a mistake in either changes nothing
    Reload,
    /// Start the game anew from the binary's path, behind the gateway; nobody is disconnected
    Restart,
    /// Stop this server, at once or after a countdown that its players see
    Stop {
        /// After this long, like 90s or 10m [default: at once]
        #[arg(long = "in", value_name = "TIME", value_parser = humantime::parse_duration)]
        time: Option<Duration>,
        /// What the players are told
        #[arg(long, value_name = "TEXT")]
        reason: Option<String>,
        /// Call a countdown off
        #[arg(long, conflicts_with_all = ["time", "reason"])]
        cancel: bool,
    },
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
    Mute(SanctionTerms),
    /// Lift a mute
    Unmute(Whom),
    /// Disconnect a player or an address, and keep them out
    Ban(SanctionTerms),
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

/// The argument of an order that is about a player or an address.
#[derive(Debug, clap::Args, Deserialize, Serialize)]
pub struct Whom {
    /// A nickname, an address, or a network like 203.0.113.0/24
    #[arg(value_name = "NICK|ADDR", value_parser = target)]
    target: Target,
}

/// The arguments of a ban or a mute.
#[derive(Debug, clap::Args, Deserialize, Serialize)]
pub struct SanctionTerms {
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

impl Order {
    /// Returns the order's name and subject, for the log.
    pub fn summary(&self) -> (&'static str, Option<String>) {
        let terms = |SanctionTerms { whom, time, reason }: &SanctionTerms| {
            Some(format!("{} {}{}", whom.target, lasting(*time), noted(reason.as_deref())))
        };
        match self {
            Self::Status => ("status", None),
            Self::Reload => ("reload", None),
            Self::Restart => ("restart", None),
            Self::Stop { cancel: true, .. } => ("stop", Some("cancel".into())),
            Self::Stop { time, .. } => ("stop", time.map(|time| format!("in {}", humantime::format_duration(time)))),
            Self::Who => ("who", None),
            Self::Announce { words } => ("announce", Some(words.join(" "))),
            Self::Kick(whom) => ("kick", Some(whom.target.to_string())),
            Self::Mute(muted) => ("mute", terms(muted)),
            Self::Unmute(whom) => ("unmute", Some(whom.target.to_string())),
            Self::Ban(banned) => ("ban", terms(banned)),
            Self::Unban(whom) => ("unban", Some(whom.target.to_string())),
            Self::Bans => ("bans", None),
            Self::ResetPassword { nickname } => ("reset-password", Some(nickname.to_string())),
            Self::Delete { nickname } => ("delete", Some(nickname.to_string())),
            Self::Reports { clear } => ("reports", clear.then(|| "clear".into())),
            Self::Backup { folder } => ("backup", Some(folder.clone())),
        }
    }
}

/// Returns what to print.
pub(super) async fn carry_out(server: &AdminServer, order: Order) -> anyhow::Result<Answer> {
    let services = &*server.current.get();
    let impose = |penalty, SanctionTerms { whom, time, reason }| {
        moderation::orders::impose(services, penalty, whom.target, time, reason)
    };
    let text = match order {
        Order::Status => return Ok(status(server).await),
        Order::Reload => return reload(&server.current).await,
        Order::Restart => {
            bail!("a restart needs the gateway. Set `gateway.enabled = true`, and start the server again.")
        }
        Order::Stop { cancel: true, .. } => return countdown::cancel(services),
        Order::Stop { time, reason, .. } => {
            return countdown::begin(services, time.unwrap_or_default(), reason.as_deref());
        }
        Order::Who => {
            let players = presence::page(services, 1, u32::MAX.into()).await.rows.into_iter().map(|player| {
                format!(
                    "{:17}  level {:<4} {:9}  {}",
                    player.nickname.as_str(),
                    player.level,
                    player.place,
                    player.address
                )
            });
            Ok(listed(players, "nobody is online"))
        }
        Order::Announce { words } => chat::announce(services, &words.join(" ")).await,
        Order::Kick(Whom { target }) => moderation::orders::kick(services, &target).await,
        Order::Mute(terms) => impose(Penalty::Mute, terms).await,
        Order::Ban(terms) => impose(Penalty::Ban, terms).await,
        Order::Unmute(Whom { target }) => moderation::orders::lift(services, Penalty::Mute, &target).await,
        Order::Unban(Whom { target }) => moderation::orders::lift(services, Penalty::Ban, &target).await,
        Order::Bans => Ok(moderation::orders::list_sanctions(services)),
        Order::Reports { clear } => moderation::orders::list_reports(services, clear).await,
        Order::ResetPassword { nickname } => accounts::orders::reset_password(services, &nickname).await,
        Order::Delete { nickname } => {
            let _no_backup = server.files.lock().await;
            accounts::orders::delete(services, &nickname).await
        }
        Order::Backup { .. } => bail!("a backup is not a single order"),
    };
    text.map(Answer::from)
}
