//! The risen: heroes who died with loot, and now take the place of zombies in anyone's hunt. They have no command. This
//! feature amends what a hunt's commands have led to, with the risen that they met, left, killed or made.

mod document;
mod upkeep;

use super::{
    news::{self, Story},
    parcels, timekeeper,
};
use crate::{
    account::Account,
    framework::{CommandError, Draft, Feature, Services, Topic, View},
    rules::{
        Event,
        backpack::Backpack,
        hero::HeroEvent,
        hunts::{
            combat::CombatEvent,
            risen::{self, RisenEvent, RisenIdentity},
        },
        trade::Parcel,
    },
    storage::{self, Collection, Query, StorageError},
    text::{Canvas, Fact, Tone, Value, Words, coins, fact, say},
};
use document::{BY_OWNER, ROAMING, Risen};

pub static FEATURE: Feature = Feature {
    topics: &[Topic { position: 23, id: "risen", write: explain }],
    collections: &[Collection::of::<Risen>()],
    describe_event: Some(describe),
    write_events: Some(skip_the_plain_zombie),
    job: Some(|services| Box::pin(upkeep::run(services))),
    amend: Some((is_involved, |services, before, draft| Box::pin(amend(services, before, draft)))),
    forget: Some(|services, player, transaction| Box::pin(upkeep::forget(services, player, transaction))),
    rename: Some(|services, renaming, transaction| Box::pin(upkeep::rename(services, renaming, transaction))),
    export: Some(|services, player, data| Box::pin(data.add_listed::<Risen>(services, ("risen", BY_OWNER), player))),
    ..Feature::NONE
};

/// Returns whether one of the risen is waiting for an opponent.
pub async fn is_any_roaming(services: &Services) -> Result<bool, StorageError> {
    Ok(!services.storage.rows(next_to_meet(services)).await?.is_empty())
}

fn next_to_meet(services: &Services) -> Query {
    Query::of(ROAMING, "").from(&[earliest_walking_ms(services), 0]).take(1)
}

fn is_involved(_: &Services, before: &Account, draft: &Draft) -> bool {
    left_behind(before, draft).is_some() || draft.events.iter().any(|event| is_a_zombie(event) || is_a_death(event))
}

async fn amend(services: &Services, before: &Account, draft: &mut Draft) -> Result<(), CommandError> {
    if let Some(id) = left_behind(before, draft) {
        part_from(services, draft, id).await?;
    }
    if draft.events.iter().any(is_a_zombie) {
        meet(services, draft).await?;
    }
    if draft.events.iter().any(is_a_death) {
        let carried =
            |event: &Event| if let Event::Hero(HeroEvent::Rose { loot }) = event { Some(loot.clone()) } else { None };
        let loot = draft.events.iter().find_map(carried);
        let death = Story::Death { nickname: before.nickname.clone(), worth: loot.as_ref().map_or(0, Backpack::worth) };
        news::publish(services, &mut draft.transaction, death).await?;
        if let Some(loot) = loot {
            raise(services, draft, loot).await?;
        }
    }
    Ok(())
}

/// The one that rose first comes first.
async fn meet(services: &Services, draft: &mut Draft) -> Result<(), StorageError> {
    let (rules, now_ms) = (&services.content.rules, services.now_ms());
    let Some(found) = services.storage.documents::<Risen>(next_to_meet(services)).await?.pop() else { return Ok(()) };
    let Account { nickname, survivor, .. } = std::sync::Arc::make_mut(&mut draft.account);
    if risen::appears(survivor, rules) {
        let identity = RisenIdentity { id: found.id(), name: found.owner.clone() };
        risen::face(survivor, identity, found.loot.worth(), rules, &mut draft.events);
        let held = Risen { opponent: Some(nickname.clone()), met_at_ms: now_ms, ..Risen::clone(&found) };
        draft.transaction.replace::<Risen>(&found, held);
    }
    Ok(())
}

/// One that has crumbled, or has gone on to another opponent, leaves nothing.
async fn part_from(services: &Services, draft: &mut Draft, id: u64) -> Result<(), StorageError> {
    let (player, found) = (draft.account.nickname.clone(), services.storage.get::<Risen>(&storage::key_of(id)).await?);
    let Some(found) = found.filter(|found| found.opponent.as_ref().is_none_or(|held| held.is(&player))) else {
        return Ok(());
    };
    let is_killed = draft.events.iter().any(|event| matches!(event, Event::Combat(CombatEvent::Kill { .. })));
    if !is_killed || found.rose_at_ms < earliest_walking_ms(services) {
        draft.transaction.replace::<Risen>(&found, found.released());
        return Ok(());
    }
    draft.transaction.remove(&found);
    let (owner, survivor) = (found.owner.clone(), &mut std::sync::Arc::make_mut(&mut draft.account).survivor);
    let items = risen::loot(survivor, &owner, owner.is(&player), &found.loot, &mut draft.events);
    if !owner.is(&player) {
        parcels::send(services, &mut draft.transaction, &owner, Parcel::Remains { killer: player.clone(), items })
            .await?;
    }
    news::publish(services, &mut draft.transaction, Story::RisenSlain { nickname: player, owner }).await
}

/// A player has only so many risen, and the oldest give way unless someone is fighting them.
async fn raise(services: &Services, draft: &mut Draft, loot: Backpack) -> Result<(), StorageError> {
    let (owner, most) = (draft.account.nickname.clone(), services.content.rules.world.risen.per_player);
    let surplus =
        services.storage.documents::<Risen>(Query::of(BY_OWNER, owner.key()).reversed().skip(most - 1)).await?;
    for oldest in surplus.iter().filter(|risen| risen.opponent.is_none()) {
        draft.transaction.remove(oldest);
    }
    let risen = Risen { owner, loot, rose_at_ms: timekeeper::stamp_ms(services), opponent: None, met_at_ms: 0 };
    services.storage.add(&mut draft.transaction, risen).await.map(drop)
}

/// Whatever rose before this time has crumbled.
fn earliest_walking_ms(services: &Services) -> u64 {
    (services.now_ms() + 1).saturating_sub(services.content.rules.world.risen.lasts_ms())
}

/// Returns the number of the risen whose fight the draft ends.
fn left_behind(before: &Account, draft: &Draft) -> Option<u64> {
    risen::opponent(&before.survivor)
        .filter(|_| risen::opponent(&draft.account.survivor).is_none())
        .map(|risen| risen.id)
}

fn is_a_zombie(event: &Event) -> bool {
    matches!(event, Event::Combat(CombatEvent::Zombie { .. }))
}

fn is_a_death(event: &Event) -> bool {
    matches!(event, Event::Hero(HeroEvent::Death { .. }))
}

/// Bots are told of a zombie and then of who it is. A person is told only the second.
fn skip_the_plain_zombie(_: &mut Canvas, _: &View, events: &[Event]) -> usize {
    let is_met = |event: &Event| matches!(event, Event::Risen(RisenEvent::RisenMet { .. }));
    usize::from(events.first().is_some_and(is_a_zombie) && events.iter().any(is_met))
}

fn describe(event: &Event, _: Words) -> Option<(Tone, Fact)> {
    Some(match event {
        Event::Risen(RisenEvent::RisenMet { name, worth }) => {
            (Tone::Bad, fact!("risen", nickname = name, worth = coins(*worth)))
        }
        Event::Risen(RisenEvent::RisenSlain { name, own, loot }) => {
            (Tone::Loot, fact!("risen_slain", nickname = name, own = *own, items = loot, worth = coins(loot.worth())))
        }
        _ => return None,
    })
}

fn explain(canvas: &mut Canvas, view: &View) {
    let risen = &view.rules.world.risen;
    let time = Value::Duration { ms: risen.lasts_ms() };
    canvas.line(Tone::Plain, &say!(view.words(), "manual-risen", hp = risen.hp, chance = risen.chance, time));
}
