//! One folder for each feature, with all of it but its rules: commands, screens, stored documents, text and JSON, timed
//! jobs and the operator's orders.
//!
//! Each folder's `mod.rs` has its [`Feature`], and is all that other features may use.

pub mod accounts;
mod api;
pub mod archive;
mod base;
mod browser;
mod buyer;
mod careers;
mod catacombs;
pub mod chat;
mod contracts;
pub mod countdown;
mod daily;
mod friends;
mod help;
mod hero;
mod home;
mod hunts;
pub mod leaderboards;
mod mail;
mod market;
pub mod moderation;
mod monuments;
mod news;
pub mod outposts;
mod parcels;
pub mod replays;
mod risen;
pub mod settings;
pub mod siege;
pub mod staff;
mod timekeeper;
pub mod transfer;
mod watching;
mod workshop;

use crate::framework::Feature;

pub use base::BASE;

/// The list of features. Their hooks run in this order.
pub static ALL: &[&Feature] = &[
    &timekeeper::FEATURE,
    &archive::FEATURE,
    &base::FEATURE,
    &help::FEATURE,
    &settings::FEATURE,
    &hero::FEATURE,
    &buyer::FEATURE,
    &home::FEATURE,
    &workshop::FEATURE,
    &hunts::FEATURE,
    &catacombs::FEATURE,
    &daily::FEATURE,
    &news::FEATURE,
    &mail::FEATURE,
    &chat::FEATURE,
    &parcels::FEATURE,
    &market::FEATURE,
    &risen::FEATURE,
    &outposts::FEATURE,
    &leaderboards::FEATURE,
    &replays::FEATURE,
    &watching::FEATURE,
    &siege::FEATURE,
    &contracts::FEATURE,
    &careers::FEATURE,
    &monuments::FEATURE,
    &friends::FEATURE,
    &moderation::FEATURE,
    &staff::FEATURE,
    &countdown::FEATURE,
    &accounts::FEATURE,
    &browser::FEATURE,
    &api::FEATURE,
];
