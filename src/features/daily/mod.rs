//! The daily descent: entering it, and the document [`Descent`], which settles the content that a day is played under.
//! [`medals`] tells each player their place once a day is over, and [`share`] has a result to paste.

mod medals;
mod share;

pub use medals::with_medals_due;

use serde::{Deserialize, Serialize};

use super::{archive, base::BASE, catacombs, timekeeper};
use crate::{
    account::Account,
    framework::{self, Call, Command, Context, Draft, Feature, Outcome, Services, Topic, View, handler},
    rules::{
        Event, Id, Refusal, Rules,
        career::CareerEvent,
        catacombs::daily::{self, DAILY_DIFFICULTY, DAILY_DONE, DAYS_KEPT, DailyEvent, Day},
    },
    storage::{Collection, Document, Key, StorageError, Transaction},
    text::{Canvas, Fact, Tone, Value, Words, coins, fact, mode, say},
};

pub static FEATURE: Feature = Feature {
    commands: &[Command::running("daily", handler!(enter)).on(&BASE, 10).checked_by(check).about(about), share::SHARE],
    readers: &[(&BASE, |context| Box::pin(read(context)))],
    topics: &[Topic { position: 20, id: "daily", write: explain }],
    collections: &[Collection::of::<Descent>(), Collection::of::<medals::Podium>()],
    job: Some(|services| Box::pin(medals::keep_podiums(services))),
    amend: Some((share::ends_a_try, share::mention)),
    arrive: Some(|context| Box::pin(medals::tell(context))),
    describe_event: Some(describe),
    ..Feature::NONE
};

/// A day on which someone has begun the daily. Its key is the day.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Descent {
    day: Day,
    /// This is the number of the archived content.
    edition: u64,
}

/// The base's menu knows by this what [`has_played_since`] says of today.
struct HasPlayed;

impl Document for Descent {
    const COLLECTION: &'static str = "descents";
}

async fn read(context: &mut Context<'_>) -> Result<(), StorageError> {
    let services = context.services;
    context.screen_values.remove::<HasPlayed>();
    if context.seat.as_ref().is_some_and(|seat| has_played_since(services, &seat.account, services.today())) {
        context.screen_values.set(HasPlayed);
    }
    Ok(())
}

fn check(view: &View, _: Id) -> Result<(), Refusal> {
    let Some(survivor) = view.survivor() else { return Ok(()) };
    daily::check(survivor, view.now_ms)?;
    if survivor.daily.is_none() && view.values.get::<HasPlayed>().is_some() { Err(DAILY_DONE) } else { Ok(()) }
}

async fn enter(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    call.expect_no_arguments()?;
    let (services, account, mut transaction) = (context.services, context.account()?.clone(), Transaction::default());
    let now_ms = services.now_ms();
    let today = Day::of(now_ms);
    daily::check(&account.survivor, now_ms)?;
    let (rules, then) = match account.survivor.daily {
        Some(_) => (&services.content.rules, &catacombs::RESUME),
        None if has_played_since(services, &account, today) => return Err(DAILY_DONE.into()),
        None => (content_of(services, today, &mut transaction).await?, &catacombs::BOARD),
    };
    let entered = daily::enter(&account.survivor, archive::of(services).founding.seed_of(today), rules, now_ms)?;
    let mut draft = Draft { transaction, ..Draft::of_change(&account, entered).0 };
    // A player who never logs out gets their medals too.
    medals::award(services, &account, &mut draft).await?;
    framework::commit(context, Draft { then: Some(then), ..draft }).await
}

/// Returns whether a player has played this day or a later one. The rules know only the last day played, which may be one that a
/// wrong clock has made up.
fn has_played_since(services: &Services, account: &Account, day: Day) -> bool {
    let mut played = account.ranks.by_day.keys().chain(&account.survivor.last_daily);
    played.any(|played| *played >= day && *played <= Day::of(timekeeper::stamp_ms(services)))
}

/// Returns the content for a try that begins on `day`. The day's first try settles it.
async fn content_of<'a>(
    services: &'a Services,
    day: Day,
    transaction: &mut Transaction,
) -> Result<&'a Rules, StorageError> {
    let (archive, key) = (archive::of(services), Key::from(day.to_string()));
    let Some(descent) = services.storage.get::<Descent>(&key).await? else {
        transaction.insert::<Descent>(key, Descent { day, edition: archive.current });
        return Ok(&services.content.rules);
    };
    let settled = || services.content_versions.get()?.get(archive.content_id(descent.edition)?).ok();
    Ok(settled().map_or(&services.content.rules, |rules| rules))
}

fn about(view: &View, _: Id) -> Option<String> {
    Some(match &view.survivor()?.daily {
        Some(daily) => say!(view.words(), "about-daily.waiting", level = daily.run.resumes_at()),
        None => say!(view.words(), "about-daily"),
    })
}

fn describe(event: &Event, _: Words) -> Option<(Tone, Fact)> {
    let fact = match event {
        &Event::Daily(DailyEvent::DailyStarted { day, left_ms: ms }) => {
            fact!("daily_started", day, left_ms = Value::Duration { ms })
        }
        Event::Daily(DailyEvent::DayClosed { day, finish }) => {
            fact!("day_closed", day = *day, max_level = finish.score.max_level, coins = coins(finish.score.coins))
        }
        &Event::Career(CareerEvent::Placed { day, rank, players }) => {
            return Some((Tone::Loot, fact!("daily_placed", day, rank, players, suffix = share::ordinal_suffix(rank))));
        }
        _ => return None,
    };
    Some((Tone::Plain, fact))
}

fn explain(canvas: &mut Canvas, view: &View) {
    let (difficulty, days) = (mode(DAILY_DIFFICULTY), u64::from(DAYS_KEPT));
    canvas.line(Tone::Plain, &say!(view.words(), "manual-daily", difficulty, days));
}
