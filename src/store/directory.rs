//! The state directory: its layout, its lock, and replacing a file so that no crash can tear it.

use std::{
    fs::{self, DirBuilder, File, OpenOptions, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use crate::document::Problem;

const UNWRITABLE_REMEDY: &str = "Fix its permissions, or choose another directory with --state-dir.";

#[derive(Clone, Debug)]
pub struct Directory(PathBuf);

impl Directory {
    pub fn at(root: &Path) -> Self {
        Self(root.to_owned())
    }

    pub fn players(&self) -> PathBuf {
        self.0.join("players")
    }

    pub fn leaderboard(&self) -> PathBuf {
        self.0.join("leaderboard.json")
    }

    /// Creates what is missing. The directory is ours until the returned file is closed.
    pub fn lock(&self) -> Result<File, Problem> {
        let lock = self.open_lock().map_err(|error| self.unwritable(&error))?;
        match lock.try_lock() {
            Ok(()) => self.clear_scratch().map(|()| lock).map_err(|error| self.unwritable(&error)),
            Err(TryLockError::Error(error)) => Err(self.unwritable(&error)),
            Err(TryLockError::WouldBlock) => Err(Problem::new(&self.0, "is in use by another server")
                .key("state_dir")
                .remedy("Stop that one, or choose another directory with --state-dir.")),
        }
    }

    /// Whether a server could write here. Leaves nothing behind.
    pub fn probe(&self) -> Result<(), Problem> {
        let players = self.players();
        let existing = players.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
        tempfile::tempfile_in(existing).map(drop).map_err(|error| self.unwritable(&error))
    }

    pub fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.stage(bytes)?.persist(path)?;
        sync_parent(path)
    }

    /// Fails if there is a file already.
    pub fn create(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.stage(bytes)?.persist_noclobber(path)?;
        sync_parent(path)
    }

    fn scratch(&self) -> PathBuf {
        self.0.join("tmp")
    }

    fn stage(&self, bytes: &[u8]) -> io::Result<NamedTempFile> {
        let mut file = NamedTempFile::with_prefix_in(STAGED_PREFIX, self.scratch())?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        Ok(file)
    }

    fn open_lock(&self) -> io::Result<File> {
        let (mut folder, mut file) = (DirBuilder::new(), OpenOptions::new());
        #[cfg(unix)]
        {
            use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
            folder.mode(0o700);
            file.mode(0o600);
        }
        let is_new = !self.0.exists();
        for path in [self.players(), self.scratch()] {
            folder.recursive(true).create(&path)?;
            sync_parent(&path)?;
        }
        if is_new {
            sync_parent(&self.0.canonicalize()?)?;
        }
        file.create(true).write(true).truncate(false).open(self.0.join("lock"))
    }

    /// Removes what a killed server left half written, and proves that writing works.
    fn clear_scratch(&self) -> io::Result<()> {
        for entry in self.scratch().read_dir()? {
            let entry = entry?;
            if entry.file_name().to_string_lossy().starts_with(STAGED_PREFIX) {
                fs::remove_file(entry.path())?;
            }
        }
        tempfile::tempfile_in(self.players())?;
        self.stage(b"").map(drop)
    }

    fn unwritable(&self, error: &io::Error) -> Problem {
        Problem::new(&self.0, format!("can't be written to: {error}")).key("state_dir").remedy(UNWRITABLE_REMEDY)
    }
}

const STAGED_PREFIX: &str = "staged-";

/// A rename is durable only once its directory is. Windows can't open a directory to sync it.
fn sync_parent(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(parent) if cfg!(unix) => File::open(parent)?.sync_all(),
        _ => Ok(()),
    }
}
