//! An [`Alarm`] tells whether something is failing, and logs only when that changes.

use std::{
    io,
    sync::atomic::{AtomicBool, Ordering},
};

/// Whether the last attempt at something failed.
#[derive(Default)]
pub struct Alarm(AtomicBool);

impl Alarm {
    pub fn is_on(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    /// Turns the alarm on, and logs `message` if it was off.
    pub fn raise(&self, error: &io::Error, message: &str) {
        if !self.0.swap(true, Ordering::Relaxed) {
            tracing::error!(%error, "{message}");
        }
    }

    /// Turns the alarm off, and logs `message` if it was on.
    pub fn clear(&self, message: &str) {
        if self.0.swap(false, Ordering::Relaxed) {
            tracing::info!("{message}");
        }
    }
}
