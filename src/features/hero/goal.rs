//! The next goal, in words.

use crate::{
    features::home,
    framework::View,
    rules::{
        Survivor,
        base::{crafting::Cost, goal::Goal},
    },
    text::{Canvas, Tone, Value, coins, key, mode, say},
};

pub fn write(canvas: &mut Canvas, view: &View) {
    if let Some(survivor) = view.survivor() {
        canvas.line(Tone::Good, &say!(view.words(), "goal", text = describe(view, survivor).1));
    }
}

/// Returns the goal's id and its text.
pub fn describe(view: &View, survivor: &Survivor) -> (&'static str, String) {
    let (words, rules, hero) = (view.words(), view.rules, &survivor.hero);
    let goal = crate::rules::base::goal::next(survivor, rules, view.now_ms);
    let message = key(["goal-", goal.into()]);
    let with_recipe = |text: String, cost: Option<Cost>| match cost.and_then(|cost| home::missing(view, hero, cost)) {
        Some(missing) => [text, missing].join(" "),
        None => text,
    };
    let text = match goal {
        Goal::Heal | Goal::Rest | Goal::Restock | Goal::Repair | Goal::FirstRecord => say!(words, &message),
        Goal::Collect { coins: mined } => say!(words, &message, mined = coins(mined)),
        Goal::Charge => {
            let battery = rules.home.farm.battery;
            say!(words, &message, item = home::sourced(view, battery, words.lower_label("item", &battery)))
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
