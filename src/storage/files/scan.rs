//! Compares a folder's files with the journal and with their stamps, for a start and for `check`. It changes nothing.
//! A [`Scan`] tells the [`Latest`] state of each document, and [`Findings`] sum up what an operator may want to know.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{
    Directory,
    disk::Stamp,
    folder::Folder,
    journal::{JournalState, Journaled},
    slot::unusual_name,
};
use crate::{
    storage::{AnyDocument, Key},
    textfile::Problem,
};

const BLOCKED_REMEDY: &str = "It is left as it is. The journal has this player too: move the file away to use that. If \
                              you correct the file, the newer of the two is used.";

/// What a look at the state directory has found.
#[derive(Debug, Default)]
pub struct Findings {
    /// How many documents with files there are, without those that can't be read.
    pub file_documents: usize,
    /// How many of them are further on in the journal than in their files.
    pub replayed: usize,
    /// Whether there was no `running` mark.
    pub stopped_cleanly: bool,
    /// How many files are new, changed or gone since their stamps were recorded.
    pub edited_files: usize,
    /// The files that can't be read, and the second files for one key.
    pub bad_files: Vec<Problem>,
    pub torn_journal: Option<Problem>,
    pub damaged_journal: Vec<Problem>,
    /// The keys of the documents that lose changes if the damage is skipped. There may be others, whose last change it
    /// was.
    pub set_back: Vec<String>,
}

/// Where the latest state of a file document was found.
pub enum Latest {
    /// The file has its recorded stamp, and was not read.
    Unchanged(Stamp),
    InFile(Stamp, AnyDocument),
    InJournal(AnyDocument),
    /// The file can't be read. The journal may have the document too.
    Unreadable(Option<AnyDocument>),
    /// The journal has removed the document, and its file is still there.
    Removed,
    /// The database has a row for the document, and there is no file.
    Gone,
}

/// One document of a folder.
pub struct Scanned {
    pub key: Key,
    /// The name for the document's slot.
    pub name: Option<Box<str>>,
    pub has_row: bool,
    pub latest: Latest,
}

/// What a folder is compared with.
pub struct Scan<'a> {
    pub directory: &'a Directory,
    pub folder: &'a Folder,
    pub journaled: BTreeMap<Key, Journaled>,
    pub stamps: HashMap<Key, Option<Stamp>>,
    pub reads_unchanged_files: bool,
}

impl Findings {
    /// Begins with what the journal and the `running` mark tell.
    pub(super) fn of(directory: &Directory, replay: &mut JournalState) -> Result<Self, Problem> {
        Ok(Self {
            stopped_cleanly: !directory.exists(&directory.running_mark())?,
            torn_journal: replay.torn_end.take(),
            damaged_journal: std::mem::take(&mut replay.damage),
            set_back: std::mem::take(&mut replay.set_back).into_iter().collect(),
            ..Self::default()
        })
    }
}

impl Scan<'_> {
    /// Shows `visit` each document once. Only one file is in memory at a time.
    pub fn run(mut self, findings: &mut Findings, mut visit: impl FnMut(Scanned)) -> Result<(), Problem> {
        let mut previous: Option<(Key, Box<str>)> = None;
        for (key, file_name) in self.folder.list()? {
            if let Some((_, first)) = previous.as_ref().filter(|(previous, _)| *previous == key) {
                let cause = format!("is a second file for the player of {first}");
                let twin = Problem::new(&self.folder.path.join(&*file_name), cause);
                findings.bad_files.push(twin.remedy("It is not used; move one of them away."));
                continue;
            }
            let row = self.stamps.remove(&key);
            let latest = self.examine(&key, &file_name, row.flatten(), findings);
            let is_readable = matches!(latest, Latest::Unchanged(_) | Latest::InFile(..) | Latest::InJournal(_));
            findings.file_documents += usize::from(is_readable);
            findings.replayed += usize::from(matches!(latest, Latest::InJournal(_)));
            visit(Scanned { key: key.clone(), name: unusual_name(&key, &file_name), has_row: row.is_some(), latest });
            previous = Some((key, file_name));
        }
        for (key, journaled) in self.journaled {
            if let Some(document) = journaled.document {
                findings.file_documents += 1;
                findings.replayed += 1;
                let (name, has_row) = (self.folder.new_name(&key, &document), self.stamps.remove(&key).is_some());
                visit(Scanned { key, name, has_row, latest: Latest::InJournal(document) });
            }
        }
        for key in self.stamps.into_keys() {
            findings.edited_files += 1;
            visit(Scanned { key, name: None, has_row: true, latest: Latest::Gone });
        }
        Ok(())
    }

    fn examine(&mut self, key: &Key, file_name: &str, recorded: Option<Stamp>, findings: &mut Findings) -> Latest {
        let is_unchanged = |recorded: &Stamp| {
            self.directory.disk.stamp(&self.folder.path.join(file_name)).is_ok_and(|stamp| stamp == *recorded)
        };
        let unchanged = recorded.filter(is_unchanged);
        findings.edited_files += usize::from(unchanged.is_none());
        let (journaled, file_may_be_older) = match (self.journaled.remove(key), unchanged) {
            (Some(Journaled { document: None, .. }), _) => return Latest::Removed,
            (Some(Journaled { document, was_ever_removed, .. }), _) => (document, was_ever_removed),
            (None, Some(stamp)) if !self.reads_unchanged_files => return Latest::Unchanged(stamp),
            (None, _) => (None, false),
        };
        match (self.folder.read(key, Some(file_name)), journaled) {
            // After a removal the file may belong to an earlier holder of the key, whose sequence means nothing.
            (Ok((_, filed)), Some(journaled)) if file_may_be_older || self.folder.is_newer(&journaled, &filed) => {
                Latest::InJournal(journaled)
            }
            (Ok((stamp, filed)), _) => Latest::InFile(stamp, filed),
            (Err(problem), journaled) => {
                findings.bad_files.push(if journaled.is_some() {
                    problem.with_remedy(BLOCKED_REMEDY)
                } else {
                    problem
                });
                Latest::Unreadable(journaled)
            }
        }
    }
}
