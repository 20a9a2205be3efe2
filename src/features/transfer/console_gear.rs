//! The console game added gifts to the armour's numbers and didn't store which armour it was. This
//! takes them apart again.

use super::console_sheet::Sheet;
use crate::{
    rules::{Hero, Ratio, Rules, tables::Armour},
    textfile::Problem,
};

const KEYS: [&str; 4] = ["Поглощение", "Множитель_урона", "Множитель_лута", "Макс_здоровье"];
const INSTANT_KILL: &str = "Мгновенное_убийство";
/// This is the most that a [`Ratio`] holds.
const LARGEST: f64 = 1e6;

fn numbers(armour: &Armour) -> [f64; 4] {
    [armour.absorption.as_f64(), armour.damage.as_f64(), armour.loot_speed.as_f64(), armour.max_hp as f64]
}

/// That game summed floats, so the last digits are noise.
fn tidy(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}

/// `hero` holds their weapon already.
pub fn read(sheet: &mut Sheet, hero: &mut Hero, rules: &Rules) -> Result<(), Problem> {
    let gifts = &rules.hero.gifts;
    let mut written = numbers(hero.worn(rules));
    for (number, key) in written.iter_mut().zip(KEYS) {
        *number = sheet.number(key)?.map_or(*number, |number| tidy(number.clamp(-1e15, 1e15)));
    }
    let one_gift = [gifts.absorption.as_f64(), gifts.damage.as_f64(), gifts.loot_speed.as_f64(), gifts.hp as f64];
    // A misfit is counted in gifts: first by how much the armour is above the file, and then by how much it leaves over.
    let misfit = |armour: &Armour| {
        let differences = written.into_iter().zip(numbers(armour)).map(|(written, own)| tidy(written - own));
        let in_gifts = differences.zip(one_gift).map(|(difference, gift)| difference / gift.max(1e-6));
        in_gifts.fold((0.0, 0.0), |(above, over): (f64, f64), gifts| (above + (-gifts).max(0.0), over + gifts.max(0.0)))
    };
    let by_misfit = |a: &&Armour, b: &&Armour| misfit(a).partial_cmp(&misfit(b)).unwrap_or(std::cmp::Ordering::Equal);
    let armour = rules.base.armours.iter().min_by(by_misfit).unwrap_or(hero.worn(rules));
    hero.armour = armour.id;

    let own_kill = hero.held(rules).instant_kill.as_f64();
    let kill = sheet.number(INSTANT_KILL)?.map_or(own_kill, tidy);
    let mut gift = |key: &str, written: f64, own: f64, cap: f64| {
        let kept = written.min(cap).max(own);
        if kept != written && sheet.text(key).is_some() {
            sheet.changes.push(format!("{key}: {written} became {kept}"));
        }
        tidy(kept - own)
    };
    let ratio = |number: f64| Ratio::try_from(number.min(LARGEST)).unwrap_or_default();
    let ([absorption, damage, loot_speed, max_hp], [absorption_key, damage_key, loot_key, hp_key]) = (written, KEYS);
    hero.gifts.absorption =
        ratio(gift(absorption_key, absorption, armour.absorption.as_f64(), gifts.absorption_cap.as_f64()));
    hero.gifts.damage = ratio(gift(damage_key, damage, armour.damage.as_f64(), LARGEST));
    hero.gifts.loot_speed = ratio(gift(loot_key, loot_speed, armour.loot_speed.as_f64(), LARGEST));
    hero.gifts.hp = gift(hp_key, max_hp, armour.max_hp as f64, f64::MAX).round() as u64;
    hero.gifts.instant_kill = ratio(gift(INSTANT_KILL, kill, own_kill, gifts.instant_kill_cap.as_f64()));
    Ok(())
}
