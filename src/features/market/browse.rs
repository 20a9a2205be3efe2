//! The screen [`MARKET`], which shows a page of lots, the newest first.

use serde::{Deserialize, Serialize};

use super::{BY_ITEM, BY_SELLER, ListedLot, choice};
use crate::{
    features::base::BASE,
    framework::{self, Call, Command, Context, Fields, Kept, Outcome, Page, Reply, Screen, View, arguments, handler},
    rules::{Id, Nickname},
    storage::{Query, StorageError, Stored},
    text::{Canvas, TableRow, Tone, Value, coins, say},
};

pub static MARKET: Screen = Screen {
    free_form: Some((|_, line| arguments::number(line).is_some(), handler!(jump))),
    intro: Some(write),
    ..Screen::below(&BASE, "market")
};

pub const FIND: Command = choice(Command::running("find", handler!(find))).on(&MARKET, 4).needing_arguments();
pub const PAGE: Command = choice(Command::running("page", handler!(page))).on(&MARKET, 5);
pub const MINE: Command = choice(Command::running("mine", handler!(mine))).on(&MARKET, 6);

pub const KEPT: Kept = Kept::of::<Browsing>("browsing");

const PER_PAGE: u64 = 10;

/// Which lots a player is looking at, and the number of the page.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
struct Browsing(Filter, u64);

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
enum Filter {
    #[default]
    All,
    Own,
    Item(Id),
}

type Lots = Page<Stored<ListedLot>>;

#[derive(Serialize)]
struct WireLot<'a> {
    id: u64,
    seller: &'a Nickname,
    item: Id,
    count: u64,
    price: u64,
    /// This is what the buyer at the base would pay.
    worth: u64,
}

pub async fn read(context: &mut Context<'_>) -> Result<(), StorageError> {
    let (Browsing(filter, page), Some(seat)) = (browsing(context), &context.seat) else { return Ok(()) };
    let query = match filter {
        Filter::All => Query::of(BY_ITEM, ""),
        Filter::Own => Query::of(BY_SELLER, &seat.account.key),
        Filter::Item(item) => Query::of(BY_ITEM, &item),
    };
    context.screen_values.remove::<Lots>();
    let rows = framework::read_page(&context.services.storage, query.reversed(), true, (page, PER_PAGE)).await?;
    context.screen_values.set::<Lots>(rows.filter_map(|row| row.into_stored().ok()));
    Ok(())
}

pub fn add_fields(view: &View, _: &Reply, json: &mut Fields) {
    let Some(lots) = lots(view) else { return };
    let wire = lots.rows.iter().map(|listed| {
        let (id, lot) = (listed.id(), &listed.0);
        WireLot {
            id,
            seller: &lot.seller,
            item: lot.item(),
            count: lot.count(),
            price: lot.price,
            worth: lot.items.worth(),
        }
    });
    // If the reply has another list, `page` and `pages` are that list's.
    lots.add_numbers(json.add("lots", &wire.collect::<Vec<_>>()));
}

pub fn add_detail(view: &View, json: &mut Fields) {
    json.add("more_lots", &lots(view).is_some_and(|lots| lots.pages > 1));
}

async fn find(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let filter = match call.arguments.is_empty() || context.means(call.arguments, "all") {
        true => Filter::All,
        false => Filter::Item(arguments::item_and_amount(context, call.arguments)?.0),
    };
    Ok(show(context, Browsing(filter, 1)))
}

async fn mine(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments().map(|()| show(context, Browsing(Filter::Own, 1)))
}

/// Without a number, this turns to the next page, and from the last to the first.
async fn page(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    if !call.arguments.is_empty() {
        arguments::positive(call.arguments).ok_or(call.usage())?;
        return jump(context, call).await;
    }
    read(context).await?;
    let next = context.screen_values.get::<Lots>().map_or(1, |lots| lots.number % lots.pages + 1);
    Ok(show(context, Browsing(browsing(context).0, next)))
}

async fn jump(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    Ok(show(context, Browsing(browsing(context).0, arguments::number(call.arguments).unwrap_or(1))))
}

fn show(context: &mut Context, browsing: Browsing) -> Reply {
    let reply = context.open(&MARKET);
    context.screen_values.set(browsing);
    reply
}

fn browsing(context: &Context) -> Browsing {
    context.screen_values.get().copied().unwrap_or_default()
}

fn lots<'a>(view: &View<'a>) -> Option<&'a Lots> {
    view.values.get().filter(|_| view.screen == &MARKET)
}

fn write(canvas: &mut Canvas, view: &View) {
    let (words, market, Some(lots)) = (view.words(), &view.rules.world.market, lots(view)) else { return };
    let heading = match view.values.get::<Browsing>().copied().unwrap_or_default().0 {
        Filter::All => say!(words, "intro-market", lots = lots.total, fee = market.fee),
        Filter::Own => say!(words, "intro-market.own", lots = lots.total, most = market.lots_per_player),
        Filter::Item(item) => say!(words, "intro-market.item", lots = lots.total, item = Value::Name("item", item)),
    };
    canvas.line(Tone::Plain, &heading);
    let row = |listed: &Stored<ListedLot>| {
        let lot = &listed.0;
        let lead = say!(words, "lot", id = listed.id(), item = Value::Name("item", lot.item()), count = lot.count());
        let terms = say!(words, "lot.terms", price = coins(lot.price), worth = lot.items.worth(), seller = &lot.seller);
        TableRow::new(format!("  {lead}"), terms)
    };
    canvas.table(&lots.rows.iter().map(row).collect::<Vec<_>>());
    lots.write_footer(canvas, words, words.lower_label("market", "page"));
    canvas.gap();
}
