//! Makes the checks that involve more than one value. Single values are checked as they are read.
//!
//! [`check`] finds errors, and [`unnamed`] finds what deserves only a warning.

use std::{collections::BTreeSet, path::Path};

use super::{
    Locale,
    files::{self, Files},
};
use crate::{
    rules::{
        Id, Named, Ratio, Rules,
        career::KEEPER,
        catacombs::{Bonus, Census, Difficulty, EnemyKind, WeaponKind},
        nickname::MAX_LETTERS,
        tables::{Benefit, CareerRules, Recipe},
    },
    textfile::{Problem, nearest},
};

/// Fails on the first value that contradicts another, or that names something which is not defined.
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

    let hunts = format!("[prices] of {}", files.path(files::HUNTS).display());
    let item = |id: &Id, file: &str, key: &str| {
        defined(*id, rules.hunts.prices.keys().map(|id| &**id).collect(), file, key, &hunts)
    };
    let materials = |recipe: &Recipe, key: &str| recipe.materials.keys().try_for_each(|id| item(id, files::HOME, key));
    materials(&rules.home.farm.rig, "farm.rig.materials")?;
    item(&rules.home.farm.battery, files::HOME, "farm.battery")?;
    rules.home.unpack.keys().try_for_each(|id| item(id, files::HOME, "unpack"))?;
    for (index, attachment) in rules.home.attachments().iter().enumerate() {
        let weapons = rules.base.weapons.iter().map(|weapon| &*weapon.id).collect();
        defined(attachment.weapon, weapons, files::HOME, &format!("attachment[{index}].weapon"), &base)?;
        materials(&attachment.recipe, &format!("attachment[{index}].recipe.materials"))?;
    }

    for (index, hunt) in rules.hunts.kinds.iter().enumerate() {
        let key = format!("hunt[{index}].loot");
        require(!hunt.loot.is_empty(), files::HUNTS, &key, "list at least one item")?;
        hunt.loot.iter().try_for_each(|id| item(id, files::HUNTS, &key))?;
        for id in &hunt.zombies {
            let zombies = rules.hunts.zombies.iter().map(|zombie| &*zombie.id).collect();
            defined(*id, zombies, files::HUNTS, &format!("hunt[{index}].zombies"), "the list [[zombie]]")?;
        }
    }
    let cause = "give at least one zombie a frequency above 0, since a siege needs them";
    require(!rules.hunts.pool(None).is_empty(), files::HUNTS, "zombie", cause)?;

    let catacombs = &rules.catacombs;
    for (kind, bonus) in &catacombs.bonuses.added {
        let key = format!("bonuses.{}", kind.name());
        require(
            matches!(kind, Bonus::Added(_)),
            files::CATACOMBS,
            &key,
            "a built-in bonus has this id; choose another",
        )?;
        let cause = "a bonus names a `weapon` if it gives \"uses\", and only then";
        require(bonus.weapon.is_some() == (bonus.gives == Benefit::Uses), files::CATACOMBS, &key, cause)?;
        if let Some(weapon) = bonus.weapon {
            let weapons: Vec<WeaponKind> = catacombs.weapon_kinds().collect();
            let known = weapons.iter().map(WeaponKind::name).collect();
            defined(weapon.id(), known, files::CATACOMBS, &format!("{key}.weapon"), "[weapons]")?;
        }
    }
    for kind in catacombs.weapon_kinds() {
        let as_bonus = Bonus::of(kind.id());
        let is_taken = kind == WeaponKind::Fist
            || !matches!(as_bonus, Bonus::Added(_))
            || catacombs.bonuses.added.contains_key(&as_bonus);
        require(
            !is_taken,
            files::CATACOMBS,
            &format!("weapons.{}", kind.name()),
            "the fist or a bonus has this id; choose another",
        )?;
    }
    let has_a_keeper = catacombs.enemy_kinds().any(|kind| kind.name() == KEEPER);
    require(
        !has_a_keeper,
        files::CATACOMBS,
        &format!("enemies.{KEEPER}"),
        "this id stands for whoever guards the stairs; choose another",
    )?;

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

/// Lists the things that need names. Each entry has the first word of their messages, their file and their ids.
pub fn named_things(rules: &Rules) -> [(&'static str, &'static str, Vec<Id>); 15] {
    let CareerRules { achievements, contracts, monuments } = &*rules.career;
    [
        ("enemy", files::CATACOMBS, rules.catacombs.enemy_kinds().map(EnemyKind::id).collect()),
        ("find", files::CATACOMBS, rules.catacombs.weapon_kinds().map(WeaponKind::id).collect()),
        ("find", files::CATACOMBS, rules.catacombs.bonuses.added.keys().map(|kind| kind.id()).collect()),
        ("item", files::HUNTS, rules.hunts.prices.keys().copied().collect()),
        ("hunt", files::HUNTS, rules.hunts.kinds.iter().map(|row| row.id).collect()),
        ("zombie", files::HUNTS, rules.hunts.zombies.iter().map(|row| row.id).collect()),
        ("armour", files::BASE, rules.base.armours.iter().map(|row| row.id).collect()),
        ("weapon", files::BASE, rules.base.weapons.iter().map(|row| row.id).collect()),
        ("attachment", files::HOME, rules.home.attachments().iter().map(|row| row.id).collect()),
        ("achievement", files::ACHIEVEMENTS, achievements.iter().map(|row| row.id).collect()),
        ("title", files::ACHIEVEMENTS, achievements.iter().filter(|row| row.title).map(|row| row.id).collect()),
        (
            "area",
            files::ACHIEVEMENTS,
            BTreeSet::from_iter(achievements.iter().map(|row| row.area)).into_iter().collect(),
        ),
        ("contract", files::CONTRACTS, contracts.kinds.iter().map(|row| row.id).collect()),
        ("item", files::CONTRACTS, vec![contracts.pay.trophy.item, contracts.streak.prize.item]),
        ("monument", files::MONUMENTS, monuments.kinds.iter().map(|row| row.id).collect()),
    ]
}

/// Lists the things that lack a name in some language, which players would see as a bare id.
pub fn unnamed(rules: &Rules, locales: &[Locale], files: &Files) -> Vec<Problem> {
    let (things, mut problems) = (named_things(rules), Vec::new());
    for locale in locales {
        let (language, code) = (locale.language, locale.code());
        let mut expect = |file: &Path, id: Id, message: String| {
            let cause = format!("has no name in {code}; add `{message} = ...` to a file in locales/{code}");
            if locale.plain(&message).is_none() {
                problems.push(Problem::new(file, cause).key(id));
            }
        };
        expect(Path::new("locales"), language, format!("choice-{language}"));
        for (group, file, ids) in &things {
            for id in ids {
                expect(&files.path(file), *id, format!("{group}-{id}"));
            }
        }
    }
    problems
}
