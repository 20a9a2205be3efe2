//! The state directory: its layout, its lock, and replacing files so that no crash can tear one.

use std::{
    fs::{DirBuilder, File, TryLockError},
    io,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use super::{
    Shelf,
    disk::{Disk, RealDisk, private_file},
};
use crate::{
    rules::Named,
    textfile::{self, Problem},
};

const UNWRITABLE_REMEDY: &str = "Fix its permissions or free some space, or choose another directory with --state-dir.";
const STAGED_PREFIX: &str = "staged-";

#[derive(Clone)]
pub struct Directory {
    pub disk: Arc<dyn Disk>,
    root: PathBuf,
    staged: Arc<AtomicU64>,
}

impl Directory {
    pub fn at(root: &Path) -> Self {
        Self::on(Arc::new(RealDisk), root)
    }

    pub fn on(disk: Arc<dyn Disk>, root: &Path) -> Self {
        Self { disk, root: root.to_owned(), staged: Arc::default() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn players(&self) -> PathBuf {
        self.root.join("players")
    }

    pub fn journal(&self) -> PathBuf {
        self.root.join("journal")
    }

    pub fn world(&self) -> PathBuf {
        self.root.join("world")
    }

    pub fn shelf(&self, shelf: Shelf) -> PathBuf {
        self.world().join(shelf.name()).with_extension("json")
    }

    pub fn leaderboard(&self) -> PathBuf {
        self.root.join("leaderboard.json")
    }

    pub fn admin_pass(&self) -> PathBuf {
        self.root.join("admin.json")
    }

    /// Exists from a start until a clean stop: while it does, the leaderboard's file may be behind.
    pub fn running_mark(&self) -> PathBuf {
        self.root.join("running")
    }

    /// Creates what is missing. The directory is ours until the returned file is closed.
    pub fn lock(&self) -> Result<File, Problem> {
        let lock = self.open_lock().map_err(|error| self.unwritable(&error))?;
        match lock.try_lock() {
            Ok(()) => self.try_writing().map(|()| lock).map_err(|error| self.unwritable(&error)),
            Err(TryLockError::Error(error)) => Err(self.unwritable(&error)),
            Err(TryLockError::WouldBlock) => Err(Problem::new(&self.root, "is in use by another server")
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

    pub fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Problem> {
        self.disk.list(folder).map_err(|error| textfile::unreadable(folder, &error))
    }

    pub fn read_text(&self, file: &Path, max_bytes: u64) -> Result<String, Problem> {
        let bytes = self.disk.read(file, max_bytes).map_err(|error| textfile::unreadable(file, &error))?;
        Ok(textfile::decode(&bytes))
    }

    pub fn replace(&self, file: &Path, bytes: Vec<u8>) -> io::Result<()> {
        let folder = file.parent().unwrap_or(&self.root);
        self.replace_all(folder, [(file.to_owned(), Ok(bytes))])?.into_iter().collect()
    }

    /// Replaces files of one folder with two syncs in all. An outer error is every file's.
    pub fn replace_all(
        &self,
        folder: &Path,
        files: impl IntoIterator<Item = (PathBuf, io::Result<Vec<u8>>)>,
    ) -> io::Result<Vec<io::Result<()>>> {
        let (mut files, mut copies) = (files.into_iter(), Vec::new());
        let synced = self.disk.sync_written(&self.scratch(), &mut || {
            for (file, bytes) in &mut files {
                let copy =
                    self.scratch().join(format!("{STAGED_PREFIX}{}", self.staged.fetch_add(1, Ordering::Relaxed)));
                let written = bytes.and_then(|bytes| self.disk.open(&copy, 0)?.append(&bytes));
                copies.push((copy, file, written));
            }
            copies.iter().filter(|(_, _, written)| written.is_ok()).map(|(copy, ..)| copy.clone()).collect()
        });
        let put_in_place = |(copy, file, written): (PathBuf, PathBuf, io::Result<()>)| {
            let outcome = written.and_then(|()| if synced.is_ok() { self.disk.rename(&copy, &file) } else { Ok(()) });
            if outcome.is_err() || synced.is_err() {
                // If this fails too, the next start removes it.
                drop(self.disk.remove(&copy));
            }
            outcome
        };
        let outcomes = copies.into_iter().map(put_in_place).collect();
        synced.and_then(|()| self.disk.sync_folder(folder)).map(|()| outcomes)
    }

    /// Removes the copies that a killed server left half written.
    pub fn clear_scratch(&self) -> io::Result<()> {
        let staged =
            |file: &PathBuf| file.file_name().is_some_and(|name| name.to_string_lossy().starts_with(STAGED_PREFIX));
        self.disk.list(&self.scratch())?.into_iter().filter(staged).try_for_each(|file| self.disk.remove(&file))
    }

    pub fn unwritable(&self, error: &io::Error) -> Problem {
        Problem::new(&self.root, format!("can't be written to: {error}")).key("state_dir").remedy(UNWRITABLE_REMEDY)
    }

    fn scratch(&self) -> PathBuf {
        self.root.join("tmp")
    }

    fn open_lock(&self) -> io::Result<File> {
        let mut folder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        let new_folders = self.root.ancestors().take_while(|path| !path.exists()).count();
        for path in [self.players(), self.journal(), self.world(), self.scratch()] {
            folder.recursive(true).create(&path)?;
        }
        self.root.canonicalize()?.ancestors().take(1 + new_folders).try_for_each(|path| self.disk.sync_folder(path))?;
        private_file().truncate(false).open(self.root.join("lock"))
    }

    fn try_writing(&self) -> io::Result<()> {
        [self.players(), self.journal(), self.world(), self.scratch()]
            .iter()
            .try_for_each(|path| tempfile::tempfile_in(path).map(drop))
    }
}
