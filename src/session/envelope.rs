//! The object that a bot or the page may send in place of a bare line.

use serde::Deserialize;

use super::{habits, resuming};
use crate::{
    features::{
        accounts::{self, SessionStep},
        chat, outposts,
    },
    framework::{CommandError, Context, Outcome},
    rules::Id,
    text::fact,
};

const ID_MAX_BYTES: usize = 64;

/// A line, and the terms on which it is run.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Envelope {
    pub command: String,
    /// The reply repeats this, and a line that comes again under it is not run again.
    pub id: Option<String>,
    if_revision: Option<u64>,
    if_screen: Option<String>,
    if_turn: Option<String>,
    /// The line was typed into a field for chat, and this command says it unless it is meant otherwise.
    speech: Option<String>,
    /// A visitor is answered in this language. It is no choice of theirs, so it leaves a stored one alone.
    language: Option<Id>,
    /// This is done in place of the command.
    session: Option<SessionStep>,
}

impl Envelope {
    /// Reads a line of JSON mode. Any other line is a command without terms.
    pub fn open(context: &Context, line: String) -> Result<Self, CommandError> {
        if !context.is_json() || !line.trim_start().starts_with('{') {
            return Ok(Self { command: line, ..Self::default() });
        }
        match serde_json::from_str::<Self>(&line) {
            Ok(envelope) if envelope.id.as_ref().is_none_or(|id| id.len() <= ID_MAX_BYTES) => Ok(envelope),
            // A password may begin with a brace.
            Err(_) if context.screen().is_secret => Ok(Self { command: line, ..Self::default() }),
            _ => Err(fact!("bad_json").into()),
        }
    }

    pub async fn run(self, context: &mut Context<'_>) -> Outcome {
        if context.seat.is_none() {
            let known = self.language.filter(|language| context.services.content.locale(*language).is_some());
            context.presumed.language = context.presumed.language.or(known);
        }
        let receipt = if context.progress.is_some() { Box::pin(resuming::find_receipt(context)).await? } else { None };
        let revision = context.survivor().map(|survivor| survivor.revision);
        let is_stale = self.if_revision.is_some_and(|expected| revision != Some(expected))
            || self.if_screen.is_some_and(|expected| expected != context.screen().name)
            || self.if_turn.is_some_and(|expected| outposts::turn(&context.view()) != Some(expected));
        // The terms of a line that has been committed were met.
        if is_stale && receipt.is_none() {
            return Err(fact!("stale").into());
        }
        if let Some(step) = self.session {
            return Box::pin(accounts::take_session_step(context, step)).await;
        }
        let line = match &self.speech {
            Some(command) => chat::line_for(context, command, &self.command)?,
            None => self.command,
        };
        habits::line(context, line, receipt).await
    }
}
