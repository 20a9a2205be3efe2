//! What a recipe costs, what the hero lacks for it and where that is found, in words.

use crate::{
    framework::View,
    rules::{
        Hero, Id,
        base::crafting::{self, Cost},
    },
    text::{Value, Words, say},
};

pub fn price(words: Words, cost: Cost) -> String {
    let materials = cost.materials.iter().map(|(item, count)| portion(words, *item, *count));
    let is_free = cost.coins == 0 && !cost.materials.is_empty();
    (!is_free)
        .then(|| say!(words, "unit-coins", n = cost.coins))
        .into_iter()
        .chain(materials)
        .collect::<Vec<_>>()
        .join(", ")
}

/// Says what the hero lacks, if anything, and which hunt has it.
pub fn missing(view: &View, hero: &Hero, cost: Cost) -> Option<String> {
    let words = view.words();
    let short_by = cost.coins.saturating_sub(hero.coins);
    let money = (short_by > 0).then(|| say!(words, "unit-coins", n = short_by));
    let materials = crafting::lacking(hero, cost).map(|(item, count)| sourced(view, item, portion(words, item, count)));
    let things: Vec<String> = money.into_iter().chain(materials).collect();
    (!things.is_empty()).then(|| say!(words, "recipe.missing", things = things.join(", ")))
}

/// Adds to `text` the hunt that has `item`, if one does.
pub fn sourced(view: &View, item: Id, text: String) -> String {
    match view.rules.hunts.kinds.iter().find(|hunt| hunt.loot.contains(&item)) {
        Some(hunt) => say!(view.words(), "recipe.source", thing = text, hunt = Value::LowerName("hunt", hunt.id)),
        None => text,
    }
}

fn portion(words: Words, item: Id, count: u64) -> String {
    say!(words, "recipe.portion", item = Value::LowerName("item", item), count)
}
