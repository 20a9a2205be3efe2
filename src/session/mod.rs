//! The line-oriented state machine. [`serve`] takes a visitor, and then a player, through their lines on any [`Link`].
//!
//! For each line it finds the command, runs it until it no longer conflicts, and sends one reply.

mod completion;
mod dispatch;
mod envelope;
mod habits;
mod interpret;
mod repeats;
mod resuming;
#[cfg(any(test, fuzzing))]
pub mod script;

use std::{net::IpAddr, time::Duration};

use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

pub use crate::framework::{Credential, Encoding, Farewell, Hangup, Input, Link, Output, Terminal};
use crate::{
    account::Account,
    features::{accounts, settings},
    framework::{
        self, CommandError, Context, Current, Ending, Hint, Part, Reply, Services, cluster, output, receipts,
        wait::{self, Arrival},
    },
    rate::{Bucket, Rate},
    rules::{Event, Named},
    text::{Tone, fact},
};
use envelope::Envelope;

const PACE_NOTICE_INTERVAL: Duration = Duration::from_secs(60);

/// Limits how often a client is told that it is being slowed down.
#[derive(Default)]
struct PaceNotices(Bucket);

/// Returns when the player is offline and their last words are queued on the link.
pub async fn serve(link: &mut dyn Link, address: IpAddr, current: &Current, shutdown: CancellationToken) {
    let (mut services, mut pace_notices) = (current.get(), PaceNotices::default());
    let mut context = Context::new(&mut *link, address, &services, &accounts::NICKNAME, shutdown);
    let mut outcome = Box::pin(begin(&mut context)).await;
    let ending = loop {
        let input = match outcome {
            Ok(()) => next_input(&mut context).await,
            Err(ending) => Err(ending),
        };
        if context.services.is_outdated() {
            let detached = context.borrowing((), ());
            services = current.get();
            context = detached.borrowing(&*services, &mut *link);
            Box::pin(context.fit_to_services()).await;
        }
        outcome = match input {
            Ok(Some(input)) => take_a_line(&mut context, input, &mut pace_notices).await,
            Ok(None) if context.needs_redraw => {
                Box::pin(output::prompt_again(&mut context)).await;
                Ok(())
            }
            Ok(None) => Ok(()),
            Err(ending) => break ending,
        };
    };
    if resuming::is_suspension(&mut context, ending) {
        Box::pin(resuming::suspend(&mut context)).await;
    } else {
        Box::pin(leave(&mut context, ending)).await;
    }
}

/// Returns whether connections from this address are turned away.
pub fn is_banned(services: &Services, address: IpAddr) -> bool {
    services.registry.hooks(|feature| feature.bans).any(|bans| bans(services, address))
}

/// Greets a new connection, or takes one up where an earlier game has left it.
async fn begin(context: &mut Context<'_>) -> Result<(), Ending> {
    if let Some(state) = context.link.resumable().and_then(|link| link.take_state()) {
        return resuming::resume(context, &state).await;
    }
    let reply = match accounts::log_in_by_key(context).await {
        Some(Ok(welcome)) => welcome,
        refused => Reply { error: refused.and_then(Result::err), ..Reply::screen().with(accounts::Greeting) },
    };
    context.ending.take().map_or(Ok(()), Err)?;
    output::reply(context, &reply, None).await;
    repeats::inherit(context);
    resuming::answer(context);
    Ok(())
}

async fn take_a_line(context: &mut Context<'_>, input: Input, pace_notices: &mut PaceNotices) -> Result<(), Ending> {
    let now = Instant::now();
    (context.paused, context.message_is_paid) = (Duration::ZERO, false);
    if let Some(rate) = context.services.pace {
        let delay = context.pace.reserve(rate, 1, now);
        if !delay.is_zero() && pace_notices.0.take(Rate::new(1, PACE_NOTICE_INTERVAL, 1), now) {
            output::push(context, &(Tone::Quiet, fact!("slowed")));
        }
        wait::pause(context, delay, None).await?;
    }
    catch_up(context).await;
    if let Some(farewell) = context.eviction_cause() {
        return Err(Ending::Farewell(farewell));
    }
    let (before, was_a_visitor) = (context.screen(), context.seat.is_none());
    let (mut id, mut tag) = (None, None);
    let outcome = match input {
        Input::Interrupt | Input::NewTerminal => {
            Box::pin(output::prompt_again(context)).await;
            resuming::answer(context);
            return Ok(());
        }
        Input::Complete(typed) => {
            let words = completion::words(context, &typed);
            context.link.send(Output::Completions(&words.join("\n")));
            resuming::answer(context);
            return Ok(());
        }
        Input::Line(line) => match Envelope::open(context, line) {
            Ok(envelope) => {
                (id, tag) = (envelope.id.clone(), repeats::tag(context, &envelope));
                if let Some(reply) = tag.as_ref().and_then(|tag| repeats::earlier_reply(context, tag)) {
                    context.link.send(Output::Json(&reply));
                    resuming::answer(context);
                    return Ok(());
                }
                receipts::begin(context);
                let outcome = envelope.run(context).await;
                context.progress = None;
                outcome
            }
            Err(error) => Err(error),
        },
        Input::TooLong => {
            let limit = context.services.config.limits.line_bytes.or_max() as u64;
            Err(CommandError::hinting(fact!("line_too_long", limit), Hint::Choices))
        }
        Input::Undecodable if context.is_json() => Err(fact!("bad_encoding").into()),
        Input::Undecodable => Ok(context.open(&settings::ENCODING)),
    };
    // The next game is sent this line again, and finishes it.
    if let Some(ending) = context.ending.filter(|ending| resuming::is_suspension(context, *ending)) {
        return Err(ending);
    }
    context.heard_a_line(now);
    let mut reply = outcome.unwrap_or_else(Reply::from);
    match &reply.error {
        Some(CommandError::Storage(error)) => output::log_failure(context, error),
        None if context.has_deliveries => {
            let events = deliveries(context).await;
            reply.parts.extend((!events.is_empty()).then_some(Part::Events(events)));
        }
        _ => {}
    }
    reply.draw |= context.screen() != before;
    let sent = output::reply(context, &reply, id.as_deref()).await;
    // A line that the connection's end or the storage has kept from running may be tried again.
    let has_not_run =
        reply.error.as_ref().is_some_and(|error| context.ending.is_some() || matches!(error, CommandError::Storage(_)));
    if was_a_visitor {
        repeats::inherit(context);
    } else {
        repeats::note(context, tag.filter(|_| !has_not_run), sent);
    }
    if let Some(metrics) = &context.services.metrics {
        metrics.command(now.elapsed().saturating_sub(context.paused), reply.error.as_ref().map(CommandError::name));
    }
    match context.ending.take() {
        Some(ending) => Err(ending),
        None if context.screen().is_final => Err(Ending::Exit),
        None => {
            resuming::answer(context);
            Ok(())
        }
    }
}

/// Waits for the next input, and meanwhile shows whatever else arrives. It returns `None` after a reload.
async fn next_input(context: &mut Context<'_>) -> Result<Option<Input>, Ending> {
    let mut has_spoken = false;
    loop {
        if catch_up(context).await || has_spoken {
            Box::pin(output::prompt_again(context)).await;
            resuming::keep(context);
        }
        if context.services.is_outdated() {
            return Ok(None);
        }
        has_spoken = match wait::next_arrival(context).await? {
            Arrival::Input(Input::NewTerminal) => false,
            Arrival::Pushes(shown) => shown,
            Arrival::Change => true,
            Arrival::Input(input) => {
                context.unconfirmed.note_input(context.link);
                // What was said before a command comes before its reply.
                wait::empty_inbox(context);
                if let Some(on_input) = context.underlying_screen().on_input {
                    on_input(context);
                }
                return Ok(Some(input));
            }
        };
    }
}

/// Takes in what others have done to the account or sent to the hero, and returns whether there was anything to tell.
async fn catch_up(context: &mut Context<'_>) -> bool {
    if context.is_stale {
        // If this fails, the next commit conflicts and reads the account again.
        drop(Box::pin(framework::reload(context)).await);
    }
    if !context.has_deliveries {
        return false;
    }
    // These commits are no part of any line that is running.
    let progress = context.progress.take();
    let events = deliveries(context).await;
    context.progress = progress;
    output::push_events(context, &events);
    !events.is_empty()
}

async fn deliveries(context: &mut Context<'_>) -> Vec<Event> {
    let (features, mut events) = (context.services.registry.features, Vec::new());
    for feature in features {
        if let Some(deliver) = feature.deliver {
            events.extend(deliver(context).await);
        }
    }
    events
}

async fn leave(context: &mut Context<'_>, ending: Ending) {
    let (services, address) = (context.services, context.address);
    context.unconfirmed.ask(context.link);
    let unconfirmed = Some(context.unconfirmed.take()).filter(|_| !matches!(ending, Ending::Exit));
    let farewell = match ending {
        Ending::Farewell(farewell) => Some(farewell),
        Ending::Hangup(Hangup::TooSlow) => Some(Farewell::TooSlow),
        Ending::Hangup(_) | Ending::Exit => None,
    };
    if let Some(farewell) = farewell {
        output::push(context, &farewell);
        services.count_dropped(farewell.name());
    }
    // This goes ahead of the seat, so that no later game resumes two connections of one player.
    if let Some(link) = context.link.resumable() {
        link.end();
    }
    let reason = match ending {
        Ending::Exit => "exit".to_owned(),
        Ending::Hangup(hangup) => hangup.to_string(),
        Ending::Farewell(farewell) => farewell.name().replace('_', " "),
    };
    // The screen's state goes first, because whoever takes the seat over may come to the same screen.
    context.screen_values.clear();
    repeats::leave_behind(context);
    let Some(seat) = context.seat.take() else { return tracing::debug!(%address, reason, "a visitor left") };
    // A takeover goes on playing, and a shutdown writes every file at once.
    if !matches!(farewell, Some(Farewell::TakenOver | Farewell::Shutdown)) {
        services.storage.update_file_soon::<Account>(&seat.account.key);
    }
    tracing::info!(nickname = %seat.account.nickname, %address, reason, "left");
    // This comes while the seat is still held, so that whoever takes it over finds these in the mail.
    for push in unconfirmed.into_iter().flatten() {
        framework::make_up_for(services, &seat.account, push).await;
    }
    let (account, inbox) = seat.give_up();
    while let Some(push) = inbox.take() {
        framework::make_up_for(services, &account, push).await;
    }
    if farewell != Some(Farewell::Shutdown) {
        cluster::settle(services).await;
    }
}
