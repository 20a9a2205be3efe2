//! A player's [`Nickname`], and the [`Key`] that tells when two spellings are the same name.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;

use super::number::Span;

/// Whatever `data/` allows, a nickname has to fit a file name and a table.
pub const MAX_LETTERS: u64 = 32;

const CYRILLIC_LOOKALIKES: &str = "авекмнорстух";
const LATIN_LOOKALIKES: &str = "abekmhopctyx";

/// A player's name. It has the letters of one alphabet only, so it is safe in any terminal, log or file name.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Nickname {
    shown: Arc<str>,
    key: Key,
}

/// A nickname in the form that is the same for all its spellings.
pub type Key = Arc<str>;

/// Why a text is not a nickname.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NicknameError {
    #[error("a nickname has only the letters a-z or а-я")]
    NotLetters,
    #[error("a nickname is all Latin or all Cyrillic")]
    MixedAlphabets,
    #[error("a nickname of {0} letters is too short or too long")]
    Length(u64),
}

impl Nickname {
    /// Reads a nickname. The allowed length is left to registration, so that retuning it locks nobody out.
    pub fn parse(text: &str) -> Result<Self, NicknameError> {
        let name: String = text.trim().nfc().collect();
        let latin = |c: char| c.is_ascii_alphabetic();
        let cyrillic = |c: char| matches!(c, 'А'..='я' | 'Ё' | 'ё');
        if !name.chars().all(|c| latin(c) || cyrillic(c)) {
            return Err(NicknameError::NotLetters);
        }
        if name.contains(latin) && name.contains(cyrillic) {
            return Err(NicknameError::MixedAlphabets);
        }
        let nickname = Self { key: fold(&name).into(), shown: name.into() };
        nickname.check_length(Span { min: 1, max: MAX_LETTERS })?;
        Ok(nickname)
    }

    /// Returns what stands in for the name of a player who has been deleted. Nobody can register it.
    pub fn nobody() -> Self {
        Self { shown: "?".into(), key: "?".into() }
    }

    pub fn check_length(&self, letters: Span) -> Result<(), NicknameError> {
        let count = self.shown.chars().count() as u64;
        letters.contains(count).then_some(()).ok_or(NicknameError::Length(count))
    }

    pub fn as_str(&self) -> &str {
        &self.shown
    }

    pub fn key(&self) -> &Key {
        &self.key
    }

    pub fn is(&self, other: &Self) -> bool {
        self.key == other.key
    }

    /// Returns a text that is the same for names that only look alike.
    pub fn skeleton(&self) -> String {
        let as_latin = |letter: char| {
            let mut pairs = CYRILLIC_LOOKALIKES.chars().zip(LATIN_LOOKALIKES.chars());
            pairs.find(|&(cyrillic, _)| cyrillic == letter).map_or(letter, |(_, latin)| latin)
        };
        self.key().chars().map(as_latin).collect()
    }
}

impl TryFrom<String> for Nickname {
    type Error = NicknameError;

    fn try_from(text: String) -> Result<Self, NicknameError> {
        Self::parse(&text)
    }
}

impl Serialize for Nickname {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.shown)
    }
}

impl fmt::Display for Nickname {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shown)
    }
}

/// Removes the differences that never matter in a name or a command: case and ё.
pub fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase();
    }
    let lower = word.chars().flat_map(char::to_lowercase);
    lower.map(|c| if c == 'ё' { 'е' } else { c }).collect()
}
