//! Sieges: a horde comes to the gate, and those on the wall fight it together.
//!
//! Each shot is committed with its defender's own document, so defenders don't conflict. One commit turns all of those into
//! parcels, so a restart resumes the siege and pays nobody twice. [`outlook`] says how things stand.

mod defenders;
mod documents;
mod pushes;
mod state;
mod timetable;
mod view;
mod wall;

pub use state::{Outlook, outlook};

use crate::{
    features::base::BASE,
    framework::{Feature, Reception, Topic},
    storage::Collection,
};

pub static FEATURE: Feature = Feature {
    commands: &[wall::OPEN, wall::SHOOT, wall::RETREAT, wall::MEDKIT, wall::AID, wall::FORTIFY, wall::AUTO],
    topics: &[Topic { position: 24, id: "sieges", write: view::explain }],
    collections: &[Collection::of::<documents::Gate>().mirrored(), Collection::of::<documents::Effort>().mirrored()],
    readers: &[(&BASE, view::read_outlook), (&wall::WALL, |context| Box::pin(view::read_wall(context)))],
    describe_event: Some(view::describe),
    json: Some(view::add_fields),
    start: Some(|services, _| Box::pin(timetable::start(services))),
    reloaded: Some(timetable::reloaded),
    job: Some(|services| Box::pin(timetable::run(services))),
    observe: Some(timetable::observe),
    arrive: Some(|context| Box::pin(std::future::ready(view::greet(context)))),
    forget: Some(|services, player, transaction| {
        state::forget(services, player, transaction);
        Box::pin(async { Ok(()) })
    }),
    receptions: &[Reception::of_push::<pushes::Proclamation>(), Reception::of::<pushes::Bulletin>()],
    room_changed: Some(|services, room| {
        if *room == defenders::room() {
            defenders::note_a_change(services);
        }
        Box::pin(async { Ok(()) })
    }),
    read_again: Some(|services| Box::pin(timetable::read_again(services))),
    ..Feature::NONE
};
