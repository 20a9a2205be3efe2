//! Checks that each achievement and contract asks for something that a deed can show.

use std::collections::BTreeMap;

use super::files::{self, Files};
use crate::{
    rules::{
        Id, Rules,
        career::{Condition, DeedKind},
        catacombs::{EnemyKind, WeaponKind},
    },
    textfile::{Problem, nearest},
};

pub fn check(rules: &Rules, files: &Files) -> Result<(), Problem> {
    let check_conditions = |file: &str, row: String, deed: DeedKind, conditions: &BTreeMap<Id, Condition>| {
        conditions.iter().try_for_each(|(fact, condition)| match deed.fault_of(fact, *condition) {
            Some(cause) => Err(Problem::new(&files.path(file), cause).key(format!("{row}.when.{fact}"))),
            None => Ok(()),
        })
    };
    for (index, terms) in rules.career.achievements.iter().enumerate() {
        check_conditions(files::ACHIEVEMENTS, format!("achievement[{index}]"), terms.deed, &terms.when)?;
    }
    for (index, terms) in rules.career.contracts.kinds.iter().enumerate() {
        check_conditions(files::CONTRACTS, format!("contract[{index}]"), terms.deed, &terms.when)?;
        if terms.own_weapon && terms.deed != DeedKind::Kill {
            let cause = "only the deed `kill` is done with the hero's weapon";
            return Err(Problem::new(&files.path(files::CONTRACTS), cause).key(format!("contract[{index}].own_weapon")));
        }
    }
    Ok(())
}

/// Lists the conditions that name a zombie, a hunt or the like which the content lacks, and so can never be met.
pub fn unknown_names(rules: &Rules, files: &Files) -> Vec<Problem> {
    let known = |deed: DeedKind, fact: &str| -> Option<Vec<Id>> {
        Some(match (deed, fact) {
            (_, "zombie") => rules.hunts.zombies.iter().map(|row| row.id).collect(),
            (_, "hunt") => rules.hunts.kinds.iter().map(|row| row.id).collect(),
            (_, "armour") => rules.base.armours.iter().map(|row| row.id).collect(),
            (_, "enemy") => rules.catacombs.enemy_kinds().map(EnemyKind::id).collect(),
            (DeedKind::Kill, "weapon") => rules.base.weapons.iter().map(|row| row.id).collect(),
            (_, "weapon") => rules.catacombs.weapon_kinds().chain([WeaponKind::Fist]).map(WeaponKind::id).collect(),
            _ => return None,
        })
    };
    let career = &rules.career;
    let achievements =
        career.achievements.iter().map(|row| (files::ACHIEVEMENTS, "achievement", row.id, row.deed, &row.when));
    let contracts =
        career.contracts.kinds.iter().map(|row| (files::CONTRACTS, "contract", row.id, row.deed, &row.when));
    let mut problems = Vec::new();
    for (file, table, id, deed, conditions) in achievements.chain(contracts) {
        for (fact, condition) in conditions {
            if let (Condition::Name(name), Some(known)) = (condition, known(deed, fact))
                && !known.contains(name)
            {
                let hint =
                    nearest(name, known.iter().map(|id| &**id)).map(|known| format!("; the nearest is `{known}`"));
                let cause = format!("there is no {fact} `{name}`, so this can't be done{}", hint.unwrap_or_default());
                problems.push(Problem::new(&files.path(file), cause).key(format!("{table}.{id}.when.{fact}")));
            }
        }
    }
    problems
}
