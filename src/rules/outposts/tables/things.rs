//! What survivors carry, are and build: [`Item`]s, [`Weapon`]s, [`Armour`], [`Profession`]s, [`Perk`]s and [`Project`]s.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Range, Text, enemies::one};
use crate::rules::{
    Id, named,
    outposts::{Bonuses, Goods},
};

named! {
    /// Materials and parts go into the stores at the gate. Supplies are used up, and gear works while it is carried.
    ItemKind { Material, Supply, Gear, Part }
}

named! {
    /// A side of the outpost.
    Side { Gate, Yard, River }
}

named! {
    /// The kind of dead that come at one side in one night.
    Wave { Walkers, Climbers, Breakers }
}

/// One kind of item.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub id: Id,
    pub name: Text,
    /// The name after a verb, in the languages in which that differs.
    #[serde(default)]
    pub object: Text,
    pub kind: ItemKind,
    pub weight: i64,
    /// How many one find has.
    #[serde(default = "one")]
    pub found: i64,
    /// How many a member may take from the stores in a day.
    #[serde(default = "one")]
    pub ration: i64,
    /// What carrying it gives. A second one gives no more.
    #[serde(default)]
    pub bonus: Bonuses,
    /// What using it up does.
    pub power: Option<Power>,
    pub recipe: Option<Recipe>,
}

/// How an item is made from the stores.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The project that has to stand.
    pub at: Id,
    pub cost: Goods,
    #[serde(default = "one")]
    pub makes: i64,
}

/// What a skill or an item does.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Power {
    /// In a fight, this goes to whoever lacks the most HP.
    pub heal: i64,
    pub daylight: i64,
    /// The damage to the nearest enemy.
    pub damage: i64,
    /// The damage to every enemy.
    pub blast: i64,
    /// How many ranges every enemy is driven back.
    pub push: i64,
    /// Whether every enemy loses its action.
    pub spoil: bool,
    /// Whether every enemy is exposed.
    pub expose: bool,
    /// The damage that each survivor is spared in this fight.
    pub shield: i64,
    pub noise: i64,
    pub cartridges: i64,
}

/// What one of the hero's weapons does in an outpost.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub id: Id,
    pub name: Text,
    pub damage: BTreeMap<Range, i64>,
    pub noise: i64,
    /// How many enemies a shot hits: its target, and then the nearest others.
    #[serde(default = "one")]
    pub targets: i64,
    /// Whether it can't shoot in two rounds running.
    #[serde(default)]
    pub is_slow: bool,
    /// Whether a hit stops an enemy from advancing in that round.
    #[serde(default)]
    pub stops: bool,
    #[serde(default)]
    pub bonus: Bonuses,
    /// What it adds to its owner's post against each wave.
    pub night: BTreeMap<Wave, i64>,
}

/// What one of the hero's armours does in an outpost.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Armour {
    pub id: Id,
    pub name: Text,
    pub bonus: Bonuses,
}

/// A skill for fights, and a knack for the city or the outpost.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profession {
    pub id: Id,
    pub name: Text,
    pub skill_name: Text,
    pub skill: Power,
    pub bonus: Bonuses,
    pub night: BTreeMap<Wave, i64>,
}

/// A bonus that a survivor picks, and keeps for the season.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Perk {
    pub id: Id,
    pub name: Text,
    pub bonus: Bonuses,
}

/// Something to build. Its cost and its shifts are those for a crew of one.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Project {
    pub id: Id,
    pub name: Text,
    /// What is said when it is finished.
    pub text: Text,
    /// The projects that have to be built first.
    #[serde(default)]
    pub after: Vec<Id>,
    /// The resident without whom it can't be built.
    pub resident: Option<Id>,
    pub cost: Goods,
    pub shifts: i64,
    /// What it gives to the outpost and to every member.
    #[serde(default)]
    pub bonus: Bonuses,
    /// What it adds to any side that one of these waves comes at.
    #[serde(default)]
    pub night: BTreeMap<Wave, i64>,
    /// Whether the evacuation needs it. Nothing wrecks such a project.
    #[serde(default)]
    pub is_mast: bool,
}

/// A level of difficulty. It has its own bonuses and those of the tiers before it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    pub id: Id,
    pub name: Text,
    #[serde(default)]
    pub bonus: Bonuses,
}

/// A title, with an item for the hero's stash. A member gets the last one that they have earned.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trophy {
    /// The item's id at the base, where the message `item-ID` names it.
    pub id: Id,
    /// The title.
    pub name: Text,
    /// What the buyer pays for the item.
    pub price: i64,
    /// The nights that the member has to have played for.
    pub nights: i64,
    /// The tier from which the outpost has to be evacuated, or 0 if it need not be.
    #[serde(default)]
    pub evacuated_tier: i64,
}

impl Power {
    /// Returns whether it does anything outside a fight.
    pub fn works_in_peace(&self) -> bool {
        self.heal > 0 || self.daylight > 0
    }

    pub fn works_in_a_fight(&self) -> bool {
        self.daylight == 0
    }
}
