//! The hero's home: resting, the mining farm and the stash, and recipes in words.

mod farm;
mod recipes;
mod stash;

pub use farm::FARM;
pub use recipes::{missing, price, sourced};
pub use stash::{STASH, contents};

use super::base::BASE;
use crate::{
    framework::{Command, Feature, Screen, Topic, View},
    rules::{
        Event,
        base::rest::{HomeEvent, Rest},
    },
    text::{Canvas, Fact, Tone, Words, fact, say},
};

pub static FEATURE: Feature = Feature {
    commands: &[
        Command::opening("home", &HOME).on(&BASE, 7),
        Command::playing("rest", |_| Some(Box::new(Rest)))
            .on(&HOME, 1)
            .about(|view, _| Some(terms_of_rest(view, "about-rest"))),
        farm::OPEN,
        farm::BUILD,
        farm::CHARGE,
        farm::COLLECT,
        stash::OPEN,
        stash::MOVE,
    ],
    topics: &[Topic { position: 7, id: "rest", write: explain_rest }, stash::TOPIC, farm::TOPIC],
    describe_event: Some(describe),
    ..Feature::NONE
};

pub static HOME: Screen = Screen::shared_below(&BASE, "home");

fn describe(event: &Event, _: Words) -> Option<(Tone, Fact)> {
    match event {
        &Event::Home(HomeEvent::Rested { energy, gained }) => Some((Tone::Good, fact!("rested", energy, gained))),
        Event::Farm(event) => Some(farm::describe(event)),
        Event::Crafting(event) => stash::describe(event),
        _ => None,
    }
}

fn terms_of_rest(view: &View, message: &str) -> String {
    let rest = &view.rules.base.rest;
    say!(view.words(), message, tired = rest.exhausted_at, gain = rest.max_energy_gain)
}

fn explain_rest(canvas: &mut Canvas, view: &View) {
    canvas.line(Tone::Plain, &terms_of_rest(view, "manual-rest"));
}
