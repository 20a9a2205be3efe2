//! The events of a run, as facts and as sentences.

use std::collections::BTreeMap;

use super::runner::portion;
use crate::{
    framework::{View, draw},
    rules::{
        Event, Named,
        catacombs::{EnemyKind, Find, RunEvent, WeaponKind},
        number::add,
    },
    text::{Canvas, Fact, Tone, Value, Words, coins, fact, mode, name, say},
};

pub fn describe(event: &Event, _: Words) -> Option<(Tone, Fact)> {
    use RunEvent as E;
    use Tone::{Bad, Good, Loot, Plain};
    let Event::Run(event) = event else { return None };
    let find = |find: Find| Value::Name("find", find.id());
    let enemy = |kind: EnemyKind| Value::Name("enemy", kind.id());
    Some(match *event {
        E::LevelEntered { depth } => (Plain, fact!("level_entered", level = depth)),
        E::Explored { cells } => (Plain, fact!("explored", cells = Value::Count("cells", cells))),
        E::Bumped => (Plain, fact!("bumped")),
        E::Found { find: thing, amount } => (Loot, fact!("found", thing = find(thing), amount)),
        E::LeftBehind { find: thing } => (Plain, fact!("left_behind", thing = find(thing))),
        E::Tower => (Loot, fact!("tower")),
        E::Enemy { kind, keeper } => (Bad, fact!("enemy", kind = enemy(kind), keeper)),
        E::Blow { weapon, damage, left } => (Plain, fact!("blow", weapon = weapon.id().to_string(), damage, left)),
        E::WeaponSpent { weapon } => (Plain, fact!("weapon_spent", weapon = weapon.id().to_string())),
        E::Boosted { kit } => (Plain, fact!("boosted", thing = kit.name())),
        E::Bitten { kind, damage } => (Bad, fact!("bitten", kind = enemy(kind), damage)),
        E::Afflicted { kind, damage, turns } => {
            (Bad, fact!("afflicted", kind = name("ailment", kind), damage, turns = Value::Count("turns", turns)))
        }
        E::Suffered { kind, damage } => (Bad, fact!("suffered", kind = name("ailment", kind), damage)),
        E::Slain { kind, coins: loot } => (Good, fact!("slain", kind = enemy(kind), coins = coins(loot))),
        E::SteppedBack => (Plain, fact!("stepped_back")),
        E::LevelCleared { depth, max_hp, healed, xp } => {
            (Good, fact!("level_cleared", level = depth, max_hp, healed, xp))
        }
        E::KitBought { kit, coins: paid } => {
            (Plain, fact!("kit_bought", thing = name("find", kit), coins = coins(paid)))
        }
        E::Surfaced => (Plain, fact!("surfaced")),
        E::RunnerFell => (Bad, fact!("runner_fell")),
        E::RunEnded { difficulty, score, record, daily, .. } => {
            let (difficulty, max_level, coins) = (mode(difficulty), score.max_level, coins(score.coins));
            (Loot, fact!("run_ended", difficulty, max_level, coins, record, daily))
        }
    })
}

/// Only events that begin with an `explore` are summed up. A replay has them among its fights, and tells every one.
pub fn write(canvas: &mut Canvas, view: &View, events: &[Event]) -> usize {
    let words = view.words();
    if let [explored @ Event::Run(RunEvent::Explored { .. }), rest @ ..] = events {
        canvas.line(Tone::Loot, &exploration(view, explored, rest));
        return events.len();
    }
    if !events.iter().any(|event| matches!(event, Event::Run(_))) {
        return 0;
    }
    for event in events {
        match *event {
            Event::Run(RunEvent::Found { find, amount }) => {
                canvas.line(Tone::Loot, &say!(words, "found", things = portion(view, find, amount)));
            }
            // The usual sentences know only the built-in weapons.
            Event::Run(RunEvent::Blow { weapon: WeaponKind::Added(id), damage, left }) => {
                canvas.line(
                    Tone::Plain,
                    &say!(words, "added_weapon_blow", weapon = Value::Name("find", id), damage, left),
                );
            }
            Event::Run(RunEvent::WeaponSpent { weapon: WeaponKind::Added(id) }) => {
                canvas.line(Tone::Plain, &say!(words, "added_weapon_spent", weapon = Value::Name("find", id)));
            }
            Event::Run(_) => draw::sentence(canvas, view, event),
            _ => draw::events(canvas, view, std::slice::from_ref(event)),
        }
    }
    events.len()
}

/// Sums up an `explore` in one paragraph, however many cells it took.
fn exploration(view: &View, explored: &Event, events: &[Event]) -> String {
    let (words, mut totals, mut others) = (view.words(), BTreeMap::new(), Vec::new());
    for event in events {
        match event {
            Event::Run(RunEvent::Found { find, amount }) => {
                let total = totals.entry(*find).or_insert(0);
                *total = add(*total, *amount);
            }
            // The map marks what was left behind.
            Event::Run(RunEvent::LeftBehind { .. }) => {}
            _ if others.contains(&event) => {}
            _ => others.push(event),
        }
    }
    let sentence = |event| words.fact("event", &view.registry.describe(event, words).1);
    let mut sentences = vec![sentence(explored)];
    if !totals.is_empty() {
        let things: Vec<String> = totals.into_iter().map(|(find, amount)| portion(view, find, amount)).collect();
        sentences.push(say!(words, "found", things = things.join(", ")));
    }
    sentences.extend(others.into_iter().map(sentence));
    sentences.join(" ")
}
