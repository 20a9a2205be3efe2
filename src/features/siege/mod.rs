//! Sieges: a horde comes to the gate, and those on the wall fight it together.
//!
//! Each shot is committed with its defender's own document, so defenders don't conflict. One commit turns all of those into
//! parcels, so a restart resumes the siege and pays nobody twice. [`outlook`] says how things stand.

mod documents;
mod pushes;
mod state;
mod timetable;
mod view;
mod wall;

pub use state::{Outlook, outlook};

use crate::{
    features::base::BASE,
    framework::{Feature, Topic},
    storage::Collection,
};

pub static FEATURE: Feature = Feature {
    commands: &[wall::OPEN, wall::SHOOT, wall::RETREAT, wall::MEDKIT, wall::AID, wall::FORTIFY],
    topics: &[Topic { position: 24, id: "sieges", write: view::explain }],
    collections: &[Collection::of::<documents::Gate>(), Collection::of::<documents::Effort>()],
    readers: &[(&BASE, view::read_outlook), (&wall::WALL, view::read_wall)],
    describe_event: Some(view::describe),
    json: Some(view::add_fields),
    start: Some(|services, _| Box::pin(timetable::start(services))),
    job: Some(|services| Box::pin(timetable::run(services))),
    observe: Some(state::observe),
    arrive: Some(|context| Box::pin(std::future::ready(view::greet(context)))),
    forget: Some(|services, player, transaction| {
        state::forget(services, player, transaction);
        Box::pin(async { Ok(()) })
    }),
    ..Feature::NONE
};
