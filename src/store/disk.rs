//! All that the store asks of a disk, so that tests can put a failing one in its place.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, ErrorKind, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use crate::textfile;

/// No change is durable until it is synced: a file's bytes by the file, its name by its folder.
pub trait Disk: Send + Sync {
    /// A folder that doesn't exist is empty.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;
    fn exists(&self, file: &Path) -> io::Result<bool>;
    fn read(&self, file: &Path, max_bytes: u64) -> io::Result<Vec<u8>>;
    /// Creates the file or cuts it to `keep_bytes`, and writes on from there.
    fn open(&self, file: &Path, keep_bytes: u64) -> io::Result<Box<dyn OpenFile>>;
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    /// Succeeds if there is no such file.
    fn remove(&self, file: &Path) -> io::Result<()>;
    fn sync_folder(&self, folder: &Path) -> io::Result<()>;
    /// Runs `write`, which returns the files of `folder` that it wrote, and syncs them all.
    fn sync_written(&self, folder: &Path, write: &mut dyn FnMut() -> Vec<PathBuf>) -> io::Result<()>;
}

pub trait OpenFile: Send {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()>;
    fn sync(&mut self) -> io::Result<()>;
}

pub struct RealDisk;

impl Disk for RealDisk {
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        match folder.read_dir() {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            entries => entries?.map(|entry| Ok(entry?.path())).collect(),
        }
    }

    fn exists(&self, file: &Path) -> io::Result<bool> {
        fs::exists(file)
    }

    fn read(&self, file: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        textfile::read_bytes(file, max_bytes)
    }

    fn open(&self, file: &Path, keep_bytes: u64) -> io::Result<Box<dyn OpenFile>> {
        let mut file = private_file().truncate(keep_bytes == 0).open(file)?;
        if keep_bytes > 0 {
            file.set_len(keep_bytes)?;
            file.seek(SeekFrom::Start(keep_bytes))?;
        }
        Ok(Box::new(file))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn remove(&self, file: &Path) -> io::Result<()> {
        match fs::remove_file(file) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            outcome => outcome,
        }
    }

    fn sync_folder(&self, folder: &Path) -> io::Result<()> {
        // Windows can't open a folder to sync it.
        if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
    }

    fn sync_written(&self, folder: &Path, write: &mut dyn FnMut() -> Vec<PathBuf>) -> io::Result<()> {
        /// `syncfs` also waits for other programs' files, which only a crowd of ours makes up for.
        const FEW: usize = 4;
        // Opened first, because `syncfs` reports the failures since its descriptor was.
        let filesystem = cfg!(target_os = "linux").then(|| File::open(folder)).transpose()?;
        let files = write();
        match filesystem.filter(|_| files.len() > FEW) {
            #[cfg(target_os = "linux")]
            Some(filesystem) => Ok(rustix::fs::syncfs(filesystem)?),
            _ => files.iter().try_for_each(|file| OpenOptions::new().write(true).open(file)?.sync_all()),
        }
    }
}

impl OpenFile for File {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_all(bytes)
    }

    fn sync(&mut self) -> io::Result<()> {
        self.sync_data()
    }
}

/// For writing a file that only its owner may read.
pub fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.create(true).write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}
