//! Reads JSON whose keys may be in any letter case, and prints JSON for people to edit.

use std::{collections::TryReserveError, io, path::Path};

use serde::{Serialize, de::DeserializeOwned};

use super::{
    Problem,
    explain::{at_key, explain, value_error},
    unreadable,
};

/// Parses the text of `file`. An error names the line and the key. The parser refuses nesting past 128 levels.
pub fn from_json<T: DeserializeOwned>(file: &Path, text: &str) -> Result<T, Problem> {
    match serde_json::from_str(text) {
        Ok(value) => Ok(value),
        // Letter case, or `5.0` for `5`, can explain a wrong key or value, but never broken syntax.
        Err(error) if error.is_data() => {
            parse_with_keys(file, &fold_case(text).map_err(|error| unreadable(file, &error.into()))?)
        }
        Err(_) => parse_with_keys(file, text),
    }
}

/// Prints a value as the indented JSON that people can read and edit.
pub fn print_json(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec_pretty(value)?;
    bytes.push(b'\n');
    Ok(bytes)
}

/// Parses more slowly, keeping track of the key for an error to name.
fn parse_with_keys<T: DeserializeOwned>(file: &Path, text: &str) -> Result<T, Problem> {
    let problem = |key: Option<&serde_path_to_error::Path>, error: &serde_json::Error| {
        // The error has no accessor for its message without the position.
        let (message, position) = (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
        let message = message.strip_suffix(&position).unwrap_or(&message);
        if error.is_syntax() {
            let line_start: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            return at_key(value_error(file, text, (line_start + error.column()).saturating_sub(1), message), key);
        }
        explain(file, key, message).line(Some(error.line()))
    };
    let mut json = serde_json::Deserializer::from_str(text);
    let value =
        serde_path_to_error::deserialize(&mut json).map_err(|error| problem(Some(error.path()), error.inner()))?;
    json.end().map(|()| value).map_err(|error| problem(None, &error))
}

/// Puts keys in lower case, and the values of `type`, which are the tags of objects, in title case. A number
/// such as `5.0` becomes `5`.
///
/// It works on the text and not on a parsed value, so that errors keep their line numbers.
fn fold_case(text: &str) -> Result<String, TryReserveError> {
    let mut folded = String::new();
    folded.try_reserve_exact(text.len())?;
    let (mut in_string, mut escaped, mut in_tag, mut last_string) = (false, false, false, 0);
    for mut c in text.chars() {
        match (in_string, c) {
            (true, _) if escaped => escaped = false,
            (true, '\\') => escaped = true,
            (true, '"') => (in_string, in_tag) = (false, false),
            (true, _) if in_tag && folded.ends_with('"') => c.make_ascii_uppercase(),
            (true, _) if in_tag => c.make_ascii_lowercase(),
            (false, '"') => (in_string, last_string) = (true, folded.len()),
            (false, ':') => {
                if let Some(key) = folded.get_mut(last_string..) {
                    key.make_ascii_lowercase();
                }
                in_tag = folded.trim_end().ends_with("\"type\"");
                last_string = folded.len();
            }
            (false, ',' | '}' | ']' | ' ' | '\t' | '\n') => {
                let whole = folded.trim_end_matches('0').strip_suffix('.').filter(|_| folded.ends_with('0'));
                folded.truncate(whole.unwrap_or(&folded).len());
            }
            _ => {}
        }
        folded.push(c);
    }
    Ok(folded)
}
