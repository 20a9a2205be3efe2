//! Drawing in text: events, and a screen's title, introduction, menu and prompt.

use super::{Choice, FIXED, Figures, Push, Reply, View, menu};
use crate::{
    rules::Event,
    text::{Canvas, TableRow, Tone, columns, key, say, unbroken_list},
};

/// A prompt should leave this much of its line for typing.
const TYPING_COLUMNS: usize = 4;

/// Returns a whole reply: what has happened, and then the screen if the player needs to see it.
pub fn reply(view: &View, reply: &Reply) -> String {
    let mut canvas = Canvas::new(view.style);
    reply.write(&mut canvas, view);
    let is_outdated =
        || view.screen.is_outdated.zip(reply.last_events()).is_some_and(|(ask, events)| ask(view, events));
    match view.screen.after_reply {
        Some(write) => write(&mut canvas, view, reply),
        None if reply.draw || is_outdated() => screen(&mut canvas, view),
        None => {}
    }
    canvas.finish()
}

pub fn push(view: &View, push: &dyn Push) -> String {
    let mut canvas = Canvas::new(view.style);
    push.write(&mut canvas, view);
    canvas.finish()
}

/// Writes each event as a sentence, unless its feature has a better way.
pub fn events(canvas: &mut Canvas, view: &View, mut events: &[Event]) {
    while let Some(first) = events.first() {
        let writers = view.registry.hooks(|feature| feature.write_events);
        let written = writers.map(|write| write(canvas, view, events)).find(|count| *count > 0);
        if written.is_none() {
            sentence(canvas, view, first);
        }
        events = events.get(written.unwrap_or(1)..).unwrap_or_default();
    }
}

/// Writes one event in the usual way.
pub fn sentence(canvas: &mut Canvas, view: &View, event: &Event) {
    let (tone, fact) = view.registry.describe(event, view.words());
    canvas.line(tone, &view.words().fact("event", &fact));
}

/// Draws the title, the introduction and the menu.
pub fn screen(canvas: &mut Canvas, view: &View) {
    let choices = menu::choices(view);
    if !choices.is_empty() {
        canvas.gap();
        canvas.title(&in_every_language(view, title));
    }
    for view in view.translations() {
        intro(canvas, &view);
    }
    let listed = choices.iter().filter(|choice| choice.key.is_some() || !view.screen.lists_only_numbered);
    let (minor, listed): (Vec<&Choice>, Vec<&Choice>) =
        listed.filter(|choice| !choice.is_hidden(view)).partition(|choice| choice.command.is_minor);
    let mut rows: Vec<TableRow> = listed.iter().map(|choice| choice.row(view)).collect();
    if !rows.is_empty() && view.screen.lists_back {
        let back = in_every_language(view, |view| view.words().label(FIXED, "back").into());
        rows.push(TableRow::new(format!(" 0 {back}"), ""));
    }
    canvas.table(&rows);
    if !minor.is_empty() {
        let mut names: Vec<String> = minor.iter().map(|choice| choice.usage(view.words())).collect();
        names.dedup();
        let inputs = ("minor", view.locale.serial, &names);
        canvas.recall(inputs, |canvas| {
            canvas.list(Tone::Quiet, &say!(view.words(), "help_also", commands = unbroken_list(names.clone())));
        });
    }
    let footers = view.registry.features.iter().flat_map(|feature| feature.footers);
    for (_, write) in footers.filter(|(screen, _)| *screen == view.screen) {
        write(canvas, view);
    }
}

pub fn title(view: &View) -> String {
    view.screen.title.and_then(|title| title(view)).unwrap_or_else(|| label(view))
}

/// Writes what a player is told on arriving, before the choices.
pub fn intro(canvas: &mut Canvas, view: &View) {
    match view.screen.intro {
        Some(write) => write(canvas, view),
        None => {
            canvas.line(Tone::Plain, &view.words().optional(&key(["intro-", view.screen.name])).unwrap_or_default())
        }
    }
}

pub fn prompt(view: &View) -> String {
    view.screen.prompt.and_then(|prompt| prompt(view)).unwrap_or_else(|| prompt_at(view, label(view)))
}

/// Returns the usual prompt, which shows the view's figures and calls the screen `place`.
pub fn prompt_at(view: &View, place: String) -> String {
    let words = view.words();
    let fill = |form: &str| match (view.screen.figures, view.hero(), view.run()) {
        (Figures::Runner, _, Some(run)) => {
            let (hp, max_hp, coins) = (run.runner.hp, run.runner.max_hp, run.runner.coins);
            say!(words, &key(["prompt-runner.", form]), hp, max_hp, coins, place = place.clone())
        }
        (Figures::Hero | Figures::Runner, Some(hero), _) => say!(
            words,
            &key(["prompt-hero.", form]),
            hp = hero.hp,
            max_hp = hero.max_hp(view.rules),
            energy = hero.energy,
            ammo = hero.ammo,
            coins = hero.coins,
            place = place.clone()
        ),
        _ => in_every_language(view, title) + ":",
    };
    fitting_prompt(view, fill)
}

/// Returns the form of a prompt that suits the client. `fill` is given `full`, `short` or `reader`.
pub fn fitting_prompt(view: &View, fill: impl Fn(&str) -> String) -> String {
    let mut canvas = Canvas::new(view.style);
    let full = fill(if view.style.reader { "reader" } else { "full" });
    let fits = view.style.reader || columns(&full) + TYPING_COLUMNS <= canvas.width;
    canvas.paint(Tone::Key, &if fits { full } else { fill("short") });
    canvas.finish() + " "
}

fn label(view: &View) -> String {
    view.words().label("screen", view.screen.name).into()
}

fn in_every_language(view: &View, text: impl Fn(&View) -> String) -> String {
    view.translations().map(|view| text(&view)).collect::<Vec<_>>().join(" / ")
}
