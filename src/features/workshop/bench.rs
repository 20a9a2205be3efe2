//! The screen [`BENCH`], with repairs and unpacking, and the screen [`ATTACHMENTS`].

use super::{WORKSHOP, supplies};
use crate::{
    features::home,
    framework::{Behaviour, Command, Screen, Topic, View, arguments, menu},
    rules::{
        Id, Named, Ratio,
        base::{
            crafting::{Attach, CraftingEvent, Unpack},
            workshop::Repair,
        },
        tables::Attachment,
    },
    text::{Canvas, Fact, Tone, Value, coins, fact, say},
};

pub static BENCH: Screen = Screen::shared_below(&WORKSHOP, "bench");
pub static ATTACHMENTS: Screen =
    Screen { is_question: true, intro: Some(list_recipes), ..Screen::below(&BENCH, "attachments") };

pub const OPEN: Command = Command::opening("bench", &BENCH).on(&WORKSHOP, 3);
pub const REPAIR: Command = Command::playing("repair", |_| Some(Box::new(Repair)))
    .on(&BENCH, 1)
    .about(about_repair)
    .priced(|view, _| Some(view.rules.base.bench.repair_price))
    .implying(|view, what| arguments::names(view, what, "weapons", ("weapon", view.hero().map(|hero| &*hero.weapon))));
pub const UNPACK: Command = Command::playing("unpack", |_| Some(Box::new(Unpack)))
    .on(&BENCH, 4)
    .shown_if(|view| !view.rules.home.unpack.is_empty())
    .about(about_unpack);
pub const OPEN_ATTACHMENTS: Command = Command::opening("attachments", &ATTACHMENTS)
    .on(&BENCH, 5)
    .shown_if(|view| !view.rules.home.attachments().is_empty());
pub const ATTACH: Command = Command::for_each(
    "attachment",
    |view| view.rules.home.attachments().iter().map(|attachment| attachment.id).collect(),
    Behaviour::Play(|attachment| Some(Box::new(Attach { attachment }))),
)
.on(&ATTACHMENTS, 1)
.after_verb("buy")
.priced(|view, id| Some(view.rules.home.attachment(id)?.cost().coins))
.about(|view, id| Some(effect(view, view.rules.home.attachment(id)?)));
pub const TOPIC: Topic = Topic { position: 10, id: "bench", write: explain };
pub const ATTACHMENTS_TOPIC: Topic = Topic { position: 11, id: "attachments", write: explain_attachments };

pub fn describe(event: &CraftingEvent) -> Option<(Tone, Fact)> {
    match *event {
        CraftingEvent::Unpacked { item, packs, supply, count } => {
            let (item, count) = (Value::LowerName("item", item), supplies::count(supply, count));
            Some((Tone::Plain, fact!("unpacked", item, packs, supply = supply.name(), count)))
        }
        CraftingEvent::Attached { attachment, weapon, coins: paid } => {
            let (attachment, weapon) = (Value::LowerName("attachment", attachment), Value::Name("weapon", weapon));
            Some((Tone::Loot, fact!("attached", attachment, weapon, coins = coins(paid))))
        }
        _ => None,
    }
}

fn about_repair(view: &View, _: Id) -> Option<String> {
    let (bench, have) = (&view.rules.base.bench, view.hero()?.durability());
    Some(say!(view.words(), "about-repair", price = coins(bench.repair_price), have, cap = bench.durability))
}

fn about_unpack(view: &View, _: Id) -> Option<String> {
    let words = view.words();
    let ways = view.rules.home.unpack.iter().map(|(item, contents)| {
        let gives = supplies::count(contents.supply(), contents.count);
        say!(words, "about-unpack.way", item = Value::LowerName("item", *item), gives)
    });
    Some(say!(words, "about-unpack", ways = ways.collect::<Vec<_>>().join(", ")))
}

/// Lists each different recipe that is still to be made, once.
fn list_recipes(canvas: &mut Canvas, view: &View) {
    let (words, all, Some(hero)) = (view.words(), view.rules.home.attachments(), view.hero()) else { return };
    let mut told = Vec::new();
    for attachment in all.iter().filter(|made| !hero.attachments.contains(&made.id)) {
        let cost = home::price(words, attachment.cost());
        if !told.contains(&cost) {
            let sharing = all.iter().filter(|other| home::price(words, other.cost()) == cost);
            let names = sharing.map(|other| words.label("attachment", &other.id)).collect::<Vec<_>>().join(", ");
            canvas.line(Tone::Plain, &say!(words, "intro-attachments", names, cost = cost.clone()));
            canvas.line(Tone::Plain, &home::missing(view, hero, attachment.cost()).unwrap_or_default());
            told.push(cost);
        }
    }
}

fn effect(view: &View, attachment: &Attachment) -> String {
    let (words, per_point) = (view.words(), view.rules.hunts.combat.hit_chance_per_accuracy);
    let effects = [
        ("about-attachment.accuracy", per_point.times(attachment.accuracy)),
        ("about-attachment.stealth", attachment.stealth),
        ("about-attachment.damage", attachment.damage),
    ];
    let effects = effects.into_iter().filter(|(_, amount)| *amount != Ratio::ZERO);
    let effects = effects.map(|(key, amount)| say!(words, key, amount)).collect::<Vec<_>>().join(", ");
    say!(words, "about-attachment", weapon = Value::Name("weapon", attachment.weapon), effects)
}

fn explain(canvas: &mut Canvas, view: &View) {
    canvas.line(Tone::Plain, &say!(view.words(), "manual-bench"));
    canvas.table(&menu::menu_rows(view, &BENCH));
}

fn explain_attachments(canvas: &mut Canvas, view: &View) {
    let row = |made: &Attachment| {
        let terms = [effect(view, made), home::price(view.words(), made.cost())].join("; ");
        menu::topic_row(view, "attachment", &made.id, terms)
    };
    canvas.line(Tone::Plain, &say!(view.words(), "manual-attachments"));
    canvas.table(&view.rules.home.attachments().iter().map(row).collect::<Vec<_>>());
}
