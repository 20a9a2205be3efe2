//! What a city is made of: [`District`]s, kinds of place, [`Scene`]s, the people in them, and the [`Line`]s of flavour.

use serde::Deserialize;

use super::Text;
use crate::rules::{
    Id, named,
    outposts::{Bonuses, Goods},
};

/// A part of the city, with its own enemies and goods. Whatever is listed twice is twice as likely.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct District {
    pub id: Id,
    pub name: Text,
    pub enemies: Vec<Id>,
    pub loot: Vec<Id>,
    /// What only its far places have.
    pub rare: Vec<Id>,
}

/// One kind of place.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlaceKind {
    pub id: Id,
    /// Only the gate has none.
    pub district: Option<Id>,
    pub name: Text,
    pub text: Text,
    /// What one notices of it from the next street.
    #[serde(default)]
    pub sign: Text,
    pub searches: i64,
    /// The noise of one search.
    #[serde(default)]
    pub noise: i64,
    pub loot: Vec<Id>,
}

/// A short story with a choice.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub id: Id,
    /// Without one, it can be anywhere.
    pub district: Option<Id>,
    /// Whether only another scene leads to it.
    #[serde(default)]
    pub is_sequel: bool,
    pub name: Text,
    pub text: Text,
    #[serde(rename = "choice")]
    pub choices: Vec<SceneChoice>,
}

/// One way to settle a scene.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SceneChoice {
    pub text: Text,
    pub needs_profession: Option<Id>,
    pub needs_item: Option<Id>,
    #[serde(default)]
    pub daylight: i64,
    #[serde(default)]
    pub hp: i64,
    #[serde(default)]
    pub pay: Goods,
    /// The chance of success in percent. Without it, success is certain.
    pub chance: Option<i64>,
    pub success: Consequence,
    pub failure: Option<Consequence>,
}

/// What a choice leads to.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Consequence {
    pub text: Text,
    pub items: Goods,
    pub hp: i64,
    pub daylight: i64,
    pub noise: i64,
    pub fight: Vec<Id>,
    /// How many of the nearest unknown places appear on the map.
    pub reveal: i64,
    /// The change of tonight's horde, in percent.
    pub horde: i64,
    pub integrity: i64,
    pub perk: bool,
    pub resident: Option<Id>,
    pub sequel: Option<Sequel>,
}

/// A scene that appears in the same place some nights later.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sequel {
    pub scene: Id,
    pub days: i64,
}

/// Someone who can be rescued, and then lives in the outpost.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Resident {
    pub id: Id,
    pub name: Text,
    pub text: Text,
    #[serde(default)]
    pub bonus: Bonuses,
}

named! {
    /// An occasion for a line of flavour.
    Topic { Search, Fight, Won, Fled, Down, Home, Work, Built, Held, Breach }
}

/// One wording of a topic.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    pub topic: Topic,
    pub text: Text,
}

/// A name that a new outpost may get.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OutpostName {
    pub text: Text,
}

impl SceneChoice {
    pub fn outcomes(&self) -> impl Iterator<Item = &Consequence> {
        [&self.success].into_iter().chain(&self.failure)
    }
}
