//! Places and medals in the days that are over. A player's own connection awards them, at a login or with their next try.
//!
//! The rows of a day thin out once it is no longer kept, so a [`Podium`] remembers its best for those who come back late.

use serde::{Deserialize, Serialize};

use crate::{
    account::{Account, Standing},
    features::{leaderboards, timekeeper::Sweeps},
    framework::{self, Context, Draft, Part, Services},
    rules::{
        career::{CareerEvent, Medals, deed},
        catacombs::{
            Leaderboard,
            daily::{DAYS_KEPT, Day},
        },
    },
    storage::{Document, Key, StorageError, Transaction},
};

const PLACES_KEPT: u64 = 100;

/// How a day has ended. Its key is the day. It names nobody, so a deleted player leaves nothing in it.
#[derive(PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Podium {
    players: u64,
    /// The [`mark`] of each of the best rows, by which its player can find it.
    leaders: Vec<Vec<u64>>,
}

/// A player's place in one day.
pub struct Placing {
    pub rank: u64,
    pub players: u64,
}

impl Document for Podium {
    const COLLECTION: &'static str = "podiums";
}

/// Returns a row's place. Of a day that is no longer kept, only the best places are known, and only from a podium.
pub async fn placing(services: &Services, row: &Standing) -> Result<Option<Placing>, StorageError> {
    if !leaderboards::is_kept(services, row.leaderboard) {
        let podium = services.storage.get::<Podium>(&row.leaderboard.to_string().into()).await?;
        let keys = framework::former_keys(services, &row.nickname).await?;
        let own = Vec::from_iter(keys.iter().chain([row.nickname.key()]).map(|key| mark(row.order().into(), key)));
        return Ok(podium.and_then(|podium| {
            let (rank, _) = (1..).zip(&podium.leaders).find(|(_, leader)| own.contains(leader))?;
            Some(Placing { rank, players: podium.players })
        }));
    }
    let (players, _) = leaderboards::leaders(services, row.leaderboard, 0).await?;
    Ok(Some(Placing { rank: leaderboards::rank_of(services, row).await?, players }))
}

/// Adds a checksum of the player's key to a row's order, which tells equal rows apart.
fn mark(mut order: Vec<u64>, player: &str) -> Vec<u64> {
    order.push(crc32fast::hash(player.as_bytes()).into());
    order
}

/// Returns a player's medals, with those that they have yet to be told of.
pub async fn with_medals_due(services: &Services, account: &Account) -> Result<Medals, StorageError> {
    let mut medals = account.career.medals;
    for (_, placing) in due(services, account).await? {
        medals.award(placing.map_or(0, |placing| placing.rank));
    }
    Ok(medals)
}

pub async fn award(services: &Services, account: &Account, draft: &mut Draft) -> Result<(), StorageError> {
    let rest = std::mem::take(&mut draft.events);
    for (day, placing) in due(services, account).await? {
        let placed = &mut draft.career_mut().placed;
        placed.retain(|day| account.standing(Leaderboard::Daily(*day)).is_some());
        placed.insert(day);
        if let Some(Placing { rank, players }) = placing {
            draft.career_mut().medals.award(rank);
            draft.events.push(CareerEvent::Placed { day, rank, players }.into());
            draft.record(services, vec![deed!(Placing, rank, players)]);
        }
    }
    draft.events.extend(rest);
    Ok(())
}

/// If this can't be saved, the next login tells of it.
pub async fn tell(context: &mut Context<'_>) -> Vec<Part> {
    let Ok(account) = context.account().cloned() else { return Vec::new() };
    let mut draft = Draft::of(&account);
    if award(context.services, &account, &mut draft).await.is_err() || draft.account == account.document {
        return Vec::new();
    }
    framework::commit(context, draft).await.map(|reply| reply.parts).unwrap_or_default()
}

/// Whatever fails or conflicts is found again by the next sweep.
pub async fn keep_podiums(services: &Services) {
    let mut sweeps = Sweeps::of(services);
    loop {
        sweeps.next().await;
        for days_ago in 1..DAYS_KEPT {
            drop(keep_podium(services, services.today().earlier_by(days_ago)).await);
        }
    }
}

/// A podium follows its day's rows for as long as they are all there, so one that a wrong clock has made too early is put right.
async fn keep_podium(services: &Services, day: Day) -> Result<(), StorageError> {
    let (key, mut transaction) = (Key::from(day.to_string()), Transaction::default());
    let (players, leaders) = leaderboards::leaders(services, Leaderboard::Daily(day), PLACES_KEPT).await?;
    let podium = Podium { players, leaders: leaders.into_iter().map(|row| mark(row.order, &row.key)).collect() };
    if players > 0 && services.storage.get::<Podium>(&key).await?.is_none_or(|kept| *kept != podium) {
        transaction.put::<Podium>(key, podium);
    }
    framework::commit_alone(services, transaction).await
}

/// Returns the days that are over and that the player has not been told of, the earliest first.
async fn due(services: &Services, account: &Account) -> Result<Vec<(Day, Option<Placing>)>, StorageError> {
    let (today, mut due) = (services.today(), Vec::new());
    for row in account.standings() {
        if let Leaderboard::Daily(day) = row.leaderboard
            && day < today
            && !account.career.placed.contains(&day)
        {
            due.push((day, placing(services, &row).await?));
        }
    }
    due.sort_by_key(|(day, _)| *day);
    Ok(due)
}
