//! Counting connections, in all and by address.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use parking_lot::Mutex;
use tokio::sync::Semaphore;

use crate::{
    config::{Limit, Limits},
    rate::Origin,
    storage::files::MAX_OPEN_FILES,
};

/// Standard streams, the runtime's own, the listeners, the lock and the operator's connections.
const OTHER_FILES: usize = 32;
const MAX_CLOSING: usize = 256;
const USUAL_OPEN_FILES: usize = 1024;

/// Counts the open connections, and decides whether there is room for another. A reload may change the limits.
pub struct Admission {
    /// The open-file limit leaves room for this many.
    room: usize,
    open: Arc<AtomicUsize>,
    compressed: Arc<AtomicUsize>,
    /// Connections that hold no place and are only being told goodbye.
    closing: Semaphore,
    by_origin: Arc<Mutex<HashMap<Origin, usize>>>,
}

/// One of a limited number of connections, until it is dropped.
pub struct Place(Arc<AtomicUsize>);

/// One of an address's connections, until it is dropped.
pub struct Pass(Arc<Mutex<HashMap<Origin, usize>>>, Origin);

/// Returns the limit that the process has afterwards.
pub fn raise_open_file_limit() -> usize {
    rlimit::increase_nofile_limit(u64::MAX)
        .map_or(USUAL_OPEN_FILES, |limit| usize::try_from(limit).unwrap_or(usize::MAX))
}

impl Admission {
    /// Raises the open-file limit, and keeps enough of it back that a full server can still save.
    pub fn new(limits: &Limits) -> Self {
        let open_files = raise_open_file_limit();
        let closing = MAX_CLOSING.min(open_files / 16);
        let room = open_files.saturating_sub(MAX_OPEN_FILES + OTHER_FILES + closing).max(open_files / 4);
        if limits.max_connections.get().is_some_and(|wanted| room < wanted as usize) {
            tracing::info!(open_files, connections = room, "the open-file limit is below max_connections");
        }
        let (open, compressed, by_origin) = Default::default();
        Self { room, open, compressed, closing: Semaphore::new(closing), by_origin }
    }

    pub fn enter(&self, limit: Limit) -> Option<Place> {
        Place::take(&self.open, limit.or_max().min(self.room))
    }

    pub fn enter_compressed(&self, limit: Limit) -> Option<Place> {
        Place::take(&self.compressed, limit.or_max())
    }

    pub fn entered(&self) -> usize {
        self.open.load(Ordering::Relaxed)
    }

    pub fn count(&self, origin: Origin, limit: Limit) -> Option<Pass> {
        let mut by_origin = self.by_origin.lock();
        let open = by_origin.entry(origin).or_default();
        (*open < limit.or_max()).then(|| {
            *open += 1;
            Pass(self.by_origin.clone(), origin)
        })
    }

    pub fn linger(&self) -> Option<impl Sized> {
        self.closing.try_acquire().ok()
    }
}

impl Place {
    fn take(count: &Arc<AtomicUsize>, most: usize) -> Option<Self> {
        count.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |taken| (taken < most).then_some(taken + 1)).ok()?;
        Some(Self(count.clone()))
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        if let Entry::Occupied(mut open) = self.0.lock().entry(self.1) {
            *open.get_mut() -= 1;
            if *open.get() == 0 {
                open.remove();
            }
        }
    }
}
