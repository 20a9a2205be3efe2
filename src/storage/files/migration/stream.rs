//! Reads a shelf of any size with only one of its entries in memory at a time.

use std::{
    cell::Cell,
    fmt,
    io::{self, BufReader, Read},
    path::Path,
};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::shelf::{RawEntry, check_format};
use crate::{
    storage::files::DOCUMENT_MAX_BYTES,
    textfile::{self, Problem},
};

type Take<'a> = &'a mut dyn FnMut(u64, RawEntry) -> Result<(), Problem>;

/// A reader that fails if too much is read before the next entry ends, so that junk can't fill the memory.
struct Limited<'a> {
    bytes: Box<dyn Read>,
    since_last_entry: &'a Cell<usize>,
}

struct Progress<'a> {
    file: &'a Path,
    take: Take<'a>,
    since_last_entry: &'a Cell<usize>,
    /// The reason why the reading was stopped, which serde can only carry as text.
    problem: Option<Problem>,
}

struct WholeShelf<'a, 'b>(&'a mut Progress<'b>);
struct Entries<'a, 'b>(&'a mut Progress<'b>);

/// Passes each entry of a shelf to `take`, and returns the shelf's `last_id`.
pub fn read(file: &Path, bytes: Box<dyn Read>, take: Take) -> Result<u64, Problem> {
    let since_last_entry = &Cell::new(0);
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(Limited { bytes, since_last_entry }));
    let mut progress = Progress { file, take, since_last_entry, problem: None };
    let last_id = json.deserialize_map(WholeShelf(&mut progress)).and_then(|last_id| json.end().map(|()| last_id));
    last_id.map_err(|error| match progress.problem {
        Some(problem) => problem,
        None if error.is_io() && since_last_entry.get() <= DOCUMENT_MAX_BYTES => {
            textfile::unreadable(file, &error.into())
        }
        None => {
            let message = error.to_string();
            let cause: String =
                message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).chars().take(200).collect();
            Problem::new(file, cause).line(Some(error.line()).filter(|line| *line > 0))
        }
    })
}

impl Read for Limited<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.since_last_entry.get() > DOCUMENT_MAX_BYTES {
            return Err(io::Error::other(format!("has an entry of over {} MiB", DOCUMENT_MAX_BYTES >> 20)));
        }
        let count = self.bytes.read(buffer)?;
        self.since_last_entry.set(self.since_last_entry.get() + count);
        Ok(count)
    }
}

impl Progress<'_> {
    fn stop_if_failed<E: de::Error>(&mut self, result: Result<(), Problem>) -> Result<(), E> {
        result.map_err(|problem| E::custom(self.problem.insert(problem)))
    }
}

impl<'de> Visitor<'de> for WholeShelf<'_, '_> {
    type Value = u64;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a table of keys")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<u64, A::Error> {
        let (mut last_id, mut missing) = (0, vec!["format", "entries"]);
        while let Some(key) = map.next_key::<String>()?.map(|key| key.to_ascii_lowercase()) {
            missing.retain(|name| *name != key);
            match key.as_str() {
                "format" => self.0.stop_if_failed(check_format(self.0.file, map.next_value()?))?,
                "last_id" => last_id = map.next_value()?,
                "entries" => map.next_value_seed(Entries(self.0))?,
                _ => return Err(de::Error::custom(format!("unknown key `{key}`"))),
            }
        }
        match missing.first() {
            Some(name) => Err(de::Error::custom(format!("the key `{name}` is missing"))),
            None => Ok(last_id),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Entries<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Entries<'_, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a table of entries")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some((id, entry)) = map.next_entry::<u64, Box<RawValue>>()? {
            self.0.since_last_entry.set(0);
            // Each entry is parsed by itself, which forgives the letter case of its keys.
            let entry = textfile::from_json(self.0.file, entry.get());
            let located = |problem: Problem| problem.line(None).key(format!("entries.{id}"));
            let taken = entry.map_err(located).and_then(|entry| (self.0.take)(id, entry));
            self.0.stop_if_failed(taken)?;
        }
        Ok(())
    }
}
