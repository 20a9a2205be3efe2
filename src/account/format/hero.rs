//! [`StoredHero`] is the `hero` of a player file.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::StoredDice;
use crate::rules::{
    Hero, Id, Nickname, Ratio, Survivor,
    backpack::Backpack,
    base::{buyer::Remark, farm::Farm},
    catacombs::{
        Difficulty, Run, Score,
        daily::{Daily, Day},
    },
    hunts::{
        combat::Zombie,
        hunt::{Encounter, Hunt},
        risen::RisenIdentity,
    },
    levels::{Gift, Gifts},
    number::COUNTER_MAX,
};

/// All of a survivor but their runs and records.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct StoredHero {
    level: u64,
    xp: u64,
    hp: u64,
    energy: u64,
    max_energy: u64,
    coins: u64,
    ammo: u64,
    medkits: u64,
    base_damage: u64,
    armour: Id,
    weapon: Id,
    durability: BTreeMap<Id, u64>,
    #[serde(with = "stacks")]
    backpack: Backpack,
    #[serde(default, with = "stacks", skip_serializing_if = "Backpack::is_empty")]
    stash: Backpack,
    knows_of_stash: bool,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    attachments: BTreeSet<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    farm: Option<StoredFarm>,
    gifts: StoredGifts,
    rested: bool,
    last_buyer_line: Option<StoredRemark>,
    hunt: Option<StoredHunt>,
    in_catacombs: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    in_daily: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_daily: Option<Day>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fortified: Option<u64>,
    last_difficulty: Option<Difficulty>,
    dice: StoredDice,
    pub revision: u64,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct StoredFarm {
    rigs: u64,
    #[serde(default)]
    charge_ms: u64,
    #[serde(default)]
    worked_ms: u64,
    #[serde(default)]
    paid: u64,
    #[serde(default)]
    counted_to_ms: u64,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct StoredGifts {
    hp: u64,
    damage: Ratio,
    loot_speed: Ratio,
    instant_kill: Ratio,
    absorption: Ratio,
    waiting: u64,
    offer: Vec<Gift>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct StoredRemark {
    topic: Id,
    index: u64,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct StoredHunt {
    kind: Id,
    crates_done: u64,
    zombies_active: bool,
    threat: u64,
    encounter: Option<StoredEncounter>,
    #[serde(default)]
    place: u64,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, tag = "type", content = "attrs")]
enum StoredEncounter {
    Zombie { kind: Id, hp: u64 },
    Risen { kind: Id, hp: u64, id: u64, name: Nickname },
    Stealth { stone_thrown: bool },
}

impl StoredHero {
    pub fn of(survivor: &Survivor) -> Self {
        let hero = &survivor.hero;
        let Gifts { hp, damage, loot_speed, instant_kill, absorption, waiting, offer } = hero.gifts.clone();
        let Farm { rigs, charge_ms, worked_ms, paid, counted_to_ms } = hero.farm;
        Self {
            level: hero.level,
            xp: hero.xp,
            hp: hero.hp,
            energy: hero.energy,
            max_energy: hero.max_energy,
            coins: hero.coins,
            ammo: hero.ammo,
            medkits: hero.medkits,
            base_damage: hero.base_damage,
            armour: hero.armour,
            weapon: hero.weapon,
            durability: hero.weapons.clone(),
            backpack: hero.backpack.clone(),
            stash: hero.stash.clone(),
            knows_of_stash: hero.knows_of_stash,
            attachments: hero.attachments.clone(),
            farm: (rigs > 0).then_some(StoredFarm { rigs, charge_ms, worked_ms, paid, counted_to_ms }),
            gifts: StoredGifts { hp, damage, loot_speed, instant_kill, absorption, waiting, offer },
            rested: hero.rested,
            last_buyer_line: hero.last_remark.map(|Remark { topic, index }| StoredRemark { topic, index }),
            hunt: survivor.hunt.clone().map(StoredHunt::of),
            in_catacombs: survivor.in_catacombs,
            in_daily: survivor.in_daily,
            last_daily: survivor.last_daily,
            fortified: Some(hero.fortified).filter(|coins| *coins > 0),
            last_difficulty: survivor.last_difficulty,
            dice: (&survivor.dice).into(),
            revision: survivor.revision,
        }
    }

    pub fn open(self, run: Option<Run>, daily: Option<Box<Daily>>, records: BTreeMap<Difficulty, Score>) -> Survivor {
        let StoredGifts { hp, damage, loot_speed, instant_kill, absorption, waiting, offer } = self.gifts;
        let farm = |StoredFarm { rigs, charge_ms, worked_ms, paid, counted_to_ms }| Farm {
            rigs: rigs.min(COUNTER_MAX),
            charge_ms,
            worked_ms,
            paid,
            counted_to_ms,
        };
        let hero = Hero {
            level: self.level,
            xp: self.xp,
            hp: self.hp,
            energy: self.energy,
            max_energy: self.max_energy,
            coins: self.coins,
            ammo: self.ammo,
            medkits: self.medkits,
            base_damage: self.base_damage,
            armour: self.armour,
            weapon: self.weapon,
            weapons: self.durability,
            backpack: self.backpack,
            stash: self.stash,
            knows_of_stash: self.knows_of_stash,
            attachments: self.attachments,
            farm: self.farm.map(farm).unwrap_or_default(),
            gifts: Gifts { hp, damage, loot_speed, instant_kill, absorption, waiting, offer },
            rested: self.rested,
            last_remark: self.last_buyer_line.map(|StoredRemark { topic, index }| Remark { topic, index }),
            fortified: self.fortified.unwrap_or(0).min(COUNTER_MAX),
        };
        Survivor {
            hero,
            hunt: self.hunt.map(StoredHunt::open),
            run,
            in_catacombs: self.in_catacombs,
            daily,
            in_daily: self.in_daily,
            last_daily: self.last_daily,
            last_difficulty: self.last_difficulty,
            records,
            dice: self.dice.into(),
            revision: self.revision,
        }
    }
}

impl StoredHunt {
    fn of(Hunt { kind, crates_done, zombies_active, threat, encounter, place }: Hunt) -> Self {
        let encounter = encounter.map(|encounter| match encounter {
            Encounter::Fight(Zombie { kind, hp, risen: None }) => StoredEncounter::Zombie { kind, hp },
            Encounter::Fight(Zombie { kind, hp, risen: Some(RisenIdentity { id, name }) }) => {
                StoredEncounter::Risen { kind, hp, id, name }
            }
            Encounter::Stealth { stone_thrown } => StoredEncounter::Stealth { stone_thrown },
        });
        Self { kind, crates_done, zombies_active, threat, encounter, place }
    }

    fn open(self) -> Hunt {
        let Self { kind, crates_done, zombies_active, threat, encounter, place } = self;
        let encounter = encounter.map(|encounter| match encounter {
            StoredEncounter::Zombie { kind, hp } => Encounter::Fight(Zombie { kind, hp, risen: None }),
            StoredEncounter::Risen { kind, hp, id, name } => {
                Encounter::Fight(Zombie { kind, hp, risen: Some(RisenIdentity { id, name }) })
            }
            StoredEncounter::Stealth { stone_thrown } => Encounter::Stealth { stone_thrown },
        });
        Hunt { kind, crates_done, zombies_active, threat, encounter, place }
    }
}

/// This stores a backpack, for `#[serde(with)]`.
pub mod stacks {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::rules::{
        Id,
        backpack::{Backpack, Stack},
    };

    #[derive(Deserialize, Serialize)]
    #[serde(deny_unknown_fields)]
    struct StoredStack {
        item: Id,
        count: u64,
        price: u64,
    }

    pub fn serialize<S: Serializer>(items: &Backpack, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(items.stacks().iter().map(|&Stack { item, count, price }| StoredStack {
            item,
            count,
            price,
        }))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Backpack, D::Error> {
        let stacks = Vec::deserialize(from)?.into_iter();
        Ok(stacks.map(|StoredStack { item, count, price }| Stack { item, count, price }).collect())
    }
}
