//! The parts that features are built from. This module knows no feature.
//!
//! A [`Feature`] declares its [`Command`]s, [`Screen`]s and hooks, and the [`Registry`] holds those of every feature. A
//! command runs with the [`Context`] of one connection, which leads to the server's [`Services`]. It commits a [`Draft`]
//! and returns a [`Reply`] or a [`CommandError`]. Both are drawn from a [`View`]. What a player is told unasked is a [`Push`].

mod alarm;
pub mod arguments;
pub mod backing;
pub mod cluster;
mod command;
mod commit;
mod context;
pub mod draw;
mod error;
mod feature;
pub mod heard;
mod inbox;
mod json;
mod link;
pub mod menu;
mod metrics;
mod online;
pub mod orders;
pub mod output;
mod paging;
mod players;
pub mod presence;
mod push;
pub mod receipts;
mod registry;
mod reloading;
mod reply;
mod resumable;
mod screen;
mod services;
mod unconfirmed;
mod values;
mod view;
pub mod wait;
pub mod web;

pub use alarm::Farewell;
pub use backing::Purpose;
pub use cluster::{
    relay::{Handled, Reception, Relayed, relay},
    rooms::{self, Occupancy, Room},
};
pub(crate) use command::handler;
pub use command::{Behaviour, Call, Command, FIXED, Handler, Ids, InHelp, Outcome};
pub use commit::{Draft, Retries, commit, commit_alone, fenced, play, reload};
pub use context::{Context, Ending, Mode};
pub use error::{CommandError, Hint};
pub use feature::{Feature, Reader, Reading, Topic, already_read};
pub use json::{Fields, print_json};
pub use link::{Credential, Encoding, Hangup, Input, Link, Output, Terminal};
pub use menu::{Choice, Offers};
pub use online::{OnlinePlayer, Seat};
pub use paging::{Page, read_page};
pub use players::{
    FORGOTTEN_AT_ONCE, PersonalData, Renaming, accounts_listed, change_listed, discard_listed, expect_holder,
    expect_player, former_keys, replace_account, rewrite_listed,
};
pub use push::{Audience, MakeUp, Push, make_up_for, notify, notify_here};
pub use registry::Registry;
pub use reloading::{Current, Reloaded};
pub use reply::{Part, Reply, Section};
pub use resumable::{Attempt, Kept, NumberedLine, Resumable};
pub use screen::{Figures, Line, Screen};
pub use services::{COMMAND_BURST, Services};
pub use values::Values;
pub use view::View;
