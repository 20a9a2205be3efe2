//! Copying the state while people play.
//!
//! While the server holds its journal uncut, the files are copied, and then the journal as far as
//! it has come. That is what a kill at that moment would have left, so a start makes it whole.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    sync::Arc,
};

pub use super::journal::Segment;
use super::{
    directory::Directory,
    journal,
    ledger::{Ledger, MANY_FILES},
};
use crate::textfile::{self, Problem};

const FILE_MAX_BYTES: u64 = 1 << 30;

/// The server's side: the journal is not cut until this is dropped.
pub struct Hold(Arc<Ledger>);

/// The side of whoever makes the copy.
pub struct Copier {
    from: Directory,
    to: Directory,
}

impl Hold {
    pub(super) fn on(ledger: Arc<Ledger>) -> Self {
        *ledger.backups.lock() += 1;
        Self(ledger)
    }

    /// Blocks.
    pub fn segments(&self) -> Vec<Segment> {
        self.0.journal_segments()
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
        to.lock().map(|_| Self { from, to })
    }

    pub fn copy_files(&self) -> Result<(), Problem> {
        for (from, to) in [(self.from.players(), self.to.players()), (self.from.world(), self.to.world())] {
            let files: Vec<PathBuf> = self.from.list(&from)?.into_iter().filter(|file| file.is_file()).collect();
            files.chunks(MANY_FILES).try_for_each(|files| self.copy(files, &to))?;
        }
        let leaderboard = Some(self.from.leaderboard()).filter(|file| file.exists());
        self.copy(leaderboard.as_slice(), self.to.root())?;
        // As after a kill, the leaderboard's file may be behind the players'.
        self.to.replace(&self.to.running_mark(), Vec::new()).map_err(|error| self.to.unwritable(&error))
    }

    pub fn copy_journal(&self, segments: &[Segment]) -> Result<(), Problem> {
        segments.iter().try_for_each(|segment| {
            let file = journal::path(&self.from, segment.number);
            let mut bytes = match self.from.disk.read(&file, FILE_MAX_BYTES) {
                Err(error) if error.kind() == ErrorKind::NotFound && segment.bytes == 0 => Vec::new(),
                bytes => bytes.map_err(|error| textfile::unreadable(&file, &error))?,
            };
            bytes.truncate(segment.bytes as usize);
            self.to.replace(&journal::path(&self.to, segment.number), bytes).map_err(|error| self.to.unwritable(&error))
        })
    }

    fn copy(&self, files: &[PathBuf], folder: &Path) -> Result<(), Problem> {
        let read = |file: &PathBuf| {
            let bytes =
                self.from.disk.read(file, FILE_MAX_BYTES).map_err(|error| textfile::unreadable(file, &error))?;
            Ok((folder.join(file.file_name().unwrap_or_default()), Ok(bytes)))
        };
        let copies = files.iter().map(read).collect::<Result<Vec<_>, Problem>>()?;
        let written = self.to.replace_all(folder, copies).and_then(io::Result::from_iter);
        written.map_err(|error| self.to.unwritable(&error))
    }
}
