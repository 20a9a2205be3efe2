//! An [`Object`] is whatever is on a board or in the runner's hands.

use serde::{Deserialize, Serialize};

use crate::rules::{
    Id,
    catacombs::{Bonus, Enemy, EnemyKind, Thing, Weapon, WeaponKind},
};

/// A thing, tagged with its type. The last three types are for the kinds that the content adds, and `kind` says which.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, tag = "type", content = "attrs")]
pub enum Object {
    Fist { max_damage: u64 },
    Stick { durability: u64, max_damage: u64 },
    Bow { ammo: u64, max_damage: u64 },
    Revolver { ammo: u64, max_damage: u64 },
    Medkit { amount: u64 },
    Rage { amount: u64 },
    Accuracy { amount: u64 },
    Arrows { amount: u64 },
    Bullets { amount: u64 },
    Coins { amount: u64 },
    Tower { radius: u64 },
    Rat(EnemyAttrs),
    Spider(EnemyAttrs),
    Skeleton(EnemyAttrs),
    Weapon { kind: Id, uses: u64, max_damage: u64 },
    Bonus { kind: Id, amount: u64 },
    Enemy { kind: Id, level: u64, hp: u64, max_hp: u64, max_damage: u64, coins: u64 },
}

/// An enemy's figures, as a save stores them.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyAttrs {
    level: u64,
    hp: u64,
    max_hp: u64,
    max_damage: u64,
    coins: u64,
}

impl From<Thing> for Object {
    fn from(thing: Thing) -> Self {
        match thing {
            Thing::Weapon(Weapon { kind, max_damage, uses }) => match kind {
                WeaponKind::Fist => Self::Fist { max_damage },
                WeaponKind::Stick => Self::Stick { durability: uses, max_damage },
                WeaponKind::Bow => Self::Bow { ammo: uses, max_damage },
                WeaponKind::Revolver => Self::Revolver { ammo: uses, max_damage },
                WeaponKind::Added(kind) => Self::Weapon { kind, uses, max_damage },
            },
            Thing::Bonus(bonus, amount) => match bonus {
                Bonus::Medkit => Self::Medkit { amount },
                Bonus::Rage => Self::Rage { amount },
                Bonus::Accuracy => Self::Accuracy { amount },
                Bonus::Arrows => Self::Arrows { amount },
                Bonus::Bullets => Self::Bullets { amount },
                Bonus::Coins => Self::Coins { amount },
                Bonus::Added(kind) => Self::Bonus { kind, amount },
            },
            Thing::Tower { radius } => Self::Tower { radius },
            Thing::Enemy(Enemy { kind, level, hp, max_hp, max_damage, coins }) => {
                let attrs = EnemyAttrs { level, hp, max_hp, max_damage, coins };
                match kind {
                    EnemyKind::Rat => Self::Rat(attrs),
                    EnemyKind::Spider => Self::Spider(attrs),
                    EnemyKind::Skeleton => Self::Skeleton(attrs),
                    EnemyKind::Added(kind) => Self::Enemy { kind, level, hp, max_hp, max_damage, coins },
                }
            }
        }
    }
}

impl From<Object> for Thing {
    fn from(object: Object) -> Self {
        let weapon = |kind, max_damage, uses| Self::Weapon(Weapon { kind, max_damage, uses });
        let enemy = |kind, EnemyAttrs { level, hp, max_hp, max_damage, coins }| {
            Self::Enemy(Enemy { kind, level, hp, max_hp, max_damage, coins })
        };
        match object {
            Object::Fist { max_damage } => weapon(WeaponKind::Fist, max_damage, 0),
            Object::Stick { durability, max_damage } => weapon(WeaponKind::Stick, max_damage, durability),
            Object::Bow { ammo, max_damage } => weapon(WeaponKind::Bow, max_damage, ammo),
            Object::Revolver { ammo, max_damage } => weapon(WeaponKind::Revolver, max_damage, ammo),
            Object::Medkit { amount } => Self::Bonus(Bonus::Medkit, amount),
            Object::Rage { amount } => Self::Bonus(Bonus::Rage, amount),
            Object::Accuracy { amount } => Self::Bonus(Bonus::Accuracy, amount),
            Object::Arrows { amount } => Self::Bonus(Bonus::Arrows, amount),
            Object::Bullets { amount } => Self::Bonus(Bonus::Bullets, amount),
            Object::Coins { amount } => Self::Bonus(Bonus::Coins, amount),
            Object::Tower { radius } => Self::Tower { radius },
            Object::Rat(attrs) => enemy(EnemyKind::Rat, attrs),
            Object::Spider(attrs) => enemy(EnemyKind::Spider, attrs),
            Object::Skeleton(attrs) => enemy(EnemyKind::Skeleton, attrs),
            Object::Weapon { kind, uses, max_damage } => weapon(WeaponKind::of(kind), max_damage, uses),
            Object::Bonus { kind, amount } => Self::Bonus(Bonus::of(kind), amount),
            Object::Enemy { kind, level, hp, max_hp, max_damage, coins } => {
                enemy(EnemyKind::of(kind), EnemyAttrs { level, hp, max_hp, max_damage, coins })
            }
        }
    }
}
