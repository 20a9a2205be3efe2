//! Carries a connection from one game to the next, behind the gateway.
//!
//! With each reply the gateway gets the connection's [`State`]. The next game [`resume`]s from that, and [`finish`]es a line that
//! was committed and not answered.

use std::{borrow::Cow, collections::BTreeMap, time::Duration};

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{dispatch, habits, repeats};
use crate::{
    account::{Preferences, Receipt},
    features::{
        BASE,
        accounts::{self, Login},
    },
    framework::{
        CommandError, Context, Ending, Farewell, Fields, Kept, Mode, Part, Reply, Screen, Section, Values, View,
        output, print_json, receipts, wait,
    },
    rules::Event,
    storage::StorageError,
    text::{Canvas, Tone, fact, say},
};

/// A storage that fails is asked again after this long. Until it answers, the connection stays paused.
const RETRY_INTERVAL: Duration = Duration::from_millis(500);

type KeptValues = BTreeMap<Cow<'static, str>, Box<RawValue>>;

/// All of a connection that is not stored. A later version of the server reads it, so a new field needs a default.
#[derive(Deserialize, Serialize)]
struct State {
    login: Option<Login>,
    mode: Mode,
    chosen: Preferences,
    presumed: Preferences,
    screen: Cow<'static, str>,
    /// This differs from `screen` while an overlay is open.
    shown: Cow<'static, str>,
    interrupted: Option<Cow<'static, str>>,
    values: KeptValues,
    screen_values: KeptValues,
}

/// Marks a reply that was made from a receipt. Its flag says whether it has nothing else to tell.
struct Recovered(bool);

/// Hands the gateway the connection's state.
pub fn keep(context: &mut Context) {
    if context.link.resumable().is_none() {
        return;
    }
    let print = |values: &Values| -> KeptValues {
        all_kept(context).filter_map(|kept| Some((kept.name.into(), (kept.print)(values)?))).collect()
    };
    let state = print_json(&State {
        login: context.account().ok().map(|account| Login::of(account)),
        mode: context.mode,
        chosen: context.chosen,
        presumed: context.presumed,
        screen: context.underlying_screen().id.into(),
        shown: context.screen().id.into(),
        interrupted: context.interrupted.map(|screen| screen.id.into()),
        values: print(&context.values),
        screen_values: print(&context.screen_values),
    });
    let language = context.preferences().language.or(context.seat.as_ref().map(|_| context.services.config.language));
    if let Some(link) = context.link.resumable() {
        link.keep(state, language);
    }
}

/// Tells the gateway that the last input has been dealt with, and what has come of it.
pub fn answer(context: &mut Context) {
    keep(context);
    if let Some(link) = context.link.resumable() {
        link.answer();
    }
}

pub fn is_suspension(context: &mut Context, ending: Ending) -> bool {
    matches!(ending, Ending::Farewell(Farewell::Shutdown))
        && context.link.resumable().is_some_and(|link| link.is_suspending())
}

/// Lets go of a connection without ending it. What the last lines of others have sent to the player is shown first.
pub async fn suspend(context: &mut Context<'_>) {
    wait_for_others(context).await;
    // The state must stay as it was before a line that the next game is to finish.
    if context.ending.is_none() {
        if wait::empty_inbox(context) {
            output::prompt_again(context).await;
        }
        keep(context);
    } else {
        wait::empty_inbox(context);
    }
    context.screen_values.clear();
}

/// Puts the connection back as it was. Everyone is seated before any screen opens, and all screens are open before any line
/// runs, so that nobody is taken to have left.
pub async fn resume(context: &mut Context<'_>, state: &str) -> Result<(), Ending> {
    let state: State = serde_json::from_str(state).map_err(|_| Ending::Farewell(Farewell::Shutdown))?;
    (context.mode, context.chosen, context.presumed) = (state.mode, state.chosen, state.presumed);
    restore(context, &state.values, |context| &mut context.values);
    while let Some(login) = &state.login
        && let Err(error) = accounts::sit_down_again(context, login).await
    {
        wait_for_the_storage(context, &error).await.inspect_err(|ending| context.ending = Some(*ending))?;
    }
    context.ending.map_or(Ok(()), Err)?;
    wait_for_others(context).await;

    let (registry, start) =
        (&context.services.registry, if state.login.is_some() { &BASE } else { &accounts::NICKNAME });
    let screen = registry.screen(&state.screen).unwrap_or(start);
    context.open(screen);
    context.interrupted = state.interrupted.and_then(|id| registry.screen(&id));
    if context.underlying_screen() == screen {
        restore(context, &state.screen_values, |context| &mut context.screen_values);
    }
    reopen(context, screen).await;
    if let Some(overlay) = registry.screen(&state.shown).filter(|shown| shown.is_overlay) {
        context.open(overlay);
    }
    output::read_screen(context).await;
    wait_for_others(context).await;

    if let Some(link) = context.link.resumable() {
        link.note_resumption();
    }
    context.needs_redraw = context.screen().id != state.shown;
    if context.needs_redraw {
        output::prompt_again(context).await;
    }
    Ok(())
}

/// Returns how far an earlier game has got with the current line. It waits for a failing storage, since a guess could run the
/// line twice.
pub async fn find_receipt(context: &mut Context<'_>) -> Result<Option<Box<Receipt>>, CommandError> {
    loop {
        match receipts::find(context).await {
            Ok(receipt) => return Ok(receipt.map(Box::new)),
            Err(error) => context.ending = wait_for_the_storage(context, &error).await.err(),
        }
        if context.ending.is_some() {
            return Err(fact!("cut_short").into());
        }
    }
}

/// Answers a command that an earlier game has committed, and goes on with it if it is one like `all`.
pub async fn finish(context: &mut Context<'_>, typed: &str, receipt: &Receipt) -> Reply {
    // What was chosen on this connection was stored by that commit, together with any new choice.
    if let Some(seat) = context.seat.as_ref().filter(|seat| receipts::is_on(context, &seat.account)) {
        context.chosen = seat.account.preferences;
    }
    if let Some(screen) = context.services.registry.screen(&receipt.screen) {
        context.open(screen);
        reopen(context, screen).await;
    }
    let events: Vec<Event> = serde_json::from_str(&receipt.events).unwrap_or_default();
    let (mut reply, goes_on) = (Reply::screen(), receipt.goes_on_at.as_deref() == Some(context.screen().id));
    reply.parts.push(Recovered(events.is_empty()).into());
    if goes_on {
        receipts::goes_on(context);
        receipts::note_events(context, &events);
    }
    // A person has seen the earlier crates as they opened.
    reply.parts.extend((context.is_json() || !goes_on).then_some(Part::Events(events)));
    if goes_on && let Ok(more) = dispatch::line(context, typed).await {
        reply.parts.extend(more.parts);
    }
    reply
}

async fn reopen(context: &mut Context<'_>, screen: &'static Screen) {
    if let Some(reopen) = screen.reopen
        && reopen(context).await.is_err()
    {
        context.open(&BASE);
    }
}

async fn wait_for_the_storage(context: &mut Context<'_>, error: &StorageError) -> Result<(), Ending> {
    output::log_failure(context, error);
    wait::pause(context, RETRY_INTERVAL, None).await
}

async fn wait_for_others(context: &mut Context<'_>) {
    if let Some(link) = context.link.resumable() {
        link.wait_for_others().await;
    }
}

fn all_kept(context: &Context) -> impl Iterator<Item = &'static Kept> + use<> {
    let own: &'static [Kept] = &[habits::KEPT, repeats::KEPT];
    context.services.registry.features.iter().flat_map(|feature| feature.kept).chain(own)
}

fn restore(context: &mut Context, printed: &KeptValues, place: for<'a> fn(&'a mut Context) -> &'a mut Values) {
    for kept in all_kept(context) {
        if let Some(json) = printed.get(kept.name) {
            (kept.restore)(place(context), json);
        }
    }
}

impl Section for Recovered {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        if self.0 {
            canvas.line(Tone::Quiet, &say!(view.words(), "recovered"));
        }
    }

    fn json(&self, _: &View, json: &mut Fields) {
        json.add("recovered", &true);
    }
}

#[cfg(test)]
mod tests {
    use crate::{features, framework::Registry};

    #[test]
    fn every_screen_is_found_by_its_id() {
        let registry = Registry::new(features::ALL);
        for screen in registry.screens() {
            assert!(registry.screen(screen.id) == Some(screen), "two screens have the id {}", screen.id);
        }
        for id in ["nickname", "password", "new_password", "repeat_password", "replay", "watching", "clash"] {
            assert!(registry.screen(id).is_some(), "{id}");
        }
    }
}
