//! Reads the journal, and changes nothing. A [`JournalState`] holds the latest state of each [`Journaled`] document, and says
//! what is torn or damaged.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::{self, ErrorKind},
    path::Path,
};

use super::{
    EXTENSION, Position, SEGMENT_MAX_BYTES, Segment,
    line::{self, Line},
    path, position,
    record::{self, Change, LineError, Record},
};
use crate::{
    storage::{AnyDocument, Collection, Key, files::Directory},
    textfile::{self, Problem},
};

/// All that the journal holds of some collections.
#[derive(Default)]
pub struct JournalState {
    documents: BTreeMap<&'static str, BTreeMap<Key, Journaled>>,
    pub segments: Vec<Segment>,
    /// The position of the last sound batch.
    pub end: Position,
    /// A collection that the journal has and that was not asked for.
    pub other_collection: Option<String>,
    /// The end of a write that a crash cut short. Nobody had been told of it.
    pub torn_end: Option<Problem>,
    pub torn_bytes: Vec<u8>,
    /// Changes that players were told of, and that can't be read.
    pub damage: Vec<Problem>,
    /// The keys of the documents with a patch that follows on from a damaged one.
    pub set_back: BTreeSet<String>,
}

/// The latest state of a document in the journal.
#[derive(Default)]
pub struct Journaled {
    /// The document is `None` if it has been removed.
    pub document: Option<AnyDocument>,
    pub position: Position,
    pub was_ever_put: bool,
    pub was_ever_removed: bool,
}

/// What one segment has of one document so far.
#[derive(Default)]
struct History<'a> {
    whole: Option<&'a str>,
    patches: Vec<&'a str>,
    position: Position,
    line: usize,
    was_put: bool,
    was_removed: bool,
}

type Histories<'a> = foldhash::HashMap<(&'a str, Key), History<'a>>;

impl JournalState {
    /// Fails if the journal can't be read at all, or is from a later version.
    pub fn of(directory: &Directory, collections: &[Collection]) -> Result<Self, Problem> {
        let number = |file: &Path| file.file_stem()?.to_str()?.parse::<u32>().ok();
        let files = directory.list(&directory.journal())?;
        let segments = files.iter().filter(|file| file.extension().is_some_and(|extension| extension == EXTENSION));
        let numbers: BTreeSet<u32> = segments.filter_map(|file| number(file)).collect();
        let mut replay = Self::default();
        for &number in &numbers {
            let file = path(directory, number);
            let bytes = match directory.disk.read(&file, SEGMENT_MAX_BYTES) {
                // Beside a running server, a checkpoint may just have removed the segment.
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    replay.segments.clear();
                    continue;
                }
                bytes => bytes.map_err(|error| textfile::unreadable(&file, &error))?,
            };
            if replay.segments.last().is_some_and(|previous| previous.number + 1 != number) {
                replay.damage.push(Problem::new(&path(directory, number - 1), "is missing"));
            }
            replay.read_segment(&file, number, &bytes, numbers.last() == Some(&number), collections)?;
        }
        Ok(replay)
    }

    /// Takes the documents of one collection out of the replay.
    pub fn take(&mut self, collection: &str) -> BTreeMap<Key, Journaled> {
        self.documents.remove(collection).unwrap_or_default()
    }

    /// Keeps a copy of every segment, for whoever wants to look at the damage later.
    pub fn keep_copies(&self, directory: &Directory, suffix: &str) -> io::Result<()> {
        self.segments.iter().try_for_each(|segment| {
            let file = path(directory, segment.number);
            directory.replace(&file.with_extension(suffix), directory.disk.read(&file, SEGMENT_MAX_BYTES)?)
        })
    }

    fn read_segment(
        &mut self,
        file: &Path,
        segment: u32,
        bytes: &[u8],
        is_last: bool,
        collections: &[Collection],
    ) -> Result<(), Problem> {
        let problem = |line: usize, cause: &str| Problem::new(file, cause).line(Some(line));
        let (mut histories, mut batches, mut end, mut sound_end) = (Histories::default(), 0, 0, 0);
        // These tell where the first bad line since the last sound one is, and how many of the bad ones were batches.
        let (mut first_bad, mut spoilt) = (None, 0);
        for (text, number) in bytes.split_inclusive(|byte| *byte == b'\n').zip(1..) {
            end += text.len();
            let batch = match line::read(text) {
                Line::Blank => continue,
                Line::Sound(json) => match record::parse(file, json, collections) {
                    Ok(batch) => batch,
                    Err(LineError::Newer(newer)) => return Err(newer),
                    Err(LineError::Damaged(damage)) => {
                        self.damage.push(damage.line(Some(number)));
                        continue;
                    }
                },
                bad @ (Line::Spoilt | Line::Noise) => {
                    first_bad.get_or_insert(number);
                    spoilt += u64::from(matches!(bad, Line::Spoilt));
                    continue;
                }
            };
            match first_bad.take() {
                Some(bad) => self.damage.push(problem(bad, "is damaged, and later changes follow")),
                None if u64::from(batch.number) != batches + 1 => {
                    self.damage.push(problem(number, "a line is missing before this one"));
                }
                None => {}
            }
            (batches, sound_end, spoilt) = (batch.number.into(), end, 0);
            self.end = self.end.max(position(segment, batch.number));
            for record in batch.records {
                self.note(&mut histories, record, number);
            }
        }
        self.segments.push(Segment { number: segment, bytes: sound_end as u64 });
        self.decode(file, histories, collections);
        // Each line is synced before the next is written, so a crash can tear only the very last.
        match first_bad {
            Some(bad) if is_last && spoilt <= 1 => {
                self.torn_bytes = bytes.get(sound_end..).unwrap_or_default().to_vec();
                let cause = format!("the last {} bytes are a write that was cut short", self.torn_bytes.len());
                self.torn_end = Some(problem(bad, &cause).remedy("A start moves them to journal.torn-end."));
            }
            Some(bad) => self.damage.push(problem(bad, "is damaged, and later changes follow")),
            None => {}
        }
        if self.damage.is_empty() && !self.set_back.is_empty() {
            self.damage.push(Problem::new(file, "has a move that doesn't follow from the one before"));
        }
        Ok(())
    }

    fn note<'a>(&mut self, histories: &mut Histories<'a>, record: Record<'a>, line: usize) {
        let name = (record.collection, record.key);
        let whole = match record.change {
            Change::Put(json) => Some(json),
            Change::Remove => None,
            Change::Patch(json) => {
                match histories.get_mut(&name).filter(|history| history.whole.is_some()) {
                    Some(history) => history.patches.push(json),
                    None => drop(self.set_back.insert(name.1.to_string())),
                }
                return;
            }
        };
        let history = histories.entry(name).or_default();
        history.patches.clear();
        (history.whole, history.position, history.line) = (whole, self.end, line);
        history.was_put |= whole.is_some();
        history.was_removed |= whole.is_none();
    }

    /// Works out the state in which a segment leaves each of its documents.
    fn decode(&mut self, file: &Path, histories: Histories, collections: &[Collection]) {
        for ((name, key), history) in histories {
            let Some(collection) = collections.iter().find(|collection| collection.name == name) else {
                self.other_collection = Some(name.to_owned());
                continue;
            };
            let decode = |whole| match &collection.files {
                Some(files) => (files.apply_patches)(file, whole, &history.patches),
                None => Ok(((collection.decode)(file, whole)?, 0)),
            };
            let decoded = match history.whole.map(decode).transpose() {
                Ok(decoded) => decoded,
                Err(damage) => {
                    self.damage.push(damage.line(Some(history.line)));
                    continue;
                }
            };
            if decoded.as_ref().is_some_and(|(_, applied)| *applied < history.patches.len()) {
                self.set_back.insert(key.to_string());
            }
            let latest = self.documents.entry(collection.name).or_default().entry(key).or_default();
            (latest.document, latest.position) = (decoded.map(|(document, _)| document), history.position);
            latest.was_ever_put |= history.was_put;
            latest.was_ever_removed |= history.was_removed;
        }
    }
}
