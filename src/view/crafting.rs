//! The farm, the stash and recipes, in words.

use super::{
    Scene, event,
    page::{Page, Row, Tone},
    words::{Value, Words, coins, say},
};
use crate::rules::{Hero, Id, Ratio, backpack::Backpack, base::crafting::Cost, tables::Attachment};
use crate::session::Chore;

pub fn farm(page: &mut Page, scene: &Scene, hero: &Hero) {
    let (words, terms) = (scene.words(), &scene.rules.home.farm);
    let farm = crate::rules::base::farm::at(hero, scene.now_ms, scene.rules);
    let (mined, lasts) = (coins(farm.waiting(terms)), Value::Duration { ms: farm.lasts_ms() });
    let state = match farm.rigs {
        0 => say!(words, "intro-farm.empty", each_hour = coins(terms.coins_per_hour())),
        rigs => say!(words, "intro-farm", rigs, cap = terms.max_rigs, mined, running = farm.charge_ms > 0, lasts),
    };
    page.line(Tone::Plain, &state);
    if let Some(cost) = farm.next_rig(terms) {
        page.line(Tone::Plain, &say!(words, "intro-farm.next", cost = price(words, cost)));
        page.line(Tone::Plain, &missing(scene, hero, cost).unwrap_or_default());
    }
}

pub fn chore(scene: &Scene, hero: &Hero, chore: Chore) -> String {
    let (words, terms) = (scene.words(), &scene.rules.home.farm);
    let farm = crate::rules::base::farm::at(hero, scene.now_ms, scene.rules);
    match chore {
        Chore::Build => say!(words, "about-build"),
        Chore::Charge => {
            let (item, time) = (Value::Name("item", terms.battery), Value::Duration { ms: terms.battery_ms() });
            say!(words, "about-charge", item, time, have = hero.owned(terms.battery), room = farm.room(terms))
        }
        Chore::Collect => say!(words, "about-collect"),
    }
}

pub fn stash(page: &mut Page, scene: &Scene, hero: &Hero) {
    let words = scene.words();
    page.line(Tone::Plain, &say!(words, "intro-stash"));
    let row = |id, items| Row::new(words.label("stats", id), contents(words, items));
    page.table(&[row("backpack", &hero.backpack), row("stash", &hero.stash)]);
}

pub fn contents(words: Words, items: &Backpack) -> String {
    let stack = |stack: &crate::rules::backpack::Stack| {
        say!(
            words,
            "stats-backpack.stack",
            item = Value::Name("item", stack.item),
            count = stack.count,
            price = stack.price
        )
    };
    let stacks: Vec<String> = items.stacks().iter().map(stack).collect();
    if stacks.is_empty() {
        return say!(words, "stats-backpack.empty");
    }
    say!(words, "stats-backpack.value", stacks = stacks.join(", "), worth = coins(items.worth()))
}

pub fn unpacking(scene: &Scene) -> String {
    let words = scene.words();
    let ways = scene.rules.home.unpack.iter().map(|(item, contents)| {
        let gives = Value::Count(event::unit(contents.supply()), contents.count);
        say!(words, "about-unpack.way", item = Value::LowerName("item", *item), gives)
    });
    say!(words, "about-unpack", ways = ways.collect::<Vec<_>>().join(", "))
}

/// Each different recipe that is still to be made, once.
pub fn attachments(page: &mut Page, scene: &Scene, hero: &Hero) {
    let (words, mut told) = (scene.words(), Vec::new());
    for attachment in scene.rules.home.attachments().iter().filter(|made| !hero.attachments.contains(&made.id)) {
        let cost = price(words, attachment.cost());
        if !told.contains(&cost) {
            let sharing = scene.rules.home.attachments().iter().filter(|other| price(words, other.cost()) == cost);
            let names = sharing.map(|other| words.label("attachment", &other.id)).collect::<Vec<_>>().join(", ");
            page.line(Tone::Plain, &say!(words, "intro-attachments", names, cost = cost.clone()));
            page.line(Tone::Plain, &missing(scene, hero, attachment.cost()).unwrap_or_default());
            told.push(cost);
        }
    }
}

pub fn effect(scene: &Scene, attachment: &Attachment) -> String {
    let (words, per_point) = (scene.words(), scene.rules.hunts.combat.hit_chance_per_accuracy);
    let ratio = |ratio: Ratio| (ratio != Ratio::ZERO).then_some(Value::Percent(ratio));
    let effects = [
        ("about-attachment.accuracy", ratio(per_point.times(attachment.accuracy))),
        ("about-attachment.stealth", ratio(attachment.stealth)),
        ("about-attachment.damage", ratio(attachment.damage)),
    ];
    let effects = effects.into_iter().filter_map(|(key, amount)| Some(say!(words, key, amount = amount?)));
    let effects = effects.collect::<Vec<_>>().join(", ");
    say!(words, "about-attachment", weapon = Value::Name("weapon", attachment.weapon), effects)
}

pub fn price(words: Words, cost: Cost) -> String {
    let materials = cost.materials.iter().map(|(item, count)| portion(words, *item, *count));
    [say!(words, "unit-coins", n = cost.coins)].into_iter().chain(materials).collect::<Vec<_>>().join(", ")
}

/// What the hero lacks, and which hunt has it. `None` if nothing.
pub fn missing(scene: &Scene, hero: &Hero, cost: Cost) -> Option<String> {
    let words = scene.words();
    let short_by = cost.coins.saturating_sub(hero.coins);
    let money = (short_by > 0).then(|| say!(words, "unit-coins", n = short_by));
    let materials = crate::rules::base::crafting::lacking(hero, cost)
        .map(|(item, short_by)| sourced(scene, item, portion(words, item, short_by)));
    let things: Vec<String> = money.into_iter().chain(materials).collect();
    (!things.is_empty()).then(|| say!(words, "recipe.missing", things = things.join(", ")))
}

/// `text` with the hunt that has `item`, if one does.
pub fn sourced(scene: &Scene, item: Id, text: String) -> String {
    match scene.rules.hunts.kinds.iter().find(|hunt| hunt.loot.contains(&item)) {
        Some(hunt) => say!(scene.words(), "recipe.source", thing = text, hunt = Value::LowerName("hunt", hunt.id)),
        None => text,
    }
}

fn portion(words: Words, item: Id, count: u64) -> String {
    say!(words, "recipe.portion", item = Value::LowerName("item", item), count)
}
