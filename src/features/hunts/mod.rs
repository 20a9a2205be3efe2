//! Hunts: choosing one, searching its crates, and fighting or slipping past its zombies.

mod combat;
mod json;
mod search;
mod stealth;

pub use combat::{about_medkit_in_combat, about_shoot, cannot_shoot, damage_span};
pub use json::{WireZombie, wire_hunt};

use super::base::BASE;
use crate::{
    framework::{Behaviour, Command, Feature, Screen, Topic, View, menu},
    rules::{Event, Id, Named, Span, hunts::hunt::StartHunt, tables::HuntKind},
    text::{Canvas, Fact, Tone, Value, Words, key, say},
};

pub static FEATURE: Feature = Feature {
    commands: &[
        Command::opening("hunt", &HUNTS).on(&BASE, 1),
        Command::for_each(
            "hunt",
            |view| view.rules.hunts.kinds.iter().map(|hunt| hunt.id).collect(),
            Behaviour::Play(|kind| Some(Box::new(StartHunt { kind }))),
        )
        .on(&HUNTS, 1)
        .about(|view, id| Some(terms(view, id))),
        search::SEARCH,
        search::SEARCH_ALL,
        search::MEDKIT,
        search::LEAVE,
        combat::SHOOT,
        combat::RETREAT,
        combat::MEDKIT,
        combat::PANIC,
        stealth::EVADE,
    ],
    default_screens: &[&search::HUNT, &combat::COMBAT, &stealth::STEALTH],
    topics: &[Topic { position: 1, id: "hunts", write: explain }, combat::TOPIC, stealth::TOPIC],
    describe_event: Some(describe),
    json: Some(|view, _, json| {
        json.add("hunt", &wire_hunt(view));
    }),
    json_detail: Some(search::add_detail),
    ..Feature::NONE
};

static HUNTS: Screen = Screen::below(&BASE, "hunts");

fn describe(event: &Event, _: Words) -> Option<(Tone, Fact)> {
    match event {
        Event::Hunt(event) => Some(search::describe(event)),
        Event::Combat(event) => Some(combat::describe(event)),
        Event::Stealth(event) => Some(stealth::describe(event)),
        _ => None,
    }
}

/// Says what a hunt's loot is worth, and how dangerous it is.
fn terms(view: &View, id: Id) -> String {
    let hunts = &view.rules.hunts;
    let hunt = hunts.kinds.get(id);
    let prices = || hunt.loot.iter().filter_map(|item| hunts.prices.get(item).copied());
    let prices = Span { min: prices().min().unwrap_or(0), max: prices().max().unwrap_or(0) };
    say!(view.words(), &key(["about-hunt_kind.", hunt.danger.name()]), prices, chance = hunt.danger_chance)
}

fn explain(canvas: &mut Canvas, view: &View) {
    let (words, hunts, Some(hero)) = (view.words(), &view.rules.hunts, view.hero()) else { return };
    let time = Value::Seconds { ms: hero.search_ms(view.search_ms, view.rules) };
    canvas.line(Tone::Plain, &say!(words, "manual-hunts", time, markup = Value::Factor(hunts.stealth.active_price)));
    let row = |hunt: &HuntKind| {
        let loot = hunt.loot.iter().map(|item| words.lower_label("item", item)).collect::<Vec<_>>().join(", ");
        let text = say!(words, "manual-hunts.hunt", crates = hunt.crates, terms = terms(view, hunt.id), loot);
        menu::topic_row(view, "hunt", &hunt.id, text)
    };
    canvas.table(&hunts.kinds.iter().map(row).collect::<Vec<_>>());
}
