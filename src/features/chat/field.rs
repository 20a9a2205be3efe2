//! What is typed into a field for chat. People type private messages and commands there too, and those are never said aloud.

use crate::{
    framework::{CommandError, Context, FIXED, arguments},
    rules::{NOT_NOW, nickname::fold},
    text::typed,
};

/// The groups and ids of the commands whose words are for few ears.
const PRIVATE: [(&str, &str); 5] =
    [(FIXED, "tell"), (FIXED, "reply"), (FIXED, "report"), (FIXED, "password"), ("order", "team")];

/// Returns the line to run for `text`, which was typed into the field of the command `speech`.
pub fn line_for(context: &Context, speech: &str, text: &str) -> Result<String, CommandError> {
    if context.seat.is_none() || context.screen().is_secret {
        return Err(NOT_NOW.into());
    }
    let text = typed::clean(text);
    // Other games begin their commands with other signs.
    let bare = text.trim_start_matches(|sign: char| !sign.is_alphanumeric());
    let word = fold(arguments::split_word(bare).0.trim_end_matches(|sign: char| !sign.is_alphanumeric()));
    let is_private = PRIVATE.iter().any(|(group, id)| context.services.content.vocabulary.means(&word, group, id));
    Ok(match text.trim_start() {
        _ if is_private => bare.to_owned(),
        command if command.starts_with('/') => command.to_owned(),
        words => format!("{speech} {words}"),
    })
}
