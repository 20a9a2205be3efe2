//! What survivors carry, are and build: [`Item`]s, [`Weapon`]s, [`Armour`], [`Profession`]s, [`Perk`]s and [`Project`]s.

use std::collections::BTreeMap;

use schemars::JsonSchema;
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
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Item {
    /// Its id.
    pub id: Id,
    /// Its name.
    pub name: Text,
    /// The name after a verb, in the languages in which that differs.
    #[serde(default)]
    pub object: Text,
    /// A `material` or a `part` goes into the stores at the gate, a `supply` is used up, and `gear` works while it is
    /// carried.
    pub kind: ItemKind,
    /// What one weighs in a pack.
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
    /// How it is made from the stores.
    pub recipe: Option<Recipe>,
}

/// How an item is made from the stores.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The project that has to stand.
    pub at: Id,
    /// The items that it takes.
    pub cost: Goods,
    /// How many are made at once.
    #[serde(default = "one")]
    pub makes: i64,
}

/// What a skill or an item does.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Power {
    /// In a fight, this goes to whoever lacks the most HP.
    pub heal: i64,
    /// The daylight that it gives. Such an item can't be used in a fight.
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
    /// The noise that it makes in a fight.
    pub noise: i64,
    /// The cartridges that it costs in a fight.
    pub cartridges: i64,
}

/// What one of the hero's weapons does in an outpost.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// The id of the hero's weapon in `base.toml`.
    pub id: Id,
    /// Its name.
    pub name: Text,
    /// The damage of a shot at each range.
    pub damage: BTreeMap<Range, i64>,
    /// The noise of a shot.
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
    /// What it gives to its owner.
    #[serde(default)]
    pub bonus: Bonuses,
    /// What it adds to its owner's post against each wave.
    pub night: BTreeMap<Wave, i64>,
}

/// What one of the hero's armours does in an outpost.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Armour {
    /// The id of the hero's armour in `base.toml`.
    pub id: Id,
    /// Its name.
    pub name: Text,
    /// What it gives to its wearer.
    pub bonus: Bonuses,
}

/// A skill for fights, and a knack for the city or the outpost.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Profession {
    /// Its id.
    pub id: Id,
    /// Its name.
    pub name: Text,
    /// The name of its skill.
    pub skill_name: Text,
    /// What its skill does in a fight.
    pub skill: Power,
    /// What it gives to the survivor.
    pub bonus: Bonuses,
    /// What it adds to the survivor's post against each wave.
    pub night: BTreeMap<Wave, i64>,
}

/// A bonus that a survivor picks, and keeps for the season.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Perk {
    /// Its id.
    pub id: Id,
    /// Its name.
    pub name: Text,
    /// What it gives to the survivor.
    pub bonus: Bonuses,
}

/// Something to build. Its cost and its shifts are those for a crew of one.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Project {
    /// Its id.
    pub id: Id,
    /// Its name.
    pub name: Text,
    /// What is said when it is finished.
    pub text: Text,
    /// The projects that have to be built first.
    #[serde(default)]
    pub after: Vec<Id>,
    /// The resident without whom it can't be built.
    pub resident: Option<Id>,
    /// The items that it takes, for a crew of one.
    pub cost: Goods,
    /// The shifts of work that it takes, for a crew of one.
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
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    /// Its id.
    pub id: Id,
    /// Its name.
    pub name: Text,
    /// What it adds to the bonuses of the tiers before it.
    #[serde(default)]
    pub bonus: Bonuses,
}

/// A title, with an item for the hero's stash. A member gets the last one that they have earned.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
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
