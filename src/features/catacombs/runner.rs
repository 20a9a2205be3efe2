//! What the runner carries, in words.

use crate::{
    framework::{Section, View, menu},
    rules::{
        Named,
        catacombs::{Find, Run, WeaponKind, blow_span},
    },
    text::{Canvas, Tone, Words, coins, key, say},
};

/// Returns a line about the weapons, and one about the pockets if anything is in them.
pub fn belongings(view: &View, run: &Run) -> Vec<String> {
    let words = view.words();
    let pockets = run.runner.pockets.iter().map(|(bonus, count)| portion(words, Find::Bonus(*bonus), *count));
    let pockets = Some(pockets.collect::<Vec<_>>().join(", ")).filter(|things| !things.is_empty());
    let pockets = pockets.map(|things| say!(words, "runner-pockets", things));
    [say!(words, "runner-weapons", weapons = weapons(view))].into_iter().chain(pockets).collect()
}

pub fn weapons(view: &View) -> String {
    WeaponKind::all().filter_map(|kind| weapon(view, kind)).collect::<Vec<_>>().join(", ")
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

pub fn portion(words: Words, find: Find, amount: u64) -> String {
    say!(words, &key(["portion-", find.name()]), n = amount)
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
