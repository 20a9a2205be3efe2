//! Checks every number and every text of one file, whatever thing it belongs to.

use std::path::Path;

use toml::{Table, Value};

use crate::{content::LANGUAGES, rules::Id, textfile::Problem};

/// The rules rely on this limit, and on the signs, so that no sum or product of theirs overflows.
const MAX_NUMBER: i64 = 10_000;
const TEXT_KEYS: [&str; 4] = ["name", "text", "sign", "skill_name"];

/// Fails on the first number that is out of bounds, or text that can't be shown.
pub fn check(path: &Path, file: &Table) -> Result<(), Problem> {
    file.iter().try_for_each(|(name, value)| check_value(path, name, ("", name), value))
}

/// Lists what a file defines, each as the start of its keys, such as `enemy.rat` or `numbers`.
pub fn things(file: &Table) -> Vec<String> {
    let mut things = Vec::new();
    for (kind, value) in file {
        match value {
            Value::Array(rows) => things.extend(rows.iter().filter_map(id_of).map(|id| format!("{kind}.{id}"))),
            _ => things.push(kind.clone()),
        }
    }
    things
}

pub fn id_of(row: &Value) -> Option<Id> {
    row.get("id")?.as_str()?.parse().ok()
}

/// `key` is the whole way to the value, and `parent` and `name` are its last two names.
fn check_value(path: &Path, key: &str, (parent, name): (&str, &str), value: &Value) -> Result<(), Problem> {
    match value {
        Value::Integer(number) => {
            let may_be_negative = parent == "bonus"
                || matches!((parent, name), ("success" | "failure", "hp" | "daylight" | "horde" | "integrity"));
            let least = if may_be_negative { -MAX_NUMBER } else { 0 };
            if (least..=MAX_NUMBER).contains(number) {
                return Ok(());
            }
            Err(Problem::new(path, format!("must be from {least} to {MAX_NUMBER}")).key(key))
        }
        // A row has no name of its own, so that a `[[name]]` is not taken for a text.
        Value::Array(rows) => rows.iter().enumerate().try_for_each(|(index, row)| {
            let step = id_of(row).map_or_else(|| format!("[{index}]"), |id| format!(".{id}"));
            check_value(path, &format!("{key}{step}"), (name, ""), row)
        }),
        Value::Table(table) if TEXT_KEYS.contains(&name) => check_text(path, key, table, &LANGUAGES),
        Value::Table(table) if name == "object" => check_text(path, key, table, &[]),
        Value::Table(table) => table
            .iter()
            .try_for_each(|(inner, value)| check_value(path, &format!("{key}.{inner}"), (name, inner), value)),
        _ => Ok(()),
    }
}

fn check_text(path: &Path, key: &str, text: &Table, required: &[&str]) -> Result<(), Problem> {
    for language in required.iter().copied().chain(text.keys().map(String::as_str)) {
        let cause = match text.get(language).and_then(Value::as_str) {
            None => "the text is missing",
            Some(words) if words.trim().is_empty() => "the text is empty",
            Some(words) if words.contains(char::is_control) => "the text has a line break or another control character",
            Some(_) => continue,
        };
        return Err(Problem::new(path, cause).key(format!("{key}.{language}")));
    }
    Ok(())
}
