//! A [`Password`] as it was typed.

use std::fmt;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::rules::Span;

pub const PASSWORD_LENGTH: Span = Span { min: 8, max: 128 };

/// A password in composed form, so that it is the same from every keyboard and encoding. It can't be printed.
#[derive(Clone, PartialEq, Eq, Deserialize, Serialize)]
pub struct Password(String);

impl Password {
    pub fn new(typed: &str) -> Self {
        Self(typed.nfc().collect())
    }

    /// Makes up a password to hand to a player.
    pub fn invent() -> String {
        const LENGTH: usize = 14;
        Self::random_letters(LENGTH)
    }

    pub(super) fn random_letters(length: usize) -> String {
        /// None of these can be misread as another.
        const LETTERS: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
        std::iter::repeat_with(|| LETTERS.choose(&mut rand::rng()).copied().map(char::from))
            .take(length)
            .flatten()
            .collect()
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.0.as_bytes()
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    pub(super) fn length(&self) -> u64 {
        self.0.chars().count() as u64
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(..)")
    }
}
