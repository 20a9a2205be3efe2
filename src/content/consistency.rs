//! The checks that involve more than one value. Single values are checked as they are read.

use super::files::{self, Files};
use crate::{
    document::{Problem, nearest},
    game::{
        Id, Named, Ratio, Rules,
        catacombs::{Census, Difficulty},
        nickname::MAX_LETTERS,
    },
};

pub fn check(rules: &Rules, files: &Files) -> Result<(), Problem> {
    let require = |holds: bool, file: &str, key: &str, cause: &str| {
        if holds { Ok(()) } else { Err(Problem::new(&files.path(file), cause).key(key)) }
    };
    let defined = |id: Id, known: Vec<&str>, file: &str, key: &str, table: &str| {
        let hint = nearest(&id, known.iter().copied()).map(|known| format!("; the nearest is `{known}`"));
        let cause = format!("`{id}` is not in {table}{}", hint.unwrap_or_default());
        require(known.contains(&&*id), file, key, &cause)
    };

    let (letters, start) = (rules.hero.nickname_letters, &rules.hero.start);
    let cause = format!("keep the range within 1 to {MAX_LETTERS}");
    require(letters.min >= 1 && letters.max <= MAX_LETTERS, files::HERO, "nickname_letters", &cause)?;
    let base = files.path(files::BASE).display().to_string();
    let armours = rules.base.armours.iter().map(|armour| &*armour.id).collect();
    defined(start.armour, armours, files::HERO, "start.armour", &base)?;
    let weapons = rules.base.weapons.iter().map(|weapon| &*weapon.id).collect();
    defined(start.weapon, weapons, files::HERO, "start.weapon", &base)?;

    for (index, hunt) in rules.hunts.kinds.iter().enumerate() {
        let key = format!("hunt[{index}].loot");
        require(!hunt.loot.is_empty(), files::HUNTS, &key, "list at least one item")?;
        for item in &hunt.loot {
            defined(*item, rules.hunts.prices.keys().map(|id| &**id).collect(), files::HUNTS, &key, "[prices]")?;
        }
    }

    for difficulty in Difficulty::all() {
        let (name, layout) = (difficulty.name(), rules.layouts.get(difficulty));
        let grows = *rules.catacombs.growth.get(difficulty) >= Ratio::ONE;
        require(grows, files::CATACOMBS, &format!("growth.{name}"), "use a number of 1 or more")?;
        let ordered = layout.board_min <= layout.board_max;
        require(ordered, files::DIFFICULTY, &format!("{name}.board_min"), "is above board_max")?;
        for rows in layout.board_min..=layout.board_max {
            for columns in rows..=layout.board_max {
                let needed = Census::of(rows * columns, layout).cells_needed();
                let cause = format!(
                    "a {rows}×{columns} board would need {needed} cells for the start, the stairs and its \
                     things; lower enemy_multiplier, bonus_multiplier, weapon_multiplier or tower_multiplier"
                );
                require(needed <= rows * columns, files::DIFFICULTY, name, &cause)?;
            }
        }
    }
    Ok(())
}
