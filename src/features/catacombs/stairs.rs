//! The screen [`STAIRS`] and its shop.

use serde::Serialize;

use super::{BOARD, RESUME, runner, underground};
use crate::{
    framework::{self, Call, Command, Context, Fields, Line, Outcome, Screen, View, arguments, handler, menu},
    rules::{
        Id, Named, Refusal, Situation,
        catacombs::{Kit, Move},
        nickname::fold,
    },
    text::{Canvas, Tone, say},
};

pub static STAIRS: Screen = Screen {
    intercept: Some(handler!(descend_on_enter)),
    intro: Some(intro),
    ..underground("stairs", &[Situation::Stairs])
};

pub const DOWN: Command =
    Command::playing("down", |_| Some(Box::new(Move::Descend))).on(&STAIRS, 1).leading_to(&BOARD).about(about_down);
pub const BUY: Command = Command::running("buy", handler!(buy))
    .shown_if(is_on_the_stairs)
    .checked_by(check_shop)
    .about(about_shop)
    .needing_arguments()
    .priced(|view, _| Kit::all().map(|kit| view.rules.catacombs.kit(kit).price).min());

#[derive(Serialize)]
struct WireWare {
    id: Kit,
    price: u64,
    enabled: bool,
}

pub fn is_on_the_stairs(view: &View) -> bool {
    view.run().is_some_and(|run| run.board.is_none())
}

pub fn about_down(view: &View, _: Id) -> Option<String> {
    Some(say!(view.words(), "about-down", level = view.run()?.resumes_at()))
}

/// Tells the page what `buy` sells, where there is a shop.
pub fn add_wares(view: &View, json: &mut Fields) {
    let has_shop = [&STAIRS, &RESUME].contains(&view.screen) && is_on_the_stairs(view);
    let ware =
        |id| WireWare { id, price: view.rules.catacombs.kit(id).price, enabled: view.check(&Move::Buy(id)).is_ok() };
    json.add("wares", &Kit::all().filter(|_| has_shop).map(ware).collect::<Vec<_>>());
}

async fn descend_on_enter(context: &mut Context<'_>, line: Line<'_>) -> Option<Outcome> {
    if line.clean.is_empty() { Some(framework::play(context, &Move::Descend, &BOARD).await) } else { None }
}

/// Takes a ware's name or its number.
async fn buy(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (word, number) = (fold(call.arguments), arguments::number(call.arguments.trim_end_matches(['.', ')'])));
    let vocabulary = &context.services.content.vocabulary;
    let ware =
        Kit::all().zip(1..).find(|(kit, key)| number == Some(*key) || vocabulary.means(&word, "find", kit.name()));
    framework::play(context, &Move::Buy(ware.ok_or(call.usage())?.0), call.screen).await
}

/// The shop is available if any ware is. Otherwise the reason is that of the ware which is nearest to being so.
fn check_shop(view: &View, _: Id) -> Result<(), Refusal> {
    let distance = |check: &Result<(), Refusal>| match check {
        Ok(()) => 0,
        Err(Refusal::NotEnoughCoins { short_by }) => *short_by,
        Err(_) => u64::MAX,
    };
    Kit::all().map(|kit| view.check(&Move::Buy(kit))).min_by_key(distance).unwrap_or(Ok(()))
}

fn about_shop(view: &View, _: Id) -> Option<String> {
    let words = view.words();
    let ware = |kit: Kit| {
        let price = view.rules.catacombs.kit(kit).price;
        say!(words, "about-shop.ware", ware = menu::usage(words, "find", kit.name()), price)
    };
    Some(say!(words, "about-shop", wares = Kit::all().map(ware).collect::<Vec<_>>().join(", ")))
}

fn intro(canvas: &mut Canvas, view: &View) {
    if let Some(run) = view.run() {
        canvas.line(Tone::Plain, &runner::belongings(view, run).join("\n"));
    }
}
