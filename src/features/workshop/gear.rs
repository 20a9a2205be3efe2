//! The menus of armour and weapons.

use super::WORKSHOP;
use crate::{
    framework::{Behaviour, Command, Screen, Topic, View, menu},
    rules::{
        Id, Ratio,
        base::workshop::{Wear, Wield, WieldOwned},
    },
    text::{Canvas, Tone, Value, coins, say},
};

static ARMOUR: Screen = Screen::below(&WORKSHOP, "armour");
static WEAPONS: Screen = Screen::below(&WORKSHOP, "weapons");

pub const OPEN_ARMOUR: Command = Command::opening("armour", &ARMOUR).on(&WORKSHOP, 1).after_verb("buy");
pub const OPEN_WEAPONS: Command = Command::opening("weapons", &WEAPONS).on(&WORKSHOP, 2).after_verb("buy");
pub const WEAR: Command = Command::for_each(
    "armour",
    |view| view.rules.base.armours.iter().map(|armour| armour.id).collect(),
    Behaviour::Play(|armour| Some(Box::new(Wear { armour }))),
)
.on(&ARMOUR, 1)
.after_verb("buy")
.about(about_armour);
pub const WIELD: Command = Command::for_each(
    "weapon",
    |view| view.rules.base.weapons.iter().map(|weapon| weapon.id).collect(),
    Behaviour::Play(|weapon| Some(Box::new(Wield { weapon }))),
)
.on(&WEAPONS, 1)
.after_verb("buy")
.priced(price_of_weapon)
.about(about_weapon);
/// These two are in no menu, and are only typed after their verb.
pub const WEAR_ANYWHERE: Command = Command { menu: None, ..WEAR.after_verb("wear") };
pub const WIELD_OWNED: Command = Command {
    menu: None,
    behaviour: Behaviour::Play(|weapon| Some(Box::new(WieldOwned(Wield { weapon })))),
    ..WIELD.after_verb("wear")
};

pub const ARMOUR_TOPIC: Topic = Topic { position: 8, id: "armour", write: explain_armour };
pub const WEAPONS_TOPIC: Topic = Topic { position: 9, id: "weapons", write: explain_weapons };

fn about_armour(view: &View, id: Id) -> Option<String> {
    let (words, armour) = (view.words(), view.rules.base.armours.get(id));
    let (absorption, hp, damage, speed) = (armour.absorption, armour.max_hp, armour.damage, armour.loot_speed);
    let mut parts = vec![say!(words, "about-armour_piece", absorption, hp, damage, speed)];
    if armour.stealth != Ratio::ZERO {
        let better = armour.stealth > Ratio::ZERO;
        parts.push(say!(words, "about-armour_piece.stealth", stealth = armour.stealth, better));
    }
    let hp_lost = Wear { armour: id }.trims(view.hero()?, view.rules);
    parts.extend((hp_lost > 0).then(|| say!(words, "armour_trims", hp_lost)));
    parts.extend((id == view.hero()?.armour).then(|| say!(words, "about-armour_piece.worn")));
    Some(parts.join(", "))
}

fn price_of_weapon(view: &View, id: Id) -> Option<u64> {
    (!view.hero()?.weapons.contains_key(&id)).then(|| view.rules.base.weapons.get(id).price)
}

fn about_weapon(view: &View, id: Id) -> Option<String> {
    let (words, rules, hero) = (view.words(), view.rules, view.hero()?);
    let weapon = rules.base.weapons.get(id);
    let terms = match hero.weapons.get(&id) {
        Some(&durability) => say!(words, "about-weapon.owned", held = id == hero.weapon, durability),
        None => say!(words, "about-weapon.price", price = coins(weapon.price)),
    };
    let (damage, speed) = (Value::Factor(hero.weapon_damage(weapon, rules)), Value::Factor(weapon.loot_speed));
    let mut parts = vec![say!(words, "about-weapon", terms, damage, chance = hero.hit_chance(weapon, rules), speed)];
    for (key, chance) in
        [("about-weapon.instant_kill", weapon.instant_kill), ("about-weapon.double_shot", weapon.double_shot)]
    {
        parts.extend((chance > Ratio::ZERO).then(|| say!(words, key, chance)));
    }
    Some(parts.join(", "))
}

fn explain_armour(canvas: &mut Canvas, view: &View) {
    canvas.line(Tone::Plain, &say!(view.words(), "manual-armour"));
    canvas.table(&menu::menu_rows(view, &ARMOUR));
}

fn explain_weapons(canvas: &mut Canvas, view: &View) {
    canvas.line(Tone::Plain, &say!(view.words(), "manual-weapons", durability = view.rules.base.bench.durability));
    canvas.table(&menu::menu_rows(view, &WEAPONS));
}
