//! `give`, and parcels: whatever waits for a hero until they are at the base.
//!
//! Only a hero's own connection changes them. So others [`send`] a parcel in the commit that parts with the goods, and the
//! hero claims it in another.

mod delivery;
mod give;
pub mod ledger;

use serde::{Deserialize, Serialize};

use super::base::BASE;
use crate::{
    framework::{
        self, Audience, CommandError, Context, Draft, FORGOTTEN_AT_ONCE, Feature, Push, Reception, Relayed, Services,
        View,
    },
    rules::{
        Event, Nickname,
        number::add,
        trade::{self, Parcel, TradeEvent},
    },
    storage::{Collection, Query, StorageError, Transaction, key_of},
    text::{Fact, Tone, Value, Words, coins, fact},
};
use delivery::{BY_RECIPIENT, Delivery, NAMING};

pub static FEATURE: Feature = Feature {
    commands: &[give::GIVE],
    collections: &[Collection::of::<Delivery>(), Collection::of::<ledger::Dealings>()],
    job: Some(|services| {
        Box::pin(super::timekeeper::keep_for::<ledger::Dealings>(services, ledger::BY_AGE, ledger::DAYS_KEPT))
    }),
    describe_event: Some(describe),
    deliver: Some(|context| Box::pin(async { claim(context).await.unwrap_or_default() })),
    forget: Some(|services, player, transaction| Box::pin(forget(services, player, transaction))),
    receptions: &[Reception::of_push::<ParcelIsWaiting>()],
    rename: Some(|services, renaming, transaction| Box::pin(rename(services, renaming, transaction))),
    export: Some(|services, player, data| {
        Box::pin(async {
            data.add_listed::<Delivery>(services, ("parcels", BY_RECIPIENT), player).await?;
            data.add_listed::<ledger::Dealings>(services, ("transfers", ledger::BY_PLAYER), player).await
        })
    }),
    ..Feature::NONE
};

/// This push says nothing. A parcel is told of when it is claimed.
#[derive(Deserialize, Serialize)]
struct ParcelIsWaiting;

/// Adds a parcel to a transaction. Nothing is sent to a player who has been deleted.
pub async fn send(
    services: &Services,
    transaction: &mut Transaction,
    to: &Nickname,
    parcel: Parcel,
) -> Result<(), StorageError> {
    send_all(services, transaction, vec![(to, parcel)]).await
}

/// Does the same for many players.
pub async fn send_all(
    services: &Services,
    transaction: &mut Transaction,
    parcels: Vec<(&Nickname, Parcel)>,
) -> Result<(), StorageError> {
    let mut deliveries = Vec::new();
    for (to, parcel) in parcels {
        if let Some(to) = framework::expect_holder(services, transaction, to).await? {
            ledger::note(services, transaction, &to, &parcel).await?;
            deliveries.push(Delivery { to, parcel });
        }
    }
    if deliveries.is_empty() {
        return Ok(());
    }
    let first = services.storage.next_ids::<Delivery>(deliveries.len() as u64).await?;
    for (id, delivery) in (first..=u64::MAX).zip(deliveries) {
        framework::notify(transaction, Audience::Player(delivery.to.clone()), ParcelIsWaiting);
        transaction.put::<Delivery>(key_of(id), delivery);
    }
    Ok(())
}

/// Does the same for a parcel that a player has chosen to send, of which only so many may be waiting.
pub async fn send_gift(
    services: &Services,
    draft: &mut Draft,
    to: &Nickname,
    parcel: Parcel,
) -> Result<(), CommandError> {
    let (cap, inbox) = (services.content.rules.world.post.gifts, Query::of(BY_RECIPIENT, to.key()));
    let waiting = services.storage.documents::<Delivery>(inbox.clone()).await?;
    let givers: Vec<&Nickname> = waiting.iter().filter_map(|delivery| delivery.giver()).collect();
    if givers.iter().filter(|giver| giver.is(&draft.account.nickname)).count() as u64 >= cap.from_one {
        return Err(fact!("too_many_gifts", own = true, most = cap.from_one).into());
    }
    let room =
        cap.total.checked_sub(givers.len() as u64 + 1).ok_or(fact!("too_many_gifts", own = false, most = cap.total))?;
    draft.transaction.expect_at_most(inbox, waiting.len() as u64 + room);
    // The giver must be refused if the recipient is deleted meanwhile, or the goods would be lost.
    draft.transaction.expect_exists::<crate::account::Account>(to.key().clone());
    Ok(send(services, &mut draft.transaction, to, parcel).await?)
}

/// What can't be claimed now is tried again with the next command.
async fn claim(context: &mut Context<'_>) -> Option<Vec<Event>> {
    let (services, account) = (context.services, context.at_base().ok()?);
    let waiting = services.storage.documents::<Delivery>(Query::of(BY_RECIPIENT, &account.key)).await.ok()?;
    let parcels = waiting.iter().map(|delivery| (delivery.id(), &delivery.parcel));
    let (mut draft, claimed) =
        Draft::of_change(&account, trade::receive(&account.survivor, parcels, &services.content.rules).ok()?);
    for delivery in waiting.iter().filter(|delivery| claimed.contains(&delivery.id())) {
        draft.transaction.remove(delivery);
    }
    let mut events = Vec::new();
    if !claimed.is_empty() {
        events.extend_from_slice(framework::commit(context, draft).await.ok()?.last_events()?);
    }
    // Experience may have brought a level, whose gift comes before anything else.
    if context.at_base().is_err() {
        // The player comes back to the wall, but a screen that runs by itself can't be opened anew.
        context.open(if context.screen().whereabouts.is_some() { context.screen() } else { &BASE });
        context.needs_redraw = true;
    }
    context.has_deliveries = claimed.len() < waiting.len();
    Some(events)
}

/// What a deleted player had sent still arrives, from nobody.
async fn forget(services: &Services, player: &Nickname, transaction: &mut Transaction) -> Result<(), StorageError> {
    let naming = Query::of(NAMING, player.key()).take(FORGOTTEN_AT_ONCE);
    for delivery in services.storage.documents::<Delivery>(naming).await? {
        transaction.replace::<Delivery>(&delivery, delivery.without_sender());
    }
    framework::discard_listed::<ledger::Dealings>(services, Query::of(ledger::BY_PLAYER, player.key()), transaction)
        .await?;
    framework::discard_listed::<Delivery>(services, Query::of(BY_RECIPIENT, player.key()), transaction).await
}

async fn rename(
    services: &Services,
    renaming: framework::Renaming<'_>,
    transaction: &mut Transaction,
) -> Result<(), StorageError> {
    for list in [NAMING, BY_RECIPIENT] {
        let follow = |delivery: &mut Delivery| delivery.rename(renaming);
        framework::rewrite_listed(services, (list, renaming.old), transaction, follow).await?;
    }
    ledger::rename(services, renaming, transaction).await
}

impl Relayed for ParcelIsWaiting {
    const KIND: &'static str = "parcel";
}

impl Push for ParcelIsWaiting {
    fn describe(&self, _: &View) -> (Tone, Fact) {
        (Tone::Chat, fact!("post"))
    }

    fn arrive(&self, context: &mut Context) -> bool {
        context.has_deliveries = true;
        false
    }
}

fn describe(event: &Event, _: Words) -> Option<(Tone, Fact)> {
    let parcel = match event {
        Event::Trade(TradeEvent::Gave { to, goods }) => {
            let (items, in_coins) = (&goods.items, goods.items.is_empty());
            return Some((Tone::Plain, fact!("gave", to, coins = coins(goods.coins), items, in_coins)));
        }
        Event::Trade(TradeEvent::Received(parcel)) => parcel,
        _ => return None,
    };
    let fact = match **parcel {
        Parcel::Gift { ref from, coins: given, ref items } => {
            fact!("gift_received", from, coins = coins(given), items, in_coins = items.is_empty())
        }
        Parcel::Sale { ref buyer, item, count, coins: paid } => {
            fact!("lot_sold", buyer, item = Value::LowerName("item", item), count, coins = coins(paid))
        }
        Parcel::Remains { ref killer, ref items } => fact!("remains_received", killer, items, any = !items.is_empty()),
        Parcel::Medkit { ref from } => fact!("medkit_received", from),
        Parcel::Bounty { damage, coins: paid } => fact!("bounty", damage, coins = coins(paid)),
        Parcel::Spoils { outpost, xp, coins: paid, ref items } => {
            fact!("spoils", outpost, xp, coins = coins(paid), items, any = !items.is_empty())
        }
        Parcel::Refund { ref rounds, medkits } => {
            fact!("refund", rounds = rounds.values().copied().fold(0, add), medkits)
        }
    };
    Some((Tone::Loot, fact))
}
