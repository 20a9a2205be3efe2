//! The journal: numbered segments of checksummed lines, one line and one sync for each batch.
//!
//! A player's first change in a segment is written whole and the later ones as steps from it, so a
//! segment can be read with nothing else at hand.

mod line;
mod replay;

use std::{collections::VecDeque, io, path::PathBuf, sync::Arc};

use foldhash::HashMap;
use parking_lot::{Mutex, MutexGuard};

pub use replay::Replay;

use super::{Account, Edit, directory::Directory, disk::OpenFile, format};
use crate::rules::nickname::Key;

const EXTENSION: &str = "log";
const KEPT_BUFFER_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, serde::Deserialize, serde::Serialize)]
pub struct Segment {
    pub(super) number: u64,
    /// Those that are known to be sound and synced.
    pub(super) bytes: u64,
}

pub struct Journal {
    directory: Directory,
    segments: VecDeque<Segment>,
    last_number: u64,
    /// The last segment's. `None` while that may have more in it than its `bytes`.
    file: Option<Box<dyn OpenFile>>,
    /// `None` if the next batch starts a new segment.
    written: Option<Written>,
    buffer: Vec<u8>,
}

/// What the open segment holds so far.
#[derive(Default)]
struct Written {
    batches: u64,
    players: HashMap<Key, Arc<Account>>,
}

impl Journal {
    /// Cuts off a torn end, and syncs what a killed server may have left only in the kernel's cache.
    pub fn resume(directory: Directory, segments: Vec<Segment>) -> io::Result<Self> {
        let last_number = segments.last().map_or(0, |segment| segment.number);
        let mut journal =
            Self { directory, segments: segments.into(), last_number, file: None, written: None, buffer: Vec::new() };
        journal.reopen()?;
        Ok(journal)
    }

    pub fn segments(&self) -> Vec<Segment> {
        self.segments.iter().copied().collect()
    }

    pub fn bytes(&self) -> u64 {
        self.segments.iter().map(|segment| segment.bytes).sum()
    }

    /// All of `accounts` and `edits` are durable if this succeeds. If it fails, none is: the line is cut off again.
    pub fn append(&mut self, accounts: &[Arc<Account>], edits: &[Edit]) -> io::Result<()> {
        if self.file.is_none() && !self.segments.is_empty() {
            self.reopen()?;
        }
        if self.written.is_none() {
            self.last_number += 1;
            self.segments.push_back(Segment { number: self.last_number, bytes: 0 });
            self.written = Some(Written::default());
            self.reopen()?;
        }
        self.write(accounts, edits).inspect_err(|_| {
            self.written.iter_mut().for_each(|written| written.players.clear());
            // If even this fails, it is tried again before anything else is written.
            drop(self.reopen());
        })
    }

    /// Ends the open segment, and returns its number.
    pub fn seal(&mut self) -> u64 {
        self.written = None;
        self.last_number
    }

    /// Removes the segments up to `sealed`, oldest first, so that a crash leaves no gap.
    pub fn remove_through(this: &Mutex<Self>, sealed: u64) -> io::Result<()> {
        let mut journal = this.lock();
        let directory = journal.directory.clone();
        while let Some(oldest) = journal.segments.front().copied().filter(|oldest| oldest.number <= sealed) {
            let remove = || {
                directory.disk.remove(&path(&directory, oldest.number))?;
                directory.disk.sync_folder(&directory.journal())
            };
            if journal.segments.len() > 1 || journal.file.is_some() {
                // Removing a large file is slow, and no commit will open this one again.
                MutexGuard::unlocked(&mut journal, remove)?;
            } else {
                // If this fails halfway, the next commit finds the file gone and makes it anew.
                journal.segments.iter_mut().for_each(|only| only.bytes = 0);
                remove()?;
            }
            journal.segments.pop_front();
        }
        if journal.segments.is_empty() {
            journal.file = None;
        }
        Ok(())
    }

    fn write(&mut self, accounts: &[Arc<Account>], edits: &[Edit]) -> io::Result<()> {
        let (Some(file), Some(written), Some(segment)) = (&mut self.file, &mut self.written, self.segments.back_mut())
        else {
            return Err(io::Error::other("the journal is not open"));
        };
        let changes = accounts.iter().map(|account| {
            let before = match written.players.get_mut(account.nickname.key()) {
                Some(latest) => Some(std::mem::replace(latest, account.clone())),
                None => written.players.insert(account.nickname.key().clone(), account.clone()),
            };
            format::batch::Change::between(before.as_deref(), account)
        });
        let changes = changes.chain(edits.iter().map(Into::into));
        line::write(&mut self.buffer, |json| format::batch::print(json, written.batches + 1, changes))?;
        file.append(&self.buffer)?;
        file.sync()?;
        written.batches += 1;
        segment.bytes += self.buffer.len() as u64;
        self.buffer.clear();
        self.buffer.shrink_to(KEPT_BUFFER_BYTES);
        Ok(())
    }

    /// Makes the last segment durably what we know it to be.
    fn reopen(&mut self) -> io::Result<()> {
        self.file = None;
        let disk = &self.directory.disk;
        let open = |last: &Segment| disk.open(&path(&self.directory, last.number), last.bytes);
        let mut file = self.segments.back().map(open).transpose()?;
        file.iter_mut().try_for_each(|file| file.sync())?;
        disk.sync_folder(&self.directory.journal())?;
        self.file = file;
        Ok(())
    }
}

pub fn path(directory: &Directory, number: u64) -> PathBuf {
    directory.journal().join(format!("{number:08}.{EXTENSION}"))
}
