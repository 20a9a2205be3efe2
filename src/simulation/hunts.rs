//! Measuring one hunt by a new hero, many times over. Each [`Setup`] of hunt, style and gear gets a [`Row`].

use serde::Serialize;

use super::{Settings, Trial, per_minute};
use crate::rules::{
    Event, Hero, Id, Rules, Situation,
    hero::HeroEvent,
    hunts::{
        combat::{Panic, Retreat, Shoot},
        hunt::StartHunt,
        stealth::{Evade, Tactic},
    },
    levels::TakeGift,
    named,
    tables::{Danger, HuntKind},
};

/// Between two hunts a player chooses the hunt, sells, and runs one errand for upkeep.
const COMMANDS_AT_THE_BASE: u64 = 3;

named! {
    /// A way to play a hunt. `HideThenFlee` hides until the first failure, and then flees.
    Style { Search, Shoot, Hide, HideThenFlee }
}

/// One combination of hunt, style and gear to measure.
#[derive(Clone, Copy, Serialize)]
pub struct Setup {
    pub hunt: Id,
    pub style: Style,
    pub armour: Id,
    pub weapon: Id,
}

/// How often one setup dies, and what it earns after upkeep.
#[derive(Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub setup: Setup,
    pub death_rate: f64,
    pub coins_per_hunt: f64,
    pub coins_per_minute: f64,
}

pub fn setups(rules: &Rules) -> Vec<Setup> {
    let styles = |hunt: &HuntKind| match hunt.danger {
        Danger::None => &[Style::Search][..],
        Danger::Fight => &[Style::Shoot],
        Danger::Stealth => &[Style::Hide, Style::HideThenFlee],
    };
    let mut setups = Vec::new();
    for (hunt, style) in rules.hunts.kinds.iter().flat_map(|hunt| styles(hunt).iter().map(|style| (hunt.id, *style))) {
        for armour in rules.base.armours.iter() {
            setups.extend(rules.base.weapons.iter().map(|weapon| Setup {
                hunt,
                style,
                armour: armour.id,
                weapon: weapon.id,
            }));
        }
    }
    setups
}

pub fn measure(setup: Setup, rules: &Rules, settings: Settings) -> Row {
    let (mut deaths, mut coins, mut ms) = (0.0, 0.0, 0.0);
    for number in 0..settings.trials {
        let mut trial = Trial::new(number, rules, settings);
        let hero = &mut trial.survivor.hero;
        (hero.armour, hero.weapon) = (setup.armour, setup.weapon);
        hero.weapons.insert(setup.weapon, rules.base.bench.durability);
        hero.level = hero.level.max(rules.hunts.kinds.get(setup.hunt).min_level);
        hero.hp = hero.max_hp(rules);
        let fresh = hero.clone();
        match hunt(&mut trial, setup) {
            // What dying costs depends on the purse, so it counts only as a hunt with no income.
            true => deaths += 1.0,
            false => coins += trial.survivor.hero.backpack.worth() as f64 - upkeep(&fresh, &trial.survivor.hero, rules),
        }
        ms += trial.ms as f64 + (COMMANDS_AT_THE_BASE * settings.command_ms) as f64;
    }
    let trials = settings.trials as f64;
    Row {
        setup,
        death_rate: deaths / trials,
        coins_per_hunt: (coins / trials).round(),
        coins_per_minute: per_minute(coins, ms),
    }
}

/// Plays one hunt, and returns whether the hero died.
fn hunt(trial: &mut Trial, setup: Setup) -> bool {
    let mut events = trial.play(&StartHunt { kind: setup.hunt });
    while let Some(hunt) = trial.survivor.hunt.as_ref().filter(|_| events.is_some()) {
        let flees = setup.style == Style::HideThenFlee && hunt.threat > 1;
        events = match trial.survivor.situation() {
            Situation::Gift => {
                trial.survivor.hero.gifts.offer.first().copied().and_then(|gift| trial.play(&TakeGift { gift }))
            }
            Situation::Combat => trial.play(&Shoot).or_else(|| trial.play(&Retreat)).or_else(|| trial.play(&Panic)),
            Situation::Stealth => trial.play(&Evade { tactic: if flees { Tactic::Flee } else { Tactic::Hide } }),
            _ => trial.search(),
        };
    }
    events.unwrap_or_default().iter().any(|event| matches!(event, Event::Hero(HeroEvent::Death { .. })))
}

/// Returns what it costs to make the hero as they were before.
fn upkeep(before: &Hero, after: &Hero, rules: &Rules) -> f64 {
    let (bench, lost) = (&rules.base.bench, |before: u64, after: u64| before.saturating_sub(after) as f64);
    lost(before.hp, after.hp) * rules.base.hospital.coins_per_hp as f64
        + lost(before.ammo, after.ammo) * bench.ammo_price as f64
        + lost(before.durability(), after.durability()) * bench.repair_price as f64 / bench.durability as f64
}
