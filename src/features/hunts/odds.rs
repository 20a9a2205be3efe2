//! What a hunt's odds are in the armour that is worn, and which armour suits it. The menu tells of them, and so does a death.

use futures_util::future::BoxFuture;

use crate::{
    account::Account,
    framework::{CommandError, Draft, Section, Services, View},
    rules::{
        Event, Hero, Id,
        hero::HeroEvent,
        hunts::odds,
        tables::{Danger, HuntKind},
    },
    text::{Canvas, Tone, Value, memo, say},
};

/// The advice after a death on this hunt.
struct Hindsight(Id);

/// Describes a dangerous hunt's odds for the hero as they are now.
pub fn describe(view: &View, hunt: Id) -> Option<String> {
    let hunt = view.rules.hunts.kinds.find(hunt).filter(|hunt| hunt.danger != Danger::None)?;
    Some(sentence(view, "hunt_odds", view.hero()?, hunt))
}

pub fn is_a_death(_: &Services, _: &Account, draft: &Draft) -> bool {
    draft.events.iter().any(|event| matches!(event, Event::Hero(HeroEvent::Death { .. })))
}

pub fn advise<'a>(
    _: &'a Services,
    before: &'a Account,
    draft: &'a mut Draft,
) -> BoxFuture<'a, Result<(), CommandError>> {
    draft.parts.extend(before.survivor.hunt.as_ref().map(|hunt| Hindsight(hunt.kind).into()));
    Box::pin(async { Ok(()) })
}

impl Section for Hindsight {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        if let Some(hero) = view.hero() {
            let (healed, hunt) = (odds::fresh(hero, hero.armour, view.rules), view.rules.hunts.kinds.get(self.0));
            canvas.line(Tone::Chat, &sentence(view, "hunt_hindsight", &healed, hunt));
        }
    }
}

/// The trials take a while, so their sentence is remembered for as long as the hero's numbers stay.
fn sentence(view: &View, message: &str, hero: &Hero, hunt: &HuntKind) -> String {
    let (rules, fresh) = (view.rules, odds::fresh(hero, hero.armour, view.rules));
    let gear = (view.locale.serial, hunt.id, &fresh);
    memo::recall((message, gear, hero.hp, hero.energy, hero.ammo, hero.durability()), || {
        let safest = memo::recall(("armour", gear), || odds::safest_armour(hero, hunt, rules).to_string());
        let armour = safest.parse().unwrap_or(hero.armour);
        let (risk, is_worn) = (odds::death_percent(hero, hunt, rules), armour == hero.armour);
        let other_risk =
            if is_worn { risk } else { odds::death_percent(&odds::in_armour(hero, armour, rules), hunt, rules) };
        say!(view.words(), message, risk, is_worn, other_risk, armour = Value::LowerName("armour", armour))
    })
}
