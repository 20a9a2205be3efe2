//! What lies, and lives, on a board. Each is a [`Thing`], such as an [`Enemy`], a [`Weapon`] or a [`Bonus`].

use serde::{Deserialize, Serialize};

use crate::rules::{Id, named, tables::CatacombRules};

/// Declares a set of kinds that has built-in members, and that the content can add to. A kind is written as its id.
macro_rules! kinds {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $id:literal),+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, Serialize)]
        #[serde(from = "Id", into = "Id")]
        pub enum $name {
            $($variant,)+
            /// A kind that the content has added. A save may hold one that the content has since lost.
            Added(Id),
        }

        impl $name {
            pub fn of(id: Id) -> Self {
                match &*id {
                    $($id => Self::$variant,)+
                    _ => Self::Added(id),
                }
            }

            pub fn id(self) -> Id {
                match self {
                    $(Self::$variant => Id::of($id),)+
                    Self::Added(id) => id,
                }
            }

            pub fn name(&self) -> &str {
                match self {
                    $(Self::$variant => $id,)+
                    Self::Added(id) => id,
                }
            }
        }

        impl From<Id> for $name {
            fn from(id: Id) -> Self {
                Self::of(id)
            }
        }

        impl From<$name> for Id {
            fn from(kind: $name) -> Self {
                kind.id()
            }
        }
    };
}

kinds! {
    /// A kind of weapon in the catacombs. Every runner has the fist, and the others are found.
    WeaponKind { Fist = "fist", Stick = "stick", Bow = "bow", Revolver = "revolver" }
}
kinds! {
    /// A kind of enemy in the catacombs.
    EnemyKind { Rat = "rat", Spider = "spider", Skeleton = "skeleton" }
}
kinds! {
    /// Something other than a weapon that a runner can pick up.
    Bonus { Medkit = "medkit", Rage = "rage", Accuracy = "accuracy", Arrows = "arrows", Bullets = "bullets", Coins = "coins" }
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
    pub fn id(self) -> Id {
        match self {
            Self::Weapon(kind) => kind.id(),
            Self::Bonus(kind) => kind.id(),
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
            Self::Fist | Self::Stick | Self::Added(_) => None,
            Self::Bow => Some(Bonus::Arrows),
            Self::Revolver => Some(Bonus::Bullets),
        }
    }

    /// A ranged weapon is kept when it is empty, and any other breaks.
    pub fn is_ranged(self, rules: &CatacombRules) -> bool {
        self.ammunition().is_some() || rules.weapon(self).is_some_and(|weapon| weapon.ranged)
    }

    pub fn boosted_by(self, rules: &CatacombRules) -> Kit {
        if self.is_ranged(rules) { Kit::Accuracy } else { Kit::Rage }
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
