//! `world/<shelf>.json`.

use std::{collections::BTreeMap, io, path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{FORMAT, ReadError, entry::Entry};
use crate::{
    rules::{Named, number::COUNTER_MAX},
    store::shelves::{Contents, Shelf},
    textfile::Problem,
};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct ShelfFile {
    format: u64,
    #[serde(default)]
    last_id: u64,
    entries: BTreeMap<u64, Arc<Entry>>,
}

pub fn print(Contents { last_id, entries }: Contents) -> io::Result<Vec<u8>> {
    super::print(&ShelfFile { format: FORMAT, last_id, entries })
}

pub fn parse(file: &Path, text: &str, shelf: Shelf) -> Result<Contents, ReadError> {
    let ShelfFile { last_id, entries, .. } = super::parse(file, text)?;
    if let Some((id, entry)) = entries.iter().find(|(_, entry)| entry.shelf() != shelf) {
        let cause = format!("belongs in {}.json", entry.shelf().name());
        return Err(Problem::new(file, cause).key(format!("entries.{id}")).into());
    }
    let last_id = entries.keys().copied().fold(last_id, u64::max);
    if last_id > COUNTER_MAX {
        return Err(Problem::new(file, format!("has a number above {COUNTER_MAX}")).into());
    }
    Ok(Contents { last_id, entries })
}
