//! Hunts: choosing one, searching its crates, and fighting or slipping past its zombies.

mod auto;
mod combat;
mod json;
mod odds;
mod places;
mod search;
mod stealth;

pub use auto::{Peril, about_auto, check_auto, fight_on};
pub use combat::{about_medkit_in_combat, about_shoot, cannot_shoot, damage_span, names_a_zombie};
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
        .about(|view, id| {
            Some([terms(view, id)].into_iter().chain(odds::describe(view, id)).collect::<Vec<_>>().join(". "))
        }),
        search::SEARCH,
        search::SEARCH_ALL,
        search::MEDKIT,
        search::LEAVE,
        combat::SHOOT,
        combat::RETREAT,
        combat::MEDKIT,
        combat::PANIC,
        combat::AUTO,
        stealth::EVADE,
    ],
    default_screens: &[&search::HUNT, &combat::COMBAT, &stealth::STEALTH],
    topics: &[Topic { position: 1, id: "hunts", write: explain }, combat::TOPIC, stealth::TOPIC],
    describe_event: Some(describe),
    write_events: Some(places::write_start),
    amend: Some((odds::is_a_death, odds::advise)),
    json: Some(|view, _, json| {
        json.add("hunt", &wire_hunt(view));
    }),
    json_detail: Some(search::add_detail),
    ..Feature::NONE
};

static HUNTS: Screen = Screen { intro: Some(warn_the_tired), ..Screen::below(&BASE, "hunts") };

fn warn_the_tired(canvas: &mut Canvas, view: &View) {
    let combat = &view.rules.hunts.combat;
    if let Some(hero) =
        view.hero().filter(|hero| hero.energy < combat.retreat_energy.saturating_add(combat.shoot_energy))
    {
        canvas.line(Tone::Bad, &say!(view.words(), "hunt_tired", energy = hero.energy));
    }
}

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
