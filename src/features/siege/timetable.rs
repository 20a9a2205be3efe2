//! The timed job that announces, begins and ends sieges. Each step is a transaction that expects the gate's version, so it
//! happens once. Whatever can't be committed is due again at the next tick.

use std::{sync::Arc, time::Duration};

use tokio::time::{Instant, sleep};

use super::{
    defenders,
    documents::{EFFORTS, Effort, GATE_KEY, Gate, Horde},
    pushes::{self, Proclamation},
    state,
    state::{Outlook, Shared, outlook},
};
use crate::{
    features::{
        archive,
        news::{self, Story},
        parcels,
        timekeeper::{self, LEAP_MS, TICK},
    },
    framework::{self, Audience, Services, presence},
    rules::{number::add, trade::Parcel},
    storage::{Document, Key, Query, StorageError, Stored, Transaction, Version, Write},
};

const BULLETIN_INTERVAL: Duration = Duration::from_secs(1);
/// After a leap of the clock nothing is done for this long, unless the clock comes back.
const LEAP_PATIENCE: Duration = Duration::from_secs(60);
/// A clock that was set back has been corrected if it leaps forward by as much, or by this much less.
const CORRECTION_SLACK_MS: u64 = 60_000;

/// Whoever is ending a siege holds this, so that a server's many defenders don't all work out the pay at once.
#[derive(Default)]
struct Ending(tokio::sync::Mutex<()>);

/// The config's `[siege]`, in milliseconds. An `every_ms` of 0 means never.
struct Timetable {
    every_ms: u64,
    warning_ms: u64,
    duration_ms: u64,
}

pub async fn start(services: &Services) -> anyhow::Result<()> {
    read(services).await?;
    schedule_after(services, services.now_ms());
    Ok(())
}

/// A whole siege may have passed while this server was out of touch, and then its time must not begin another.
pub async fn read_again(services: &Services) -> Result<(), StorageError> {
    let shared = services.state::<Shared>();
    let version = || shared.lock().gate.as_ref().map(|gate| gate.version);
    let before = version();
    read(services).await?;
    defenders::note_a_change(services);
    if version() != before && shared.lock().next_at_ms.is_some_and(|at_ms| at_ms <= services.now_ms()) {
        schedule_the_next(services);
    }
    Ok(())
}

/// A siege that is on keeps its end, and the next one follows the new timetable.
pub fn reloaded(before: &Services, after: &Services) {
    if before.config.siege != after.config.siege {
        schedule_after(after, after.now_ms());
    }
}

/// Whichever server has ended a siege, each works out the time of the next.
pub fn observe(services: &Services, write: &Write, version: Version) {
    let is_on = || services.state::<Shared>().lock().gate().horde.is_some();
    let was_on = write.collection == Gate::COLLECTION && is_on();
    state::observe(services, write, version);
    if was_on && !is_on() {
        schedule_the_next(services);
    }
}

async fn read(services: &Services) -> Result<(), StorageError> {
    let gate = services.storage.get(&Key::from(GATE_KEY)).await?;
    let efforts = services.storage.documents(Query::of(EFFORTS, "")).await?;
    services.state::<Shared>().lock().replace(gate, efforts);
    Ok(())
}

pub async fn run(services: &Services) {
    // A siege that is on tells what the time was when the server stopped.
    let horde = services.state::<Shared>().lock().gate().horde;
    let earliest_ms = horde.map(|horde| horde.leaves_at_ms.saturating_sub(Timetable::of(services).duration_ms));
    let (mut last_ms, mut last_at) = (earliest_ms.unwrap_or_else(|| services.now_ms()), Instant::now());
    let (mut bulletin_at, mut behind_ms, mut known) = (Instant::now(), 0, horde);
    loop {
        let now_ms = services.now_ms();
        // If the server started under a wrong clock, the correction is a leap too.
        let has_leapt = now_ms.abs_diff(last_ms) > LEAP_MS && !timekeeper::is_plausible(services, now_ms);
        if !has_leapt || last_at.elapsed() >= LEAP_PATIENCE {
            let (back_ms, ahead_ms) = (last_ms.saturating_sub(now_ms), now_ms.saturating_sub(last_ms));
            let is_corrected = behind_ms > CORRECTION_SLACK_MS && ahead_ms >= behind_ms - CORRECTION_SLACK_MS;
            let on_ms = if is_corrected { ahead_ms.min(behind_ms) } else { 0 };
            if let Ok(is_on) = move_the_end(services, known, back_ms, on_ms).await {
                (last_ms, last_at) = (now_ms, Instant::now());
                behind_ms = if is_on && !is_corrected { behind_ms.saturating_add(back_ms) } else { 0 };
            }
            advance(services, now_ms).await;
            known = services.state::<Shared>().lock().gate().horde;
        }
        if bulletin_at.elapsed() >= BULLETIN_INTERVAL {
            pushes::send_bulletin(services);
            bulletin_at = Instant::now();
        }
        sleep(TICK).await;
    }
}

/// Ends the siege if the horde has fallen. The defender whose shot did it need not wait for the next tick.
pub async fn end_if_won(services: &Services) {
    if matches!(outlook(services), Outlook::Siege { hp: 0, .. }) {
        drop(end(services, services.now_ms()).await);
    }
}

impl Timetable {
    fn of(services: &Services) -> Self {
        let config = &services.config.siege;
        let [every_ms, warning_ms, duration_ms] =
            [config.every_seconds, config.warning_seconds, config.duration_seconds]
                .map(|seconds| u64::from(seconds) * 1000);
        Self { every_ms, warning_ms, duration_ms }
    }
}

async fn advance(services: &Services, now_ms: u64) {
    let (timetable, shared) = (Timetable::of(services), services.state::<Shared>());
    let outlook = shared.lock().outlook(now_ms);
    match outlook {
        Outlook::Siege { hp: 0, .. } | Outlook::Siege { left_ms: 0, .. } => drop(end(services, now_ms).await),
        Outlook::Calm { next_in_ms: Some(0), .. } => drop(begin(services, now_ms).await),
        Outlook::Calm { next_in_ms: Some(in_ms), is_announced: false, .. } if in_ms <= timetable.warning_ms => {
            shared.lock().is_announced = true;
            services.online.broadcast(&(Arc::new(Proclamation::Warning { in_ms }) as _), None);
        }
        // The clock has been set back.
        Outlook::Calm { next_in_ms: Some(in_ms), .. } if in_ms > timetable.every_ms + timetable.warning_ms => {
            schedule_after(services, now_ms);
        }
        Outlook::Siege { .. } | Outlook::Calm { .. } => {}
    }
}

/// Moves the end of a siege with a clock that has been set back or corrected again, so that the siege keeps its length. It
/// returns whether one is on. An end that differs from that of the `known` horde has been moved by another server.
async fn move_the_end(
    services: &Services,
    known: Option<Horde>,
    back_ms: u64,
    on_ms: u64,
) -> Result<bool, StorageError> {
    let (mut transaction, shared) = (Transaction::default(), services.state::<Shared>());
    {
        let siege = shared.lock();
        let Some(horde) = siege.gate().horde else { return Ok(false) };
        if back_ms != on_ms && known.is_some_and(|known| known.leaves_at_ms == horde.leaves_at_ms) {
            let leaves_at_ms = horde.leaves_at_ms.saturating_sub(back_ms).saturating_add(on_ms);
            siege.change_gate(&mut transaction, Gate { horde: Some(Horde { leaves_at_ms, ..horde }), ..siege.gate() });
        }
    }
    framework::commit_alone(services, transaction).await.map(|()| true)
}

/// The next siege is the first that leaves time for its warning.
fn schedule_the_next(services: &Services) {
    schedule_after(services, services.now_ms() + Timetable::of(services).warning_ms);
}

/// Sieges keep to the times counted from the world's founding, however often the server restarts.
fn schedule_after(services: &Services, time_ms: u64) {
    let (founded_ms, every_ms) = (archive::of(services).founding.at_ms, Timetable::of(services).every_ms);
    let since_one = founded_ms.checked_rem(every_ms).map(|phase| (time_ms + every_ms - phase) % every_ms);
    let shared = services.state::<Shared>();
    let mut siege = shared.lock();
    (siege.next_at_ms, siege.is_announced) = (since_one.map(|since| time_ms + every_ms - since), false);
}

async fn begin(services: &Services, now_ms: u64) -> Result<(), StorageError> {
    let (players, lasts_ms) = (presence::count(services).await, Timetable::of(services).duration_ms);
    let (mut transaction, shared) = (Transaction::default(), services.state::<Shared>());
    if players == 0 {
        schedule_after(services, now_ms);
    } else {
        let siege = shared.lock();
        // Another server may have begun it while the players were counted.
        let Outlook::Calm { next_in_ms: Some(0), .. } = siege.outlook(now_ms) else { return Ok(()) };
        let [hp, full_hp] =
            [siege.gate().fortified, 0].map(|coins| services.content.rules.world.siege.horde_hp(players, coins));
        siege.change_gate(
            &mut transaction,
            Gate { fortified: 0, horde: Some(Horde { hp, full_hp, leaves_at_ms: now_ms + lasts_ms }) },
        );
        framework::notify(&mut transaction, Audience::Everyone, Proclamation::Start { hp, lasts_ms });
    }
    framework::commit_alone(services, transaction).await
}

/// Pays the defenders of a siege that is won, and gives those of a lost one back what they have spent.
async fn end(services: &Services, now_ms: u64) -> Result<(), StorageError> {
    let ending = services.state::<Ending>();
    let _turn = services.storage.wait_for(&ending.0).await?;
    let (mut transaction, shared) = (Transaction::default(), services.state::<Shared>());
    let (won, full_hp, mut efforts): (bool, u64, Vec<Stored<Effort>>) = {
        let siege = shared.lock();
        let Outlook::Siege { hp, full_hp, .. } = siege.outlook(now_ms) else { return Ok(()) };
        siege.change_gate(&mut transaction, Gate::default());
        (hp == 0, full_hp, siege.efforts.values().cloned().collect())
    };
    efforts.sort_by_key(Stored::id);
    let best = efforts.iter().rev().filter(|effort| effort.damage > 0).max_by_key(|effort| effort.damage);
    let (best, defenders) = (best.map(|effort| effort.defender.clone()), efforts.len() as u64);
    framework::notify(&mut transaction, Audience::Everyone, Proclamation::End { won, defenders, best: best.clone() });
    transaction.expect_at_most(Query::of(EFFORTS, ""), defenders);
    let (total, mut pay) = (efforts.iter().map(|effort| effort.damage).fold(0, add), Vec::new());
    for effort in &efforts {
        transaction.remove(effort);
        let &Effort { ref defender, damage, ref rounds, medkits, .. } = &**effort;
        let parcel = match won {
            true if damage > 0 => {
                Parcel::Bounty { damage, coins: services.content.rules.world.siege.bounty(damage, total, full_hp) }
            }
            false if !rounds.is_empty() || medkits > 0 => Parcel::Refund { rounds: rounds.clone(), medkits },
            _ => continue,
        };
        pay.push((defender, parcel));
    }
    parcels::send_all(services, &mut transaction, pay).await?;
    news::publish(services, &mut transaction, Story::Siege { won, defenders, best }).await?;
    pushes::send_bulletin(services);
    schedule_the_next(services);
    framework::commit_alone(services, transaction).await
}
