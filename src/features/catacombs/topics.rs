//! The help topics about the catacombs, their enemies and their finds.

use super::{entrance::DIFFICULTY, runner};
use crate::{
    framework::{Topic, View, menu},
    rules::{
        Id, Named, Ratio,
        catacombs::{Difficulty, EnemyKind, Kit, WeaponKind, blow_span},
    },
    text::{Canvas, Tone, Value, coins, say},
};

pub const ALL: &[Topic] = &[
    Topic { position: 15, id: "catacombs", write: catacombs },
    Topic { position: 16, id: "enemies", write: enemies },
    Topic { position: 17, id: "finds", write: finds },
];

fn catacombs(canvas: &mut Canvas, view: &View) {
    let (hp, stairs) = (view.rules.catacombs.runner.hp, &view.rules.catacombs.stairs);
    let (gain, heals, xp) = (stairs.max_hp_gain, stairs.heals, stairs.xp_per_depth);
    canvas.line(Tone::Plain, &say!(view.words(), "manual-catacombs", hp, gain, heals, xp));
    canvas.table(&menu::menu_rows(view, &DIFFICULTY));
}

fn enemies(canvas: &mut Canvas, view: &View) {
    let (words, rules) = (view.words(), &view.rules.catacombs);
    let growth = |level: Difficulty| {
        let factor = say!(words, "manual-enemies.growth", factor = Value::Factor(*rules.growth.get(level)));
        format!("{} {factor}", words.lower_label("difficulty", level.name()))
    };
    let growth = Difficulty::all().map(growth).collect::<Vec<_>>().join(", ");
    canvas.line(Tone::Plain, &say!(words, "manual-enemies", growth, keeper = Value::Factor(rules.keeper_hp)));
    let rows = rules
        .enemy_kinds()
        .filter_map(|kind| Some(menu::topic_row(view, "enemy", kind.name(), enemy_terms(view, kind)?)));
    canvas.table(&rows.collect::<Vec<_>>());
}

fn finds(canvas: &mut Canvas, view: &View) {
    let (words, rules) = (view.words(), &view.rules.catacombs);
    canvas.line(Tone::Plain, &say!(words, "manual-finds", uses = rules.runner.max_uses, radius = rules.tower_radius));
    let weapon = |kind: WeaponKind| {
        let found = rules.weapon(kind)?;
        let text = say!(words, "manual-finds.weapon", damage = blow_span(found.max_damage, rules), uses = found.uses);
        Some(menu::topic_row(view, "find", kind.name(), text))
    };
    let kit = |kit: Kit| {
        let (hp, boost) = (rules.bonuses.medkit_hp, Value::Factor(rules.bonuses.boost));
        let (carry, price) = (rules.kit(kit).carry, coins(rules.kit(kit).price));
        let text = say!(words, "manual-finds.kit", kit = kit.name(), hp, boost, carry, price);
        menu::topic_row(view, "find", kit.name(), text)
    };
    let added =
        rules.bonuses.added.iter().map(|(kind, bonus)| {
            menu::topic_row(view, "find", kind.name(), runner::benefit(words, bonus, bonus.amount))
        });
    canvas.table(&rules.weapon_kinds().filter_map(weapon).chain(Kit::all().map(kit)).chain(added).collect::<Vec<_>>());
}

pub fn enemy_terms(view: &View, kind: EnemyKind) -> Option<String> {
    let (words, rules) = (view.words(), &view.rules.catacombs);
    let enemy = rules.enemy(kind)?;
    let damage = blow_span(enemy.max_damage, rules);
    let mut parts = vec![say!(words, "manual-enemies.enemy", hp = enemy.hp, damage, coins = coins(enemy.coins))];
    parts.extend(enemy.ailment.as_ref().map(|venom| {
        let (kind, turns) =
            (Value::LowerName("ailment", Id::of(venom.kind.name())), Value::Count("turns", venom.turns));
        say!(words, "manual-enemies.ailment", chance = venom.chance, kind, damage = venom.damage, turns)
    }));
    parts.extend(
        (enemy.drops_weapon > Ratio::ZERO).then(|| say!(words, "manual-enemies.drop", chance = enemy.drops_weapon)),
    );
    Some(parts.join("; "))
}
