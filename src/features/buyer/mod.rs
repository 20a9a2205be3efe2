//! The buyer, who takes the whole backpack, shows a receipt and has an opinion of it.

use super::{base::BASE, home};
use crate::{
    framework::{Command, FIXED, Feature, Topic, View, arguments, menu},
    rules::{
        Event, Id,
        backpack::Stack,
        base::buyer::{BuyerEvent, Sell},
    },
    text::{Canvas, Fact, TableRow, Tone, Words, coins, fact, say},
};

pub static FEATURE: Feature = Feature {
    commands: &[Command::playing("buyer", |_| Some(Box::new(Sell)))
        .on(&BASE, 6)
        .implying(|view, what| arguments::names(view, what, "all", (FIXED, ["loot"])))
        .about(|view, _| Some(say!(view.words(), "about-buyer", worth = view.hero()?.backpack.worth())))],
    topics: &[Topic { position: 12, id: "buyer", write: explain }],
    describe_event: Some(describe),
    write_events: Some(write_receipt),
    ..Feature::NONE
};

fn describe(event: &Event, words: Words) -> Option<(Tone, Fact)> {
    let Event::Buyer(BuyerEvent::Sold { coins: paid, remark, .. }) = event else { return None };
    let line = words.0.remark(remark.topic, remark.index).unwrap_or_default().into_owned();
    Some((Tone::Chat, fact!("sold", coins = coins(*paid), line)))
}

/// The receipt goes above the sale's own sentence, so this leaves the event to be written as usual.
fn write_receipt(canvas: &mut Canvas, view: &View, events: &[Event]) -> usize {
    if let [Event::Buyer(BuyerEvent::Sold { receipt, coins: total, .. }), ..] = events
        && !receipt.is_empty()
    {
        let words = view.words();
        let row = |stack: &Stack| {
            let sum = say!(words, "receipt.row", count = stack.count, price = stack.price, worth = stack.worth());
            TableRow::new(format!("  {}", words.label("item", &stack.item)), sum)
        };
        canvas.table(&receipt.iter().map(row).collect::<Vec<_>>());
        canvas.line(Tone::Loot, &say!(words, "receipt.total", coins = coins(*total)));
    }
    0
}

fn explain(canvas: &mut Canvas, view: &View) {
    let (words, rules) = (view.words(), view.rules);
    let mut prices: Vec<(&Id, &u64)> = rules.hunts.prices.iter().collect();
    prices.sort_by_key(|(_, price)| **price);
    let row = |(&item, &price): (&Id, &u64)| {
        let text = say!(words, "manual-buyer.item", price = coins(price), useful = rules.home.is_material(item));
        menu::topic_row(view, "item", &item, home::sourced(view, item, text))
    };
    canvas.line(Tone::Plain, &say!(words, "manual-buyer"));
    canvas.table(&prices.into_iter().map(row).collect::<Vec<_>>());
}
