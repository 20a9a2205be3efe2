//! The content of outposts, as the files of `data/outposts/` define it. [`Tables`] is all of it, and each kind of thing is
//! a [`Table`]. The rules carry each thing's [`Text`] and never read it.

mod city;
mod enemies;
mod numbers;
mod things;

use std::collections::BTreeMap;

use foldhash::HashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};

pub use city::{Consequence, District, Line, OutpostName, PlaceKind, Resident, Scene, SceneChoice, Topic};
pub use enemies::{Effect, Enemy, Move, Range};
pub use numbers::Numbers;
pub use things::{Armour, Item, ItemKind, Perk, Power, Profession, Project, Side, Tier, Trophy, Wave, Weapon};

use super::Goods;
use crate::rules::Id;

/// One text in each language that it has been written in.
#[derive(Clone, Debug, Default, Deserialize, serde::Serialize)]
#[serde(try_from = "BTreeMap<String, String>")]
pub struct Text(pub BTreeMap<Id, String>);

impl TryFrom<BTreeMap<String, String>> for Text {
    type Error = String;

    fn try_from(written: BTreeMap<String, String>) -> Result<Self, String> {
        let entry = |(code, words): (String, String)| {
            Ok((
                Id::language(&code).map_err(|_| format!("{code:?} is not a language's code, such as de or pt-BR"))?,
                words,
            ))
        };
        written.into_iter().map(entry).collect::<Result<_, String>>().map(Self)
    }
}

/// A thing of the content that has an id and a name.
pub trait Thing {
    fn id(&self) -> Id;
    fn name(&self) -> &Text;
}

/// The things of one kind, in the order of their files.
#[derive(Clone, Debug)]
pub struct Table<T> {
    rows: Vec<T>,
    places: HashMap<Id, usize>,
}

macro_rules! tables {
    ($($field:ident: $kind:ident = $key:literal, $about:literal),+ $(,)?) => {
        /// All the content of outposts, or as much of it as one file has.
        #[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub struct Tables {
            /// The numbers that belong to no one thing.
            pub numbers: Numbers,
            $(#[doc = $about] #[serde(rename = $key)] pub $field: Table<$kind>,)+
            /// Lines of flavour. A mod can only add to them.
            #[serde(rename = "line")]
            pub lines: Vec<Line>,
            /// The names that a new outpost may get. A mod can only add to them.
            #[serde(rename = "name")]
            pub names: Vec<OutpostName>,
        }

        impl Tables {
            /// Adds a later file. Its things replace those that have the same ids.
            pub fn merge(&mut self, later: Self) {
                if later.numbers != Numbers::default() {
                    self.numbers = later.numbers;
                }
                $(self.$field.extend(later.$field.rows);)+
                self.lines.extend(later.lines);
                self.names.extend(later.names);
            }
        }

        $(impl Thing for $kind {
            fn id(&self) -> Id {
                self.id
            }

            fn name(&self) -> &Text {
                &self.name
            }
        })+
    };
}

tables! {
    items: Item = "item", "The items that survivors find, carry and make.",
    weapons: Weapon = "weapon", "What the hero's weapons do in an outpost.",
    armours: Armour = "armour", "What the hero's armours do in an outpost.",
    professions: Profession = "profession", "The professions that a member chooses from.",
    perks: Perk = "perk", "The bonuses that a survivor picks, and keeps for the season.",
    projects: Project = "project", "What can be built.",
    tiers: Tier = "tier", "The levels of difficulty, from the easiest up.",
    trophies: Trophy = "trophy", "The titles and items that members take home. Each gets the last one that they have earned.",
    enemies: Enemy = "enemy", "The enemies.",
    districts: District = "district", "The parts of a city.",
    places: PlaceKind = "place", "The kinds of place.",
    scenes: Scene = "scene", "The short stories with a choice.",
    residents: Resident = "resident", "The people who can be rescued, and then live in the outpost.",
}

impl Tables {
    pub fn weight_of(&self, item: Id) -> i64 {
        self.items.get(item).map_or(0, |item| item.weight)
    }

    pub fn weight(&self, goods: &Goods) -> i64 {
        goods.iter().map(|(item, count)| self.weight_of(item) * count).sum()
    }

    pub fn kind_of(&self, item: Id) -> Option<ItemKind> {
        self.items.get(item).map(|item| item.kind)
    }

    /// Returns the parts of the transmitter. There is a lair for each.
    pub fn parts(&self) -> impl Iterator<Item = Id> {
        self.items.iter().filter(|item| item.kind == ItemKind::Part).map(|item| item.id)
    }

    /// Returns whether a project is a piece of the mast, or must be built before one.
    pub fn leads_to_the_mast(&self, project: &Project) -> bool {
        project.is_mast || self.opened_by(project).any(|later| self.leads_to_the_mast(later))
    }

    /// Returns the projects that come right after one.
    pub fn opened_by(&self, project: &Project) -> impl Iterator<Item = &Project> {
        self.projects.iter().filter(|later| later.after.contains(&project.id))
    }

    pub fn lines_on(&self, topic: Topic) -> impl Iterator<Item = &Text> {
        self.lines.iter().filter(move |line| line.topic == topic).map(|line| &line.text)
    }
}

impl Text {
    /// A language that the text lacks gets English.
    pub fn in_language(&self, language: Id) -> &str {
        self.0.get(&language).or_else(|| self.0.get(&Id::of("en"))).map_or("", String::as_str)
    }
}

impl<T: Thing> Table<T> {
    pub fn get(&self, id: Id) -> Option<&T> {
        self.rows.get(*self.places.get(&id)?)
    }

    pub fn iter(&self) -> std::slice::Iter<'_, T> {
        self.rows.iter()
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.rows.iter().map(T::id)
    }

    fn extend(&mut self, rows: Vec<T>) {
        for row in rows {
            let place = *self.places.entry(row.id()).or_insert(self.rows.len());
            match self.rows.get_mut(place) {
                Some(earlier) => *earlier = row,
                None => self.rows.push(row),
            }
        }
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), places: HashMap::default() }
    }
}

impl<'de, T: Thing + Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut table = Self::default();
        for row in Vec::<T>::deserialize(from)? {
            if table.get(row.id()).is_some() {
                return Err(serde::de::Error::custom(format!("`{}` is defined twice in this file", row.id())));
            }
            table.extend(vec![row]);
        }
        Ok(table)
    }
}
