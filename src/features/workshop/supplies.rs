//! Whatever is bought by the piece: health at the hospital, and rounds and medkits at the bench.

use super::BENCH;
use crate::{
    features::base::BASE,
    framework::{self, Call, Command, Context, FIXED, Outcome, Screen, Topic, View, arguments, draw, handler},
    rules::{
        Amount, Id, Named,
        base::workshop::{self, Buy, Supply},
    },
    text::{Canvas, Tone, Value, coins, say},
};

static HOSPITAL: Screen = question(&BASE, "hospital");
static AMMO: Screen = Screen { id: "ammo", ..amount_screen() };
static MEDKITS: Screen = Screen { id: "medkits", ..amount_screen() };

pub const OPEN_HOSPITAL: Command = Command::opening("hospital", &HOSPITAL)
    .on(&BASE, 2)
    .after_verb("buy")
    .priced(|view, _| Some(view.rules.base.hospital.coins_per_hp))
    .about(|view, _| Some(say!(view.words(), "about-hospital", price = coins(view.rules.base.hospital.coins_per_hp))));
pub const OPEN_AMMO: Command = offer("ammo", &AMMO).on(&BENCH, 2);
pub const OPEN_MEDKITS: Command = offer("medkits", &MEDKITS).on(&BENCH, 3);
pub const ALL_HEALTH: Command = all(Command::playing("all", |_| Some(buy_all(Supply::Health)))).on(&HOSPITAL, 1);
pub const ALL_AMMO: Command = all(Command::playing("all", |_| Some(buy_all(Supply::Ammo)))).on(&AMMO, 1);
pub const ALL_MEDKITS: Command = all(Command::playing("all", |_| Some(buy_all(Supply::Medkits)))).on(&MEDKITS, 1);
pub const TOPIC: Topic = Topic { position: 6, id: "hospital", write: explain };

/// Returns a number of a supply, with its unit.
pub fn count(supply: Supply, count: u64) -> Value {
    let unit = match supply {
        Supply::Health => "hp",
        Supply::Ammo => "rounds",
        Supply::Medkits => "medkits",
    };
    Value::Count(unit, count)
}

const fn question(above: &'static Screen, name: &'static str) -> Screen {
    Screen {
        is_question: true,
        free_form: Some((|_, _| true, handler!(buy))),
        intro: Some(intro),
        ..Screen::below(above, name)
    }
}

const fn amount_screen() -> Screen {
    Screen {
        title: Some(|view| Some(view.words().label(FIXED, sold_on(view.screen).name()).into())),
        prompt: Some(|view| Some(draw::prompt_at(view, draw::title(view)))),
        ..question(&BENCH, "amount")
    }
}

/// The command's id is the name of its supply.
const fn offer(id: &'static str, screen: &'static Screen) -> Command {
    Command::opening(id, screen)
        .after_verb("buy")
        .checked_by(|view, id| Supply::called(&id).map_or(Ok(()), |supply| view.check(&*buy_all(supply))))
        .priced(|view, id| Some(workshop::quote(view.hero()?, Supply::called(&id)?, view.rules).price))
        .about(about_supply)
}

const fn all(command: Command) -> Command {
    command.without_number().priced(price_of_all).about(about_all)
}

/// A hero who can buy nothing is told the price of one piece.
fn price_of_all(view: &View, _: Id) -> Option<u64> {
    let quote = workshop::quote(view.hero()?, sold_on(view.screen), view.rules);
    Some(quote.price.saturating_mul(quote.most.max(1)))
}

fn buy_all(supply: Supply) -> Box<Buy> {
    Box::new(Buy { supply, amount: Amount::All })
}

fn sold_on(screen: &Screen) -> Supply {
    let on_the_bench = [(&AMMO, Supply::Ammo), (&MEDKITS, Supply::Medkits)];
    on_the_bench.into_iter().find(|(known, _)| *known == screen).map_or(Supply::Health, |(_, supply)| supply)
}

async fn buy(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let action = Buy { supply: sold_on(call.screen), amount: arguments::amount(call.arguments)? };
    framework::play(context, &action, call.screen.after_answer()).await
}

fn intro(canvas: &mut Canvas, view: &View) {
    let (supply, Some(hero)) = (sold_on(view.screen), view.hero()) else { return };
    let quote = workshop::quote(hero, supply, view.rules);
    let (price, have, cap, most) = (coins(quote.price), count(supply, quote.have), quote.cap, quote.most);
    canvas.line(Tone::Plain, &say!(view.words(), "intro-supply", supply = supply.name(), price, have, cap, most));
}

fn about_supply(view: &View, id: Id) -> Option<String> {
    let quote = workshop::quote(view.hero()?, Supply::called(&id)?, view.rules);
    Some(say!(view.words(), "about-supply", price = coins(quote.price), have = quote.have, cap = quote.cap))
}

fn about_all(view: &View, _: Id) -> Option<String> {
    let supply = sold_on(view.screen);
    let quote = Some(workshop::quote(view.hero()?, supply, view.rules)).filter(|quote| quote.most > 0)?;
    let price = coins(quote.price.saturating_mul(quote.most));
    Some(say!(view.words(), "about-buy_all", count = count(supply, quote.most), price))
}

fn explain(canvas: &mut Canvas, view: &View) {
    let (price, hp) = (coins(view.rules.base.hospital.coins_per_hp), view.rules.hunts.medkit_hp);
    canvas.line(Tone::Plain, &say!(view.words(), "manual-hospital", price, hp));
}
