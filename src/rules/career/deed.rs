//! A [`Deed`] is one thing that a player has done, with the facts about it. The content asks for deeds by [`Condition`]s.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::rules::{Id, Named, named};

named! {
    /// What kind of thing a player has done. `docs/modders/modding.md` explains each, and its facts.
    DeedKind {
        Kill, Evade, Hunt, Risen, Death, Slay, Level, Depth, Placing, Siege, Aid, Fortify, Season, Sale, Farm, Meeting,
        Contract, Monument,
    }
}

/// One thing that a player has done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deed {
    kind: DeedKind,
    facts: Vec<(&'static str, Datum)>,
}

/// The value of one fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Datum {
    Number(u64),
    Name(Id),
    Flag(bool),
}

/// What the content asks of one fact.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
#[serde(expecting = "use a whole number, a range like { min = 1, max = 5 }, a name in quotes, true or false")]
pub enum Condition {
    Flag(bool),
    Number(u64),
    Name(Id),
    Range { min: Option<u64>, max: Option<u64> },
}

/// `deed!(Kind, a = 1, b)` makes a [`Deed`].
macro_rules! deed {
    ($kind:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::rules::career::Deed::new(
            $crate::rules::career::DeedKind::$kind,
            vec![$((stringify!($name), $crate::rules::career::deed!(@value $name $($value)?).into())),*],
        )
    };
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
pub(crate) use deed;

impl DeedKind {
    /// Returns the names of its facts: those that are numbers, those that are names, and those that are true or false.
    pub fn facts(self) -> [&'static [&'static str]; 3] {
        match self {
            Self::Kill => [&["shots", "rounds", "hp"], &["place", "zombie", "weapon", "armour", "part"], &["double"]],
            Self::Evade => [&["threat", "hp"], &["tactic", "armour"], &[]],
            Self::Hunt => [
                &["kills", "shots", "misses", "retreats", "caught", "sneaks", "stones", "worth", "hp"],
                &["hunt", "armour"],
                &["complete", "fled", "active"],
            ],
            Self::Risen => [&[], &[], &["own"]],
            Self::Death => [&["worth"], &[], &[]],
            Self::Slay => [
                &["depth", "hp", "hurt", "blows"],
                &["difficulty", "enemy", "weapon"],
                &["keeper", "boosted", "ailing", "last_use"],
            ],
            Self::Level => [&["depth", "kills", "hurt", "enemies_left"], &["difficulty"], &["armed", "explored"]],
            Self::Depth => [&["depth"], &["difficulty"], &["daily"]],
            Self::Placing => [&["rank", "players"], &[], &[]],
            Self::Siege => [&["damage"], &[], &[]],
            Self::Aid => [&["medkits", "hp"], &[], &[]],
            Self::Fortify => [&["total"], &[], &[]],
            Self::Season => [
                &["tier", "crew", "worked_nights", "breaches", "kills", "downs", "bosses", "rescued"],
                &["pace"],
                &["evacuated"],
            ],
            Self::Sale => [&["coins"], &[], &[]],
            Self::Farm => [&["rigs"], &[], &[]],
            Self::Meeting => [&["known"], &[], &[]],
            Self::Contract => [&["streak"], &[], &["all"]],
            Self::Monument => [&["coins"], &["kind"], &[]],
        }
    }

    /// Returns what is wrong with a condition, if no deed of this kind could meet it.
    pub fn fault_of(self, fact: &str, condition: Condition) -> Option<String> {
        let Some(sort) = self.facts().iter().position(|names| names.contains(&fact)) else {
            return Some(format!(
                "the deed `{}` has no such fact; it has {}",
                self.name(),
                self.facts().concat().join(", ")
            ));
        };
        let remedy = match (sort, condition) {
            (0, Condition::Range { min: Some(min), max: Some(max) }) if min > max => "min is above max",
            (0, Condition::Number(_) | Condition::Range { .. }) | (1, Condition::Name(_)) | (2, Condition::Flag(_)) => {
                return None;
            }
            (0, _) => "use a whole number, or a range like { min = 1, max = 5 }",
            (1, _) => "use a name in quotes",
            _ => "use true or false",
        };
        Some(remedy.to_owned())
    }
}

impl Deed {
    pub fn new(kind: DeedKind, facts: Vec<(&'static str, Datum)>) -> Self {
        debug_assert!(
            facts.len() == kind.facts().concat().len()
                && facts.iter().all(|(name, value)| kind.fault_of(name, (*value).into()).is_none())
        );
        Self { kind, facts }
    }

    /// Returns whether the deed is of this kind, and meets every condition.
    pub fn is(&self, kind: DeedKind, conditions: &BTreeMap<Id, Condition>) -> bool {
        self.kind == kind && conditions.iter().all(|(fact, condition)| self.has(fact, *condition))
    }

    pub fn has(&self, fact: &str, condition: Condition) -> bool {
        self.facts.iter().find(|(name, _)| *name == fact).is_some_and(|(_, value)| match (*value, condition) {
            (Datum::Flag(value), Condition::Flag(wanted)) => value == wanted,
            (Datum::Name(value), Condition::Name(wanted)) => value == wanted,
            (Datum::Number(value), Condition::Number(wanted)) => value == wanted,
            (Datum::Number(value), Condition::Range { min, max }) => {
                (min.unwrap_or(0)..=max.unwrap_or(u64::MAX)).contains(&value)
            }
            _ => false,
        })
    }
}

impl From<Datum> for Condition {
    fn from(value: Datum) -> Self {
        match value {
            Datum::Number(number) => Self::Number(number),
            Datum::Name(name) => Self::Name(name),
            Datum::Flag(flag) => Self::Flag(flag),
        }
    }
}

impl From<u64> for Datum {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Datum {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<Id> for Datum {
    fn from(name: Id) -> Self {
        Self::Name(name)
    }
}

impl From<&'static str> for Datum {
    fn from(name: &'static str) -> Self {
        Self::Name(Id::of(name))
    }
}
