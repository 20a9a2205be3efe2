//! Letters, which wait for their player. Chat calls [`send`] for a `tell` to someone who can't hear it.

mod letter;
mod view;

use std::time::Duration;

use tokio::time::sleep;

use super::timekeeper::{self, Sweeps};
use crate::{
    account::Account,
    framework::{
        self, Call, Command, CommandError, Context, Feature, InHelp, Outcome, Page, Part, Reply, Services, arguments,
        handler, receipts,
    },
    rules::Nickname,
    storage::{Collection, Query, StorageError, Stored, Transaction},
    text::{Tone, fact},
};
use letter::{BY_EXPIRY, BY_RECIPIENT, BY_SENDER, Letter};
use view::{Mailbox, Unread};

pub static FEATURE: Feature = Feature {
    commands: &[Command::running("mail", handler!(mail)).everywhere(17, InHelp::Social)],
    collections: &[Collection::of::<Letter>()],
    job: Some(|services| Box::pin(delete_expired(services))),
    arrive: Some(|context| Box::pin(async { count_unread(context).await.into_iter().collect() })),
    forget: Some(|services, player, transaction| Box::pin(forget(services, player, transaction))),
    rename: Some(|services, renaming, transaction| Box::pin(rename(services, renaming, transaction))),
    export: Some(|services, player, data| Box::pin(export(services, player, data))),
    ..Feature::NONE
};

const PER_PAGE: u64 = 10;
/// Deleting waits this long after a start, when everyone logs in at once.
const FIRST_SWEEP_DELAY: Duration = Duration::from_secs(3);

/// Commits a letter, together with `transaction`. Letters that have been read, or whose sender is ignored, make room for it.
pub async fn send(
    services: &Services,
    mut transaction: Transaction,
    to: &Account,
    from: &Nickname,
    message: String,
) -> Result<(), CommandError> {
    let (cap, mailbox) = (services.content.rules.world.post.letters, Query::of(BY_RECIPIENT, to.nickname.key()));
    let letters = services.storage.documents::<Letter>(mailbox.clone()).await?;
    let (spare, waiting): (Vec<_>, Vec<_>) =
        letters.iter().partition(|letter| letter.read || to.radio.ignores(&letter.from));
    if waiting.iter().filter(|letter| letter.from.is(from)).count() as u64 >= cap.from_one {
        return Err(fact!("mailbox_full", own = true, most = cap.from_one).into());
    }
    if waiting.len() as u64 >= cap.total {
        return Err(fact!("mailbox_full", own = false, most = cap.total).into());
    }
    for player in [&to.nickname, from] {
        if !framework::expect_player(services, &mut transaction, player).await? {
            return Err(fact!("not_online", exists = false).into());
        }
    }
    transaction.expect_at_most(mailbox, (letters.len() as u64).max(cap.total - 1));
    for letter in spare.into_iter().take((letters.len() + 1).saturating_sub(cap.total as usize)) {
        transaction.remove(letter);
    }
    let (to, from, sent_at_ms) = (to.nickname.clone(), from.clone(), timekeeper::stamp_ms(services));
    services.storage.add(&mut transaction, Letter { to, from, message, sent_at_ms, read: false }).await?;
    Ok(framework::commit_alone(services, transaction).await?)
}

/// Returns who sent the newest letter that has been read, and when.
pub async fn last_read(services: &Services, reader: &Account) -> Result<Option<(Nickname, u64)>, StorageError> {
    let letters = shown(services, reader).await?;
    Ok(letters.iter().find(|letter| letter.read).map(|letter| (letter.from.clone(), letter.sent_at_ms)))
}

/// Takes the number of a page, of which the first has the newest, or `clear`.
async fn mail(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (services, account, mut transaction) = (context.services, context.account()?.clone(), Transaction::default());
    if context.means(call.arguments, "clear") {
        let mut letters = unexpired(services, &account).await?;
        letters.retain(|letter| letter.read);
        for letter in &letters {
            transaction.remove(letter);
        }
        receipts::sign(context, &mut transaction, None);
        framework::commit_alone(services, transaction).await?;
        return Ok(Reply::line(Tone::Plain, fact!("mail.cleared", letters = letters.len() as u64)));
    }
    let number = arguments::page(call.arguments).ok_or(call.usage())?;
    let letters = shown(services, &account).await?;
    let page = Page::of(letters.iter().cloned(), letters.len(), number, PER_PAGE).reversed();
    for letter in page.rows.iter().filter(|letter| !letter.read) {
        transaction.replace::<Letter>(letter, Letter { read: true, ..Letter::clone(letter) });
    }
    match framework::commit_alone(services, transaction).await {
        Err(StorageError::Conflict) => Err(StorageError::Conflict.into()),
        // Letters can be read even while they can't be marked as read.
        _ => Ok(Mailbox(page).into()),
    }
}

async fn count_unread(context: &mut Context<'_>) -> Option<Part> {
    let account = context.account().ok()?.clone();
    let unread = shown(context.services, &account).await.ok()?.iter().filter(|letter| !letter.read).count();
    (unread > 0).then(|| Unread(unread as u64).into())
}

/// Reads a player's letters, the newest first. The content's cap on them bounds this.
async fn unexpired(services: &Services, reader: &Account) -> Result<Vec<Stored<Letter>>, StorageError> {
    let mut letters: Vec<Stored<Letter>> =
        services.storage.documents(Query::of(BY_RECIPIENT, reader.nickname.key()).reversed()).await?;
    let now_ms = services.now_ms();
    letters.retain(|letter| letter.expires_at_ms() >= now_ms);
    Ok(letters)
}

async fn shown(services: &Services, reader: &Account) -> Result<Vec<Stored<Letter>>, StorageError> {
    let mut letters = unexpired(services, reader).await?;
    letters.retain(|letter| !reader.radio.ignores(&letter.from));
    Ok(letters)
}

async fn delete_expired(services: &Services) {
    let mut sweeps = Sweeps::of(services);
    sleep(FIRST_SWEEP_DELAY).await;
    loop {
        sweeps.next().await;
        let letters = timekeeper::delete_before::<Letter>(services, BY_EXPIRY, timekeeper::trusted_ms(services)).await;
        if letters > 0 {
            tracing::info!(letters, "deleted expired letters");
        }
    }
}

async fn forget(services: &Services, player: &Nickname, transaction: &mut Transaction) -> Result<(), StorageError> {
    framework::discard_listed::<Letter>(services, Query::of(BY_RECIPIENT, player.key()), transaction).await?;
    framework::discard_listed::<Letter>(services, Query::of(BY_SENDER, player.key()), transaction).await
}

async fn rename(
    services: &Services,
    renaming: framework::Renaming<'_>,
    transaction: &mut Transaction,
) -> Result<(), StorageError> {
    let follow =
        |letter: &mut Letter| [&mut letter.to, &mut letter.from].into_iter().for_each(|name| renaming.apply(name));
    framework::rewrite_listed(services, (BY_RECIPIENT, renaming.old), transaction, follow).await?;
    framework::rewrite_listed(services, (BY_SENDER, renaming.old), transaction, follow).await
}

/// A sender is not told which letters have been read.
async fn export(
    services: &Services,
    player: &Nickname,
    data: &mut framework::PersonalData,
) -> Result<(), StorageError> {
    let sent = services.storage.documents::<Letter>(Query::of(BY_SENDER, player.key())).await?;
    let shown = |letter: &Stored<Letter>| serde_json::json!({"to": letter.to, "message": letter.message, "sent_at_ms": letter.sent_at_ms});
    data.add("letters_sent", &Vec::from_iter(sent.iter().map(shown)));
    data.add_listed::<Letter>(services, ("letters_received", BY_RECIPIENT), player).await
}

/// Returns the Unix time and the text of each letter that a reader has from one sender.
pub async fn letters_from(
    services: &Services,
    sender: &Nickname,
    reader: &Account,
) -> Result<Vec<(u64, String)>, StorageError> {
    let letters = services.storage.documents::<Letter>(Query::of(BY_RECIPIENT, reader.nickname.key())).await?;
    Ok(letters
        .iter()
        .filter(|letter| letter.from.is(sender))
        .map(|letter| (letter.sent_at_ms, letter.message.clone()))
        .collect())
}
