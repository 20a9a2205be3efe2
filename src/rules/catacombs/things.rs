//! What lies, and lives, on a board. Each is a [`Thing`], such as an [`Enemy`], a [`Weapon`] or a [`Bonus`].

use serde::{Deserialize, Serialize};

use crate::rules::{Named, named};

named! {
    /// A kind of weapon in the catacombs. Every runner has the fist, and the others are found.
    WeaponKind { Fist, Stick, Bow, Revolver }
}
named! {
    /// A kind of enemy in the catacombs.
    EnemyKind { Rat, Spider, Skeleton }
}
named! {
    /// Something other than a weapon that a runner can pick up.
    Bonus { Medkit, Rage, Accuracy, Arrows, Bullets, Coins }
}
named! {
    /// The bonuses that are used by a command, and sold on the stairs.
    Kit { Medkit, Rage, Accuracy }
}

/// What one cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Enemy(Enemy),
    Weapon(Weapon),
    Bonus(Bonus, u64),
    Tower { radius: u64 },
}

/// One enemy, with the numbers that it got when its level was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Enemy {
    pub kind: EnemyKind,
    pub level: u64,
    pub hp: u64,
    pub max_hp: u64,
    pub max_damage: u64,
    pub coins: u64,
}

/// One weapon, on a cell or in a runner's hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Weapon {
    pub kind: WeaponKind,
    pub max_damage: u64,
    /// The durability or the ammunition that is left. The fist needs none.
    pub uses: u64,
}

/// A kind of thing that can be picked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub enum Find {
    Weapon(WeaponKind),
    Bonus(Bonus),
}

impl Find {
    pub fn name(self) -> &'static str {
        match self {
            Self::Weapon(kind) => kind.name(),
            Self::Bonus(kind) => kind.name(),
        }
    }
}

impl Thing {
    pub fn as_find(&self) -> Option<Find> {
        match self {
            Self::Weapon(weapon) => Some(Find::Weapon(weapon.kind)),
            Self::Bonus(bonus, _) => Some(Find::Bonus(*bonus)),
            Self::Enemy(_) | Self::Tower { .. } => None,
        }
    }
}

impl WeaponKind {
    pub fn ammunition(self) -> Option<Bonus> {
        match self {
            Self::Fist | Self::Stick => None,
            Self::Bow => Some(Bonus::Arrows),
            Self::Revolver => Some(Bonus::Bullets),
        }
    }

    pub fn boosted_by(self) -> Kit {
        if self.ammunition().is_some() { Kit::Accuracy } else { Kit::Rage }
    }
}

impl Kit {
    pub fn bonus(self) -> Bonus {
        match self {
            Self::Medkit => Bonus::Medkit,
            Self::Rage => Bonus::Rage,
            Self::Accuracy => Bonus::Accuracy,
        }
    }
}
