//! The screen [`LEVEL_UP`], where the player picks a gift.

use crate::{
    framework::{Behaviour, Command, Screen, Topic, View, menu},
    rules::{
        Event, Id, Named, Situation,
        levels::{Gift, LevelEvent, TakeGift},
    },
    text::{Canvas, Fact, Tone, coins, fact, key, name, say},
};

pub static LEVEL_UP: Screen = Screen {
    intro: Some(intro),
    is_outdated: Some(|_, events| {
        events.iter().any(|event| matches!(event, Event::Level(LevelEvent::GiftTaken { .. })))
    }),
    ..Screen::surprise("level_up", &[Situation::Gift])
};

pub const TAKE_GIFT: Command =
    Command::for_each("gift", offer, Behaviour::Play(|id| Some(Box::new(TakeGift { gift: Gift::called(&id)? }))))
        .on(&LEVEL_UP, 1)
        .about(|view, id| Some(effect(view, Gift::called(&id)?)));
pub const TOPIC: Topic = Topic { position: 5, id: "levels", write: explain };

pub fn describe(event: &LevelEvent) -> (Tone, Fact) {
    match *event {
        LevelEvent::LevelUp { level } => (Tone::Good, fact!("level_up", level)),
        LevelEvent::GiftTaken { gift } => (Tone::Plain, fact!("gift", gift = name("gift", gift))),
    }
}

fn offer(view: &View) -> Vec<Id> {
    view.hero().into_iter().flat_map(|hero| &hero.gifts.offer).map(|gift| Id::of(gift.name())).collect()
}

fn intro(canvas: &mut Canvas, view: &View) {
    if let Some(hero) = view.hero() {
        canvas.line(Tone::Plain, &say!(view.words(), "intro-level_up", waiting = hero.gifts.waiting));
    }
}

fn effect(view: &View, gift: Gift) -> String {
    let gifts = &view.rules.hero.gifts;
    let amount = match gift {
        Gift::Hp => gifts.hp.into(),
        Gift::Coins => coins(gifts.coins),
        Gift::Damage => gifts.damage.into(),
        Gift::LootSpeed => gifts.loot_speed.into(),
        Gift::InstantKill => gifts.instant_kill.into(),
        Gift::Absorption => gifts.absorption.into(),
    };
    say!(view.words(), &key(["about-gift.", gift.name()]), amount)
}

fn explain(canvas: &mut Canvas, view: &View) {
    let (terms, Some(hero)) = (&view.rules.hero, view.hero()) else { return };
    let (xp, offered) = (hero.xp_next(view.rules), terms.levels.gifts_offered);
    let (kill, absorption) = (terms.gifts.instant_kill_cap, terms.gifts.absorption_cap);
    canvas.line(Tone::Plain, &say!(view.words(), "manual-levels", xp, offered, kill, absorption));
    let rows = Gift::all().map(|gift| menu::topic_row(view, "gift", gift.name(), effect(view, gift)));
    canvas.table(&rows.collect::<Vec<_>>());
}
