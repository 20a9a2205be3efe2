//! The screen [`FIGHT`], where the runner fights an enemy on the board.

use std::collections::BTreeSet;

use super::{runner, underground};
use crate::{
    features::hunts::{self, Peril},
    framework::{self, Behaviour, Call, Command, Context, Outcome, Screen, View, arguments, handler, menu},
    rules::{
        Id, Named, Situation,
        catacombs::{Kit, Move, WeaponKind, blow_span},
        number::add,
    },
    text::{Tone, Value, key, say},
};

/// The weapons are one line of the introduction, so the menu leaves them out.
pub static FIGHT: Screen = Screen {
    back: None,
    intro: Some(|canvas, view| canvas.line(Tone::Plain, &opponent(view).unwrap_or_default())),
    lists_only_numbered: true,
    is_a_surprise: true,
    ..underground("fight", &[Situation::Fight])
};

pub const ATTACK: Command =
    Command::running("attack", handler!(attack)).on(&FIGHT, 1).about(about_attack).implying(names_the_enemy);
pub const BOOST: Command = Command::for_each(
    "find",
    |_| [Kit::Rage, Kit::Accuracy].map(|kit| Id::of(kit.name())).into(),
    Behaviour::Play(|id| Some(Box::new(Move::Use(Kit::called(&id)?)))),
)
.on(&FIGHT, 3)
.about(about_boost);
pub const RETREAT: Command = Command::playing("retreat", |_| Some(Box::new(Move::Retreat)))
    .on(&FIGHT, 4)
    .about(|view, _| Some(say!(view.words(), "about-step_back")));
pub const AUTO: Command =
    Command::running("auto", |context, call| Box::pin(hunts::fight_on(context, call, peril, handler!(attack))))
        .on(&FIGHT, 5)
        .checked_by(|view, _| hunts::check_auto(peril(view)))
        .about(|view, _| hunts::about_auto(view, peril(view)));
pub const WEAPON: Command =
    Command::for_each("find", weapon_ids, Behaviour::Play(|id| Some(Box::new(Move::Attack(Some(WeaponKind::of(id)))))))
        .on(&FIGHT, 6)
        .without_number()
        .about(|_, _| None);

/// Describes the enemy, and on a second line the weapons at hand.
pub fn opponent(view: &View) -> Option<String> {
    let enemy = view.run()?.opponent()?;
    let (kind, damage) = (Value::Name("enemy", enemy.kind.id()), blow_span(enemy.max_damage, &view.rules.catacombs));
    let (level, hp, max_hp) = (enemy.level, enemy.hp, enemy.max_hp);
    Some(say!(view.words(), "intro-fight", kind, level, hp, max_hp, damage, weapons = runner::weapons(view)))
}

/// Lists the weapons of the content, and any that the runner holds although the content has lost them.
fn weapon_ids(view: &View) -> Vec<Id> {
    let held = view.run().into_iter().flat_map(|run| run.runner.weapons.keys().copied());
    let kinds: BTreeSet<WeaponKind> =
        view.rules.catacombs.weapon_kinds().chain(held).chain([WeaponKind::Fist]).collect();
    kinds.into_iter().map(WeaponKind::id).collect()
}

/// Takes the name of a weapon, or nothing for the strongest.
async fn attack(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let named = |view: &View| {
        let id = menu::find(view, &menu::choices(view), call.arguments)?.id;
        weapon_ids(view).contains(&id).then(|| WeaponKind::of(id))
    };
    let weapon = if call.arguments.is_empty() { None } else { Some(named(&context.view()).ok_or(call.usage())?) };
    framework::play(context, &Move::Attack(weapon), &FIGHT).await
}

fn names_the_enemy(view: &View, word: &str) -> bool {
    arguments::names(
        view,
        word,
        "foe",
        ("enemy", view.run().and_then(|run| run.opponent()).map(|enemy| enemy.kind.name())),
    )
}

fn peril(view: &View) -> Option<Peril> {
    let run = view.run()?;
    let ailment = run.fight.as_ref()?.ailment.map_or(0, |ailment| ailment.damage);
    Some(Peril { hp: run.runner.hp, worst_round: add(run.opponent()?.max_damage, ailment) })
}

fn about_attack(view: &View, _: Id) -> Option<String> {
    let run = view.run()?;
    runner::weapon(view, run.fight.as_ref()?.strongest(&run.runner, &view.rules.catacombs)?.kind)
}

fn about_boost(view: &View, id: Id) -> Option<String> {
    let (boost, have) =
        (Value::Factor(view.rules.catacombs.bonuses.boost), view.run()?.runner.count(Kit::called(&id)?));
    Some(say!(view.words(), &key(["about-", &id]), boost, have))
}
