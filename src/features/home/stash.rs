//! The screen [`STASH`], with `put` and `take`.

use super::HOME;
use crate::{
    framework::{self, Behaviour, Call, Command, Context, FIXED, Outcome, Screen, Topic, View, arguments, handler},
    rules::{
        Amount, Id, NOT_NOW, Named, Refusal,
        backpack::{Backpack, Stack},
        base::crafting::{CraftingEvent, MoveItems, StashDirection},
    },
    text::{Canvas, Fact, TableRow, Tone, Value, Words, coins, fact, say},
};

pub static STASH: Screen = Screen { intro: Some(intro), ..Screen::shared_below(&HOME, "stash") };

pub const OPEN: Command = Command::opening("stash", &STASH).on(&HOME, 3);
pub const MOVE: Command = Command::for_each(FIXED, |_| StashDirection::ids(), Behaviour::Run(handler!(move_items)))
    .on(&STASH, 1)
    .needing_arguments()
    .checked_by(check);
pub const TOPIC: Topic = Topic {
    position: 13,
    id: "stash",
    write: |canvas, view| canvas.line(Tone::Plain, &say!(view.words(), "manual-stash")),
};

/// Lists what a backpack or a stash holds, and what that is worth.
pub fn contents(words: Words, items: &Backpack) -> String {
    let stack = |&Stack { item, count, price }: &Stack| {
        say!(words, "stats-backpack.stack", item = Value::Name("item", item), count, price)
    };
    let stacks: Vec<String> = items.stacks().iter().map(stack).collect();
    if stacks.is_empty() {
        return say!(words, "stats-backpack.empty");
    }
    say!(words, "stats-backpack.value", stacks = stacks.join(", "), worth = coins(items.worth()))
}

pub fn describe(event: &CraftingEvent) -> Option<(Tone, Fact)> {
    match *event {
        CraftingEvent::Hauled { haul, stack: Stack { item, count, price } } => {
            let name = if haul == StashDirection::Put { "stashed" } else { "unstashed" };
            Some((Tone::Plain, fact!(name, item = Value::LowerName("item", item), count, price)))
        }
        CraftingEvent::StashAdvice { item } => {
            Some((Tone::Chat, fact!("stash_advice", item = Value::LowerName("item", item))))
        }
        _ => None,
    }
}

/// Takes `ITEM`, `ITEM N`, `ITEM all` or `all`.
async fn move_items(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let direction = StashDirection::called(&call.id).filter(|_| !call.arguments.is_empty()).ok_or(call.usage())?;
    let (item, amount) = match context.means(call.arguments, "all") {
        true => (None, None),
        false => arguments::item_and_amount(context, call.arguments).map(|(item, amount)| (Some(item), amount))?,
    };
    framework::play(context, &MoveItems { direction, item, amount: amount.unwrap_or(Amount::All) }, &STASH).await
}

fn check(view: &View, id: Id) -> Result<(), Refusal> {
    view.check(&MoveItems { direction: StashDirection::called(&id).ok_or(NOT_NOW)?, item: None, amount: Amount::All })
}

fn intro(canvas: &mut Canvas, view: &View) {
    let (words, Some(hero)) = (view.words(), view.hero()) else { return };
    canvas.line(Tone::Plain, &say!(words, "intro-stash"));
    let row = |id, items| TableRow::new(words.label("stats", id), contents(words, items));
    canvas.table(&[row("backpack", &hero.backpack), row("stash", &hero.stash)]);
}
