//! The names of things. An [`Id`] names something that `data/` defines, such as an item, a weapon or a language, and
//! [`Named`] is for the closed sets that the code defines.

use std::{fmt, ops::Deref, str::FromStr};

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize, Serializer};

const MAX_BYTES: usize = 24;

/// The name of something in the content. It is stored inline, so that copying a hero allocates little.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Id(ArrayString<MAX_BYTES>);

/// The error for a text that is not a well-formed [`Id`].
#[derive(Debug, thiserror::Error)]
#[error("an id is 1 to {MAX_BYTES} Latin letters, digits and `_`, and starts with a letter")]
pub struct BadId;

impl Id {
    /// Makes an id that is written in the source, without checking it.
    pub fn of(id: &'static str) -> Self {
        Self(ArrayString::from(id).unwrap_or_default())
    }

    /// Reads the code of a language, such as `de` or `pt-BR`. The id of the latter is `pt_br`.
    pub fn language(code: &str) -> Result<Self, BadId> {
        code.replace('-', "_").parse()
    }
}

impl FromStr for Id {
    type Err = BadId;

    fn from_str(text: &str) -> Result<Self, BadId> {
        let mut id = ArrayString::from(text.trim()).map_err(|_| BadId)?;
        id.make_ascii_lowercase();
        let well_formed = id.starts_with(|c: char| c.is_ascii_lowercase())
            && id.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        well_formed.then_some(Self(id)).ok_or(BadId)
    }
}

impl TryFrom<String> for Id {
    type Error = BadId;

    fn try_from(text: String) -> Result<Self, BadId> {
        text.parse()
    }
}

impl Deref for Id {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

/// Declares a closed set of things with stable snake_case names, read in any letter case.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($variant:ident),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(strum::IntoStaticStr, strum::VariantArray)]
        #[strum(serialize_all = "snake_case")]
        pub enum $name { $($variant),+ }

        impl $crate::rules::Named for $name {}

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.into())
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $crate::rules::Named::read(from)
            }
        }
    };
}
pub(crate) use named;

/// A closed set of things with stable names. The `named!` macro declares one.
pub trait Named: Copy + Into<&'static str> + strum::VariantArray {
    fn name(self) -> &'static str {
        self.into()
    }

    fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    /// Returns the ids of all the things of this kind.
    fn ids() -> Vec<Id> {
        Self::all().map(|thing| Id::of(thing.name())).collect()
    }

    /// Returns the thing that has this name.
    fn called(name: &str) -> Option<Self> {
        Self::all().find(|thing| thing.name() == name)
    }

    fn read<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        let found = Self::all().find(|known| known.name().eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| {
            let known: Vec<&str> = Self::all().map(Self::name).collect();
            serde::de::Error::custom(format!("{text:?} is not one of {}", known.join(", ")))
        })
    }
}
