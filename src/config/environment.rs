//! Lays the environment over a [`Config`]. Each key has a variable, such as `UNDEAD_HARVEST_GAME_SEARCH_MS`.

use std::path::Path;

use toml::{Table, Value};

use super::{Config, REMEDY};
use crate::textfile::{self, Problem};

const PREFIX: &str = "UNDEAD_HARVEST";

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
            let typed = text.trim().to_ascii_lowercase().parse().ok().filter(|_| !value.is_str());
            *value = typed.unwrap_or(Value::String(text));
        }
    }
}
