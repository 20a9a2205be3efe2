//! The next goal, in words.

use super::{
    Scene, crafting,
    words::{Value, coins, key, mode, say},
};
use crate::rules::{Survivor, base::crafting::Cost, base::goal::Goal};

pub fn describe(scene: &Scene, survivor: &Survivor) -> (&'static str, String) {
    let (words, rules, hero) = (scene.words(), scene.rules, &survivor.hero);
    let goal = crate::rules::base::goal::next(survivor, rules, scene.now_ms);
    let message = key(["goal-", goal.into()]);
    let with_recipe =
        |text: String, cost: Option<Cost>| match cost.and_then(|cost| crafting::missing(scene, hero, cost)) {
            Some(missing) => [text, missing].join(" "),
            None => text,
        };
    let text = match goal {
        Goal::Heal | Goal::Rest | Goal::Restock | Goal::Repair | Goal::FirstRecord => say!(words, &message),
        Goal::Collect { coins: mined } => say!(words, &message, mined = coins(mined)),
        Goal::Charge => {
            let battery = rules.home.farm.battery;
            say!(words, &message, item = crafting::sourced(scene, battery, words.lower_label("item", &battery)))
        }
        Goal::Weapon { weapon, short_by } => say!(words, &message, weapon = Value::Name("weapon", weapon), short_by),
        Goal::Rig => {
            with_recipe(say!(words, &message, number = hero.farm.rigs + 1), hero.farm.next_rig(&rules.home.farm))
        }
        Goal::Attachment(id) => {
            let text = say!(words, &message, attachment = Value::LowerName("attachment", id));
            with_recipe(text, rules.home.attachment(id).map(|attachment| attachment.cost()))
        }
        Goal::Record { difficulty, best } => {
            say!(words, &message, difficulty = mode(difficulty), level = best.max_level)
        }
    };
    (goal.into(), text)
}
