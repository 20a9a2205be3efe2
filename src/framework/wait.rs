//! Waiting, for a line or for anything else, while pushes still arrive.

use std::{future::pending, sync::Arc, time::Duration};

use tokio::time::Instant;

use super::{Context, Ending, Input, Push, inbox::Inbox, output};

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
        push = next_push(context.seat.as_ref().map(|seat| &*seat.inbox)) => Ok(Arrival::Pushes(receive(context, &*push) | empty_inbox(context))),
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
            shown |= receive(context, &*push);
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
                receive(context, &*push);
                empty_inbox(context);
            }
        }
    }
}

/// Returns whether the push was shown.
fn receive(context: &mut Context, push: &dyn Push) -> bool {
    let is_shown = push.arrive(context);
    if is_shown {
        output::push(context, push);
    }
    is_shown
}

async fn next_push(inbox: Option<&Inbox>) -> Arc<dyn Push> {
    match inbox {
        Some(inbox) => inbox.next().await,
        None => pending().await,
    }
}
