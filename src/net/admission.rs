//! Counting connections, in all and by address.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::Arc,
};

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::{config::Limits, rate::Origin, storage::files::MAX_OPEN_FILES};

/// Standard streams, the runtime's own, the listeners, the lock and the operator's connections.
const OTHER_FILES: usize = 32;
const MAX_CLOSING: usize = 256;

/// Counts the open connections, and decides whether there is room for another.
pub struct Admission {
    pub capacity: usize,
    seats: Arc<Semaphore>,
    /// Connections that hold no place and are only being told goodbye.
    closing: Semaphore,
    per_origin: usize,
    by_origin: Arc<Mutex<HashMap<Origin, usize>>>,
}

/// One of an address's connections, until it is dropped.
pub struct Pass(Arc<Mutex<HashMap<Origin, usize>>>, Origin);

impl Admission {
    /// Keeps enough of `open_files` back that a full server can still save.
    pub fn new(limits: &Limits, open_files: usize) -> Self {
        let closing = MAX_CLOSING.min(open_files / 16);
        let room = open_files.saturating_sub(MAX_OPEN_FILES + OTHER_FILES + closing).max(open_files / 4);
        let capacity = limits.max_connections.or_max().min(room).min(Semaphore::MAX_PERMITS);
        Self {
            capacity,
            seats: Arc::new(Semaphore::new(capacity)),
            closing: Semaphore::new(closing),
            per_origin: limits.connections_per_address.or_max(),
            by_origin: Arc::default(),
        }
    }

    pub fn enter(&self) -> Option<OwnedSemaphorePermit> {
        self.seats.clone().try_acquire_owned().ok()
    }

    pub fn entered(&self) -> usize {
        self.capacity - self.seats.available_permits()
    }

    pub fn count(&self, origin: Origin) -> Option<Pass> {
        let mut by_origin = self.by_origin.lock();
        let open = by_origin.entry(origin).or_default();
        (*open < self.per_origin).then(|| {
            *open += 1;
            Pass(self.by_origin.clone(), origin)
        })
    }

    pub fn linger(&self) -> Option<impl Sized> {
        self.closing.try_acquire().ok()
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
