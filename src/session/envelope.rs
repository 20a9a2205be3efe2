//! The object that a bot may send in place of a bare line.

use serde::Deserialize;

use crate::{
    framework::{CommandError, Context},
    text::fact,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Envelope {
    command: String,
    if_revision: Option<u64>,
}

/// Returns the command inside a line of JSON mode, and any other line as it is.
pub fn unwrap(context: &Context, line: String) -> Result<String, CommandError> {
    if !context.is_json() || !line.trim_start().starts_with('{') {
        return Ok(line);
    }
    let revision = context.survivor().map(|survivor| survivor.revision);
    match serde_json::from_str::<Envelope>(&line) {
        Ok(Envelope { if_revision: Some(expected), .. }) if revision != Some(expected) => Err(fact!("stale").into()),
        Ok(envelope) => Ok(envelope.command),
        // A password may begin with a brace.
        Err(_) if context.screen().is_secret => Ok(line),
        Err(_) => Err(fact!("bad_json").into()),
    }
}
