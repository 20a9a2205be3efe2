//! Outposts: the lobby, the screens of a season, its stored documents and timers, and its chronicles.
//!
//! [`store`] loads and commits an outpost. A connection that is in one keeps a [`visit::Visit`], and its screens are drawn
//! from a [`seen::Seen`]. [`screens`] declares the commands, [`orders`] reads and runs them, and [`view`] has the words.

mod career;
mod chronicle;
mod ending;
mod help;
mod lobby;
mod orders;
mod pages;
pub mod players;
mod ranking;
mod screens;
mod seen;
mod spelling;
mod store;
mod talk;
mod timers;
mod update;
mod view;
mod visit;

pub use pages::{leaderboard_page, leaderboard_tabs};
pub use ranking::{pace_named, top};
pub use view::{RelayedSpectacle, Spectacle, drawing::turn};

use crate::{
    framework::{Feature, Reception},
    storage::Collection,
};
use store::documents::{Ended, Head, Membership, StoredContent, StoredPart};

pub static FEATURE: Feature = Feature {
    commands: screens::COMMANDS,
    topics: help::TOPICS,
    collections: &[
        Collection::of::<Head>(),
        Collection::of::<StoredPart>(),
        Collection::of::<StoredContent>(),
        Collection::of::<Membership>(),
        Collection::of::<Ended>(),
    ],
    routes: Some(pages::routes),
    readers: screens::READERS,
    json: Some(view::json::add_fields),
    json_detail: Some(view::drawing::add_detail),
    vitals: Some(view::json::add_vitals),
    job: Some(|services| Box::pin(timers::run(services))),
    amend: Some((career::has_spoils, |services, _, draft| Box::pin(career::note_seasons(services, draft)))),
    arrive: Some(|context| Box::pin(lobby::resume(context))),
    forget: Some(|services, player, transaction| Box::pin(players::forget(services, player, transaction))),
    receptions: &[
        Reception::of::<store::relay::Change>(),
        Reception::of_push::<talk::Invitation>(),
        Reception::of_push::<ending::Record>(),
    ],
    room_changed: Some(|services, room| Box::pin(store::relay::room_changed(services, room))),
    read_again: Some(|services| Box::pin(store::relay::catch_up_with_all(services))),
    rename: Some(|services, renaming, transaction| Box::pin(players::rename(services, renaming, transaction))),
    export: Some(|services, player, data| Box::pin(players::export(services, player, data))),
    ..Feature::NONE
};
