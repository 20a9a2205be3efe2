//! Which nicknames are taken, and by which files.

use std::{
    collections::{HashMap, HashSet},
    ffi::OsString,
};

use crate::rules::{Nickname, nickname::Key};

/// Built from file names alone, so a file that can't be read still holds its nickname.
#[derive(Default)]
pub struct Roster {
    file_names: HashMap<Key, OsString>,
    skeletons: HashSet<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Free,
    Registered,
    /// Another player's nickname looks the same.
    Lookalike,
}

impl Roster {
    pub fn claim(&self, nickname: &Nickname) -> Claim {
        if self.file_names.contains_key(nickname.key()) {
            Claim::Registered
        } else if self.skeletons.contains(&nickname.skeleton()) {
            Claim::Lookalike
        } else {
            Claim::Free
        }
    }

    /// The name that the player's file has, or will have.
    pub fn file_name(&self, nickname: &Nickname) -> OsString {
        let usual = || format!("{}.json", nickname.as_str().to_lowercase()).into();
        self.file_names.get(nickname.key()).cloned().unwrap_or_else(usual)
    }

    pub fn len(&self) -> usize {
        self.file_names.len()
    }

    pub fn add(&mut self, nickname: &Nickname, file_name: OsString) {
        self.file_names.insert(nickname.key().clone(), file_name);
        self.skeletons.insert(nickname.skeleton());
    }

    pub fn remove(&mut self, nickname: &Nickname) {
        self.file_names.remove(nickname.key());
        self.skeletons.remove(&nickname.skeleton());
    }
}
