//! The market: lots at fixed prices, which are held until they are bought or cancelled.

mod browse;
mod listed;

use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use std::time::{Duration, Instant};

use super::{base::BASE, parcels};
use crate::{
    framework::{
        self, Call, Command, CommandError, Context, Draft, Feature, Outcome, Services, Topic, View, arguments, handler,
        menu,
    },
    rules::{
        Event, Id, Refusal,
        number::COUNTER_MAX,
        trade::{self, Lot, Parcel, TradeEvent},
    },
    storage::{self, Collection, Document, Query, StorageError, Stored, Version, Write},
    text::{Canvas, Fact, Tone, Value, Words, coins, fact, say},
};
use browse::MARKET;
use listed::{BY_ITEM, BY_SELLER, ListedLot};

pub static FEATURE: Feature = Feature {
    commands: &[
        Command::opening("market", &MARKET).on(&BASE, 11).about(about),
        choice(Command::running("buy", handler!(buy))).on(&MARKET, 1).needing_arguments(),
        choice(Command::running("sell", handler!(sell))).on(&MARKET, 2).needing_arguments().direct(),
        choice(Command::running("cancel", handler!(cancel))).on(&MARKET, 3).needing_arguments().direct(),
        browse::FIND.direct(),
        browse::PAGE,
        browse::MINE.direct(),
    ],
    topics: &[Topic { position: 25, id: "market", write: explain }],
    collections: &[Collection::of::<ListedLot>()],
    readers: &[(&BASE, read_count), (&MARKET, |context| Box::pin(browse::read(context)))],
    describe_event: Some(describe),
    json: Some(browse::add_fields),
    json_detail: Some(browse::add_detail),
    kept: &[browse::KEPT],
    start: Some(|services, _| Box::pin(async { Ok(count_lots(services).await?) })),
    observe: Some(observe),
    forget: Some(|services, player, transaction| {
        Box::pin(framework::discard_listed::<ListedLot>(services, Query::of(BY_SELLER, player.key()), transaction))
    }),
    rename: Some(|services, renaming, transaction| {
        let follow = move |lot: &mut ListedLot| renaming.apply(&mut lot.0.seller);
        Box::pin(framework::rewrite_listed(services, (BY_SELLER, renaming.old), transaction, follow))
    }),
    export: Some(|services, player, data| {
        Box::pin(data.add_listed::<ListedLot>(services, ("lots", BY_SELLER), player))
    }),
    ..Feature::NONE
};

const RECOUNT_INTERVAL: Duration = Duration::from_secs(1);

/// The base's menu shows the number of lots so often that it is kept in memory.
#[derive(Default)]
struct LotCounter {
    lots: AtomicU64,
    /// Other servers don't tell of their lots, so on a database they are counted again, though not before this time.
    recount_at: Mutex<Option<Instant>>,
}

struct LotCount(u64);

/// The market's choices have no numbers, because there a number would be taken for a lot's.
const fn choice(command: Command) -> Command {
    command.in_group("market").without_number()
}

/// Takes `ITEM N PRICE`. The count is never left out, because `scrap 3` could be taken either way.
async fn sell(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (what, price) = call.arguments.rsplit_once(' ').ok_or(call.usage())?;
    let price = arguments::positive(price).ok_or(call.usage())?;
    let (item, amount) = arguments::item_and_amount(context, what)?;
    let (amount, services, account) = (amount.ok_or(call.usage())?, context.services, context.at_base()?);
    if price > COUNTER_MAX {
        return Err(Refusal::TooMany { most: COUNTER_MAX }.into());
    }
    let (rules, most) = (&services.content.rules, services.content.rules.world.market.lots_per_player);
    let (mut draft, items) = Draft::of_change(&account, trade::consign(&account.survivor, item, amount, rules)?);
    if services.storage.count(Query::of(BY_SELLER, &account.key)).await? >= most {
        return Err(fact!("too_many_lots", most).into());
    }
    let lot = Lot { seller: account.nickname.clone(), items, price };
    let id = services.storage.add(&mut draft.transaction, ListedLot(lot.clone())).await?;
    draft.events.insert(0, TradeEvent::LotListed { id, proceeds: lot.proceeds(rules), lot }.into());
    conclude(context, draft).await
}

/// Of several who want one lot at once, one gets it. The others conflict, and then find it gone.
async fn buy(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let listed = find_lot(context, call).await?;
    let (services, account, lot) = (context.services, context.at_base()?, &listed.0);
    if lot.seller.is(&account.nickname) {
        return Err(fact!("own_lot").into());
    }
    let rules = &services.content.rules;
    let (mut draft, ()) = Draft::of_change(&account, trade::buy_lot(&account.survivor, listed.id(), lot, rules)?);
    draft.transaction.remove(&listed);
    let (buyer, coins) = (account.nickname.clone(), lot.proceeds(rules));
    let sale = Parcel::Sale { buyer, item: lot.item(), count: lot.count(), coins };
    parcels::send(services, &mut draft.transaction, &lot.seller, sale).await?;
    conclude(context, draft).await
}

async fn cancel(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (listed, account) = (find_lot(context, call).await?, context.at_base()?);
    if !listed.0.seller.is(&account.nickname) {
        return Err(fact!("not_your_lot").into());
    }
    let withdrawn = trade::withdraw_lot(&account.survivor, listed.id(), &listed.0, &context.services.content.rules)?;
    let (mut draft, ()) = Draft::of_change(&account, withdrawn);
    draft.transaction.remove(&listed);
    conclude(context, draft).await
}

async fn find_lot(context: &mut Context<'_>, call: Call<'_>) -> Result<Stored<ListedLot>, CommandError> {
    let id = arguments::number(call.arguments.trim_start_matches(['#', '№'])).ok_or(call.usage())?;
    Ok(context.services.storage.get(&storage::key_of(id)).await?.ok_or(fact!("no_such_lot"))?)
}

/// Commits a trade, and leaves the player on the market even if they typed it from the base.
async fn conclude(context: &mut Context<'_>, draft: Draft) -> Outcome {
    let reply = framework::commit(context, draft).await?;
    context.open(&MARKET);
    Ok(reply)
}

async fn count_lots(services: &Services) -> Result<(), StorageError> {
    let lots = services.storage.count(Query::of(BY_ITEM, "")).await?;
    services.state::<LotCounter>().lots.store(lots, Ordering::Relaxed);
    Ok(())
}

/// A lot is written only when it is listed, and when it is removed.
fn observe(services: &Services, write: &Write, _: Version) {
    if write.collection == ListedLot::COLLECTION {
        let count = |lots: u64| Some(if write.document.is_some() { lots + 1 } else { lots.saturating_sub(1) });
        let _ = services.state::<LotCounter>().lots.fetch_update(Ordering::Relaxed, Ordering::Relaxed, count);
    }
}

fn read_count<'a>(context: &'a mut Context) -> framework::Reading<'a> {
    let (services, counter) = (context.services, context.services.state::<LotCounter>());
    let is_due = services.cluster.is_some() && {
        let (now, mut recount_at) = (Instant::now(), counter.recount_at.lock());
        recount_at.is_none_or(|at| at <= now).then(|| *recount_at = Some(now + RECOUNT_INTERVAL)).is_some()
    };
    let mut note = move || context.screen_values.set(LotCount(counter.lots.load(Ordering::Relaxed)));
    note();
    if is_due {
        Box::pin(async move { count_lots(services).await.map(|()| note()) })
    } else {
        framework::already_read()
    }
}

fn about(view: &View, _: Id) -> Option<String> {
    Some(say!(view.words(), "about-market", lots = view.values.get::<LotCount>()?.0))
}

fn describe(event: &Event, _: Words) -> Option<(Tone, Fact)> {
    let of_lot = |name, id: u64, lot: &Lot| {
        let item = Value::LowerName("item", lot.item());
        fact!(name, lot = id, seller = &lot.seller, item, count = lot.count(), price = coins(lot.price))
    };
    Some(match event {
        Event::Trade(TradeEvent::LotListed { id, lot, proceeds }) => {
            let mut listed = of_lot("lot_listed", *id, lot);
            listed.fields.push(("proceeds", coins(*proceeds)));
            (Tone::Plain, listed)
        }
        Event::Trade(TradeEvent::LotBought { id, lot }) => (Tone::Loot, of_lot("lot_bought", *id, lot)),
        Event::Trade(TradeEvent::LotCancelled { id, lot }) => (Tone::Plain, of_lot("lot_cancelled", *id, lot)),
        _ => return None,
    })
}

fn explain(canvas: &mut Canvas, view: &View) {
    let market = &view.rules.world.market;
    canvas.line(Tone::Plain, &say!(view.words(), "manual-market", fee = market.fee, lots = market.lots_per_player));
    canvas.table(&menu::command_rows(view.words(), &["give"]));
}
