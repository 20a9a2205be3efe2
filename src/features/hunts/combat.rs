//! The screen [`COMBAT`], where the hero fights one zombie.

use super::auto::{self, Peril};
use crate::{
    framework::{self, Call, Command, Context, Outcome, Screen, Topic, View, arguments, handler, menu},
    rules::{
        Hero, Id, Named, Rules, Situation, Span,
        hunts::{
            combat::{BodyPart, CombatEvent, Panic, Retreat, Shoot},
            hunt::{Encounter, UseMedkit},
            risen,
        },
        nickname::fold,
    },
    text::{Canvas, Fact, Tone, Value, fact, say},
};

pub static COMBAT: Screen = Screen {
    intro: Some(intro),
    is_outdated: Some(|view, _| cannot_shoot(view)),
    ..Screen::surprise("combat", &[Situation::Combat])
};

pub const SHOOT: Command =
    Command::playing("shoot", |_| Some(Box::new(Shoot))).on(&COMBAT, 1).about(about_shoot).implying(names_a_zombie);
pub const RETREAT: Command =
    Command::playing("retreat", |_| Some(Box::new(Retreat))).on(&COMBAT, 2).about(about_retreat);
pub const MEDKIT: Command =
    Command::playing("medkit", |_| Some(Box::new(UseMedkit))).on(&COMBAT, 3).about(about_medkit_in_combat);
pub const PANIC: Command = Command::playing("panic", |_| Some(Box::new(Panic))).on(&COMBAT, 4);
pub const AUTO: Command =
    Command::running("auto", |context, call| Box::pin(auto::fight_on(context, call, peril, handler!(shoot))))
        .on(&COMBAT, 5)
        .checked_by(|view, _| view.check(&Shoot).and(auto::check_auto(peril(view))))
        .about(|view, _| auto::about_auto(view, peril(view)));

pub const TOPIC: Topic = Topic { position: 2, id: "combat", write: explain };

pub fn describe(event: &CombatEvent) -> (Tone, Fact) {
    match *event {
        CombatEvent::Zombie { kind } => (Tone::Bad, fact!("zombie", kind = Value::Name("zombie", kind))),
        CombatEvent::Hit { part, damage, left } => (Tone::Plain, fact!("hit", part = part.name(), damage, left)),
        CombatEvent::InstantKill => (Tone::Good, fact!("instant_kill")),
        CombatEvent::DoubleShot => (Tone::Plain, fact!("double_shot")),
        CombatEvent::Miss => (Tone::Plain, fact!("miss")),
        CombatEvent::Struck { damage } => (Tone::Bad, fact!("struck", damage)),
        CombatEvent::Kill { xp } => (Tone::Good, fact!("kill", xp)),
        CombatEvent::Retreated => (Tone::Plain, fact!("retreated")),
        CombatEvent::RetreatFailed => (Tone::Plain, fact!("retreat_failed")),
        CombatEvent::Panicked => (Tone::Plain, fact!("panicked")),
    }
}

/// Returns the hero's damage, from a hit on a limb to one on the head.
pub fn damage_span(hero: &Hero, rules: &Rules) -> Span {
    let hits = [BodyPart::Head, BodyPart::Body, BodyPart::Limb].map(|part| hero.damage(part.multiplier(rules), rules));
    Span { min: hits.into_iter().min().unwrap_or(0), max: hits.into_iter().max().unwrap_or(0) }
}

/// Returns whether the first choice of a fight's menu, which is the shot, is unavailable.
pub fn cannot_shoot(view: &View) -> bool {
    menu::choices(view).first().is_some_and(|shoot| shoot.refusal(view).is_some())
}

/// Returns whether a word stands for the zombie that the hero faces. Any kind of zombie will do.
pub fn names_a_zombie(view: &View, word: &str) -> bool {
    let risen = view.survivor().and_then(risen::opponent).is_some_and(|risen| fold(word) == **risen.name.key());
    risen || arguments::names(view, word, "foe", ("zombie", view.rules.hunts.zombies.iter().map(|kind| &*kind.id)))
}

async fn shoot(context: &mut Context<'_>, _: Call<'_>) -> Outcome {
    framework::play(context, &Shoot, &COMBAT).await
}

fn peril(view: &View) -> Option<Peril> {
    let (hero, Encounter::Fight(zombie)) = (view.hero()?, view.survivor()?.encounter()?) else { return None };
    Some(Peril { hp: hero.hp, worst_round: zombie.threat(hero, view.rules).max })
}

pub fn about_shoot(view: &View, _: Id) -> Option<String> {
    let (hero, rules) = (view.hero()?, view.rules);
    let (chance, damage) = (hero.hit_chance(hero.held(rules), rules), damage_span(hero, rules));
    Some(say!(view.words(), "about-shoot", energy = rules.hunts.combat.shoot_energy, chance, damage))
}

pub fn about_medkit_in_combat(view: &View, _: Id) -> Option<String> {
    let (hunts, have) = (&view.rules.hunts, view.hero()?.medkits);
    Some(say!(view.words(), "about-medkit.combat", hp = hunts.medkit_hp, have, energy = hunts.combat.medkit_energy))
}

fn about_retreat(view: &View, _: Id) -> Option<String> {
    let combat = &view.rules.hunts.combat;
    Some(say!(view.words(), "about-retreat", energy = combat.retreat_energy, chance = combat.retreat_chance))
}

fn intro(canvas: &mut Canvas, view: &View) {
    let (words, Some(survivor)) = (view.words(), view.survivor()) else { return };
    let Some(Encounter::Fight(zombie)) = survivor.encounter() else { return };
    let risen = zombie.risen.as_ref().map(|risen| say!(words, "risen-name", nickname = &risen.name).into());
    let (kind, damage) =
        (risen.unwrap_or(Value::Name("zombie", zombie.kind)), zombie.threat(&survivor.hero, view.rules));
    canvas.line(Tone::Plain, &say!(words, "intro-combat", kind, hp = zombie.hp, damage));
}

fn explain(canvas: &mut Canvas, view: &View) {
    let combat = &view.rules.hunts.combat;
    let [head, body, limb] = [combat.head, combat.body, combat.limb].map(Value::Factor);
    let all = || view.rules.hunts.zombies.iter().map(|kind| view.rules.hunts.hp_of(kind));
    let hp = Span { min: all().min().unwrap_or(0), max: all().max().unwrap_or(0) };
    let text = say!(view.words(), "manual-combat", hp, head, body, limb, xp = combat.kill_xp);
    canvas.line(Tone::Plain, &text);
    canvas.table(&menu::menu_rows(view, &COMBAT));
}
