//! The leaderboards: ranking a result, announcing a first place, `top`, the public pages, and `leaderboard.json`.
//!
//! A row is an entry that its player's account has in the list [`ROWS`], so a row and its account can't disagree.

mod edits;
mod file;
mod pages;
mod record;
mod top;

pub use edits::{OrphanRow, apply_edits};
pub use file::{read_file, write_file};
pub use pages::{leaderboard_named, path, replay_path};
pub use top::{parse_name, result, title};

use super::news::{self, Story};
use crate::{
    account::{Account, ROWS, Standing, finished_group},
    framework::{self, Audience, CommandError, Draft, Feature, Part, Reception, Services, Topic},
    rules::{Event, catacombs::Leaderboard},
    storage::{self, Collection, Query, StorageError, Wanted},
    text::{Tone, fact, say},
};
use record::{Contest, NewRecord};

pub static FEATURE: Feature = Feature {
    commands: &[top::TOP],
    topics: &[Topic {
        position: 18,
        id: "records",
        write: |canvas, view| canvas.line(Tone::Plain, &say!(view.words(), "manual-records")),
    }],
    collections: &[Collection::of::<edits::OrphanRow>(), Collection::of::<file::Checksum>()],
    routes: Some(pages::routes),
    start: Some(|services, findings| Box::pin(file::start(services, findings))),
    job: Some(|services| Box::pin(file::keep_written(services))),
    stop: Some(|services| Box::pin(file::stop(services))),
    observe: Some(file::observe),
    amend: Some((
        |_, _, draft| draft.events.iter().any(|event| event.run_result().is_some()),
        |services, before, draft| Box::pin(rank_run(services, before, draft)),
    )),
    arrive: Some(|context| Box::pin(edits::drop_orphans_of_player(context))),
    forget: Some(|services, player, transaction| Box::pin(edits::drop_orphans(services, player, transaction))),
    receptions: &[Reception::of_push::<NewRecord>()],
    ..Feature::NONE
};

/// Returns whether a leaderboard is still shown. Old days are not.
pub fn is_kept(services: &Services, leaderboard: Leaderboard) -> bool {
    !matches!(leaderboard, Leaderboard::Daily(day) if day < services.today().oldest_kept())
}

/// Returns whether no more can be played for a leaderboard's levels, so that its replays may be shown.
pub fn is_published(services: &Services, leaderboard: Leaderboard) -> bool {
    !matches!(leaderboard, Leaderboard::Daily(day) if day >= services.today())
}

/// Returns the rank that a row has, or would have. The first is 1.
pub async fn rank_of(services: &Services, row: &Standing) -> Result<u64, StorageError> {
    Ok(services.storage.count(above(services, row)).await? + 1)
}

/// Counts a leaderboard's rows, and returns the first few.
pub async fn leaders(
    services: &Services,
    leaderboard: Leaderboard,
    count: u64,
) -> Result<(u64, Vec<storage::Row>), StorageError> {
    let listing = services
        .storage
        .list(rows_of(services, leaderboard).take(count), Wanted { total: true, documents: false })
        .await?;
    Ok((listing.total, listing.rows))
}

pub async fn at_rank(
    services: &Services,
    leaderboard: Leaderboard,
    rank: u64,
) -> Result<Option<Standing>, StorageError> {
    let Some(skipped) = rank.checked_sub(1).filter(|_| is_kept(services, leaderboard)) else { return Ok(None) };
    let rows = services.storage.rows(rows_of(services, leaderboard).skip(skipped).take(1)).await?;
    Ok(rows.first().and_then(|row| Standing::of_row(leaderboard, row)))
}

/// A daily try that has not ended is ranked, as it stands, only once its day is over. So midnight changes no document.
fn rows_of(services: &Services, leaderboard: Leaderboard) -> Query {
    match leaderboard {
        Leaderboard::Daily(day) if day >= services.today() => Query::of(ROWS, &finished_group(day)),
        _ => Query::of(ROWS, &leaderboard.to_string()),
    }
}

fn above(services: &Services, row: &Standing) -> Query {
    Query { before: Some((row.order().into(), row.nickname.key().clone())), ..rows_of(services, row.leaderboard) }
}

/// Ranks the result that a draft ends with, and has a new first place told to everyone.
async fn rank_run(services: &Services, before: &Account, draft: &mut Draft) -> Result<(), CommandError> {
    let Some(result) = draft.events.iter().find_map(Event::run_result) else { return Ok(()) };
    let (leaderboard, score) = (result.leaderboard, result.score);
    if before.ranks.run_is_imported && matches!(leaderboard, Leaderboard::Runs(_)) {
        draft.parts.push(Part::Line(Tone::Plain, fact!("unranked")));
    }
    // Among equals the earlier ranks higher, whatever the clock has said meanwhile.
    let equals = rows_of(services, leaderboard).from(&[!score.max_level, !score.coins, 0]);
    let last_equal =
        services.storage.rows(equals.before(&[!score.max_level, !score.coins, u64::MAX]).reversed().take(1)).await?;
    let last_equal_ms = last_equal.first().and_then(|row| row.order.last()).copied();
    let time_ms = services.now_ms().max(last_equal_ms.map_or(0, |ms| ms.saturating_add(1)));
    let row = std::sync::Arc::make_mut(&mut draft.account).rank_run(before, result, time_ms);
    let Some(row) = row.filter(|_| is_kept(services, leaderboard)) else { return Ok(()) };

    let rank = rank_of(services, &row).await?;
    let message = match leaderboard {
        Leaderboard::Daily(day) if day < services.today() => {
            fact!("ranked_earlier", rank, day, is_yesterday = day == services.today().earlier_by(1))
        }
        Leaderboard::Daily(_) => fact!("top-daily.ranked", rank),
        _ => fact!("personal_best", rank),
    };
    draft.parts.push(Part::Line(Tone::Good, message));
    let nickname = row.nickname.clone();
    let (contest, story) = match leaderboard {
        Leaderboard::Runs(difficulty) if rank == 1 => {
            (Contest::Runs(difficulty), Story::Record { nickname, difficulty, score })
        }
        Leaderboard::Daily(day) if rank == 1 && day == services.today() => {
            (Contest::Daily(day), Story::DailyRecord { nickname, day, score })
        }
        _ => return Ok(()),
    };
    draft.transaction.expect_at_most(above(services, &row), 0);
    framework::notify(&mut draft.transaction, Audience::Everyone, NewRecord { nickname: row.nickname, contest, score });
    Ok(news::publish(services, &mut draft.transaction, story).await?)
}
