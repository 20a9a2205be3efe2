//! What a city is made of: [`District`]s, kinds of place, [`Scene`]s, the people in them, and the [`Line`]s of flavour.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Text;
use crate::rules::{
    Id, named,
    outposts::{Bonuses, Goods},
};

/// A part of the city, with its own enemies and goods. Whatever is listed twice is twice as likely.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct District {
    /// Its id.
    pub id: Id,
    /// Its name.
    pub name: Text,
    /// The enemies that walk its streets. A boss can't be listed.
    pub enemies: Vec<Id>,
    /// The items that are found in it.
    pub loot: Vec<Id>,
    /// The rare items, which only its far places have.
    pub rare: Vec<Id>,
}

/// One kind of place.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlaceKind {
    /// Its id.
    pub id: Id,
    /// The district that it can be in. Only the gate has none.
    pub district: Option<Id>,
    /// Its name.
    pub name: Text,
    /// Its description.
    pub text: Text,
    /// What one notices of it from the next street.
    #[serde(default)]
    pub sign: Text,
    /// How many times it can be searched.
    pub searches: i64,
    /// The noise of one search.
    #[serde(default)]
    pub noise: i64,
    /// The items that are found in it.
    pub loot: Vec<Id>,
}

/// A short story with a choice.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    /// Its id.
    pub id: Id,
    /// The district that it appears in. Without one, it can be anywhere.
    pub district: Option<Id>,
    /// Whether only another scene leads to it.
    #[serde(default)]
    pub is_sequel: bool,
    /// Its name.
    pub name: Text,
    /// The story that is told.
    pub text: Text,
    /// The one to three ways to settle it. The game adds a choice to walk away.
    #[serde(rename = "choice")]
    pub choices: Vec<SceneChoice>,
}

/// One way to settle a scene.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SceneChoice {
    /// What the menu says.
    pub text: Text,
    /// The profession that someone in the party must have.
    pub needs_profession: Option<Id>,
    /// An item that the chooser must carry, and keeps.
    pub needs_item: Option<Id>,
    /// The daylight that it costs.
    #[serde(default)]
    pub daylight: i64,
    /// The HP that it costs.
    #[serde(default)]
    pub hp: i64,
    /// The items that it costs.
    #[serde(default)]
    pub pay: Goods,
    /// The chance of success in percent. Without it, success is certain.
    pub chance: Option<i64>,
    /// What happens on success.
    pub success: Consequence,
    /// What happens on failure. A choice has both this and `chance`, or neither.
    pub failure: Option<Consequence>,
}

/// What a choice leads to.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Consequence {
    /// What is told. It can't be left out.
    pub text: Text,
    /// The items that are found.
    pub items: Goods,
    /// The change of the chooser's HP. It may be negative, but never kills.
    pub hp: i64,
    /// The change of the chooser's daylight. It may be negative.
    pub daylight: i64,
    /// The noise that is made.
    pub noise: i64,
    /// The enemies that attack.
    pub fight: Vec<Id>,
    /// How many of the nearest unknown places appear on the map.
    pub reveal: i64,
    /// The change of tonight's horde, in percent.
    pub horde: i64,
    /// The change of the outpost's integrity. It may be negative, but never ends the season.
    pub integrity: i64,
    /// Whether a choice of perks is offered.
    pub perk: bool,
    /// Someone who moves into the outpost.
    pub resident: Option<Id>,
    /// A scene that follows in the same place.
    pub sequel: Option<Sequel>,
}

/// A scene that appears in the same place some nights later.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sequel {
    /// The scene that appears.
    pub scene: Id,
    /// How many days later it appears.
    pub days: i64,
}

/// Someone who can be rescued, and then lives in the outpost.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Resident {
    /// Its id.
    pub id: Id,
    /// Its name.
    pub name: Text,
    /// Their description.
    pub text: Text,
    /// What they give to the outpost and to every member.
    #[serde(default)]
    pub bonus: Bonuses,
}

named! {
    /// An occasion for a line of flavour.
    Topic { Search, Fight, Won, Fled, Down, Home, Work, Built, Held, Breach }
}

/// One wording of a topic.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Line {
    /// The occasion on which it may be said.
    pub topic: Topic,
    /// What is said.
    pub text: Text,
}

/// A name that a new outpost may get.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OutpostName {
    /// The name.
    pub text: Text,
}

impl SceneChoice {
    pub fn outcomes(&self) -> impl Iterator<Item = &Consequence> {
        [&self.success].into_iter().chain(&self.failure)
    }
}
