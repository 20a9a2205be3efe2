//! Reads the shelves of format 1, one [`Shelved`] document at a time. It changes nothing.

use std::{collections::BTreeMap, io::Read, path::PathBuf};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{
    stream,
    table::{Kind, Shelf, Tagged},
};
use crate::{
    storage::{
        AnyDocument, Collection, Key,
        files::{Directory, FORMAT, later_format},
    },
    textfile::{self, Problem},
};

const REMEDY: &str =
    "Correct the file or restore it from a backup. Without it the server starts, and has lost what it held.";
/// A shelf up to this size is read at once, which forgives all that a text editor may have done to it.
const SMALL_BYTES: u64 = 8 << 20;
/// A larger shelf that is not in UTF-8 can't be streamed. It is read at once up to this size, as in format 1.
const ENCODED_MAX_BYTES: u64 = 1 << 30;
const MAX_ID: u64 = (1 << 53) - 1;

/// An entry whose body is still JSON.
pub type RawEntry = Tagged<Box<RawValue>>;
type Visit<'a> = &'a mut dyn FnMut(Shelved) -> Result<(), Problem>;

/// One document from a shelf.
pub struct Shelved<'a> {
    pub collection: &'a Collection,
    pub key: Key,
    /// The JSON as it was on the shelf, without its indentation.
    pub body: &'a str,
    pub document: AnyDocument,
}

/// What the shelves tell apart from their documents.
#[derive(Default)]
pub struct Summary {
    /// The highest id that each numbered collection has ever used.
    pub last_ids: Vec<(&'static str, u64)>,
    /// A collection that has documents and was not asked for.
    pub other_collection: Option<&'static str>,
}

#[derive(Deserialize)]
struct Header {
    format: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ShelfFile {
    #[serde(rename = "format")]
    _format: u64,
    #[serde(default)]
    last_id: u64,
    entries: BTreeMap<u64, RawEntry>,
}

struct Reader<'a> {
    shelf: Shelf,
    file: PathBuf,
    collections: &'a [Collection],
    summary: &'a mut Summary,
    visit: Visit<'a>,
    last_id: u64,
}

/// Shows `visit` every document of these collections that is on a shelf, until it fails or a shelf is damaged.
pub fn read_shelves(directory: &Directory, collections: &[Collection], visit: Visit) -> Result<Summary, Problem> {
    let mut summary = Summary::default();
    for shelf in Shelf::ALL {
        let file = shelf.file(directory);
        if directory.exists(&file)? {
            let reader = Reader { shelf, file, collections, summary: &mut summary, visit, last_id: 0 };
            reader.read(directory).map_err(|problem| problem.remedy(REMEDY))?;
        }
    }
    Ok(summary)
}

/// Fails unless `format` is the one that had shelves.
pub fn check_format(file: &std::path::Path, format: u64) -> Result<(), Problem> {
    match format {
        1 => Ok(()),
        format if format > FORMAT => Err(later_format(file, format)),
        format => Err(Problem::new(file, format!("there is no shelf of format {format}")).key("format")),
    }
}

impl Reader<'_> {
    fn read(mut self, directory: &Directory) -> Result<(), Problem> {
        let file = self.file.clone();
        let last_id = match self.open_stream(directory)? {
            Some(bytes) => stream::read(&file, bytes, &mut |id, entry| self.take(id, entry, None))?,
            None => {
                let text = directory.read_text(&file, ENCODED_MAX_BYTES)?;
                // A later format may have any shape, so its number is looked at before any other complaint.
                check_format(&file, textfile::from_json::<Header>(&file, &text)?.format)?;
                let ShelfFile { last_id, entries, .. } = textfile::from_json(&file, &text)?;
                entries.into_iter().try_for_each(|(id, entry)| self.take(id, entry, Some(&text)))?;
                last_id
            }
        };
        let last_id = last_id.max(self.last_id);
        if last_id > MAX_ID {
            return Err(Problem::new(&file, format!("has a number above {MAX_ID}")));
        }
        self.summary.last_ids.push((self.shelf.numbered_collection(), last_id));
        Ok(())
    }

    /// Opens the shelf as a stream of UTF-8, unless it has to be read at once.
    fn open_stream(&self, directory: &Directory) -> Result<Option<Box<dyn Read>>, Problem> {
        if directory.stamp(&self.file)?.length <= SMALL_BYTES {
            return Ok(None);
        }
        let (unreadable, mut start) = (|error| textfile::unreadable(&self.file, &error), [0; 3]);
        let mut rest = directory.disk.stream(&self.file).map_err(unreadable)?;
        rest.read_exact(&mut start).map_err(unreadable)?;
        Ok(match start {
            [0xEF, 0xBB, 0xBF] => Some(rest),
            [0xFF, 0xFE, _] | [0xFE, 0xFF, _] | [0, 1..=127, 0] | [1..=127, 0, 1..=127] => None,
            _ => Some(Box::new(std::io::Cursor::new(start).chain(rest))),
        })
    }

    /// Passes on one entry. `text` is the whole shelf, if that is in memory.
    fn take(&mut self, id: u64, entry: RawEntry, text: Option<&str>) -> Result<(), Problem> {
        let (kind, raw) = entry.open();
        if kind.shelf != self.shelf {
            let cause = format!("belongs in {}.json", kind.shelf.name());
            return Err(Problem::new(&self.file, cause).key(format!("entries.{id}")));
        }
        self.last_id = self.last_id.max(id);
        let Some(collection) = self.collections.iter().find(|collection| collection.name == kind.collection) else {
            self.summary.other_collection = Some(kind.collection);
            return Ok(());
        };
        let body = compact(raw.get());
        let document = (collection.decode)(&self.file, &body)
            .map_err(|problem| self.locate(collection, &kind, id, raw.get(), text).unwrap_or(problem))?;
        (self.visit)(Shelved { collection, key: kind.key(&self.file, id, &raw)?, body: &body, document })
    }

    /// Says what is wrong with a body, with the line and the key that it has in the shelf.
    fn locate(&self, collection: &Collection, kind: &Kind, id: u64, body: &str, text: Option<&str>) -> Option<Problem> {
        let line = text.and_then(|text| {
            Some(textfile::line_at(text, text.to_ascii_lowercase().find(&body.to_ascii_lowercase())?))
        });
        let (blank, tag) = ("\n".repeat(line.unwrap_or(1) - 1), kind.tag);
        let nested = format!(r#"{blank}{{"entries":{{"{id}":{{"{tag}":{body}}}}}}}"#);
        let problem = (collection.check_nested)(&self.file, &nested)?;
        Some(if line.is_some() { problem } else { problem.line(None) })
    }
}

/// Removes the blank space between the tokens of sound JSON.
fn compact(json: &str) -> String {
    let (mut compact, mut in_string, mut escaped) = (String::with_capacity(json.len()), false, false);
    for c in json.chars() {
        if in_string || !c.is_ascii_whitespace() {
            compact.push(c);
        }
        in_string ^= c == '"' && !escaped;
        escaped = c == '\\' && !escaped;
    }
    compact
}
