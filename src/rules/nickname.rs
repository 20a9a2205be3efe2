//! A player's [`Nickname`], and the [`Key`] that tells when two spellings are the same name.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;

use super::number::Span;

/// Whatever `data/` allows, a nickname has to fit a file name and a table.
pub const MAX_LETTERS: u64 = 32;

const CYRILLIC_LOOKALIKES: &str = "авекмнорстух";
const LATIN_LOOKALIKES: &str = "abekmhopctyx";
/// No new nickname may be one of these, or have one as a word of its own.
const STAFF_TITLES: [&str; 14] = [
    "admin",
    "administrator",
    "administration",
    "moderator",
    "operator",
    "staff",
    "sysop",
    "gamemaster",
    "админ",
    "администратор",
    "администрация",
    "модератор",
    "модер",
    "оператор",
];
/// No new nickname may begin or end with one of these.
const PLAIN_TITLES: [&str; 4] = ["admin", "moderator", "админ", "модератор"];
/// No new nickname may be one of these.
const SERVER_NAMES: [&str; 11] = [
    "system",
    "server",
    "support",
    "announcement",
    "undeadharvest",
    "система",
    "сервер",
    "поддержка",
    "техподдержка",
    "персонал",
    "объявление",
];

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

    /// Returns one or two texts, of which names that only look alike share one.
    pub fn skeletons(&self) -> Vec<String> {
        let mut skeletons = vec![skeleton(&self.key), self.as_seen()];
        skeletons.dedup();
        skeletons
    }

    /// Returns the name as a reader may take it. A capital I looks like a small L, but no name that begins with one looks like
    /// a name that begins with a capital L.
    pub fn as_seen(&self) -> String {
        let seen = |(at, letter)| match letter {
            'I' | 'l' if at == 0 => '1',
            'I' => 'l',
            other => other,
        };
        skeleton(&fold(&self.shown.char_indices().map(seen).collect::<String>()))
    }

    /// Returns whether the name could be taken for one of the staff or for the server's own voice.
    pub fn passes_for_staff(&self) -> bool {
        let blurred = |word: &str| skeleton(&fold(word)).replace('i', "l").replace('п', "n").replace("rn", "m");
        let is_among = |words: &[&str], word: &str| {
            let word = blurred(word);
            words
                .iter()
                .map(|known| blurred(known))
                .any(|known| matches!(word.strip_prefix(&known), Some("" | "s" | "ы")))
        };
        // A capital begins a word, as in TheAdmin.
        let starts =
            self.shown.char_indices().filter(|(at, letter)| *at == 0 || letter.is_uppercase()).map(|(at, _)| at);
        let bounds: Vec<usize> = starts.chain([self.shown.len()]).collect();
        let mut words = bounds.iter().flat_map(|start| bounds.iter().filter_map(|end| self.shown.get(*start..*end)));
        let whole = blurred(&self.shown);
        let is_at_an_end = |title: String| whole.starts_with(&title) || whole.ends_with(&title);
        PLAIN_TITLES.map(blurred).into_iter().any(is_at_an_end)
            || is_among(&SERVER_NAMES, &self.shown)
            || words.any(|word| is_among(&STAFF_TITLES, word))
    }
}

/// Replaces the Cyrillic letters of a folded word with the Latin ones that they look like.
fn skeleton(folded: &str) -> String {
    let as_latin = |letter: char| {
        let mut pairs = CYRILLIC_LOOKALIKES.chars().zip(LATIN_LOOKALIKES.chars());
        pairs.find(|&(cyrillic, _)| cyrillic == letter).map_or(letter, |(_, latin)| latin)
    };
    folded.chars().map(as_latin).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_look_alike_as_they_are_shown() {
        let alike = |one, other| {
            let [one, other] = [one, other].map(|name| Nickname::parse(name).unwrap().skeletons());
            one.iter().any(|form| other.contains(form))
        };
        for (one, other) in [("Stalker", "StaIker"), ("Ivan", "lvan"), ("Tomato", "Томато"), ("Billy", "BiIly")] {
            assert!(alike(one, other), "{one}");
        }
        for (one, other) in [("Playeri", "Playerl"), ("Ian", "Lan"), ("Stalker", "Staiker")] {
            assert!(!alike(one, other), "{one}");
        }
    }

    #[test]
    fn a_title_of_the_staff_is_found_in_any_disguise_but_not_inside_another_word() {
        let passes = |name| Nickname::parse(name).unwrap().passes_for_staff();
        let titles = ["Onepatop", "AdmIn", "Adrnin", "Admlns", "TheModerator", "Adminbob", "ГлавныйАдмин", "Cepbep"];
        assert_eq!(titles.map(passes), [true; 8]);
        assert_eq!(
            ["Badminton", "Cooperator", "Stafford", "Модерн", "Observer", "SystemShock"].map(passes),
            [false; 6]
        );
    }
}
