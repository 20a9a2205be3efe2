//! What is typed into a field for chat. People type private messages and commands there too, and those are never said aloud.

use crate::{
    framework::{CommandError, Context, FIXED, arguments},
    rules::{NOT_NOW, nickname::fold},
    text::typed,
};

/// The groups and ids of the commands whose words are for few ears.
const PRIVATE: [(&str, &str); 6] =
    [(FIXED, "staff"), (FIXED, "tell"), (FIXED, "reply"), (FIXED, "report"), (FIXED, "password"), ("order", "team")];

/// Returns the line to run for `text`, which was typed into the field of the command `speech`.
pub fn line_for(context: &Context, speech: &str, text: &str) -> Result<String, CommandError> {
    if context.seat.is_none() || context.screen().is_secret {
        return Err(NOT_NOW.into());
    }
    let text = typed::clean(text);
    let is_private = |line: &str| {
        let word = fold(arguments::split_word(line).0.trim_end_matches(|sign: char| !sign.is_alphanumeric()));
        PRIVATE.iter().any(|(group, id)| context.services.content.vocabulary.means(&word, group, id))
    };
    // Other games begin their commands with other signs.
    let bare = text.trim_start_matches(|sign: char| !sign.is_alphanumeric());
    // Words that are meant for one player must not be turned to another.
    let is_for_one = ["tell", "reply"].contains(&arguments::split_word(speech).0);
    Ok(match text.trim_start() {
        command if command.starts_with('/') => command.to_owned(),
        _ if is_private(bare) && !is_for_one => bare.to_owned(),
        words => format!("{speech} {words}"),
    })
}
