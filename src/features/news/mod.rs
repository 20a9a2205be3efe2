//! Recent records, deaths and sieges. Other features [`publish`] a [`Story`], and `news` and a login show them.

mod story;
mod view;

pub use story::Story;

use crate::{
    account::Account,
    framework::{
        self, Call, Command, Context, Draft, Feature, InHelp, Outcome, Page, Part, Services, arguments, handler,
    },
    rules::Nickname,
    storage::{Collection, Query, StorageError, Transaction},
};
use story::{ALL, BY_SUBJECT, HIDDEN, MENTIONING, News};
use view::NewsPage;

pub static FEATURE: Feature = Feature {
    commands: &[Command::running("news", handler!(news)).everywhere(18, InHelp::Social)],
    collections: &[Collection::of::<News>()],
    arrive: Some(|context| Box::pin(async { tell_what_was_missed(context).await.unwrap_or_default() })),
    forget: Some(|services, player, transaction| {
        Box::pin(framework::discard_listed::<News>(services, Query::of(MENTIONING, player.key()), transaction))
    }),
    rename: Some(|services, renaming, transaction| {
        let follow = move |news: &mut News| news.story.rename(renaming);
        Box::pin(framework::rewrite_listed(services, (MENTIONING, renaming.old), transaction, follow))
    }),
    export: Some(|services, player, data| Box::pin(data.add_listed::<News>(services, ("news", MENTIONING), player))),
    ..Feature::NONE
};

const KEPT: u64 = 200;
/// One player has no more stories than this, so that nobody can crowd the others out. The oldest gives way.
const KEPT_PER_PLAYER: u64 = 5;
const PER_PAGE: u64 = 10;
const SHOWN_AT_LOGIN: u64 = 3;

/// Adds a story to a transaction, unless it names a player who has been deleted.
pub async fn publish(services: &Services, transaction: &mut Transaction, story: Story) -> Result<(), StorageError> {
    let storage = &services.storage;
    for player in story.names() {
        if !framework::expect_player(services, transaction, player).await? {
            return Ok(());
        }
    }
    let mut outdated = Vec::new();
    if let Some(subject) = story.subject() {
        outdated = storage.rows(Query::of(BY_SUBJECT, subject.key()).reversed().skip(KEPT_PER_PLAYER - 1)).await?;
    }
    if outdated.is_empty() {
        outdated = storage.rows(Query::of(ALL, "").reversed().skip(KEPT - 1)).await?;
    }
    for row in outdated {
        transaction.discard::<News>(row.key);
    }
    let mut hidden = false;
    if let Some(hero) = story.hero() {
        hidden = storage.get::<Account>(hero.key()).await.ok().flatten().is_some_and(|hero| hero.status.disqualified);
    }
    storage.add(transaction, News { at_ms: services.now_ms(), story, hidden }).await.map(drop)
}

/// Adds to a transaction the hiding or the showing of the stories about a player and about some outposts.
pub async fn set_hidden(
    services: &Services,
    (player, outposts): (&Nickname, &[u64]),
    hidden: bool,
    transaction: &mut Transaction,
) -> Result<(), StorageError> {
    for news in services.storage.documents::<News>(Query::of(if hidden { ALL } else { HIDDEN }, "")).await? {
        let is_of_an_outpost =
            matches!(news.story, Story::OutpostRecord { outpost, .. } if outposts.contains(&outpost));
        if is_of_an_outpost || news.story.hero().is_some_and(|hero| hero.is(player)) {
            transaction.replace::<News>(&news, News { hidden, ..News::clone(&news) });
        }
    }
    Ok(())
}

/// Returns the number of the latest story, which a new player has no need to catch up with.
pub async fn latest_id(services: &Services) -> Result<u64, StorageError> {
    let latest = services.storage.rows(Query::of(ALL, "").reversed().take(1)).await?;
    Ok(latest.first().map_or(0, |row| crate::storage::id_of(&row.key)))
}

/// The first page has the newest.
async fn news(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let page = arguments::page(call.arguments).ok_or(call.usage())?;
    let rows = framework::read_page(&context.services.storage, Query::of(ALL, "").reversed(), true, (page, PER_PAGE));
    let news = rows.await?.filter_map(|row| Some(row.into_stored().ok()?.document));
    Ok(NewsPage { news: news.reversed(), is_missed: false }.into())
}

/// Tells of the latest that has happened to others since the player's last login.
async fn tell_what_was_missed(context: &mut Context<'_>) -> Option<Vec<Part>> {
    let account = context.account().ok()?.clone();
    let unseen = Query::of(ALL, "").from(&[account.radio.news_seen.saturating_add(1)]).reversed();
    let unseen = context.services.storage.documents::<News>(unseen).await.ok()?;
    let is_own = |player: &Nickname| player.is(&account.nickname);
    let missed =
        unseen.iter().filter(|news| !news.story.subject().is_some_and(is_own)).map(|news| news.document.clone());
    let news = Some(Page::of(missed.clone(), missed.count(), 1, SHOWN_AT_LOGIN)).filter(|page| page.total > 0)?;
    let mut draft = Draft::of(&account);
    draft.radio_mut().news_seen = unseen.first()?.id();
    // If this can't be saved, the next login tells of them again.
    drop(framework::commit(context, draft).await);
    Some(vec![NewsPage { news: news.reversed(), is_missed: true }.into()])
}
