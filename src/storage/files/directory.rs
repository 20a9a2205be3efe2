//! The state [`Directory`]: its layout, its lock, and replacing files so that no crash can tear one.

use std::{
    fs::{DirBuilder, File, TryLockError},
    io,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    thread,
    time::Duration,
};

use super::{
    backup::DRAFT,
    disk::{Disk, RealDisk, Stamp, private_file},
    migration::PLAYERS,
};
use crate::{
    storage::Collection,
    textfile::{self, Alphabet, Problem},
};

const UNWRITABLE_REMEDY: &str = "Fix its permissions or free some space, or choose another directory with --state-dir.";
const DRAFT_REMEDY: &str = "Don't use it. Remove the directory, and make or choose another backup.";
const STAGED_PREFIX: &str = "staged-";
const GENTLE_BYTES: usize = 256 << 10;
const GENTLE_PAUSE: Duration = Duration::from_millis(10);

/// The directory that holds all of a server's state.
#[derive(Clone)]
pub struct Directory {
    pub(in crate::storage) disk: Arc<dyn Disk>,
    root: PathBuf,
    staged: Arc<AtomicU64>,
}

impl Directory {
    pub fn at(root: &Path) -> Self {
        Self::on(Arc::new(RealDisk), root)
    }

    pub(in crate::storage) fn on(disk: Arc<dyn Disk>, root: &Path) -> Self {
        Self { disk, root: root.to_owned(), staged: Arc::default() }
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Finds out whether a server could write here, and leaves nothing behind.
    pub fn probe(&self) -> Result<(), Problem> {
        for folder in [self.root.clone(), self.root.join(PLAYERS), self.journal()] {
            let existing = folder.ancestors().find(|path| path.exists()).unwrap_or(Path::new("."));
            tempfile::tempfile_in(existing).map_err(|error| self.unwritable(&error))?;
        }
        Ok(())
    }

    /// Writes a file durably. A crash leaves either the old file or the new one.
    pub fn replace(&self, file: &Path, bytes: Vec<u8>) -> io::Result<()> {
        let replaced = self.replace_all(self.folder_of(file), [(file.to_owned(), Ok(bytes))])?;
        replaced.into_iter().try_for_each(|stamp| stamp.map(drop))
    }

    /// Does the same as [`Self::replace`] in small synced pieces with pauses, so that no commit's sync waits long.
    pub fn replace_gently(&self, file: &Path, bytes: &[u8]) -> io::Result<()> {
        let copy = self.new_scratch_file();
        let write = || {
            let mut open = self.disk.open(&copy, 0)?;
            for (index, piece) in bytes.chunks(GENTLE_BYTES).enumerate() {
                if index > 0 {
                    open.sync()?;
                    thread::sleep(GENTLE_PAUSE);
                }
                open.append(piece)?;
            }
            open.sync()?;
            drop(open);
            self.rename(&copy, file)
        };
        write().inspect_err(|_| drop(self.disk.remove(&copy)))
    }

    /// Removes a file durably. It succeeds if there is no such file.
    pub fn remove(&self, file: &Path) -> io::Result<()> {
        self.disk.remove(file)?;
        self.disk.sync_folder(self.folder_of(file))
    }

    /// Renames a file durably.
    pub fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.disk.rename(from, to)?;
        self.disk.sync_folder(self.folder_of(to))
    }

    pub(super) fn journal(&self) -> PathBuf {
        self.root.join("journal")
    }

    pub(super) fn database(&self) -> PathBuf {
        self.root.join("world.sqlite")
    }

    /// Returns the folder in which format 1 kept what the database now holds.
    pub(super) fn world(&self) -> PathBuf {
        self.root.join("world")
    }

    /// Returns the file that exists from a start until a clean stop.
    pub fn running_mark(&self) -> PathBuf {
        self.root.join("running")
    }

    /// Fails if this is a backup that was never finished.
    pub(super) fn refuse_draft(&self) -> Result<(), Problem> {
        if !self.root.join(DRAFT).is_dir() {
            return Ok(());
        }
        let cause = format!("is a backup that was interrupted: it still holds the folder `{DRAFT}`");
        Err(Problem::new(&self.root, cause).key("state_dir").remedy(DRAFT_REMEDY))
    }

    /// Takes the directory for a server whose world is elsewhere. It is ours until the returned file is closed.
    pub fn take(&self) -> Result<File, Problem> {
        self.lock_with(&[self.scratch()])
    }

    /// Returns whether a server has ever kept its world here.
    pub fn has_a_world(&self) -> bool {
        self.root.join(PLAYERS).is_dir() || self.database().exists()
    }

    /// Returns whether the directory has any player's file.
    pub fn has_players(&self) -> bool {
        self.root.join(PLAYERS).read_dir().is_ok_and(|mut files| files.next().is_some())
    }

    /// Creates the folders that are missing. The directory is ours until the returned file is closed.
    pub(super) fn lock(&self, collections: &[Collection]) -> Result<File, Problem> {
        let with_files = collections.iter().filter(|collection| collection.files.is_some());
        let mut folders = vec![self.journal(), self.world(), self.scratch()];
        folders.extend(with_files.map(|collection| self.root.join(collection.name)));
        self.lock_with(&folders)
    }

    fn lock_with(&self, folders: &[PathBuf]) -> Result<File, Problem> {
        let lock = self.open_lock(folders).map_err(|error| self.unwritable(&error))?;
        match lock.try_lock() {
            Ok(()) => {
                for folder in folders.iter().chain([&self.root]) {
                    tempfile::tempfile_in(folder).map_err(|error| self.unwritable(&error))?;
                }
                Ok(lock)
            }
            Err(TryLockError::Error(error)) => Err(self.unwritable(&error)),
            Err(TryLockError::WouldBlock) => Err(Problem::new(&self.root, "is in use by another server")
                .key("state_dir")
                .remedy("Stop that one, or choose another directory with --state-dir.")),
        }
    }

    pub(super) fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Problem> {
        self.disk.list(folder).map_err(|error| textfile::unreadable(folder, &error))
    }

    pub(super) fn exists(&self, file: &Path) -> Result<bool, Problem> {
        self.disk.exists(file).map_err(|error| textfile::unreadable(file, &error))
    }

    pub(super) fn stamp(&self, file: &Path) -> Result<Stamp, Problem> {
        self.disk.stamp(file).map_err(|error| textfile::unreadable(file, &error))
    }

    pub(super) fn read_text(&self, file: &Path, max_bytes: u64) -> Result<String, Problem> {
        let bytes = self.disk.read(file, max_bytes).map_err(|error| textfile::unreadable(file, &error))?;
        Ok(textfile::decode_file(file, bytes, Alphabet::Russian)?.text)
    }

    /// Replaces files of one folder with two syncs in all, and returns their stamps. An outer error is every file's.
    pub(super) fn replace_all(
        &self,
        folder: &Path,
        files: impl IntoIterator<Item = (PathBuf, io::Result<Vec<u8>>)>,
    ) -> io::Result<Vec<io::Result<Stamp>>> {
        let (mut files, mut copies) = (files.into_iter(), Vec::new());
        let synced = self.disk.sync_written(&self.scratch(), &mut || {
            for (file, bytes) in &mut files {
                let copy = self.new_scratch_file();
                let written = bytes.and_then(|bytes| self.disk.open(&copy, 0)?.append(&bytes));
                // The stamp is the copy's, because the file may be edited as soon as it is in place.
                let stamp = written.and_then(|()| self.disk.stamp(&copy));
                copies.push((copy, file, stamp));
            }
            copies.iter().filter(|(_, _, stamp)| stamp.is_ok()).map(|(copy, ..)| copy.clone()).collect()
        });
        let mut stamps = Vec::new();
        for (copy, file, mut stamp) in copies {
            if synced.is_ok() {
                stamp = stamp.and_then(|stamp| self.disk.rename(&copy, &file).map(|()| stamp));
            }
            if stamp.is_err() || synced.is_err() {
                // If this fails too, the next start removes the copy.
                drop(self.disk.remove(&copy));
            }
            stamps.push(stamp);
        }
        synced.and_then(|()| self.disk.sync_folder(folder)).map(|()| stamps)
    }

    /// Fails unless the disk takes a file of this size.
    pub(super) fn check_room(&self, bytes: usize) -> io::Result<()> {
        let file = self.new_scratch_file();
        let written = self.disk.open(&file, 0).and_then(|mut open| open.append(&vec![0; bytes]));
        drop(self.disk.remove(&file));
        written
    }

    /// Removes the copies that a killed server left half written.
    pub(super) fn clear_scratch(&self) -> io::Result<()> {
        let staged =
            |file: &PathBuf| file.file_name().is_some_and(|name| name.to_string_lossy().starts_with(STAGED_PREFIX));
        self.disk.list(&self.scratch())?.into_iter().filter(staged).try_for_each(|file| self.disk.remove(&file))
    }

    pub(super) fn unwritable(&self, error: &io::Error) -> Problem {
        Problem::new(&self.root, format!("can't be written to: {error}")).key("state_dir").remedy(UNWRITABLE_REMEDY)
    }

    fn folder_of<'a>(&'a self, file: &'a Path) -> &'a Path {
        file.parent().unwrap_or(&self.root)
    }

    fn scratch(&self) -> PathBuf {
        self.root.join("tmp")
    }

    /// The gateway and its game both write here, so the name has the process's id.
    fn new_scratch_file(&self) -> PathBuf {
        let (process, number) = (std::process::id(), self.staged.fetch_add(1, Ordering::Relaxed));
        self.scratch().join(format!("{STAGED_PREFIX}{process}-{number}"))
    }

    fn open_lock(&self, folders: &[PathBuf]) -> io::Result<File> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let new_folders = self.root.ancestors().take_while(|path| !path.exists()).count();
        for folder in folders {
            builder.recursive(true).create(folder)?;
        }
        self.root.canonicalize()?.ancestors().take(1 + new_folders).try_for_each(|path| self.disk.sync_folder(path))?;
        private_file().truncate(false).open(self.root.join("lock"))
    }
}
