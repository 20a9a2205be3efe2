//! The screen [`STEALTH`], where the hero tries to get past a zombie unseen.

use crate::{
    framework::{Behaviour, Command, FIXED, Screen, Topic, View, menu},
    rules::{
        Event, Id, Named, Situation,
        hunts::stealth::{self, Evade, StealthEvent, Tactic},
        number::product,
    },
    text::{Canvas, Fact, Tone, fact, key, say},
};

pub static STEALTH: Screen = Screen {
    intro: Some(intro),
    is_outdated: Some(|_, events| {
        events.iter().any(|event| matches!(event, Event::Stealth(StealthEvent::StoneMissed { .. })))
    }),
    ..Screen::surprise("stealth", &[Situation::Stealth])
};

pub const EVADE: Command = Command::for_each(
    FIXED,
    |_| Tactic::ids(),
    Behaviour::Play(|id| Some(Box::new(Evade { tactic: Tactic::called(&id)? }))),
)
.on(&STEALTH, 1)
.about(about);
pub const TOPIC: Topic = Topic { position: 3, id: "stealth", write: explain };

pub fn describe(event: &StealthEvent) -> (Tone, Fact) {
    match *event {
        StealthEvent::Lurker => (Tone::Bad, fact!("lurker")),
        StealthEvent::Evaded { tactic, xp } => (Tone::Good, fact!("evaded", action = tactic.name(), xp)),
        StealthEvent::StoneMissed { threat } => (Tone::Plain, fact!("stone_missed", threat)),
        StealthEvent::Caught { damage } => (Tone::Bad, fact!("caught", damage)),
    }
}

fn about(view: &View, id: Id) -> Option<String> {
    let chance = Tactic::called(&id)?.chance(view.hero()?, view.rules);
    Some(say!(view.words(), &key(["about-", &id]), chance, items = view.rules.hunts.stealth.sneak_items))
}

fn intro(canvas: &mut Canvas, view: &View) {
    let Some((hero, hunt)) = view.hero().zip(view.survivor().and_then(|survivor| survivor.hunt.as_ref())) else {
        return;
    };
    let damage = view.rules.hunts.stealth.caught_damage.map(|roll| stealth::caught_damage(hunt, roll, view.rules));
    let deadly = damage.max >= hero.hp;
    canvas.line(Tone::Plain, &say!(view.words(), "intro-stealth", threat = hunt.threat, damage, deadly));
}

fn explain(canvas: &mut Canvas, view: &View) {
    let hunts = &view.rules.hunts;
    let damage = hunts.stealth.caught_damage.map(|roll| product(roll, &[hunts.stealth.caught_multiplier]));
    canvas.line(Tone::Plain, &say!(view.words(), "manual-stealth", damage, xp = hunts.combat.kill_xp));
    canvas.table(&menu::menu_rows(view, &STEALTH));
}
