//! Bans, mutes and reports. Other features ask [`check_ban`] and [`check_mute`], and [`orders`] has the staff's side.

pub mod orders;
mod reporting;
mod reports;
mod sanctions;

use std::net::IpAddr;

pub use reports::{DAYS_KEPT as REPORT_DAYS_KEPT, count_about as count_reports_about};
pub use sanctions::{Penalty, Target, is_silenced};

use crate::{
    features::timekeeper,
    framework::{CommandError, Feature, Hint, Reception, Services, View},
    rules::Nickname,
    storage::Collection,
    text::{Canvas, Tone, Value, fact, say},
};
use reports::Report;
use sanctions::{Sanction, Term};

pub static FEATURE: Feature = Feature {
    commands: &[reporting::REPORT],
    collections: &[Collection::of::<Sanction>().mirrored(), Collection::of::<Report>()],
    start: Some(|services, _| Box::pin(async { Ok(sanctions::read(services).await?) })),
    job: Some(|services| {
        let reports = timekeeper::keep_for::<Report>(services, reports::CLOSED, reports::DAYS_KEPT);
        Box::pin(async { tokio::join!(sanctions::keep_up(services), reports).0 })
    }),
    arrive: Some(|context| Box::pin(async { reporting::tell_answers(context).await.unwrap_or_default() })),
    receptions: &[Reception::of_push::<reporting::NewReport>(), Reception::of_push::<reporting::Answered>()],
    observe: Some(sanctions::observe),
    bans: Some(|services, address| sanctions::term(services, Penalty::Ban, None, address).is_some()),
    // A sanction on the nickname stays, so that whoever was banned can't register it again.
    forget: Some(|services, player, transaction| Box::pin(reports::forget(services, player, transaction))),
    rename: Some(|services, renaming, transaction| {
        sanctions::rename(services, renaming, transaction);
        Box::pin(reports::rename(services, renaming, transaction))
    }),
    export: Some(|services, player, data| {
        data.add(
            "sanctions",
            &Vec::from_iter(sanctions::on_player(services, player).iter().map(|sanction| &**sanction)),
        );
        Box::pin(reports::export(services, player, data))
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
    let fact = fact!(error, for_good = term == Term::ForGood, left = Value::Duration { ms });
    Err(CommandError::hinting(fact, Hint::Custom(write_contact)))
}

/// Says how to reach the operator, if they have given a way.
pub fn write_contact(canvas: &mut Canvas, view: &View) {
    if !view.config.contact.is_empty() {
        canvas.line(
            Tone::Plain,
            &say!(view.words(), "contact", contact = crate::text::typed::clean(&view.config.contact)),
        );
    }
}
