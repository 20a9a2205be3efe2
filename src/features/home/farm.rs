//! The screen [`FARM`] and its commands.

use super::{HOME, recipes};
use crate::{
    framework::{Command, Screen, Topic, View},
    rules::{
        Event, Id,
        base::farm::{self, Build, Charge, Collect, Farm, FarmEvent},
    },
    text::{Canvas, Fact, Tone, Value, coins, fact, say},
};

pub static FARM: Screen = Screen {
    intro: Some(intro),
    is_outdated: Some(|_, events| events.iter().any(|event| matches!(event, Event::Farm(FarmEvent::RigBuilt { .. })))),
    ..Screen::shared_below(&HOME, "farm")
};

pub const OPEN: Command = Command::opening("farm", &FARM).on(&HOME, 2).about(about_farm);
pub const BUILD: Command = Command::playing("build", |_| Some(Box::new(Build))).on(&FARM, 1).priced(price_of_rig);
pub const CHARGE: Command = Command::playing("charge", |_| Some(Box::new(Charge))).on(&FARM, 2).about(about_charge);
pub const COLLECT: Command = Command::playing("collect", |_| Some(Box::new(Collect))).on(&FARM, 3);
pub const TOPIC: Topic = Topic { position: 14, id: "farm", write: explain };

pub fn describe(event: &FarmEvent) -> (Tone, Fact) {
    match *event {
        FarmEvent::RigBuilt { rigs, coins: paid } => (Tone::Loot, fact!("rig_built", rigs, coins = coins(paid))),
        FarmEvent::FarmCharged { batteries, lasts_ms: ms } => {
            (Tone::Plain, fact!("farm_charged", batteries, lasts_ms = Value::Duration { ms }))
        }
        FarmEvent::Collected { coins: mined } => (Tone::Loot, fact!("collected", coins = coins(mined))),
    }
}

fn intro(canvas: &mut Canvas, view: &View) {
    let (words, terms, Some(hero)) = (view.words(), &view.rules.home.farm, view.hero()) else { return };
    let farm = farm::at(hero, view.now_ms, view.rules);
    let (mined, lasts) = (coins(farm.waiting(terms)), Value::Duration { ms: farm.lasts_ms() });
    let state = match farm.rigs {
        0 => say!(words, "intro-farm.empty", each_hour = coins(terms.coins_per_hour())),
        rigs => say!(words, "intro-farm", rigs, cap = terms.max_rigs, mined, running = farm.charge_ms > 0, lasts),
    };
    canvas.line(Tone::Plain, &state);
    if let Some(cost) = farm.next_rig(terms) {
        canvas.line(Tone::Plain, &say!(words, "intro-farm.next", cost = recipes::price(words, cost)));
        canvas.line(Tone::Plain, &recipes::missing(view, hero, cost).unwrap_or_default());
    }
}

fn price_of_rig(view: &View, _: Id) -> Option<u64> {
    Some(farm::at(view.hero()?, view.now_ms, view.rules).next_rig(&view.rules.home.farm)?.coins)
}

fn about_farm(view: &View, _: Id) -> Option<String> {
    let farm = farm::at(view.hero()?, view.now_ms, view.rules);
    Some(say!(view.words(), "about-farm", rigs = farm.rigs, mined = coins(farm.waiting(&view.rules.home.farm))))
}

fn about_charge(view: &View, _: Id) -> Option<String> {
    let (hero, terms) = (view.hero()?, &view.rules.home.farm);
    let (item, time) = (Value::Name("item", terms.battery), Value::Duration { ms: terms.battery_ms() });
    let room = farm::at(hero, view.now_ms, view.rules).room(terms);
    Some(say!(view.words(), "about-charge", item, time, have = hero.owned(terms.battery), room))
}

fn explain(canvas: &mut Canvas, view: &View) {
    let (words, farm) = (view.words(), &view.rules.home.farm);
    let cost = Farm::default().next_rig(farm).map(|cost| recipes::price(words, cost)).unwrap_or_default();
    let item = recipes::sourced(view, farm.battery, words.label("item", &farm.battery).into());
    let (time, mined) = (Value::Duration { ms: farm.battery_ms() }, coins(farm.battery_coins));
    let (step, holds) = (coins(farm.rig.coins), farm.batteries_per_rig);
    canvas.line(Tone::Plain, &say!(words, "manual-farm", cap = farm.max_rigs, cost, step, item, time, mined, holds));
}
