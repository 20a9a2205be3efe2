//! Checks that each achievement and contract asks for something that a deed can show.

use std::collections::BTreeMap;

use super::files::{self, Files};
use crate::{
    rules::{
        Id, Rules,
        career::{Condition, DeedKind},
    },
    textfile::Problem,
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
