//! `data/catacombs.toml` and `data/difficulty.json`.

use serde::Deserialize;

use super::checked::{chance, factor, positive, up_to};
use crate::rules::{
    Ratio, Span,
    catacombs::{AilmentKind, Difficulty, EnemyKind, Kit, MAX_SIDE, WeaponKind},
};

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
    /// `None` for the fist, which is never found.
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

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FoundWeapon {
    #[serde(deserialize_with = "positive")]
    pub max_damage: u64,
    pub uses: Span,
}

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

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KitRules {
    #[serde(deserialize_with = "positive")]
    pub carry: u64,
    pub price: u64,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Enemies {
    pub above_depth: Span,
    rat: EnemyRules,
    spider: EnemyRules,
    skeleton: EnemyRules,
}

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

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stairs {
    pub max_hp_gain: u64,
    #[serde(deserialize_with = "chance")]
    pub heals: Ratio,
    pub xp_per_depth: u64,
}
