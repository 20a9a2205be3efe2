//! Lays the environment over a [`Config`]. Each key has a variable, such as `UNDEAD_HARVEST_GAME_SEARCH_MS`.

use std::path::Path;

use toml::{Table, Value};

use super::{Config, REMEDY};
use crate::textfile::{self, Problem};

const PREFIX: &str = "UNDEAD_HARVEST";
/// The command line reads these variables.
const FLAGS: [&str; 2] = ["CONFIG", "SEED"];
/// The project's tests and benchmarks have variables that begin so, and the servers that they start inherit them.
const TOOLS: [&str; 3] = ["TEST_", "BENCH_", "REQUIRE_CLIENTS"];

pub fn apply(config: &Config) -> Result<Config, Problem> {
    let problem = |cause: &dyn std::fmt::Display| Problem::new(Path::new("the environment"), cause);
    let mut table = Table::try_from(config).map_err(|error| problem(&error))?;
    overlay(&mut table, PREFIX);
    textfile::from_toml(Path::new(&format!("the environment ({PREFIX}_*)")), &table.to_string())
        .map_err(|problem| problem.line(None).remedy(REMEDY))
}

fn overlay(table: &mut Table, prefix: &str) {
    for (key, value) in table.iter_mut() {
        let variable = format!("{prefix}_{}", key.to_ascii_uppercase());
        if let Value::Table(section) = value {
            overlay(section, &variable);
        } else if let Some(text) = std::env::var_os(&variable).filter(|text| !text.is_empty()) {
            let text = text.to_string_lossy().into_owned();
            let typed = text.trim().parse().or_else(|_| text.trim().to_ascii_lowercase().parse()).ok();
            *value = match typed.filter(|_| !value.is_str()) {
                Some(typed) => typed,
                // A list of directories may be written as `PATH` is.
                None if key == "mods" => {
                    std::env::split_paths(&text).map(|path| path.display().to_string()).collect::<Vec<_>>().into()
                }
                None => Value::String(text),
            };
        }
    }
}

/// Returns a warning for each variable that has this program's prefix and sets nothing.
pub fn unknown_variables() -> Vec<String> {
    let mut known = Vec::from(FLAGS.map(str::to_owned));
    for (key, value) in Table::try_from(Config::default()).unwrap_or_default() {
        match value {
            Value::Table(section) => {
                known.extend(section.keys().map(|inner| format!("{key}_{inner}").to_ascii_uppercase()))
            }
            _ => known.push(key.to_ascii_uppercase()),
        }
    }
    let prefix = format!("{PREFIX}_");
    let warning = |variable: String| {
        let upper = variable.to_ascii_uppercase();
        let name = upper.strip_prefix(&prefix).filter(|name| !TOOLS.iter().any(|tool| name.starts_with(tool)))?;
        let near = textfile::nearest(name, known.iter().map(String::as_str))?;
        let is_known = known.iter().any(|known| known == name) && (cfg!(windows) || variable == upper);
        (!is_known).then(|| {
            format!("the variable {} sets nothing; the nearest known one is {prefix}{near}", variable.escape_debug())
        })
    };
    std::env::vars_os().map(|(name, _)| name.to_string_lossy().into_owned()).filter_map(warning).collect()
}
