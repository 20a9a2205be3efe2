//! The hero of the console game, from its `save.txt`.

use std::{ops::RangeInclusive, path::Path};

use super::{console_gear, console_sheet::Sheet};
use crate::{
    rules::{Hero, Id, Rules, number::COUNTER_MAX},
    textfile::Problem,
};

const KEYS: [&str; 23] = [
    "Имя",
    "Здоровье",
    "Деньги",
    "Уровень",
    "Опыт",
    "Патроны",
    "Аптечки",
    "Прочность оружия",
    "Максимальная энергия",
    "Урон",
    "Оружие_тип",
    "Поглощение",
    "Множитель_урона",
    "Множитель_лута",
    "Макс_здоровье",
    "Мгновенное_убийство",
    // These follow from the weapon, or don't last.
    "Множитель_оружия",
    "Меткость",
    "Скорость_лута_оружия",
    "Двойной_выстрел",
    "Шанс_уклонения",
    "Множитель_зомби",
    "Регистрация",
];
const WEAPONS: [&str; 5] = ["pistol", "ak47", "awp", "lr300", "mp5"];
/// That game could roll this much for a hero.
const BASE_DAMAGE: RangeInclusive<u64> = 21..=60;

/// `hero` is a new one, and keeps whatever the file lacks. Returns the name in the file.
pub fn read(
    file: &Path,
    text: &str,
    hero: &mut Hero,
    rules: &Rules,
    changes: &mut Vec<String>,
) -> Result<Option<String>, Problem> {
    let (mut sheet, bench) = (Sheet::read(file, text, &KEYS, changes)?, &rules.base.bench);
    hero.weapon = weapon(&sheet, rules)?.unwrap_or(hero.weapon);
    hero.weapons.insert(hero.weapon, sheet.count("Прочность оружия", bench.durability, 0..=bench.durability)?);
    console_gear::read(&mut sheet, hero, rules)?;
    hero.hp = sheet.count("Здоровье", hero.hp, 1..=hero.max_hp(rules))?;
    hero.coins = sheet.count("Деньги", hero.coins, 0..=COUNTER_MAX)?;
    hero.level = sheet.count("Уровень", hero.level, 1..=COUNTER_MAX)?;
    hero.xp = sheet.count("Опыт", hero.xp, 0..=COUNTER_MAX)?;
    hero.ammo = sheet.count("Патроны", hero.ammo, 0..=bench.ammo_max)?;
    hero.medkits = sheet.count("Аптечки", hero.medkits, 0..=bench.medkit_max)?;
    hero.base_damage = sheet.count("Урон", hero.base_damage, BASE_DAMAGE)?;
    hero.max_energy = sheet.count("Максимальная энергия", hero.max_energy, hero.max_energy..=COUNTER_MAX)?;
    hero.energy = hero.max_energy;
    Ok(sheet.text("Имя").map(str::to_owned))
}

fn weapon(sheet: &Sheet, rules: &Rules) -> Result<Option<Id>, Problem> {
    const KEY: &str = "Оружие_тип";
    let Some(written) = sheet.number(KEY)? else { return Ok(None) };
    let known = WEAPONS.into_iter().zip(0_u8..).find(|(_, number)| f64::from(*number) == written);
    let (name, _) = known.ok_or_else(|| sheet.problem(KEY, format!("{written} is no weapon; use 0 to 4")))?;
    let found = rules.base.weapons.find(Id::of(name)).map(|weapon| weapon.id);
    found.map(Some).ok_or_else(|| sheet.problem(KEY, format!("this server's content has no {name}")))
}
