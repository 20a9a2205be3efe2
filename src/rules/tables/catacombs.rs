//! The tables of `data/catacombs.toml`, in [`CatacombRules`], and of `data/difficulty.json`, with a [`Layout`] for
//! each difficulty.
//!
//! Servers archive every version of these two files for their replays, and each must parse for ever. So a new key
//! needs a default, and no key may be removed, renamed or narrowed.

use serde::Deserialize;

use super::checked::{chance, factor, positive, up_to};
use crate::rules::{
    Ratio, Span,
    catacombs::{AilmentKind, Difficulty, EnemyKind, Kit, MAX_SIDE, WeaponKind},
};

/// One value for each difficulty.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PerDifficulty<T> {
    easy: T,
    normal: T,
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
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    #[serde(deserialize_with = "up_to::<_, 2, MAX_SIDE>")]
    pub board_min: u64,
    #[serde(deserialize_with = "up_to::<_, 2, MAX_SIDE>")]
    pub board_max: u64,
    #[serde(deserialize_with = "chance")]
    pub enemy_multiplier: Ratio,
    #[serde(deserialize_with = "chance")]
    pub bonus_multiplier: Ratio,
    #[serde(deserialize_with = "chance")]
    pub weapon_multiplier: Ratio,
    #[serde(deserialize_with = "chance")]
    pub tower_multiplier: Ratio,
}

/// All of `catacombs.toml`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CatacombRules {
    pub tower_radius: u64,
    #[serde(deserialize_with = "factor")]
    pub keeper_hp: Ratio,
    pub runner: RunnerRules,
    weapons: Weapons,
    pub bonuses: Bonuses,
    kit: Kits,
    pub growth: PerDifficulty<Ratio>,
    pub enemies: Enemies,
    pub stairs: Stairs,
}

impl CatacombRules {
    /// Returns the numbers of a weapon that can be found. The fist has none.
    pub fn weapon(&self, kind: WeaponKind) -> Option<&FoundWeapon> {
        match kind {
            WeaponKind::Fist => None,
            WeaponKind::Stick => Some(&self.weapons.stick),
            WeaponKind::Bow => Some(&self.weapons.bow),
            WeaponKind::Revolver => Some(&self.weapons.revolver),
        }
    }

    pub fn kit(&self, kit: Kit) -> &KitRules {
        match kit {
            Kit::Medkit => &self.kit.medkit,
            Kit::Rage => &self.kit.rage,
            Kit::Accuracy => &self.kit.accuracy,
        }
    }

    pub fn enemy(&self, kind: EnemyKind) -> &EnemyRules {
        match kind {
            EnemyKind::Rat => &self.enemies.rat,
            EnemyKind::Spider => &self.enemies.spider,
            EnemyKind::Skeleton => &self.enemies.skeleton,
        }
    }
}

/// What a runner begins with, and the limits of every weapon.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RunnerRules {
    #[serde(deserialize_with = "positive")]
    pub hp: u64,
    #[serde(deserialize_with = "chance")]
    pub weakest_blow: Ratio,
    #[serde(deserialize_with = "positive")]
    pub max_uses: u64,
    #[serde(deserialize_with = "positive")]
    pub fist_damage: u64,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Weapons {
    stick: FoundWeapon,
    bow: FoundWeapon,
    revolver: FoundWeapon,
}

/// The numbers of one kind of weapon as it is found.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FoundWeapon {
    #[serde(deserialize_with = "positive")]
    pub max_damage: u64,
    pub uses: Span,
}

/// What the kit does, and how much a find of ammunition or coins holds.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bonuses {
    #[serde(deserialize_with = "positive")]
    pub medkit_hp: u64,
    #[serde(deserialize_with = "factor")]
    pub boost: Ratio,
    pub arrows: Span,
    pub bullets: Span,
    pub coins: Span,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Kits {
    medkit: KitRules,
    rage: KitRules,
    accuracy: KitRules,
}

/// How many of one kind of kit a runner can carry, and its price on the stairs.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KitRules {
    #[serde(deserialize_with = "positive")]
    pub carry: u64,
    pub price: u64,
}

/// Every kind of enemy, and how far an enemy's level may be above the depth.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Enemies {
    pub above_depth: Span,
    rat: EnemyRules,
    spider: EnemyRules,
    skeleton: EnemyRules,
}

/// The numbers of one kind of enemy at level 1.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyRules {
    #[serde(deserialize_with = "positive")]
    pub hp: u64,
    pub max_damage: u64,
    pub coins: u64,
    pub ailment: Option<AilmentRules>,
    #[serde(default, deserialize_with = "chance")]
    pub drops_weapon: Ratio,
}

/// The ailment that an enemy's bite may cause.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AilmentRules {
    pub kind: AilmentKind,
    #[serde(deserialize_with = "chance")]
    pub chance: Ratio,
    pub damage: u64,
    #[serde(deserialize_with = "positive")]
    pub turns: u64,
}

/// The rewards for clearing a level.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stairs {
    pub max_hp_gain: u64,
    #[serde(deserialize_with = "chance")]
    pub heals: Ratio,
    pub xp_per_depth: u64,
}
