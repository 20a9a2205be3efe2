//! How an [`Account`] is stored, and the lists that it appears in.

use std::path::Path;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{
    Account,
    format::{self, Patch, PlayerFile, ReadError},
};
use crate::{
    rules::{Named, Nickname, catacombs::Difficulty, hunts::risen},
    storage::{Document, Entry, FileDocument, Key, List},
    textfile::{self, Problem},
};

/// Every account, in one group without a name.
pub const ALL: List = List::counted("players");
/// The accounts whose nicknames look alike, grouped by each of their [`Nickname::skeletons`].
pub const LOOKALIKES: List = List::plain("lookalikes");
/// The accounts that ignore a player, grouped by that player's key.
pub const IGNORING: List = List::plain("ignoring");
/// The accounts that count a player as a friend, grouped by that player's key.
pub const BEFRIENDING: List = List::plain("befriending");
/// The accounts whose heroes are fighting a player's risen, grouped by that player's key.
pub const FIGHTING_RISEN: List = List::plain("fighting_risen");
/// The accounts with a record that the operator has edited since it was ranked, in one group without a name.
pub const EDITED_RECORDS: List = List::plain("edited_records");
/// The accounts that have a role, in one group without a name.
pub const STAFF: List = List::plain("staff");
/// The accounts that are to be deleted, the earliest first, in one group without a name.
pub const LEAVING: List = List::plain("leaving");

impl Document for Account {
    const COLLECTION: &'static str = "players";

    fn entries(&self, _: &str) -> Vec<Entry> {
        let mut entries = entries_of_name(Some(&self.nickname));
        entries.extend(self.status.role.map(|_| STAFF.entry("", &[])));
        entries.extend(self.status.deletion_at_ms.map(|at_ms| LEAVING.entry("", &[at_ms])));
        entries.extend(self.standings().flat_map(|standing| standing.entries()));
        entries.extend(self.radio.ignored.keys().map(|other| IGNORING.entry(other, &[])));
        entries.extend(self.radio.friends.keys().map(|other| BEFRIENDING.entry(other, &[])));
        entries.extend(risen::opponent(&self.survivor).map(|risen| FIGHTING_RISEN.entry(risen.name.key(), &[])));
        if Difficulty::all().any(|difficulty| self.record_was_edited(difficulty)) {
            entries.push(EDITED_RECORDS.entry("", &[]));
        }
        entries
    }

    fn has_same_entries(&self, other: &Self) -> bool {
        let open_try =
            |account: &Self| account.open_try().map(|open| (open.day, open.run.score(), open.run.recording.is_some()));
        self.ranks == other.ranks
            && self.status == other.status
            && self.nickname == other.nickname
            && self.survivor.records == other.survivor.records
            && self.survivor.hero.fortified == other.survivor.hero.fortified
            && self.radio.ignored == other.radio.ignored
            && self.radio.friends == other.radio.friends
            && risen::opponent(&self.survivor) == risen::opponent(&other.survivor)
            && open_try(self) == open_try(other)
    }
}

impl FileDocument for Account {
    fn key_of(file_stem: &str) -> Option<Key> {
        Nickname::parse(file_stem).ok().map(|nickname| nickname.key().clone())
    }

    fn file_stem(&self) -> String {
        self.nickname.as_str().to_lowercase()
    }

    /// A file that can't be read still holds its nickname, and those that look like it.
    fn entries_of_unreadable(key: &str) -> Vec<Entry> {
        entries_of_name(Nickname::parse(key).ok().as_ref())
    }

    fn sequence(&self) -> u64 {
        self.sequence
    }

    fn parse(file: &Path, key: &str, text: &str) -> Result<Self, Problem> {
        let stored: PlayerFile = format::parse(file, text).map_err(ReadError::into_problem)?;
        let account = stored.open().map_err(|(key, cause)| Problem::new(file, cause).key(key))?;
        if **account.nickname.key() != *key {
            let remedy = "Make them the same. If they look the same already, save the file as UTF-8.";
            return Err(Problem::new(file, "differs from the file's name").key("nickname").remedy(remedy));
        }
        Ok(account)
    }

    fn write_patch(&self, before: &Self, json: &mut Vec<u8>) -> bool {
        // Only a map with keys that aren't strings could fail half way, and there is none.
        Patch::between(before, self).is_some_and(|patch| serde_json::to_writer(json, &patch).is_ok())
    }

    fn apply_patches(journal: &Path, whole: &str, patches: &[&str]) -> Result<(Self, usize), Problem> {
        let mut file: PlayerFile = textfile::from_json(journal, whole)?;
        let follows =
            |patch: &&&str| serde_json::from_str::<Patch>(patch).is_ok_and(|patch| patch.apply(&mut file).is_some());
        let applied = patches.iter().take_while(follows).count();
        let account = file.open().map_err(|(key, cause)| Problem::new(journal, cause).key(key))?;
        Ok((account, applied))
    }
}

fn entries_of_name(nickname: Option<&Nickname>) -> Vec<Entry> {
    let lookalikes = nickname.into_iter().flat_map(Nickname::skeletons).map(|form| LOOKALIKES.entry(&form, &[]));
    [ALL.entry("", &[])].into_iter().chain(lookalikes).collect()
}

impl Serialize for Account {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        PlayerFile::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Account {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        PlayerFile::deserialize(from)?.open().map_err(|(key, cause)| D::Error::custom(format!("{key} {cause}")))
    }
}
