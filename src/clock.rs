//! The wall clock. The rules never read it; they are told the time.

use std::{
    path::PathBuf,
    time::{SystemTime, UNIX_EPOCH},
};

/// The game's time.
#[derive(Clone, Debug, Default)]
pub enum Clock {
    #[default]
    System,
    /// For tests: whatever Unix milliseconds this file holds.
    File(PathBuf),
}

impl Clock {
    pub fn now_ms(&self) -> u64 {
        match self {
            Self::System => unix_ms(),
            Self::File(file) => {
                let time = std::fs::read_to_string(file).ok().and_then(|text| text.trim().parse().ok());
                time.unwrap_or_else(unix_ms).min(crate::rules::number::COUNTER_MAX)
            }
        }
    }
}

pub fn unix_ms() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}
