//! What the targets in `fuzz/` run. Each function panics if its input breaks an invariant.

pub use crate::{gateway::checks::check as link, session::script::check as parser};

/// The first two bytes choose the setting and the split, and the rest is what a client sends.
pub fn decoder(bytes: &[u8]) {
    if let [first, second, stream @ ..] = bytes {
        crate::net::check_splits(stream, first % 2 == 0, &[first / 2, *second]);
    }
}

/// The first two bytes choose the width and the split, and the rest is what a terminal sends.
pub fn editor(bytes: &[u8]) {
    if let [columns, size, keys @ ..] = bytes {
        crate::net::check_editor(keys, *columns, *size);
    }
}
