//! The tables of `data/catacombs.toml`, in [`CatacombRules`], and of `data/difficulty.json`, with a [`Layout`] for
//! each difficulty.
//!
//! Servers archive every version of these two files for their replays, and each must parse for ever. So a new key
//! needs a default, and no key may be removed, renamed or narrowed.

use std::{collections::BTreeMap, convert::identity, fmt};

use schemars::JsonSchema;
use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, Visitor},
};

use super::checked::{chance, factor, one, positive, up_to};
use crate::rules::{
    Id, Ratio, Span,
    catacombs::{AilmentKind, Bonus, Difficulty, EnemyKind, Kit, MAX_SIDE, WeaponKind},
    named,
};

/// One value for each difficulty.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PerDifficulty<T> {
    /// The value for the easy difficulty.
    easy: T,
    /// The value for the normal difficulty.
    normal: T,
    /// The value for the hard difficulty.
    hard: T,
}

impl<T> PerDifficulty<T> {
    pub fn get(&self, difficulty: Difficulty) -> &T {
        match difficulty {
            Difficulty::Easy => &self.easy,
            Difficulty::Normal => &self.normal,
            Difficulty::Hard => &self.hard,
        }
    }
}

/// The size of a difficulty's boards, and the share of their cells that each kind of thing takes.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    /// The fewest cells along one side of a board.
    #[serde(deserialize_with = "up_to::<_, 2, MAX_SIDE>")]
    #[schemars(range(min = 2, max = MAX_SIDE))]
    pub board_min: u64,
    /// The most cells along one side of a board.
    #[serde(deserialize_with = "up_to::<_, 2, MAX_SIDE>")]
    #[schemars(range(min = 2, max = MAX_SIDE))]
    pub board_max: u64,
    /// The share of the cells that hold an enemy.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub enemy_multiplier: Ratio,
    /// The share of the cells that hold a bonus.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub bonus_multiplier: Ratio,
    /// The share of the cells that hold a weapon.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub weapon_multiplier: Ratio,
    /// The share of the cells that hold a tower.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub tower_multiplier: Ratio,
}

/// All of `catacombs.toml`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CatacombRules {
    /// A tower shows the cells that are up to this far away.
    pub tower_radius: u64,
    /// The HP of the enemy on the stairs is multiplied by this.
    #[serde(deserialize_with = "factor")]
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub keeper_hp: Ratio,
    /// What the runner begins with.
    pub runner: RunnerRules,
    /// The weapons that can be found, each under its id. The message `find-ID` names one.
    weapons: BTreeMap<WeaponKind, FoundWeapon>,
    /// What bonuses do. A table under any other id adds a bonus, which the message `find-ID` names.
    pub bonuses: Bonuses,
    /// The bonuses that the runner carries, and that are sold on the stairs.
    kit: Kits,
    /// An enemy's HP, damage and coins are multiplied by this for each level after the first. It must be 1 or more.
    pub growth: PerDifficulty<Ratio>,
    /// The enemies, each under its id. The message `enemy-ID` names one.
    pub enemies: Enemies,
    /// The rewards for clearing a level.
    pub stairs: Stairs,
}

impl CatacombRules {
    /// Returns the numbers of a weapon that can be found. The fist has none.
    pub fn weapon(&self, kind: WeaponKind) -> Option<&FoundWeapon> {
        self.weapons.get(&kind)
    }

    /// Lists the weapons that can be found, with the built-in ones first.
    pub fn weapon_kinds(&self) -> impl Iterator<Item = WeaponKind> {
        self.weapons.keys().copied()
    }

    pub fn kit(&self, kit: Kit) -> &KitRules {
        match kit {
            Kit::Medkit => &self.kit.medkit,
            Kit::Rage => &self.kit.rage,
            Kit::Accuracy => &self.kit.accuracy,
        }
    }

    /// Returns the numbers of an enemy, unless it is one that a save names and the content has lost.
    pub fn enemy(&self, kind: EnemyKind) -> Option<&EnemyRules> {
        self.enemies.kinds.get(&kind)
    }

    /// Lists the enemies, with the built-in ones first.
    pub fn enemy_kinds(&self) -> impl Iterator<Item = EnemyKind> {
        self.enemies.kinds.keys().copied()
    }
}

/// What a runner begins with, and the limits of every weapon.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RunnerRules {
    /// The runner's HP at the start.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub hp: u64,
    /// Any blow does from this share of its maximum damage up to that maximum.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub weakest_blow: Ratio,
    /// The most uses that one weapon can have.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub max_uses: u64,
    /// The maximum damage of the fist.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub fist_damage: u64,
}

/// The numbers of one kind of weapon as it is found.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FoundWeapon {
    /// The maximum damage of one blow.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub max_damage: u64,
    /// How many uses it is found with.
    pub uses: Span,
    /// Whether accuracy boosts it in place of rage, and it is kept when empty. The bow and the revolver are always
    /// ranged.
    #[serde(default)]
    pub ranged: bool,
    /// How often it is found, compared with the other weapons.
    #[serde(default = "one", deserialize_with = "up_to::<_, 0, 100>")]
    #[schemars(range(min = 0, max = 100))]
    pub frequency: u64,
}

/// What the kit does, how much a find of ammunition or coins holds, and the bonuses that the content adds.
#[derive(Clone, Debug, JsonSchema)]
pub struct Bonuses {
    /// The HP that a medkit heals.
    #[schemars(range(min = 1))]
    pub medkit_hp: u64,
    /// Rage and accuracy multiply damage by this.
    #[schemars(extend("exclusiveMinimum" = 0))]
    pub boost: Ratio,
    /// How many arrows one find holds.
    pub arrows: Span,
    /// How many bullets one find holds.
    pub bullets: Span,
    /// How many coins one find holds.
    pub coins: Span,
    #[schemars(flatten)]
    pub added: BTreeMap<Bonus, AddedBonus>,
}

/// A bonus that the content adds. It works as soon as the runner steps on it, and what doesn't fit stays on its cell.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[serde(expecting = "the table of a new bonus; the other keys here are medkit_hp, boost, arrows, bullets and coins")]
pub struct AddedBonus {
    /// What it gives: healing, maximum HP, coins, uses of a weapon, or one of the three kinds of kit.
    pub gives: Benefit,
    /// How much of that it gives.
    pub amount: Span,
    /// The weapon whose uses it gives. Only a bonus that gives `uses` has one.
    pub weapon: Option<WeaponKind>,
    /// How often it is found. Each of the six built-in bonuses has a frequency of 1.
    #[serde(default = "one", deserialize_with = "up_to::<_, 0, 100>")]
    #[schemars(range(min = 0, max = 100))]
    pub frequency: u64,
}

named! {
    /// What an added bonus gives.
    Benefit { Hp, MaxHp, Coins, Uses, Medkit, Rage, Accuracy }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Kits {
    /// The medkit, which heals.
    medkit: KitRules,
    /// Rage, which boosts melee weapons for one fight.
    rage: KitRules,
    /// Accuracy, which boosts ranged weapons for one fight.
    accuracy: KitRules,
}

/// How many of one kind of kit a runner can carry, and its price on the stairs.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct KitRules {
    /// How many the runner can carry.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub carry: u64,
    /// The price of one on the stairs.
    pub price: u64,
}

/// Every kind of enemy, and how far an enemy's level may be above the depth.
#[derive(Clone, Debug, JsonSchema)]
pub struct Enemies {
    /// This is added to the depth to give an enemy's level.
    pub above_depth: Span,
    #[schemars(flatten)]
    kinds: BTreeMap<EnemyKind, EnemyRules>,
}

/// The numbers of one kind of enemy at level 1.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[serde(expecting = "the table of an enemy; the only other key here is above_depth")]
pub struct EnemyRules {
    /// Its HP at level 1.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub hp: u64,
    /// The maximum damage of its blow at level 1.
    pub max_damage: u64,
    /// The coins that it carries at level 1.
    pub coins: u64,
    /// The lasting harm that its blow may cause.
    pub ailment: Option<AilmentRules>,
    /// The chance that it leaves a weapon.
    #[serde(default, deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub drops_weapon: Ratio,
    /// How often it appears, compared with the other enemies.
    #[serde(default = "one", deserialize_with = "up_to::<_, 0, 100>")]
    #[schemars(range(min = 0, max = 100))]
    pub frequency: u64,
}

/// The ailment that an enemy's bite may cause.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AilmentRules {
    /// What the harm is called.
    pub kind: AilmentKind,
    /// The chance that one blow causes it.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub chance: Ratio,
    /// The HP that it takes in each turn, at level 1.
    pub damage: u64,
    /// How many turns it lasts.
    #[serde(deserialize_with = "positive")]
    #[schemars(range(min = 1))]
    pub turns: u64,
}

/// The rewards for clearing a level.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stairs {
    /// This is added to the runner's maximum HP.
    pub max_hp_gain: u64,
    /// The share of the maximum HP that is healed.
    #[serde(deserialize_with = "chance")]
    #[schemars(range(min = 0, max = 1))]
    pub heals: Ratio,
    /// The hero gets this much XP, times the depth.
    pub xp_per_depth: u64,
}

/// Reads a table that has some fixed keys, and a thing under each other key. Serde's `flatten` would lose the lines and
/// the keys of its errors.
macro_rules! read_with_things {
    ($table:ident { $($key:ident: $read:expr),+; $things:ident }) => {
        impl<'de> Deserialize<'de> for $table {
            fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                struct Entries;
                impl<'de> Visitor<'de> for Entries {
                    type Value = $table;

                    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                        f.write_str("a table of keys")
                    }

                    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<$table, A::Error> {
                        $(let mut $key = None;)+
                        let mut $things = BTreeMap::new();
                        while let Some(id) = entries.next_key::<Id>()? {
                            match &*id {
                                $(stringify!($key) => $key = Some($read(entries.next_value()?)),)+
                                _ => drop($things.insert(id.into(), entries.next_value()?)),
                            }
                        }
                        Ok($table { $($key: $key.ok_or_else(|| A::Error::missing_field(stringify!($key)))?,)+ $things })
                    }
                }
                from.deserialize_map(Entries)
            }
        }
    };
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Positive(#[serde(deserialize_with = "positive")] u64);

#[derive(Deserialize)]
#[serde(transparent)]
struct Factor(#[serde(deserialize_with = "factor")] Ratio);

read_with_things!(Enemies { above_depth: identity; kinds });
read_with_things!(Bonuses {
    medkit_hp: |Positive(hp)| hp, boost: |Factor(boost)| boost, arrows: identity, bullets: identity, coins: identity;
    added
});
