//! What a player might do next. [`next`] picks the [`Goal`] to suggest.

use super::{
    farm,
    workshop::{self, Supply},
};
use crate::rules::{
    Amount, Id, Rules, Survivor,
    catacombs::{Difficulty, Score},
};

/// A hero who is down to a third of something should see to it first.
const LOW: u64 = 3;

/// One suggestion for a player at the base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Goal {
    Heal,
    Rest,
    Restock,
    Repair,
    Collect { coins: u64 },
    Charge,
    Weapon { weapon: Id, short_by: u64 },
    Rig,
    Attachment(Id),
    FirstRecord,
    Record { difficulty: Difficulty, best: Score },
}

/// Picks the goal to suggest. Upkeep that the hero can afford comes first, and then the nearest of the long goals.
pub fn next(survivor: &Survivor, rules: &Rules, now_ms: u64) -> Goal {
    let (hero, terms) = (&survivor.hero, &rules.home.farm);
    let (bench, farm) = (&rules.base.bench, farm::at(hero, now_ms, rules));
    let can_buy = |supply| workshop::check_buy(hero, supply, Amount::All, rules).is_ok();
    let coins = farm.waiting(terms);
    let upkeep = [
        (hero.hp <= hero.max_hp(rules) / 2 && can_buy(Supply::Health), Goal::Heal),
        (hero.energy <= hero.max_energy / LOW && !hero.rested, Goal::Rest),
        (hero.ammo <= bench.ammo_max / LOW && can_buy(Supply::Ammo), Goal::Restock),
        (hero.durability() <= bench.durability / LOW && workshop::check_repair(hero, rules).is_ok(), Goal::Repair),
        (coins > terms.coins_per_hour(), Goal::Collect { coins }),
        (farm.rigs > 0 && farm.charge_ms == 0, Goal::Charge),
    ];
    let first_weapon = || {
        let for_sale = || rules.base.weapons.iter().filter(|weapon| weapon.price > 0);
        let cheapest = for_sale().min_by_key(|weapon| weapon.price)?;
        let goal = Goal::Weapon { weapon: cheapest.id, short_by: cheapest.price.saturating_sub(hero.coins) };
        for_sale().all(|weapon| !hero.weapons.contains_key(&weapon.id)).then_some(goal)
    };
    let attachment = || {
        let mut possible = rules.home.attachments().iter().filter(|made| hero.weapons.contains_key(&made.weapon));
        possible.find(|made| !hero.attachments.contains(&made.id)).map(|made| Goal::Attachment(made.id))
    };
    let record = || {
        let difficulty = survivor.last_difficulty.or(survivor.records.keys().next().copied())?;
        Some(Goal::Record { difficulty, best: *survivor.records.get(&difficulty)? })
    };
    (upkeep.into_iter().find_map(|(applies, goal)| applies.then_some(goal)))
        .or_else(first_weapon)
        .or((farm.rigs == 0).then_some(Goal::Rig))
        .or(survivor.records.is_empty().then_some(Goal::FirstRecord))
        .or_else(attachment)
        .or(farm.next_rig(terms).map(|_| Goal::Rig))
        .or_else(record)
        .unwrap_or(Goal::FirstRecord)
}
