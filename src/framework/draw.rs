//! Drawing in text: events, and a screen's title, introduction, menu and prompt.

use super::{Choice, FIXED, Figures, Push, Reply, View, menu};
use crate::{
    rules::Event,
    text::{Canvas, TableRow, Tone, columns, key, say, unbroken_list},
};

/// A menu of this many rows has no blank line above it, so that it fits 24 rows together with a greeting.
const LONG_MENU: usize = 15;

/// A prompt should leave this much of its line for typing. On a narrow screen nothing else is gained by a long one.
const TYPING_COLUMNS: usize = 8;
const NARROW_TYPING_COLUMNS: usize = 16;
const NARROW_COLUMNS: usize = 60;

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

/// Writes one event in the usual way. Its wording follows from the count of the hero's changes, and rolls no dice.
pub fn sentence(canvas: &mut Canvas, view: &View, event: &Event) {
    let (tone, fact) = view.registry.describe(event, view.words());
    let turn = view.survivor().map_or(0, |survivor| survivor.revision) + canvas.sentences;
    canvas.sentences += 1;
    canvas.line(tone, &view.words().event(&fact, turn));
}

/// Draws the title, the introduction and the menu.
pub fn screen(canvas: &mut Canvas, view: &View) {
    let choices = menu::choices(view);
    if !choices.is_empty() {
        if choices.iter().filter(|choice| choice.key.is_some()).count() < LONG_MENU {
            canvas.gap();
        }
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
    fitting_prompt(view, |form| usual_prompt(view, form, place.clone()))
}

/// Returns one form of the usual prompt.
pub fn usual_prompt(view: &View, form: &str, place: String) -> String {
    let words = view.words();
    match (view.screen.figures, view.hero(), view.run()) {
        (Figures::Runner, _, Some(run)) => {
            let (hp, max_hp, coins) = (run.runner.hp, run.runner.max_hp, run.runner.coins);
            say!(words, &key(["prompt-runner.", form]), hp, max_hp, coins, place)
        }
        (Figures::Hero | Figures::Runner, Some(hero), _) => say!(
            words,
            &key(["prompt-hero.", form]),
            hp = hero.hp,
            max_hp = hero.max_hp(view.rules),
            energy = hero.energy,
            ammo = hero.ammo,
            coins = hero.coins,
            place
        ),
        _ => in_every_language(view, title) + ":",
    }
}

/// Returns the form of a prompt that suits the client. `fill` is given `full`, `short` or `reader`.
pub fn fitting_prompt(view: &View, fill: impl Fn(&str) -> String) -> String {
    let mut canvas = Canvas::new(view.style);
    let full = fill(if view.style.reader { "reader" } else { "full" });
    let room = if canvas.width < NARROW_COLUMNS { NARROW_TYPING_COLUMNS } else { TYPING_COLUMNS };
    let fits = view.style.reader || columns(&full) + room <= canvas.width;
    canvas.paint(Tone::Key, &if fits { full } else { fill("short") });
    canvas.finish() + " "
}

fn label(view: &View) -> String {
    view.words().label("screen", view.screen.name).into()
}

fn in_every_language(view: &View, text: impl Fn(&View) -> String) -> String {
    view.translations().map(|view| text(&view)).collect::<Vec<_>>().join(" / ")
}
