//! The [`Order`]s, as they are typed after `undead-harvest admin` or after `staff`.

use std::time::Duration;

use ipnet::IpNet;
use serde::{Deserialize, Serialize};

use crate::{features::moderation::Target, framework::orders::noted, rate::Origin, rules::Nickname};

/// What the operator and the staff can tell a running server.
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
    /// List the open reports, or show one with the chat that its author had seen
    #[command(visible_alias = "report")]
    Reports {
        id: Option<u64>,
        /// And throw those away, unanswered
        #[arg(long, conflicts_with = "id")]
        clear: bool,
    },
    /// Close a report, with an answer for its author
    Close {
        id: u64,
        #[arg(value_name = "TEXT", required = true)]
        words: Vec<String>,
    },
    /// Show an account, its recent transfers, and who shares its addresses
    Inspect {
        #[arg(value_name = "NICK", value_parser = Nickname::parse)]
        nickname: Nickname,
    },
    /// Give a player another nickname; their records and things follow
    Rename {
        #[arg(value_parser = Nickname::parse)]
        old: Nickname,
        #[arg(value_parser = Nickname::parse)]
        new: Nickname,
    },
    /// Take a player off every leaderboard and the news
    Disqualify {
        #[arg(value_name = "NICK", value_parser = Nickname::parse)]
        nickname: Nickname,
    },
    /// Put them back
    Requalify {
        #[arg(value_name = "NICK", value_parser = Nickname::parse)]
        nickname: Nickname,
    },
    /// Remove what a player has written
    Erase {
        #[arg(ignore_case = true)]
        what: Writing,
        /// The author; for `names`, the number of an outpost will do
        #[arg(value_name = "NICK", value_parser = author)]
        author: Author,
    },
    /// Make a code with which a newcomer can register
    Invite {
        /// How many players may use it
        #[arg(long, value_name = "N", default_value = "1")]
        uses: u32,
        /// For how long it is valid
        #[arg(long = "for", value_name = "TIME", default_value = "14d", value_parser = humantime::parse_duration)]
        time: Duration,
    },
    /// Let a player give orders from inside the game, or stop them
    Role {
        #[arg(value_name = "NICK", value_parser = Nickname::parse)]
        nickname: Nickname,
        #[arg(ignore_case = true)]
        role: Appointment,
    },
    /// Show the latest orders, or those that one player has given or met
    Audit {
        #[arg(value_name = "NICK", value_parser = Nickname::parse)]
        nickname: Option<Nickname>,
        /// Go further back; the first page has the newest
        #[arg(long, value_name = "N", default_value = "1")]
        page: u64,
    },
    /// Copy the state as it is at one moment, while people play
    Backup {
        /// New or empty; it can be used as a state directory
        #[arg(value_name = "DIR")]
        folder: String,
    },
}

/// What `erase` removes.
#[derive(Clone, Copy, Debug, clap::ValueEnum, Deserialize, Serialize)]
pub enum Writing {
    /// Their messages, notices and chalked notes in outposts
    #[value(alias = "note")]
    Notes,
    /// The words on their monuments
    #[value(alias = "inscription")]
    Inscriptions,
    /// The names that they have given to outposts
    #[value(alias = "name")]
    Names,
}

/// Whose words `erase` removes.
#[derive(Debug, Deserialize, Serialize, Clone)]
pub enum Author {
    Player(Nickname),
    /// It is whoever has named the outpost with this number.
    NamerOf(u64),
}

/// What `role` makes of a player.
#[derive(Clone, Copy, Debug, clap::ValueEnum, Deserialize, Serialize)]
pub enum Appointment {
    Moderator,
    Admin,
    None,
}

/// The argument of an order that is about a player or an address.
#[derive(Debug, clap::Args, Deserialize, Serialize)]
pub struct Whom {
    /// A nickname, an address, or a network like 203.0.113.0/24
    #[arg(value_name = "NICK|ADDR", value_parser = target)]
    pub(super) target: Target,
}

/// The arguments of a ban or a mute.
#[derive(Debug, clap::Args, Deserialize, Serialize)]
pub struct SanctionTerms {
    #[command(flatten)]
    pub(super) whom: Whom,
    /// For how long, like 30m, 12h or 7d [default: for good]
    #[arg(long = "for", value_name = "TIME", value_parser = humantime::parse_duration)]
    pub(super) time: Option<Duration>,
    /// Let it end sooner than the one that is in force
    #[arg(long)]
    #[serde(default)]
    pub(super) shorten: bool,
    /// A note for the log and for `bans`; the player can read it in the copy of their data
    #[arg(long, value_name = "TEXT")]
    pub(super) reason: Option<String>,
}

/// A bare IPv6 address stands for its /64, as it does in the limits.
fn target(text: &str) -> Result<Target, &'static str> {
    let network = text.parse().map(|network: IpNet| network.trunc());
    let network = network.or_else(|_| text.parse::<std::net::IpAddr>().map(|address| Origin::from(address).network()));
    let player = || Nickname::parse(text).map(Target::Player).map_err(|_| "it is neither a nickname nor an address");
    network.map(Target::Address).or_else(|_| player())
}

fn author(text: &str) -> Result<Author, &'static str> {
    let player = || Nickname::parse(text).map(Author::Player).map_err(|_| "it is neither a nickname nor a number");
    text.parse().map(Author::NamerOf).or_else(|_| player())
}

impl Appointment {
    pub(super) fn role(self) -> Option<crate::account::Role> {
        match self {
            Self::Moderator => Some(crate::account::Role::Moderator),
            Self::Admin => Some(crate::account::Role::Admin),
            Self::None => None,
        }
    }
}

impl Order {
    /// Returns the order's name and all that it says, for the log.
    pub fn summary(&self) -> (&'static str, Option<String>) {
        let (name, details) = self.name_and_details();
        let words = Vec::from_iter(self.target().map(|target| target.to_string()).into_iter().chain(details));
        (name, Some(words.join(" ")).filter(|subject| !subject.is_empty()))
    }

    /// Returns the player or the address that the order names.
    pub(super) fn target(&self) -> Option<Target> {
        match self {
            Self::Kick(whom) | Self::Unmute(whom) | Self::Unban(whom) => Some(whom.target.clone()),
            Self::Mute(terms) | Self::Ban(terms) => Some(terms.whom.target.clone()),
            Self::ResetPassword { nickname }
            | Self::Delete { nickname }
            | Self::Inspect { nickname }
            | Self::Rename { old: nickname, .. }
            | Self::Disqualify { nickname }
            | Self::Requalify { nickname }
            | Self::Erase { author: Author::Player(nickname), .. }
            | Self::Role { nickname, .. } => Some(Target::Player(nickname.clone())),
            _ => None,
        }
    }

    /// Returns the order's name, and what it says besides its target.
    pub(super) fn name_and_details(&self) -> (&'static str, Option<String>) {
        let terms = |terms: &SanctionTerms| Some(lasting(terms.time) + &noted(terms.reason.as_deref()));
        match self {
            Self::Status => ("status", None),
            Self::Reload => ("reload", None),
            Self::Restart => ("restart", None),
            Self::Stop { cancel: true, .. } => ("stop", Some("cancel".into())),
            Self::Stop { time, .. } => ("stop", time.map(|time| format!("in {}", humantime::format_duration(time)))),
            Self::Who => ("who", None),
            Self::Announce { words } => ("announce", Some(words.join(" "))),
            Self::Kick(_) => ("kick", None),
            Self::Mute(muted) => ("mute", terms(muted)),
            Self::Unmute(_) => ("unmute", None),
            Self::Ban(banned) => ("ban", terms(banned)),
            Self::Unban(_) => ("unban", None),
            Self::Bans => ("bans", None),
            Self::ResetPassword { .. } => ("reset-password", None),
            Self::Delete { .. } => ("delete", None),
            Self::Reports { id, clear } => {
                ("reports", id.map(|id| format!("(read report {id})")).or(clear.then(|| "clear".into())))
            }
            Self::Close { id, words } => ("close", Some(format!("report {id}: {}", words.join(" ")))),
            Self::Inspect { .. } => ("inspect", None),
            Self::Rename { old, new } => ("rename", Some(format!("from {old} to {new}"))),
            Self::Disqualify { .. } => ("disqualify", None),
            Self::Requalify { .. } => ("requalify", None),
            Self::Erase { what, author: Author::NamerOf(id) } => {
                ("erase", Some(format!("{} of outpost {id}", word(what))))
            }
            Self::Erase { what, .. } => ("erase", Some(word(what))),
            Self::Invite { uses, time } => ("invite", Some(format!("uses: {uses}, {}", lasting(Some(*time))))),
            Self::Role { role, .. } => ("role", Some(word(role))),
            Self::Audit { .. } => ("audit", None),
            Self::Backup { folder } => ("backup", Some(folder.clone())),
        }
    }
}

fn lasting(time: Option<Duration>) -> String {
    time.map_or_else(|| "for good".to_owned(), |time| format!("for {}", humantime::format_duration(time)))
}

/// Returns the word by which a value is typed.
pub(super) fn word(value: &impl clap::ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
