//! JSON mode: the object of a reply or of a push, to which features add [`Fields`].
//!
//! The fields are a contract with bots. One may be added, and none renamed.

use std::{borrow::Cow, collections::BTreeMap};

use serde::Serialize;

use super::{Choice, Part, Push, Reply, View, draw, error::describe_refusal, menu};
use crate::{
    rules::{Id, Refusal},
    text::{Canvas, Fact, Words, memo},
};

const USUAL_BYTES: usize = 2048;

/// A JSON object that is being written. Of two fields with one name, the first counts.
pub struct Fields {
    json: Vec<u8>,
    names: Vec<&'static str>,
}

#[derive(Serialize)]
struct WireChoice<'a> {
    key: String,
    id: Id,
    label: Cow<'a, str>,
    enabled: bool,
    command: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    needs_arguments: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    price: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason_id: Option<&'static str>,
}

/// All that decides how a choice is printed, apart from its label and its line.
#[derive(Hash)]
struct Outline {
    key: Option<usize>,
    group: &'static str,
    id: Id,
    needs_arguments: bool,
    price: Option<u64>,
    refusal: Option<Refusal>,
}

/// A choice on a screen that spells out its commands. Several may have one id, so each has its own `about`.
#[derive(Serialize)]
struct SpeltChoice<'a> {
    #[serde(flatten)]
    choice: WireChoice<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    about: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    minor: bool,
}

impl Outline {
    fn of(view: &View, choice: &Choice) -> Self {
        let Choice { key, id, command, .. } = *choice;
        let (price, refusal) = (choice.price(view), choice.refusal(view));
        Self { key, group: command.group, id, needs_arguments: command.needs_arguments, price, refusal }
    }

    fn wire<'a>(&self, words: Words, label: Cow<'a, str>, command: String) -> WireChoice<'a> {
        WireChoice {
            key: self.key.map_or_else(|| command.clone(), |key| key.to_string()),
            id: self.id,
            label,
            enabled: self.refusal.is_none(),
            command,
            needs_arguments: self.needs_arguments,
            price: self.price,
            reason: self.refusal.map(|refusal| menu::reason(words, refusal)),
            reason_id: self.refusal.map(|refusal| describe_refusal(refusal).name),
        }
    }
}

impl Fields {
    pub fn new() -> Self {
        Self { json: Vec::with_capacity(USUAL_BYTES), names: Vec::with_capacity(16) }
    }

    pub fn add(&mut self, name: &'static str, value: &(impl Serialize + ?Sized)) -> &mut Self {
        if self.begin(name) {
            // Only a map with keys that aren't strings can fail, and there is none.
            drop(serde_json::to_writer(&mut self.json, value));
        }
        self
    }

    /// Adds a field whose value is printed already.
    pub fn add_printed(&mut self, name: &'static str, json: &str) -> &mut Self {
        if self.begin(name) {
            self.json.extend(json.as_bytes());
        }
        self
    }

    /// Adds `actions`, the labels and the lines of buttons that a page can show under this text.
    pub fn add_actions(&mut self, view: &View, actions: impl IntoIterator<Item = (String, String)>) -> &mut Self {
        #[derive(Serialize)]
        struct WireAction {
            label: String,
            command: String,
        }
        if view.style.detailed {
            self.add(
                "actions",
                &Vec::from_iter(actions.into_iter().map(|(label, command)| WireAction { label, command })),
            );
        }
        self
    }

    /// Adds a fact's name as `event`, and its fields.
    pub fn add_fact(&mut self, fact: &Fact) -> &mut Self {
        self.add("event", fact.name);
        for (name, value) in &fact.fields {
            self.add(name, value);
        }
        self
    }

    pub fn finish(mut self) -> String {
        self.json.extend(if self.names.is_empty() { &b"{}"[..] } else { b"}" });
        String::from_utf8(self.json).unwrap_or_default()
    }

    fn begin(&mut self, name: &'static str) -> bool {
        if self.names.contains(&name) {
            return false;
        }
        for piece in [if self.names.is_empty() { "{\"" } else { ",\"" }, name, "\":"] {
            self.json.extend(piece.as_bytes());
        }
        self.names.push(name);
        true
    }
}

/// Prints a value as JSON on one line.
pub fn print_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

pub(super) fn reply(view: &View, reply: &Reply, id: Option<&str>) -> String {
    let (mut canvas, mut json) = (Canvas::unwrapped(), Fields::new());
    reply.write(&mut canvas, view);
    if reply.draw && !view.style.detailed {
        for view in view.translations() {
            draw::intro(&mut canvas, &view);
        }
    }
    let facts = |part: &Part| match part {
        Part::Events(events) => view.facts(events),
        Part::Section(section) => section.facts(view),
        _ => Vec::new(),
    };
    let events: Vec<Fact> = reply.parts.iter().flat_map(facts).collect();
    json.add("type", "reply").add("ok", &reply.error.is_none());
    json.add("error", &reply.error.as_ref().map(|error| error.name())).add("screen", view.screen.name);
    json.add("text", canvas.finish().trim_end()).add("events", &events);
    if let Some(id) = id {
        json.add("id", id);
    }
    if let Some(word) = reply.error.as_ref().and_then(|error| error.suggestion()) {
        json.add("suggestion", word);
    }
    for part in &reply.parts {
        match part {
            Part::Section(section) => section.json(view, &mut json),
            Part::Quote(fact) if view.style.detailed => {
                json.add("quote", fact);
            }
            _ => {}
        }
    }
    for add_fields in view.registry.hooks(|feature| feature.json) {
        add_fields(view, reply, &mut json);
    }
    let choices = menu::choices(view);
    if view.style.detailed {
        json.add_printed("detail", &detail(view, &choices));
    }
    if view.screen.spells_out_commands {
        let complete = choices.iter().filter(|choice| !choice.command.needs_arguments);
        json.add("choices", &complete.map(|choice| spell_out(view, choice)).collect::<Vec<_>>());
    } else {
        json.add_printed("choices", &print_choices(view, &choices));
    }
    json.finish()
}

/// Prints a push. With `as_channel`, it also has the two fields that MUD clients look for in chat.
pub(super) fn push(view: &View, push: &dyn Push, as_channel: bool) -> String {
    let (mut canvas, mut json, (_, fact)) = (Canvas::unwrapped(), Fields::new(), push.describe(view));
    push.write(&mut canvas, view);
    json.add("type", "push").add_fact(&fact);
    if as_channel {
        json.add("talker", &push.speaker()).add("channel", fact.name);
    }
    push.json(view, &mut json);
    json.add("text", canvas.finish().trim_end());
    json.finish()
}

fn spell_out(view: &View, choice: &Choice) -> SpeltChoice<'static> {
    let wire = Outline::of(view, choice).wire(view.words(), choice.label(view).into(), choice.line(view));
    let about = view.style.detailed.then(|| choice.about(view)).flatten();
    SpeltChoice { choice: wire, about, minor: choice.command.is_minor || choice.is_hidden(view) }
}

/// The choices are half of a reply and seldom differ, so they are remembered ready-made.
fn print_choices(view: &View, choices: &[Choice]) -> String {
    let words = view.words();
    let choices: Vec<_> = choices.iter().map(|choice| Outline::of(view, choice)).collect();
    let wire = |choice: &Outline| choice.wire(words, words.label(choice.group, &choice.id), choice.id.to_string());
    memo::recall(("choices", words.0.serial, &choices), || print_json(&choices.iter().map(wire).collect::<Vec<_>>()))
}

/// Prints what `json full` adds to a reply: the parts of the screen that text mode would have drawn.
fn detail(view: &View, choices: &[Choice]) -> String {
    let (mut intro, mut json) = (Canvas::unwrapped(), Fields::new());
    draw::intro(&mut intro, view);
    let described = choices.iter().filter(|_| !view.screen.spells_out_commands);
    let about: BTreeMap<Id, String> = described.filter_map(|choice| Some((choice.id, choice.about(view)?))).collect();
    let with_arguments = choices.iter().filter(|choice| choice.command.needs_arguments);
    let usage: BTreeMap<Id, String> = with_arguments.map(|choice| (choice.id, choice.usage(view.words()))).collect();
    json.add("language", &view.locale.language).add("title", &draw::title(view));
    json.add("intro", intro.finish().trim_end()).add("back", &view.screen.offers_back);
    json.add("about", &about).add("usage", &usage).add("lists_every_action", &view.screen.spells_out_commands);
    for add_fields in view.registry.hooks(|feature| feature.json_detail) {
        add_fields(view, &mut json);
    }
    json.finish()
}
