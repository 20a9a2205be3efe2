//! The latest chat that a connection has been shown. It is in memory only, until the player makes a report.

use std::{collections::VecDeque, sync::Arc};

use super::{Context, Push};

/// So many messages are remembered.
pub const MESSAGES: usize = 30;

/// Each message has the Unix time at which it came. The oldest is first.
#[derive(Default)]
struct Heard(VecDeque<(u64, Arc<dyn Push>)>);

pub fn note(context: &mut Context, chat: Arc<dyn Push>) {
    if context.values.get::<Heard>().is_none() {
        context.values.set(Heard::default());
    }
    if let Some(Heard(messages)) = context.values.get_mut() {
        if messages.len() == MESSAGES {
            messages.pop_front();
        }
        messages.push_back((context.services.now_ms(), chat));
    }
}

pub fn recall<'a>(context: &'a Context) -> impl Iterator<Item = &'a (u64, Arc<dyn Push>)> + use<'a> {
    context.values.get::<Heard>().into_iter().flat_map(|heard| &heard.0)
}
