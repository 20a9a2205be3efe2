//! [`Disk`] is all that the back end asks of a disk, so that tests can put a failing one in the place of [`RealDisk`].

use std::{
    fs::{self, File, OpenOptions},
    io::{self, ErrorKind, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    time::{Duration, UNIX_EPOCH},
};

use rusqlite::Connection;

use super::database::connection;
use crate::textfile;

/// A disk on which no change is durable until it is synced: a file's bytes by the file, and its name by its folder.
pub trait Disk: Send + Sync {
    /// Lists a folder. One that doesn't exist is empty.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;
    fn exists(&self, file: &Path) -> io::Result<bool>;
    fn stamp(&self, file: &Path) -> io::Result<Stamp>;
    fn read(&self, file: &Path, max_bytes: u64) -> io::Result<Vec<u8>>;
    /// Opens a file that may be too large to be read at once.
    fn stream(&self, file: &Path) -> io::Result<Box<dyn Read>>;
    /// Creates the file or cuts it to `keep_bytes`, and writes on from there.
    fn open(&self, file: &Path, keep_bytes: u64) -> io::Result<Box<dyn OpenFile>>;
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    /// Removes a file. It succeeds if there is no such file.
    fn remove(&self, file: &Path) -> io::Result<()>;
    fn sync_folder(&self, folder: &Path) -> io::Result<()>;
    /// Runs `write`, which returns the files of `folder` that it wrote, and syncs them all.
    fn sync_written(&self, folder: &Path, write: &mut dyn FnMut() -> Vec<PathBuf>) -> io::Result<()>;

    /// Connects to the database in a file that exists.
    fn connect(&self, file: &Path) -> io::Result<Connection>;
    /// Commits the connection's transaction. A power cut can still undo it, with all that follow it.
    fn commit_database(&self, file: &Path, connection: &Connection) -> io::Result<()>;
    /// Makes the commits so far durable. It fails with `ResourceBusy` if a reader is in the way for all of `patience`.
    fn sync_database(&self, file: &Path, patience: Duration) -> io::Result<()>;
}

/// A file that is being written from its start to its end.
pub trait OpenFile: Send {
    fn append(&mut self, bytes: &[u8]) -> io::Result<()>;
    fn sync(&mut self) -> io::Result<()>;
}

/// What tells, without reading a file, whether it has been changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub length: u64,
    pub modified_ns: i64,
}

/// The machine's own file system.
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

    fn stamp(&self, file: &Path) -> io::Result<Stamp> {
        let metadata = file.metadata()?;
        let modified = metadata.modified()?.duration_since(UNIX_EPOCH).unwrap_or_else(|before| before.duration());
        Ok(Stamp { length: metadata.len(), modified_ns: modified.as_nanos() as i64 })
    }

    fn read(&self, file: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        textfile::read_bytes(file, max_bytes)
    }

    fn stream(&self, file: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(file)?))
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
            removed => removed,
        }
    }

    fn sync_folder(&self, folder: &Path) -> io::Result<()> {
        // Windows can't open a folder to sync it.
        if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
    }

    fn sync_written(&self, folder: &Path, write: &mut dyn FnMut() -> Vec<PathBuf>) -> io::Result<()> {
        /// `syncfs` also waits for other programs' files, which only a crowd of ours makes up for.
        const FEW: usize = 4;
        // The folder is opened first, because `syncfs` reports the failures since its descriptor was.
        let filesystem = cfg!(target_os = "linux").then(|| File::open(folder)).transpose()?;
        let files = write();
        match filesystem.filter(|_| files.len() > FEW) {
            #[cfg(target_os = "linux")]
            Some(filesystem) => Ok(rustix::fs::syncfs(filesystem)?),
            _ => files.iter().try_for_each(|file| OpenOptions::new().write(true).open(file)?.sync_all()),
        }
    }

    fn connect(&self, file: &Path) -> io::Result<Connection> {
        connection::open(file)
    }

    fn commit_database(&self, _file: &Path, connection: &Connection) -> io::Result<()> {
        connection.execute_batch("COMMIT").map_err(connection::failure)
    }

    fn sync_database(&self, file: &Path, patience: Duration) -> io::Result<()> {
        connection::sync(file, patience)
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

/// Returns the options for writing a file that only its owner may read.
pub fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.create(true).write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}
