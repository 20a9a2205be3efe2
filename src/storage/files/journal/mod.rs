//! The [`Journal`] is the commit point: numbered [`Segment`]s of checksummed lines, with one line and one sync for each
//! batch. [`Changes`] is a line that is being put together, and [`JournalState`] is what the lines come to.
//!
//! A file document's first change in a segment is written whole and the later ones as patches, so a segment can be
//! read with nothing else at hand.

mod line;
pub mod record;
mod replay;

use std::{collections::VecDeque, io, path::PathBuf};

use parking_lot::{Mutex, MutexGuard};

pub use record::Changes;
pub use replay::{JournalState, Journaled};

use super::{Directory, disk::OpenFile};

const EXTENSION: &str = "log";
const KEPT_BUFFER_BYTES: usize = 1 << 20;
/// A segment of this size takes no more lines.
const SEGMENT_FULL_BYTES: u64 = 256 << 20;
/// A segment is read up to this size, which a full one and its last line together stay below.
pub const SEGMENT_MAX_BYTES: u64 = 1 << 30;

/// The place of a batch in the journal: its segment's number in the high half, and its own in the low half.
pub type Position = u64;

/// One file of the journal.
#[derive(Clone, Copy, Debug, serde::Deserialize, serde::Serialize)]
pub struct Segment {
    pub(super) number: u32,
    /// How many of its bytes are known to be sound and synced.
    pub(super) bytes: u64,
}

/// The writing end of the journal.
pub struct Journal {
    directory: Directory,
    segments: VecDeque<Segment>,
    last_number: u32,
    /// The file of the last segment. It is `None` while that may have more in it than its `bytes`.
    file: Option<Box<dyn OpenFile>>,
    /// How many batches the open segment has. It is `None` if the next batch starts a new segment.
    batches: Option<u32>,
    last_line_bytes: u64,
    buffer: Vec<u8>,
}

impl Journal {
    /// Cuts off a torn end, and syncs what a killed server may have left only in the kernel's cache. New batches will
    /// come after `applied`, even if its segment is gone.
    pub fn resume(directory: Directory, segments: Vec<Segment>, applied: Position) -> io::Result<Self> {
        let last_number = segments.last().map_or(0, |segment| segment.number).max((applied >> 32) as u32);
        let (segments, buffer) = (segments.into(), Vec::new());
        let mut journal =
            Self { directory, segments, last_number, file: None, batches: None, last_line_bytes: 0, buffer };
        journal.reopen()?;
        Ok(journal)
    }

    pub fn segments(&self) -> Vec<Segment> {
        self.segments.iter().copied().collect()
    }

    pub fn bytes(&self) -> u64 {
        self.segments.iter().map(|segment| segment.bytes).sum()
    }

    /// Returns the number of the segment that the next batch will go into.
    pub fn next_segment(&self) -> u32 {
        self.last_number.saturating_add(u32::from(!self.has_open_segment()))
    }

    /// Makes a batch durable. If that fails, its line is cut off again.
    pub fn append(&mut self, changes: &Changes) -> io::Result<Position> {
        if self.file.is_none() && !self.segments.is_empty() {
            self.reopen()?;
        }
        if !self.has_open_segment() {
            let number = self.last_number.checked_add(1);
            self.last_number = number.ok_or_else(|| io::Error::other("the journal has run out of numbers"))?;
            self.segments.push_back(Segment { number: self.last_number, bytes: 0 });
            self.batches = Some(0);
            self.reopen()?;
        }
        // If even the cut fails, it is tried again before anything else is written.
        self.write(changes).inspect_err(|_| drop(self.reopen()))
    }

    /// Cuts off the batch that was appended last, of which nobody has been told.
    pub fn take_back(&mut self) {
        if let (Some(batches), Some(segment)) = (&mut self.batches, self.segments.back_mut()) {
            *batches = batches.saturating_sub(1);
            segment.bytes = segment.bytes.saturating_sub(std::mem::take(&mut self.last_line_bytes));
        }
        // If the cut fails, it is tried again before anything else is written.
        drop(self.reopen());
    }

    /// Ends the open segment, and returns its number. It returns `None` if the journal is empty.
    pub fn seal(&mut self) -> Option<u32> {
        self.batches = None;
        self.segments.back().map(|segment| segment.number)
    }

    /// Removes the segments up to `sealed`, oldest first, so that a crash leaves no gap.
    pub fn remove_through(this: &Mutex<Self>, sealed: u32) -> io::Result<()> {
        let mut journal = this.lock();
        let directory = journal.directory.clone();
        while let Some(oldest) = journal.segments.front().copied().filter(|oldest| oldest.number <= sealed) {
            let remove = || directory.remove(&path(&directory, oldest.number));
            if journal.segments.len() > 1 || journal.file.is_some() {
                // Removing a large file is slow, and no commit will open this one again.
                MutexGuard::unlocked(&mut journal, remove)?;
            } else {
                // If this fails halfway, the next commit finds the file gone and makes it anew.
                if let Some(only) = journal.segments.front_mut() {
                    only.bytes = 0;
                }
                remove()?;
            }
            journal.segments.pop_front();
        }
        if journal.segments.is_empty() {
            journal.file = None;
        }
        Ok(())
    }

    fn has_open_segment(&self) -> bool {
        self.batches.is_some() && self.segments.back().is_some_and(|last| last.bytes < SEGMENT_FULL_BYTES)
    }

    fn write(&mut self, changes: &Changes) -> io::Result<Position> {
        let (Some(file), Some(batches), Some(segment)) = (&mut self.file, &mut self.batches, self.segments.back_mut())
        else {
            return Err(io::Error::other("the journal is not open"));
        };
        line::write(&mut self.buffer, |json| changes.print(*batches + 1, json))?;
        file.append(&self.buffer)?;
        file.sync()?;
        *batches += 1;
        self.last_line_bytes = self.buffer.len() as u64;
        segment.bytes += self.last_line_bytes;
        self.buffer.clear();
        self.buffer.shrink_to(KEPT_BUFFER_BYTES);
        Ok(position(segment.number, *batches))
    }

    /// Makes the last segment durably what it is known to be.
    fn reopen(&mut self) -> io::Result<()> {
        self.file = None;
        let disk = &self.directory.disk;
        let open = |last: &Segment| disk.open(&path(&self.directory, last.number), last.bytes);
        let mut file = self.segments.back().map(open).transpose()?;
        if let Some(file) = &mut file {
            file.sync()?;
        }
        disk.sync_folder(&self.directory.journal())?;
        self.file = file;
        Ok(())
    }
}

pub fn position(segment: u32, batch: u32) -> Position {
    u64::from(segment) << 32 | u64::from(batch)
}

pub fn path(directory: &Directory, number: u32) -> PathBuf {
    directory.journal().join(format!("{number:08}.{EXTENSION}"))
}
