//! What each thing of format 1 has become: a [`Shelf`] held [`Tagged`] entries, and each kind of entry is a collection.
//!
//! This table is frozen. It describes files that exist, so it doesn't follow later changes to the features.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{
    storage::{Key, files::Directory, key_of},
    textfile::{self, Problem},
};

/// The collection of the documents that had files in format 1.
pub const PLAYERS: &str = "players";

/// One file in `world/`.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shelf {
    Market,
    Mail,
    Parcels,
    Risen,
    Siege,
    News,
    Reports,
    Sanctions,
    Archive,
}

/// An entry of a shelf: a body inside the tag of its kind. `B` is a [`RawValue`], owned or borrowed.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tagged<B> {
    Lot(B),
    Letter(B),
    Delivery(B),
    Risen(B),
    Gate(B),
    Effort(B),
    News(B),
    Report(B),
    Sanction(B),
    Founding(B),
    Edition(B),
    Descent(B),
}

/// Where one kind of entry was, and where it goes.
pub struct Kind {
    pub tag: &'static str,
    pub shelf: Shelf,
    pub collection: &'static str,
    key: KeyRule,
}

enum KeyRule {
    Id,
    /// There is only one such document, under the key `0`.
    Single,
    Day,
}

impl Shelf {
    pub const ALL: [Self; 9] = [
        Self::Market,
        Self::Mail,
        Self::Parcels,
        Self::Risen,
        Self::Siege,
        Self::News,
        Self::Reports,
        Self::Sanctions,
        Self::Archive,
    ];

    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// Returns the collection that goes on with the shelf's ids. A removal from the shelf is one from this collection.
    pub fn numbered_collection(self) -> &'static str {
        self.names().1
    }

    pub fn file(self, directory: &Directory) -> PathBuf {
        directory.world().join(self.name()).with_extension("json")
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Market => ("market", "lots"),
            Self::Mail => ("mail", "letters"),
            Self::Parcels => ("parcels", "parcels"),
            Self::Risen => ("risen", "risen"),
            Self::Siege => ("siege", "efforts"),
            Self::News => ("news", "news"),
            Self::Reports => ("reports", "reports"),
            Self::Sanctions => ("sanctions", "sanctions"),
            Self::Archive => ("archive", "editions"),
        }
    }
}

impl<B> Tagged<B> {
    pub fn open(self) -> (Kind, B) {
        let (body, tag, shelf, collection, key) = match self {
            Self::Lot(body) => (body, "lot", Shelf::Market, "lots", KeyRule::Id),
            Self::Letter(body) => (body, "letter", Shelf::Mail, "letters", KeyRule::Id),
            Self::Delivery(body) => (body, "delivery", Shelf::Parcels, "parcels", KeyRule::Id),
            Self::Risen(body) => (body, "risen", Shelf::Risen, "risen", KeyRule::Id),
            Self::Gate(body) => (body, "gate", Shelf::Siege, "gate", KeyRule::Single),
            Self::Effort(body) => (body, "effort", Shelf::Siege, "efforts", KeyRule::Id),
            Self::News(body) => (body, "news", Shelf::News, "news", KeyRule::Id),
            Self::Report(body) => (body, "report", Shelf::Reports, "reports", KeyRule::Id),
            Self::Sanction(body) => (body, "sanction", Shelf::Sanctions, "sanctions", KeyRule::Id),
            Self::Founding(body) => (body, "founding", Shelf::Archive, "founding", KeyRule::Single),
            Self::Edition(body) => (body, "edition", Shelf::Archive, "editions", KeyRule::Id),
            Self::Descent(body) => (body, "descent", Shelf::Archive, "descents", KeyRule::Day),
        };
        (Kind { tag, shelf, collection, key }, body)
    }
}

impl Kind {
    /// Returns the key of the entry that had this id and body in `file`.
    pub fn key(&self, file: &Path, id: u64, body: &RawValue) -> Result<Key, Problem> {
        #[derive(Deserialize)]
        struct Descent {
            day: Key,
        }
        match self.key {
            KeyRule::Id => Ok(key_of(id)),
            KeyRule::Single => Ok(key_of(0)),
            KeyRule::Day => Ok(textfile::from_json::<Descent>(file, body.get())?.day),
        }
    }
}
