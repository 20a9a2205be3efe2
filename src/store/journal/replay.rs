//! Reading the journal. Changes nothing.

use std::{
    collections::{BTreeSet, HashMap},
    io::ErrorKind,
    path::Path,
};

use super::{
    EXTENSION, Segment,
    line::{self, Line},
    path,
};
use crate::{
    rules::nickname::Key,
    store::{
        Account, Edit,
        directory::Directory,
        format::{
            ReadError,
            batch::{self, Outcome},
        },
    },
    textfile::{self, Problem},
};

/// Well above the journal's own limit.
const SEGMENT_MAX_BYTES: u64 = 1 << 30;

#[derive(Default)]
pub struct Replay {
    /// The latest state of each player in it.
    pub accounts: HashMap<Key, Account>,
    /// In the order in which they were made.
    pub edits: Vec<Edit>,
    pub segments: Vec<Segment>,
    /// The end of a write that a crash cut short. Nobody had been told of it.
    pub torn_end: Option<Problem>,
    pub torn_bytes: Vec<u8>,
    /// Changes that players were told of, and that can't be read.
    pub damage: Vec<Problem>,
    /// Those with a move that follows on from a damaged one.
    pub set_back: BTreeSet<String>,
}

impl Replay {
    /// Fails if the journal can't be read at all, or is from a later version.
    pub fn of(directory: &Directory) -> Result<Self, Problem> {
        let number = |file: &Path| file.file_stem()?.to_str()?.parse::<u32>().ok().map(u64::from);
        let files = directory.list(&directory.journal())?;
        let segments = files.iter().filter(|file| file.extension().is_some_and(|extension| extension == EXTENSION));
        let numbers: BTreeSet<u64> = segments.filter_map(|file| number(file)).collect();
        let mut replay = Self::default();
        for &number in &numbers {
            let file = path(directory, number);
            let bytes = match directory.disk.read(&file, SEGMENT_MAX_BYTES) {
                // Beside a running server, a checkpoint may just have removed it.
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    replay.segments.clear();
                    continue;
                }
                bytes => bytes.map_err(|error| textfile::unreadable(&file, &error))?,
            };
            if replay.segments.last().is_some_and(|previous| previous.number + 1 != number) {
                replay.damage.push(Problem::new(&path(directory, number - 1), "is missing"));
            }
            let bytes = replay.read_segment(&file, &bytes, numbers.last() == Some(&number))?;
            replay.segments.push(Segment { number, bytes });
        }
        Ok(replay)
    }

    /// Keeps a copy of every segment, for whoever wants to look at the damage later.
    pub fn keep_copies(&self, directory: &Directory, suffix: &str) -> std::io::Result<()> {
        self.segments.iter().try_for_each(|segment| {
            let file = path(directory, segment.number);
            directory.replace(&file.with_extension(suffix), directory.disk.read(&file, SEGMENT_MAX_BYTES)?)
        })
    }

    /// Returns where its last sound line ends.
    fn read_segment(&mut self, file: &Path, bytes: &[u8], is_last: bool) -> Result<u64, Problem> {
        let problem = |line: usize, cause: &str| Problem::new(file, cause).line(Some(line));
        let (mut outcome, mut batches, mut end, mut sound_end) = (Outcome::default(), 0, 0, 0);
        // Since the last sound line: where the first bad one is, and how many were batches.
        let (mut first_bad, mut spoilt) = (None, 0);
        for (text, number) in bytes.split_inclusive(|byte| *byte == b'\n').zip(1..) {
            end += text.len() as u64;
            let batch = match line::read(text) {
                Line::Blank => continue,
                Line::Sound(json) => match batch::parse(file, json) {
                    Ok(batch) => batch,
                    Err(ReadError::Newer(newer)) => return Err(newer),
                    Err(ReadError::Damaged(damage)) => {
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
                None if batch.batch != batches + 1 => {
                    self.damage.push(problem(number, "a line is missing before this one"))
                }
                None => {}
            }
            (batches, sound_end, spoilt) = (batch.batch, end, 0);
            self.set_back.extend(batch.changes.into_iter().filter_map(|change| outcome.take(change).err()));
        }
        // Each line is synced before the next is written, so a crash can tear only the very last.
        match first_bad {
            Some(bad) if is_last && spoilt <= 1 => {
                self.torn_bytes = bytes.get(sound_end as usize..).unwrap_or_default().to_vec();
                let cause = format!("the last {} bytes are a write that was cut short", self.torn_bytes.len());
                self.torn_end = Some(problem(bad, &cause).remedy("A start moves them to journal.torn-end."));
            }
            Some(bad) => self.damage.push(problem(bad, "is damaged, and later changes follow")),
            None if self.damage.is_empty() && !self.set_back.is_empty() => {
                self.damage.push(Problem::new(file, "has a move that doesn't follow from the one before"));
            }
            None => {}
        }
        self.edits.append(&mut outcome.edits);
        for account in outcome.accounts(file) {
            match account {
                Ok(account) => drop(self.accounts.insert(account.nickname.key().clone(), account)),
                Err(damage) => self.damage.push(damage),
            }
        }
        Ok(sound_end)
    }
}
