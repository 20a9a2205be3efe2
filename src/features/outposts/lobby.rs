//! The screen `outposts`: founding an outpost, joining one, going to it and coming back to the base.

use futures_util::TryFutureExt;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::{
    chronicle, orders, ranking, screens,
    screens::JOIN,
    store::{
        self, Live, MembershipDraft, Presence, Snapshot,
        documents::{Head, Membership, OPEN},
    },
    view::lobby::{Foundings, Open},
    visit,
};
use crate::{
    account::Account,
    features::base::BASE,
    framework::{
        self, Call, CommandError, Context, Outcome, Part, Reply, Retries, Services, arguments, cluster, output, rooms,
    },
    rules::{
        NOT_NOW, Named, Refusal,
        outposts::{
            Founding, Pace, Play, Stat,
            crew::{self, Recruit},
            timers,
        },
    },
    storage::{Query, StorageError, Transaction, id_of, key_of},
    text::fact,
};

const ALREADY_A_MEMBER: Refusal = Refusal::Plain("already_a_member");
const TIER_LOCKED: Refusal = Refusal::Plain("tier_locked");
/// So many open outposts of each pace are tried, or listed.
const OPEN_AT_ONCE: u64 = 5;
/// Of the outposts that are played on other servers, those of so many members are looked at.
const OCCUPANTS_AT_ONCE: u64 = 30;
const DAY_MS: u64 = 24 * 3_600_000;

/// Goes to the player's outpost of one pace. Without one, `slow` looks for company first.
pub async fn enter(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (services, account, pace) = (context.services, context.at_base()?, Pace::called(&call.id).ok_or(NOT_NOW)?);
    call.expect_no_arguments()?;
    let membership = MembershipDraft::read(services, &account.nickname).await?;
    if let Some(live) = outpost_of(services, &membership.next, pace).await? {
        return go_to(context, live).await;
    }
    let mut company = if pace == Pace::Slow { open(services, pace).await? } else { Vec::new() };
    company.retain(|live| live.latest().outpost.charter().tier <= membership.next.tier_won + 1);
    for live in company {
        match go_to(context, live).await {
            Err(CommandError::Refused(_)) => {}
            outcome => return outcome,
        }
    }
    found_at(context, pace, 1, None).await
}

/// Takes a member's nickname. Without one, it lists the outposts that are open.
pub async fn join(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let listed = call.offer.and_then(|offer| context.screen_values.get::<Open>()?.id_at(offer));
    let services = context.services;
    if let Some(id) = listed.or(arguments::number(call.arguments)) {
        return go_to(context, store::load(services, id).await?.ok_or(fact!("no_such_outpost"))?).await;
    }
    if call.arguments.is_empty() {
        return if call.screen == &JOIN { Err(call.usage()) } else { Ok(context.open(&JOIN)) };
    }
    let friend = context.other_player(&arguments::nickname(call.arguments).ok_or(call.usage())?).await?;
    let own = MembershipDraft::read(services, &context.account()?.nickname.clone()).await?.next;
    let theirs = MembershipDraft::read(services, &friend.nickname).await?.next;
    let is_possible = |(pace, id): &(Pace, u64)| own.of(*pace).is_none_or(|own| own == *id);
    let (_, id) = theirs.outposts().find(is_possible).or(theirs.outposts().next()).ok_or(fact!("no_such_outpost"))?;
    go_to(context, store::load(services, id).await?.ok_or(fact!("no_such_outpost"))?).await
}

/// Takes a pace, then perhaps the hour of a slow outpost's nights, and then perhaps `tier N`.
pub async fn found(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    if let Some((pace, tier)) = call.offer.filter(|_| call.arguments.is_empty()).map(Foundings::at) {
        return found_at(context, pace, tier, None).await;
    }
    let words: Vec<&str> = call.arguments.split(' ').collect();
    let (pace, rest) = words
        .split_first()
        .and_then(|(word, rest)| Some((ranking::pace_named(context, word)?, rest)))
        .ok_or(call.usage())?;
    let (hour, tier) = match *rest {
        [ref hour @ .., word, tier] if context.means(word, "tier") => {
            (hour, arguments::positive(tier).ok_or(call.usage())?)
        }
        ref hour => (hour, 1),
    };
    let hour = match *hour {
        [] => None,
        [hour] if pace == Pace::Slow => {
            Some(arguments::number(hour.trim_end_matches(":00")).filter(|hour| *hour < 24).ok_or(call.usage())?)
        }
        _ => return Err(call.usage()),
    };
    found_at(context, pace, tier.try_into().unwrap_or(i64::MAX), hour).await
}

pub async fn leave(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments()?;
    let (services, player, mut transaction) =
        (context.services, context.account()?.nickname.clone(), Transaction::default());
    let mut membership = MembershipDraft::read(services, &player).await?;
    membership.next.at = None;
    membership.write(&mut transaction);
    let commit = |transaction| framework::commit_alone(services, transaction).err_into();
    framework::fenced(context, (transaction, Some(&BASE)), commit).await?;
    visit::end(context);
    cluster::settle(services).await;
    Ok(Reply::screen())
}

/// Tells a player who has logged in of an end that they have missed, and puts them back in the outpost that they were in.
pub async fn resume(context: &mut Context<'_>) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut back = async |context: &mut Context<'_>| -> Result<(), CommandError> {
        let (services, player) = (context.services, context.account()?.nickname.clone());
        let draft = MembershipDraft::read(services, &player).await?;
        let membership = draft.next.clone();
        if membership.has_missed_the_end {
            parts.extend(
                chronicle::catch_up(services, draft)
                    .await
                    .inspect_err(|error| output::log_failure(context, error))
                    .ok()
                    .flatten(),
            );
        }
        context.at_base()?;
        let live = outpost_of(services, &membership, membership.at.ok_or(NOT_NOW)?).await?.ok_or(NOT_NOW)?;
        let me = live.latest().outpost.charter().id_of(&player).ok_or(NOT_NOW)?;
        parts.extend(arrive(context, Presence::new(services, live, me)).await.parts);
        Ok(())
    };
    if let Err(CommandError::Storage(error)) = back(context).await {
        output::log_failure(context, &error);
    }
    parts
}

/// Puts a resumed connection back in its outpost. The crew is not told, because nobody saw the member go.
pub async fn reopen(context: &mut Context<'_>) -> Result<(), CommandError> {
    if visit::current(context).is_err() {
        let (services, player) = (context.services, context.account()?.nickname.clone());
        let membership = MembershipDraft::read(services, &player).await?.next;
        let live = outpost_of(services, &membership, membership.at.ok_or(NOT_NOW)?).await?.ok_or(NOT_NOW)?;
        let me = live.latest().outpost.charter().id_of(&player).ok_or(NOT_NOW)?;
        visit::begin(context, Presence::new(services, live, me));
    }
    visit::refresh(context);
    Ok(())
}

pub async fn outpost_of(
    services: &Services,
    membership: &Membership,
    pace: Pace,
) -> Result<Option<Arc<Live>>, StorageError> {
    let Some(id) = membership.of(pace) else { return Ok(None) };
    store::load(services, id).await
}

/// Returns some outposts that want strangers, those with someone in them first.
pub async fn open(services: &Services, pace: Pace) -> Result<Vec<Arc<Live>>, StorageError> {
    // Those that are played on other servers are in memory here only while they are held.
    let mut held = Vec::new();
    for id in rooms::occupied(services, pace.name(), OCCUPANTS_AT_ONCE).await? {
        held.extend(store::load(services, id).await?);
    }
    let mut found = store::loaded(services);
    found.retain(|live| {
        let Snapshot { outpost, content, present } = live.latest();
        outpost.charter().pace == pace && !present.is_empty() && crew::wants_strangers(&outpost, &content.tables)
    });
    found.sort_by_key(|live| (std::cmp::Reverse(live.latest().present.len()), live.id));
    // Nothing happens in a fast outpost while nobody is there.
    if pace == Pace::Slow {
        for row in services.storage.rows(Query::of(OPEN, pace.name()).take(OPEN_AT_ONCE)).await? {
            if found.iter().all(|live| live.id != id_of(&row.key)) {
                found.extend(store::load(services, id_of(&row.key)).await?);
            }
        }
    }
    found.truncate(OPEN_AT_ONCE as usize);
    Ok(found)
}

/// Sets a player's membership, and returns the recruit that they are and the transaction that goes with joining.
fn enlist(
    services: &Services,
    account: &Account,
    mut membership: MembershipDraft,
    (pace, id): (Pace, u64),
) -> (Recruit, Transaction) {
    let (hero, mut transaction) = (&account.survivor.hero, Transaction::default());
    let daily = services.content.outposts.tables.numbers.survivor.base.get(Stat::Daylight);
    let since = |(at_ms, daylight): (u64, i64)| {
        daylight + (services.now_ms().saturating_sub(at_ms) / DAY_MS).min(1000) as i64 * daily
    };
    let daylight = membership.next.resigned.filter(|_| pace == Pace::Slow).map(since);
    membership.next.set(pace, Some(id));
    membership.write(&mut transaction);
    transaction.expect_exists::<Account>(account.nickname.key().clone());
    (Recruit { nickname: account.nickname.clone(), gear: (hero.weapon, hero.armour), daylight }, transaction)
}

async fn found_at(context: &mut Context<'_>, pace: Pace, tier: i64, hour: Option<u64>) -> Outcome {
    let (services, account) = (context.services, context.at_base()?);
    let membership = MembershipDraft::read(services, &account.nickname).await?;
    check_founding(&membership.next, (pace, tier), services.content.outposts.tables.tiers.iter().len())?;
    // Founding writes a whole city, so it counts as a message.
    context.pay_for_message()?;
    let seeded = |seed: u64| {
        Sha256::new().chain_update("outpost").chain_update(seed.to_le_bytes()).chain_update(account.key.as_bytes())
    };
    let founding = Founding {
        id: services.storage.next_id::<Head>().await?,
        content: services.content.outposts.id,
        pace,
        tier,
        hour: hour.unwrap_or(timers::hour_of(services.now_ms())),
        seed: services.config.seed.map_or_else(rand::random, |seed| seeded(seed).finalize().into()),
    };
    let (recruit, transaction) = enlist(services, &account, membership, (pace, founding.id));
    let found = |transaction| store::found(services, founding, transaction, |play| Ok(crew::join(play, recruit)?));
    let live = framework::fenced(context, (transaction, Some(&screens::OUTPOST)), found).await?;
    super::timers::expect_night(services, &live);
    go_to(context, live).await
}

/// Takes the player into an outpost, which they join if they are no member yet.
async fn go_to(context: &mut Context<'_>, live: Arc<Live>) -> Outcome {
    let (services, account, pace) = (context.services, context.at_base()?, live.latest().outpost.charter().pace);
    let membership = MembershipDraft::read(services, &account.nickname).await?;
    match membership.next.of(pace) {
        Some(own) if own != live.id && services.storage.exists::<Head>(&key_of(own)).await? => {
            return Err(ALREADY_A_MEMBER.into());
        }
        Some(_) => {}
        // The whole crew is told of whoever joins.
        None => context.pay_for_message()?,
    }
    let (recruit, transaction) = enlist(services, &account, membership, (pace, live.id));
    let join = |transaction| {
        store::change(services, &live, (Some(&account.nickname), transaction), |play| Ok(crew::join(play, recruit)?))
    };
    let joined = framework::fenced(context, (transaction, Some(&screens::OUTPOST)), join).await?;
    Ok(arrive(context, Presence::new(services, live, joined.value)).await)
}

/// Begins a visit, and tells of what has waited for the member. A disk that fails keeps nobody from their screen.
async fn arrive(context: &mut Context<'_>, presence: Presence) -> Reply {
    let me = presence.me;
    visit::begin(context, presence);
    cluster::settle(context.services).await;
    let welcome = |play: &mut Play| {
        crew::arrive(play, me);
        Ok(())
    };
    let mut retries = Retries::default();
    let reply = loop {
        let outcome = orders::change(context, Transaction::default(), welcome).await;
        if !retries.wants_another(&outcome) {
            break outcome.unwrap_or_default();
        }
    };
    visit::refresh(context);
    Reply { draw: true, ..reply }
}

pub fn check_founding(membership: &Membership, (pace, tier): (Pace, i64), tiers: usize) -> Result<(), Refusal> {
    match membership.of(pace) {
        Some(_) => Err(ALREADY_A_MEMBER),
        None if tier > (membership.tier_won + 1).min(tiers as i64) => Err(TIER_LOCKED),
        None => Ok(()),
    }
}
