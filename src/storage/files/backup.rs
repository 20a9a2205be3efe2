//! Copies the state while people play. The server keeps a [`Hold`] on its journal, and a [`Copier`] makes the copy.
//!
//! While the journal is held uncut, the files and the database are copied, and then the journal as far as it has come.
//! That is what a crash at that moment could have left, so a start makes it whole.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::Arc,
};

use rusqlite::backup::{Backup, StepResult};

pub use super::journal::Segment;
use super::{
    Directory,
    checkpoint::MANY_FILES,
    database::{connection, failure},
    journal::{self, SEGMENT_MAX_BYTES},
    migration,
    store::Store,
};
use crate::{
    storage::Collection,
    textfile::{self, Problem},
};

/// The folder inside a backup's directory in which the copy is made. A directory that has one is refused as a state.
pub const DRAFT: &str = "incomplete";

const FILE_MAX_BYTES: u64 = 1 << 30;
/// This file tells how to reach the running server, so a copy must not have it.
const ADMIN_PASS: &str = "admin.json";

/// The server's side of a backup. The journal is not cut until this is dropped.
pub struct Hold(Arc<Store>);

/// The side of whoever makes the copy.
pub struct Copier {
    from: Directory,
    to: Directory,
}

impl Hold {
    pub(super) fn on(store: Arc<Store>) -> Self {
        *store.backups.lock() += 1;
        Self(store)
    }

    /// Returns the journal as far as it is committed. It blocks.
    pub fn segments(&self) -> Vec<Segment> {
        self.0.segments()
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        *self.0.backups.lock() -= 1;
    }
}

impl Copier {
    pub fn new(from: &Path, to: &Path) -> Result<Self, Problem> {
        let (from, to) = (Directory::at(from), Directory::at(to));
        to.lock(&[]).map(|_| Self { from, to })
    }

    /// Copies the documents' files, the JSON files at the top of the directory, and a snapshot of the database.
    pub fn copy_files(&self, collections: &[Collection]) -> Result<(), Problem> {
        let _lock = self.to.lock(collections)?;
        for collection in collections.iter().filter(|collection| collection.files.is_some()) {
            let files = self.from.list(&self.from.root().join(collection.name))?;
            self.copy(files, &self.to.root().join(collection.name))?;
        }
        let mut files = self.from.list(self.from.root())?;
        files.retain(|file| {
            file.extension().is_some_and(|extension| extension == "json") && !file.ends_with(ADMIN_PASS)
        });
        self.copy(files, self.to.root())?;
        self.copy_database()?;
        // As after a kill, the files at the top may be behind the documents.
        let marked =
            migration::write_fence(&self.to).and_then(|()| self.to.replace(&self.to.running_mark(), Vec::new()));
        marked.map_err(|error| self.to.unwritable(&error))
    }

    /// Copies the segments that the server has named after [`Self::copy_files`] was done.
    pub fn copy_journal(&self, segments: &[Segment]) -> Result<(), Problem> {
        segments.iter().try_for_each(|segment| {
            let file = journal::path(&self.from, segment.number);
            let mut bytes = match self.from.disk.read(&file, SEGMENT_MAX_BYTES) {
                Err(error) if error.kind() == ErrorKind::NotFound && segment.bytes == 0 => Vec::new(),
                bytes => bytes.map_err(|error| textfile::unreadable(&file, &error))?,
            };
            bytes.truncate(segment.bytes as usize);
            self.to.replace(&journal::path(&self.to, segment.number), bytes).map_err(|error| self.to.unwritable(&error))
        })
    }

    fn copy(&self, mut files: Vec<PathBuf>, folder: &Path) -> Result<(), Problem> {
        files.retain(|file| file.is_file());
        for files in files.chunks(MANY_FILES) {
            let mut unreadable = None;
            let copies = files.iter().filter_map(|file| match self.from.disk.read(file, FILE_MAX_BYTES) {
                Ok(bytes) => Some((folder.join(file.file_name()?), Ok(bytes))),
                // The document has just been removed, and the journal says so.
                Err(error) if error.kind() == ErrorKind::NotFound => None,
                Err(error) => {
                    unreadable = Some(textfile::unreadable(file, &error));
                    None
                }
            });
            let written = self.to.replace_all(folder, copies).and_then(io::Result::<Vec<_>>::from_iter);
            written.map_err(|error| self.to.unwritable(&error))?;
            unreadable.map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    fn copy_database(&self) -> Result<(), Problem> {
        let (from, to) = (self.from.database(), self.to.database());
        let snapshot = connection::open_snapshot(&from).map_err(|error| connection::unreadable(&from, &error))?;
        let write = || {
            // The file is created here, because SQLite would let others read it.
            self.to.disk.open(&to, 0)?;
            let mut copy = self.to.disk.connect(&to)?;
            copy.execute_batch("PRAGMA journal_mode = OFF").map_err(failure)?;
            match Backup::new(&snapshot, &mut copy).and_then(|backup| backup.step(-1)).map_err(failure)? {
                StepResult::Done => Ok(()),
                _ => Err(io::Error::other("another program holds the database")),
            }
        };
        write().map_err(|error| self.to.unwritable(&error))
    }
}
