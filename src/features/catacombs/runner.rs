//! What the runner carries, in words.

use crate::{
    framework::{Section, View, menu},
    rules::{
        Named, Span,
        catacombs::{Find, Run, WeaponKind, blow_span},
        tables::AddedBonus,
    },
    text::{Canvas, Tone, Value, Words, coins, key, say},
};

/// Returns a line about the weapons, and one about the pockets if anything is in them.
pub fn belongings(view: &View, run: &Run) -> Vec<String> {
    let words = view.words();
    let pockets = run.runner.pockets.iter().map(|(bonus, count)| portion(view, Find::Bonus(*bonus), *count));
    let pockets = Some(pockets.collect::<Vec<_>>().join(", ")).filter(|things| !things.is_empty());
    let pockets = pockets.map(|things| say!(words, "runner-pockets", things));
    [say!(words, "runner-weapons", weapons = weapons(view))].into_iter().chain(pockets).collect()
}

pub fn weapons(view: &View) -> String {
    view.run()
        .into_iter()
        .flat_map(|run| run.runner.weapons.keys())
        .filter_map(|kind| weapon(view, *kind))
        .collect::<Vec<_>>()
        .join(", ")
}

/// Describes a weapon that the runner has, with its damage now and its uses.
pub fn weapon(view: &View, kind: WeaponKind) -> Option<String> {
    let (words, rules, run) = (view.words(), &view.rules.catacombs, view.run()?);
    let weapon = run.runner.weapons.get(&kind)?;
    let boosted = |damage| run.fight.as_ref().map_or(damage, |fight| fight.boosted(weapon, damage, rules));
    let key = if kind == WeaponKind::Fist { "runner-weapon.endless" } else { "runner-weapon" };
    let damage = blow_span(weapon.max_damage, rules).map(boosted);
    Some(say!(words, key, weapon = menu::usage(words, "find", kind.name()), damage, uses = weapon.uses))
}

/// Says how much of something was found. A mod may leave the words for that to the game.
pub fn portion(view: &View, find: Find, amount: u64) -> String {
    let (words, own, thing) = (view.words(), key(["portion-", &find.id()]), Value::LowerName("find", find.id()));
    let added = if let Find::Bonus(kind) = find { view.rules.catacombs.bonuses.added.get(&kind) } else { None };
    match added {
        _ if view.locale.has(&own) => say!(words, &own, n = amount),
        Some(bonus) => {
            say!(words, "added_bonus", thing, benefit = benefit(words, bonus, Span { min: amount, max: amount }))
        }
        None => say!(words, "added_weapon", thing, uses = amount),
    }
}

/// Says what a bonus that the content has added gives.
pub fn benefit(words: Words, bonus: &AddedBonus, amount: Span) -> String {
    let weapon = bonus.weapon.map(|kind| words.lower_label("find", kind.name())).unwrap_or_default();
    say!(words, "added_benefit", gives = bonus.gives.name(), amount, weapon)
}

/// The runner's state and all that they carry.
pub struct Inventory;

impl Section for Inventory {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        let Some(run @ Run { runner, .. }) = view.run() else { return };
        canvas.line(
            Tone::Plain,
            &say!(view.words(), "runner_state", hp = runner.hp, max_hp = runner.max_hp, coins = coins(runner.coins)),
        );
        canvas.line(Tone::Plain, &belongings(view, run).join("\n"));
    }
}
