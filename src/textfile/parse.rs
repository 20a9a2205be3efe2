//! JSON and TOML, with keys in any letter case and errors that name the line and the key.

use std::path::Path;

use serde::de::DeserializeOwned;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::Problem;

pub fn from_json<T: DeserializeOwned>(file: &Path, text: &str) -> Result<T, Problem> {
    serde_json::from_str(text).or_else(|_| {
        let text = fold_json_case(text);
        let problem = |key: Option<&serde_path_to_error::Path>, error: &serde_json::Error| {
            let message = error.to_string();
            let message = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            explain(file, key, message).line(Some(error.line()))
        };
        let mut json = serde_json::Deserializer::from_str(&text);
        let value =
            serde_path_to_error::deserialize(&mut json).map_err(|error| problem(Some(error.path()), error.inner()))?;
        json.end().map(|()| value).map_err(|error| problem(None, &error))
    })
}

pub fn from_toml<T: DeserializeOwned>(file: &Path, text: &str) -> Result<T, Problem> {
    let line = |error: &toml::de::Error| error.span().map(|span| line_at(text, span.start));
    let mut table = DeTable::parse(text).map_err(|error| {
        let problem = Problem::new(file, error.message()).line(line(&error));
        let source = line(&error).and_then(|line| text.lines().nth(line - 1));
        match source.and_then(|source| source.split_once('=')) {
            Some((key, _)) => problem.key(key.trim()),
            None => problem,
        }
    })?;
    lowercase_toml_keys(table.get_mut()).map_err(|key| {
        Problem::new(file, "is set twice; remove one").line(Some(line_at(text, key.span().start))).key(key.get_ref())
    })?;
    serde_path_to_error::deserialize(toml::de::Deserializer::from(table))
        .map_err(|error| explain(file, Some(error.path()), error.inner().message()).line(line(error.inner())))
}

pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}

pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |other: &&str| (strsim::jaro_winkler(word, other) * 1000.0) as u32;
    known.into_iter().max_by_key(likeness)
}

/// Puts serde's message, written for programmers, into an operator's words.
fn explain(file: &Path, key: Option<&serde_path_to_error::Path>, message: &str) -> Problem {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let cause = if message.starts_with("unknown field") {
        match quoted.next().and_then(|unknown| nearest(unknown, quoted)) {
            Some(known) => format!("unknown key; the nearest known one is `{known}`"),
            None => "unknown key".to_owned(),
        }
    } else if message.starts_with("missing field") {
        format!("the key `{}` is missing", quoted.next().unwrap_or_default())
    } else {
        let (found, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
        match expected {
            "u64" | "usize" => format!("{found}; use a whole number, 0 or more"),
            "u32" => format!("{found}; use a whole number from 0 to {}", u32::MAX),
            "u8" => format!("{found}; use a whole number from 0 to {}", u8::MAX),
            "f64" => format!("{found}; use a number such as 0.25"),
            "a boolean" => format!("{found}; use true or false"),
            _ if expected.starts_with("struct ") => format!("{found}; use a table of keys"),
            _ => message.to_owned(),
        }
    };
    let problem = Problem::new(file, cause);
    match key.map(ToString::to_string) {
        Some(key) if !key.trim_matches(['.', '?']).is_empty() => problem.key(key.trim_end_matches(['.', '?'])),
        _ => problem,
    }
}

/// Puts keys in lower case and the tags of objects, the values of `type`, in title case. Works on
/// the text, not on a parsed value, so that errors keep their line numbers.
fn fold_json_case(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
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
                folded.get_mut(last_string..).into_iter().for_each(str::make_ascii_lowercase);
                in_tag = folded.trim_end().ends_with("\"type\"");
                last_string = folded.len();
            }
            _ => {}
        }
        folded.push(c);
    }
    folded
}

/// Fails with a key that stands twice once its case is ignored.
fn lowercase_toml_keys(table: &mut DeTable) -> Result<(), Spanned<String>> {
    for (key, mut value) in std::mem::take(table) {
        lowercase_toml_value(value.get_mut())?;
        let lower = key.get_ref().to_ascii_lowercase();
        if table.insert(Spanned::new(key.span(), lower.clone().into()), value).is_some() {
            return Err(Spanned::new(key.span(), lower));
        }
    }
    Ok(())
}

fn lowercase_toml_value(value: &mut DeValue) -> Result<(), Spanned<String>> {
    match value {
        DeValue::Table(table) => lowercase_toml_keys(table),
        DeValue::Array(items) => items.iter_mut().try_for_each(|item| lowercase_toml_value(item.get_mut())),
        _ => Ok(()),
    }
}
