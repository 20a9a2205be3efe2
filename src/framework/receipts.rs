//! Runs each line once, although the gateway sends an unanswered one again to the next game.
//!
//! While a line runs, its connection has a [`Progress`], from which each commit gets a [`Receipt`]. A line that has a receipt is
//! not run again. Without the gateway there is no progress, and these functions do nothing.

use serde_json::value::to_raw_value;

use super::{Attempt, Context, NumberedLine, Screen, print_json};
use crate::{
    account::{Account, Receipt},
    rules::Event,
    storage::{StorageError, Transaction},
};

/// A receipt has no more of a long line's events than the last so many.
const EVENTS_KEPT: usize = 100;

/// How far the current line has got.
pub struct Progress {
    line: NumberedLine,
    /// A visitor's line may be run again, because a second login does no harm.
    is_a_players: bool,
    pub chain: Option<[usize; 2]>,
    /// The command leaves the player on this screen, wherever its action would lead.
    pub stays_at: Option<&'static Screen>,
    /// An earlier commit of the command has led to this screen.
    pub led_to: Option<&'static Screen>,
    goes_on_at: Option<&'static Screen>,
    events: Vec<Event>,
}

/// Begins to note the progress of the line that was received last.
pub fn begin(context: &mut Context) {
    let is_a_players = context.seat.is_some();
    let progress = |line| Progress {
        line,
        is_a_players,
        chain: None,
        stays_at: None,
        led_to: None,
        goes_on_at: None,
        events: Vec::new(),
    };
    context.progress = context.link.resumable().map(|link| Box::new(progress(link.line())));
}

/// Notes that the command commits again and again, for as long as the player is on this screen.
pub fn goes_on(context: &mut Context) {
    let screen = context.screen();
    if let Some(progress) = &mut context.progress {
        progress.goes_on_at = Some(screen);
    }
}

/// Notes what the command has made happen so far, for its later receipts.
pub fn note_events(context: &mut Context, events: &[Event]) {
    if let Some(progress) = context.progress.as_mut().filter(|progress| progress.goes_on_at.is_some()) {
        progress.events.extend_from_slice(events);
        progress.events.drain(..progress.events.len().saturating_sub(EVENTS_KEPT));
    }
}

/// Notes that the player has been told of the command's events so far.
pub fn forget_events(context: &mut Context) {
    if let Some(progress) = &mut context.progress {
        progress.events.clear();
    }
}

/// Returns the receipt for a commit of a player's line. Without `then`, the line leads where an answer on its screen does.
pub fn make(context: &Context, then: Option<&'static Screen>, events: &[Event]) -> Option<Receipt> {
    let progress = context.progress.as_ref().filter(|progress| progress.is_a_players)?;
    let then = then.or(progress.led_to).unwrap_or(context.underlying_screen().after_answer());
    Some(Receipt {
        chain: progress.chain,
        goes_on_at: progress.goes_on_at.map(|screen| screen.id.to_owned()),
        screen: progress.stays_at.filter(|_| then.is_at_the_base()).unwrap_or(then).id.to_owned(),
        events: print_json(&Vec::from_iter(
            progress.events.iter().chain(events).filter_map(|event| to_raw_value(event).ok()),
        )),
        ..bare(context)?
    })
}

/// Returns a receipt that only names the line.
pub fn bare(context: &Context) -> Option<Receipt> {
    let NumberedLine { connection, number, .. } = context.progress.as_ref()?.line;
    Some(Receipt { connection, line: number, ..Receipt::default() })
}

/// Adds the receipt to a transaction that changes no hero.
pub fn sign(context: &Context, transaction: &mut Transaction, then: Option<&'static Screen>) {
    if let Some((receipt, seat)) = make(context, then, &[]).zip(context.seat.as_ref()) {
        transaction.put::<Receipt>(seat.account.key.clone(), receipt);
    }
}

/// Returns whether the current line has made an account's last commit.
pub fn is_on(context: &Context, account: &Account) -> bool {
    account.receipt.as_deref().is_some_and(|receipt| is_of_the_line(context, receipt))
}

/// Returns the last receipt of the current line, if an earlier game has committed any of it.
pub async fn find(context: &mut Context<'_>) -> Result<Option<Receipt>, StorageError> {
    let is_again = context.progress.as_ref().is_some_and(|progress| progress.line.attempt != Attempt::First);
    let Some(account) = context.account().ok().filter(|_| is_again).cloned() else { return Ok(None) };
    let apart = context.services.storage.get::<Receipt>(&account.key).await?.map(|stored| stored.document);
    let own = account.receipt.clone().into_iter().chain(apart).filter(|receipt| is_of_the_line(context, receipt));
    Ok(own.min_by_key(|receipt| receipt.chain).map(|receipt| Receipt::clone(&receipt)))
}

/// Returns whether the current line's words are yet to be sent to other players. Chat is not stored, so it has no receipt.
pub fn is_unheard(context: &mut Context) -> bool {
    let Some(link) = context.link.resumable() else { return true };
    link.note_speech();
    link.line().attempt != Attempt::AgainAfterSpeech
}

fn is_of_the_line(context: &Context, receipt: &Receipt) -> bool {
    bare(context).is_some_and(|own| (own.connection, own.line) == (receipt.connection, receipt.line))
}
