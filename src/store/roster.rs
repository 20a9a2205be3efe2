//! Which nicknames are taken, and by which files.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use crate::game::Nickname;

/// Built from file names alone, so a file that can't be read still holds its nickname.
#[derive(Default)]
pub struct Roster {
    files: HashMap<String, PathBuf>,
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
        if self.files.contains_key(&nickname.key()) {
            Claim::Registered
        } else if self.skeletons.contains(&nickname.skeleton()) {
            Claim::Lookalike
        } else {
            Claim::Free
        }
    }

    pub fn file(&self, nickname: &Nickname) -> Option<&Path> {
        self.files.get(&nickname.key()).map(PathBuf::as_path)
    }

    pub fn add(&mut self, nickname: &Nickname, file: PathBuf) {
        self.files.insert(nickname.key(), file);
        self.skeletons.insert(nickname.skeleton());
    }

    pub fn remove(&mut self, nickname: &Nickname) {
        self.files.remove(&nickname.key());
        self.skeletons.remove(&nickname.skeleton());
    }
}
