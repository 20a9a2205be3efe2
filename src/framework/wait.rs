//! Waiting, for a line or for anything else, while pushes still arrive.

use std::{future::pending, sync::Arc, time::Duration};

use tokio::time::Instant;

use super::{CommandError, Context, Ending, Input, Push, inbox::Inbox, output};
use crate::text::fact;

/// What has ended a wait for input.
pub enum Arrival {
    Input(Input),
    /// Pushes have arrived. The flag says whether any was shown.
    Pushes(bool),
    /// A live screen has changed, and has shown that.
    Change,
}

/// Waits for the next input, or for anything that should be followed by a new prompt.
pub async fn next_arrival(context: &mut Context<'_>) -> Result<Arrival, Ending> {
    let live = context.underlying_screen().live;
    let change = async {
        let Some((wait, show)) = live else { return pending().await };
        wait(&mut context.screen_values).await;
        show
    };
    tokio::select! {
        biased;
        farewell = context.alarm.rings(true) => Err(Ending::Farewell(farewell)),
        input = context.link.receive() => input.map(Arrival::Input).map_err(Ending::Hangup),
        push = next_push(context.seat.as_ref().map(|seat| &*seat.inbox)) => Ok(Arrival::Pushes(receive(context, push) | empty_inbox(context))),
        () = context.unconfirmed.is_due() => {
            context.unconfirmed.ask(context.link);
            Ok(Arrival::Pushes(false))
        }
        show = change => {
            show(context).await;
            Ok(Arrival::Change)
        }
    }
}

/// Lets time pass in the middle of a line.
///
/// A client that has stopped sending may have hung up, or may be a script that waits for its replies. Only writing tells
/// them apart, so `probe` is sent if that happens.
pub async fn pause(context: &mut Context<'_>, time: Duration, probe: Option<&dyn Push>) -> Result<(), Ending> {
    if time.is_zero() {
        return Ok(());
    }
    context.paused += time;
    Box::pin(until(context, Box::pin(tokio::time::sleep(time)), probe, true)).await
}

/// Counts one more command of the current line against the connection's pace. It fails if the connection is to end.
pub async fn pay_for_another_command(context: &mut Context<'_>) -> Result<(), CommandError> {
    let delay = context.services.pace.map(|rate| context.pace.reserve(rate, 1, Instant::now())).unwrap_or_default();
    let ending = pause(context, delay, None).await.err().or(context.eviction_cause().map(Ending::Farewell));
    context.ending = context.ending.or(ending);
    if context.ending.is_some() { Err(fact!("cut_short").into()) } else { Ok(()) }
}

/// Waits for work of the server's own. That time does not count against the client's time limits.
pub async fn for_server<T>(context: &mut Context<'_>, work: impl Future<Output = T> + Unpin) -> Result<T, Ending> {
    let start = Instant::now();
    let outcome = until(context, work, None, false).await;
    context.alarm.extend_login(start.elapsed());
    outcome
}

/// Shows the pushes that are there already, and no later ones, so that busy chat can't hold a player here. It returns
/// whether any was shown.
pub fn empty_inbox(context: &mut Context) -> bool {
    let mut shown = false;
    for _ in 0..context.seat.as_ref().map_or(0, |seat| seat.inbox.count()) {
        if let Some(push) = context.seat.as_ref().and_then(|seat| seat.inbox.take()) {
            shown |= receive(context, push);
        }
    }
    shown
}

async fn until<T>(
    context: &mut Context<'_>,
    mut work: impl Future<Output = T> + Unpin,
    probe: Option<&dyn Push>,
    counts_time: bool,
) -> Result<T, Ending> {
    loop {
        tokio::select! {
            biased;
            farewell = context.alarm.rings(counts_time) => return Err(Ending::Farewell(farewell)),
            watched = context.link.watch() => {
                watched.map_err(Ending::Hangup)?;
                if let Some(probe) = probe {
                    output::push(context, probe);
                }
            }
            done = &mut work => return Ok(done),
            push = next_push(context.seat.as_ref().map(|seat| &*seat.inbox)) => {
                receive(context, push);
                empty_inbox(context);
            }
        }
    }
}

/// Returns whether the push was shown.
fn receive(context: &mut Context, push: Arc<dyn Push>) -> bool {
    if !push.arrive(context) {
        return false;
    }
    if push.is_lasting() {
        context.unconfirmed.ask(context.link);
        context.unconfirmed.add(push.clone());
    }
    output::push(context, &*push);
    if push.speaker().is_some() {
        super::heard::note(context, push);
    }
    true
}

async fn next_push(inbox: Option<&Inbox>) -> Arc<dyn Push> {
    match inbox {
        Some(inbox) => inbox.next().await,
        None => pending().await,
    }
}
