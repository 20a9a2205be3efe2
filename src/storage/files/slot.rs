//! A [`Slot`] is what memory holds of one document that has a file. It has the document only until that is filed.

use super::disk::Stamp;
use crate::storage::{AnyDocument, Version};

/// The state of one file document.
#[derive(Clone)]
pub struct Slot {
    pub version: Version,
    pub state: State,
    /// The name of the file, if it is not the key with `.json`.
    pub name: Option<Box<str>>,
    /// The stamp of the file when it was last known to have the entries that the database has.
    pub stamp: Option<Stamp>,
    pub index: Index,
}

/// Where the latest state of a file document is.
#[derive(Clone)]
pub enum State {
    /// The file is current.
    Filed,
    /// The document is durable in the journal and not yet in its file. If `segment` is the open one, then the journal
    /// has exactly this state there, and the next change can be a patch.
    Unfiled { document: AnyDocument, segment: u32 },
    /// The file has not been read successfully, so it must not be replaced. The journal may have the document too.
    Blocked(Option<AnyDocument>),
    /// The removal is durable in the journal, and the file may still be there.
    Removed,
}

/// How the database's row of a file document stands to the document.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Index {
    /// The row has the document's entries, and there is no newer stamp to record.
    Current,
    /// The row has the document's entries, and gets the slot's stamp at a clean stop.
    Unstamped,
    /// The row may have other entries than a writer's copy of the document, so the next commit has to look.
    Doubtful,
}

impl Slot {
    pub fn new(version: Version, state: State, name: Option<Box<str>>) -> Self {
        Self { version, state, name, stamp: None, index: Index::Doubtful }
    }

    /// Returns the document's version, or `None` if it has been removed.
    pub fn live_version(&self) -> Option<Version> {
        (!matches!(self.state, State::Removed)).then_some(self.version)
    }

    /// Returns whether the journal has something that the file lacks.
    pub fn is_ahead_of_file(&self) -> bool {
        !matches!(self.state, State::Filed | State::Blocked(None))
    }
}

/// Returns the name that a slot has to keep for a file.
pub fn unusual_name(key: &str, file_name: &str) -> Option<Box<str>> {
    (file_name.strip_suffix(".json") != Some(key)).then(|| file_name.into())
}
