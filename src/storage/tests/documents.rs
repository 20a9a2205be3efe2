//! The documents of the tests: a [`Hero`] has a file, and a [`Letter`] has none.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::{
    storage::{Collection, Document, Entry, FileDocument, Key, List},
    textfile::{self, Problem},
};

/// All heroes, by level.
pub const LEVELS: List = List::counted("levels");
/// Each recipient's letters, by their order numbers.
pub const INBOX: List = List::plain("inbox");
/// The same entries in a counted list.
pub const COUNTED_INBOX: List = List::counted("counted_inbox");

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Hero {
    pub nickname: String,
    pub sequence: u64,
    /// A patch can change only this.
    pub coins: u64,
    pub level: u64,
    pub story: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Letter {
    pub to: String,
    pub order: [u64; 2],
    pub text: String,
}

#[derive(Deserialize, Serialize)]
struct Patch {
    sequence: u64,
    coins: u64,
}

pub fn collections() -> Vec<Collection> {
    vec![Collection::of_files::<Hero>(), Collection::of::<Letter>()]
}

impl Hero {
    pub fn new(nickname: &str, level: u64) -> Self {
        Self { nickname: nickname.to_owned(), sequence: 1, level, ..Self::default() }
    }

    pub fn key(&self) -> Key {
        Self::key_of(&self.nickname).unwrap()
    }

    /// Returns the state after one more commit.
    pub fn next(&self, edit: impl FnOnce(&mut Self)) -> Self {
        let mut next = Self { sequence: self.sequence + 1, ..self.clone() };
        edit(&mut next);
        next
    }

    pub fn json(&self) -> String {
        serde_json::to_string(self).unwrap()
    }
}

impl Letter {
    pub fn new(to: &str, order: u64) -> Self {
        Self { to: to.to_owned(), order: [order, 0], text: String::new() }
    }
}

impl Document for Hero {
    const COLLECTION: &'static str = "players";

    fn entries(&self, _key: &str) -> Vec<Entry> {
        vec![Entry { summary: self.nickname.clone(), ..LEVELS.entry("", &[self.level]) }]
    }

    fn has_same_entries(&self, other: &Self) -> bool {
        (&self.nickname, self.level) == (&other.nickname, other.level)
    }
}

impl FileDocument for Hero {
    /// As with real nicknames, a key is not always the name of its file.
    fn key_of(file_stem: &str) -> Option<Key> {
        file_stem.chars().all(char::is_alphanumeric).then(|| file_stem.to_lowercase().replace('ё', "е").into())
    }

    fn file_stem(&self) -> String {
        self.nickname.to_lowercase()
    }

    fn entries_of_unreadable(_key: &str) -> Vec<Entry> {
        vec![LEVELS.entry("", &[0])]
    }

    fn sequence(&self) -> u64 {
        self.sequence
    }

    fn parse(file: &Path, key: &str, text: &str) -> Result<Self, Problem> {
        let hero: Self = textfile::from_json(file, text)?;
        if Self::key_of(&hero.nickname).as_deref() == Some(key) {
            Ok(hero)
        } else {
            Err(Problem::new(file, "is misnamed"))
        }
    }

    fn write_patch(&self, before: &Self, json: &mut Vec<u8>) -> bool {
        *self == before.next(|next| next.coins = self.coins)
            && serde_json::to_writer(json, &Patch { sequence: self.sequence, coins: self.coins }).is_ok()
    }

    fn apply_patches(journal: &Path, whole: &str, patches: &[&str]) -> Result<(Self, usize), Problem> {
        let mut hero: Self = textfile::from_json(journal, whole)?;
        for (applied, patch) in patches.iter().enumerate() {
            let patch: Patch = textfile::from_json(journal, patch)?;
            if patch.sequence != hero.sequence + 1 {
                return Ok((hero, applied));
            }
            hero = hero.next(|next| next.coins = patch.coins);
        }
        Ok((hero, patches.len()))
    }
}

impl Document for Letter {
    const COLLECTION: &'static str = "letters";

    fn entries(&self, _key: &str) -> Vec<Entry> {
        let entry = |list: List| Entry { summary: self.text.clone(), ..list.entry(&self.to, &self.order) };
        vec![entry(INBOX), entry(COUNTED_INBOX)]
    }

    fn has_same_entries(&self, other: &Self) -> bool {
        self == other
    }
}
