//! The hero, their goal and their home, as bots see them.

use serde::Serialize;
use serde_json::{Map, Value};

use super::goal;
use crate::{
    features::{base, home, workshop},
    framework::{Fields, Figures, Reply, Screen, View},
    rules::{Id, base::farm},
    text::Items,
};

static SCREENS_OF_THE_HOME: [&Screen; 5] =
    [&home::HOME, &home::FARM, &home::STASH, &workshop::BENCH, &workshop::ATTACHMENTS];

#[derive(Serialize)]
struct WireHero<'a> {
    nickname: &'a str,
    level: u64,
    xp: u64,
    xp_next: u64,
    hp: u64,
    max_hp: u64,
    energy: u64,
    max_energy: u64,
    coins: u64,
    ammo: u64,
    durability: u64,
    medkits: u64,
    armour: Id,
    weapon: Id,
    backpack: Items<'a>,
    revision: u64,
}

#[derive(Serialize)]
struct WireGoal {
    id: &'static str,
    text: String,
}

#[derive(Serialize)]
struct WireFarm {
    rigs: u64,
    mined: u64,
    lasts_ms: u64,
}

pub fn add_fields(view: &View, reply: &Reply, json: &mut Fields) {
    json.add("hero", &wire_hero(view));
    let (everything, Some(survivor)) = (reply.shows_everything || view.style.detailed, view.survivor()) else { return };
    if everything || view.screen == &base::BASE {
        let (id, text) = goal::describe(view, survivor);
        json.add("goal", &WireGoal { id, text });
    }
    if everything || SCREENS_OF_THE_HOME.contains(&view.screen) {
        let farm = farm::at(&survivor.hero, view.now_ms, view.rules);
        let farm = WireFarm { rigs: farm.rigs, mined: farm.waiting(&view.rules.home.farm), lasts_ms: farm.lasts_ms() };
        json.add("stash", &Items(&survivor.hero.stash))
            .add("attachments", &survivor.hero.attachments)
            .add("farm", &farm);
    }
}

/// A client's gauges get the `hero` of a reply, with the runner's HP during a run.
pub fn add_vitals(view: &View, vitals: &mut Map<String, Value>) {
    let Some(hero) = wire_hero(view) else { return };
    if let Ok(Value::Object(fields)) = serde_json::to_value(&hero) {
        vitals.extend(fields);
    }
    vitals.insert("max_xp".into(), hero.xp_next.into());
    if let Some(run) = view.run().filter(|_| view.screen.figures == Figures::Runner) {
        vitals.extend([("hp".into(), run.runner.hp.into()), ("max_hp".into(), run.runner.max_hp.into())]);
    }
}

fn wire_hero<'a>(view: &View<'a>) -> Option<WireHero<'a>> {
    let ((nickname, survivor), rules) = (view.player?, view.rules);
    let hero = &survivor.hero;
    Some(WireHero {
        nickname: nickname.as_str(),
        level: hero.level,
        xp: hero.xp,
        xp_next: hero.xp_next(rules),
        hp: hero.hp,
        max_hp: hero.max_hp(rules),
        energy: hero.energy,
        max_energy: hero.max_energy,
        coins: hero.coins,
        ammo: hero.ammo,
        durability: hero.durability(),
        medkits: hero.medkits,
        armour: hero.armour,
        weapon: hero.weapon,
        backpack: Items(&hero.backpack),
        revision: survivor.revision,
    })
}
