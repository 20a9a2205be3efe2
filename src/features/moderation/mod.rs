//! Bans, mutes and reports. Other features ask [`check_ban`] and [`check_mute`], and [`orders`] has the operator's side.

pub mod orders;
mod reports;
mod sanctions;

use std::net::IpAddr;

pub use sanctions::{Penalty, Target, is_silenced};

use crate::{
    framework::{self, CommandError, Feature, Services},
    rules::Nickname,
    storage::{Collection, Query},
    text::{Value, fact},
};
use reports::Report;
use sanctions::{Sanction, Term};

pub static FEATURE: Feature = Feature {
    commands: &[reports::REPORT],
    collections: &[Collection::of::<Sanction>().mirrored(), Collection::of::<Report>()],
    start: Some(|services, _| Box::pin(async { Ok(sanctions::read(services).await?) })),
    job: Some(|services| Box::pin(sanctions::keep_up(services))),
    observe: Some(sanctions::observe),
    bans: Some(|services, address| sanctions::term(services, Penalty::Ban, None, address).is_some()),
    // A sanction on the nickname stays, so that whoever was banned can't register it again.
    forget: Some(|services, player, transaction| {
        Box::pin(framework::discard_listed::<Report>(
            services,
            Query::of(reports::BY_AUTHOR, player.key()),
            transaction,
        ))
    }),
    read_again: Some(|services| Box::pin(sanctions::read(services))),
    ..Feature::NONE
};

pub fn check_ban(services: &Services, player: &Nickname, address: IpAddr) -> Result<(), CommandError> {
    refuse("banned", sanctions::term(services, Penalty::Ban, Some(player), address))
}

pub fn check_mute(services: &Services, player: &Nickname, address: IpAddr) -> Result<(), CommandError> {
    refuse("muted", sanctions::term(services, Penalty::Mute, Some(player), address))
}

fn refuse(error: &'static str, term: Option<Term>) -> Result<(), CommandError> {
    let Some(term) = term else { return Ok(()) };
    let ms = if let Term::Left { ms } = term { ms } else { 0 };
    Err(fact!(error, for_good = term == Term::ForGood, left = Value::Duration { ms }).into())
}
