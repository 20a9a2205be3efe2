//! The hero as a whole: `stats`, the next goal, levels and their gifts, death, and the hero in JSON.

mod goal;
mod json;
mod levels;
mod stats;

use super::base::BASE;
use crate::{
    framework::{Feature, Topic, View},
    rules::{Event, Ratio, hero::HeroEvent},
    text::{Canvas, Fact, Tone, Words, coins, fact, say},
};

pub static FEATURE: Feature = Feature {
    commands: &[stats::STATS, stats::INVENTORY, levels::TAKE_GIFT],
    default_screens: &[&levels::LEVEL_UP],
    topics: &[Topic { position: 4, id: "death", write: explain_death }, levels::TOPIC],
    footers: &[(&BASE, goal::write)],
    describe_event: Some(describe),
    json: Some(json::add_fields),
    vitals: Some(json::add_vitals),
    ..Feature::NONE
};

fn describe(event: &Event, _: Words) -> Option<(Tone, Fact)> {
    Some(match event {
        Event::Level(event) => levels::describe(event),
        &Event::Hero(HeroEvent::Healed { hp }) => (Tone::Good, fact!("healed", hp)),
        &Event::Hero(HeroEvent::Death { coins_lost, medkits_lost }) => {
            (Tone::Bad, fact!("death", coins_lost = coins(coins_lost), had_coins = coins_lost > 0, medkits_lost))
        }
        Event::Hero(HeroEvent::Rose { loot }) => (Tone::Bad, fact!("rose", items = loot)),
        _ => return None,
    })
}

fn explain_death(canvas: &mut Canvas, view: &View) {
    let death = &view.rules.hero.death;
    let lost = Ratio::ONE.minus(death.coins_kept);
    canvas.line(Tone::Plain, &say!(view.words(), "manual-death", lost, hp = death.wakes_with_hp));
}
