//! A client that has lost a reply sends its line again under the same `id`, and gets that reply without a second run.
//!
//! The last reply is kept in the server's memory: by the connection while it lasts, and then for the player's next one.

use std::{collections::HashMap, time::Duration};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use super::envelope::Envelope;
use crate::{
    framework::{Context, Kept},
    rules::nickname::Key,
};

pub const KEPT: Kept = Kept::of::<Answered>("answered");

const KEPT_FOR: Duration = Duration::from_secs(10 * 60);

/// What tells one line from another.
#[derive(Clone, Deserialize, Serialize)]
pub struct Tag {
    id: String,
    command: String,
}

/// A player's previous line, if it had an `id`.
#[derive(Clone, Deserialize, Serialize)]
struct Answered {
    tag: Tag,
    reply: String,
    #[serde(skip, default = "Instant::now")]
    at: Instant,
}

/// The previous lines of the players who have left.
#[derive(Default)]
struct LeftBehind(Mutex<HashMap<Key, Answered>>);

/// Returns a line's tag, if it is a player's and has an `id`. A password has none, so that it is never kept.
pub fn tag(context: &Context, envelope: &Envelope) -> Option<Box<Tag>> {
    let id = envelope.id.as_ref().filter(|_| context.seat.is_some() && !context.screen().is_secret)?;
    Some(Box::new(Tag { id: id.clone(), command: envelope.command.clone() }))
}

pub fn earlier_reply(context: &Context, tag: &Tag) -> Option<String> {
    let is_the_same = |known: &&Answered| known.tag.id == tag.id && known.tag.command == tag.command;
    context
        .values
        .get()
        .filter(is_the_same)
        .filter(|known| known.at.elapsed() < KEPT_FOR)
        .map(|known| known.reply.clone())
}

/// Notes the line that has just been answered.
pub fn note(context: &mut Context, tag: Option<Box<Tag>>, reply: Option<String>) {
    match tag.zip(reply) {
        Some((tag, reply)) => context.values.set(Answered { tag: *tag, reply, at: Instant::now() }),
        None => context.values.remove::<Answered>(),
    }
}

/// Gives a connection that has just logged in what the player's last one left.
pub fn inherit(context: &mut Context) {
    let Ok(account) = context.account() else { return };
    let left = context.services.state::<LeftBehind>().0.lock().remove(&account.key);
    if let Some(answered) = left {
        context.values.set(answered);
    }
}

/// This must come while the seat is still held.
pub fn leave_behind(context: &mut Context) {
    let Some((answered, seat)) = context.values.get::<Answered>().cloned().zip(context.seat.as_ref()) else { return };
    let left_behind = context.services.state::<LeftBehind>();
    let mut all = left_behind.0.lock();
    // The old ones are cleared out whenever the table would have to grow.
    if all.len() == all.capacity() {
        all.retain(|_, known| known.at.elapsed() < KEPT_FOR);
        let kept = all.len();
        all.reserve(kept);
    }
    all.insert(seat.account.key.clone(), answered);
}
