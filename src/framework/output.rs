//! Handing replies, pushes and prompts to a connection's link, as text or as JSON.

use super::{Context, Fields, Output, Push, Reply, View, draw, json, wait};
use crate::{
    rules::Event,
    storage::StorageError,
    text::{Canvas, Fact, Tone},
};

/// Sends the answer to a line, and in text mode the next prompt. In JSON mode, it returns what it has sent.
pub async fn reply(context: &mut Context<'_>, reply: &Reply, id: Option<&str>) -> Option<String> {
    context.needs_redraw &= !reply.draw;
    read_screen(context).await;
    if context.is_json() {
        let json = json::reply(&context.view(), reply, id);
        context.link.send(Output::Json(&json));
        return Some(json);
    }
    // This goes ahead of the text, because BusyBox announces the change, and would do so in the middle of a menu.
    let is_secret = context.screen().is_secret;
    context.link.send(Output::Mask(is_secret));
    narrate(context, reply);
    // What the command itself set off, such as a record, belongs above the prompt.
    if wait::empty_inbox(context) {
        prompt_again(context).await;
    } else {
        prompt(context);
    }
    None
}

/// Sends text with no prompt after it, because the command is not over yet. A bot is sent nothing.
pub fn narrate(context: &mut Context, reply: &Reply) {
    if context.is_json() {
        return;
    }
    let view = context.view();
    let Some(lines) = view.screen.raw_lines.filter(|_| reply.draw || reply.error.is_some()) else {
        let text = draw::reply(&view, reply);
        return context.link.send(Output::Text(&text));
    };
    for (encoding, line) in lines(&view) {
        context.link.send(encoding.map_or(Output::Text(&line), |encoding| Output::Sample(encoding, &line)));
    }
}

pub fn push(context: &mut Context, push: &dyn Push) {
    let view = context.view();
    if context.is_json() {
        let json = json::push(&view, push, false);
        return context.link.send(Output::Json(&json));
    }
    let is_channel = context.link.terminal().data && push.speaker().is_some();
    let (text, channel) = (draw::push(&view, push), is_channel.then(|| json::push(&view, push, true)));
    context.link.send(Output::Text(&text));
    if let Some(json) = &channel {
        context.link.send(Output::Data { package: "Comm.Channel.Text", json });
    }
}

/// Copies a player's own words to their client's chat window, which may show nothing that doesn't come as GMCP.
pub fn copy_to_channel(context: &mut Context, channel: &str, message: &Fact) {
    if context.link.terminal().data && !context.is_json() {
        let (view, mut json) = (context.view(), Fields::new());
        json.add("channel", channel).add("talker", &view.player.map(|(nickname, _)| nickname));
        json.add("text", &view.words().fill(message.name, &message.fields));
        context.link.send(Output::Data { package: "Comm.Channel.Text", json: &json.finish() });
    }
}

/// Tells of events that no command of the player's has caused.
pub fn push_events(context: &mut Context, events: &[Event]) {
    for event in events {
        push(context, &Unasked(event));
    }
}

/// Sends the prompt after something that has come from elsewhere, and may have changed what the screen shows.
pub async fn prompt_again(context: &mut Context<'_>) {
    let needs_redraw = std::mem::take(&mut context.needs_redraw);
    if context.is_json() {
        return;
    }
    if needs_redraw || context.screen().prompt.is_some() {
        read_screen(context).await;
    }
    if needs_redraw {
        narrate(context, &Reply::screen());
    }
    prompt(context);
}

/// Logs a storage error that the storage has not logged itself.
pub fn log_failure(context: &Context, error: &StorageError) {
    let services = context.services;
    let is_logged = matches!(error, StorageError::Failed(_)) && services.storage.health().saving_fails;
    if !is_logged && let Some(omitted) = services.disk_log_budget.spend() {
        match error {
            StorageError::Unreadable(problem) => tracing::error!(omitted, "a player is kept out: {problem}"),
            _ => tracing::error!(%error, omitted, "a command could not use the stored state"),
        }
    }
}

/// Runs the screen's readers. What one of them can't read is left out of the screen.
pub async fn read_screen(context: &mut Context<'_>) {
    let services = context.services;
    for read in services.registry.readers(context.screen()) {
        if let Err(error) = read(context).await {
            log_failure(context, &error);
        }
    }
}

fn prompt(context: &mut Context) {
    update_gauges(context);
    let screen = context.screen();
    if context.ending.is_none() && !screen.is_final {
        let text = draw::prompt(&context.view());
        context.link.send(Output::Prompt { text: &text, secret: screen.is_secret });
    }
}

fn update_gauges(context: &mut Context) {
    if !context.link.terminal().data || context.seat.is_none() {
        return;
    }
    let (view, mut vitals) = (context.view(), serde_json::Map::new());
    for add in view.registry.hooks(|feature| feature.vitals) {
        add(&view, &mut vitals);
    }
    let mut packages = vec![("Char.Vitals", json::print_json(&vitals))];
    packages.extend(view.registry.hooks(|feature| feature.gauge).map(|(package, print)| (package, print(&view))));
    let checksum = packages.iter().fold(0, |sum, (_, json)| sum ^ crc32fast::hash(json.as_bytes()));
    if context.gauges.replace(checksum) != Some(checksum) {
        for (package, json) in &packages {
            context.link.send(Output::Data { package, json });
        }
    }
}

/// An event as a push.
struct Unasked<'a>(&'a Event);

impl Push for Unasked<'_> {
    fn describe(&self, view: &View) -> (Tone, Fact) {
        view.registry.describe(self.0, view.words())
    }

    fn write(&self, canvas: &mut Canvas, view: &View) {
        draw::events(canvas, view, std::slice::from_ref(self.0));
    }
}
