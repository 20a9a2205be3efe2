//! Putting a hero where a test needs them, by editing their file as an operator could.

use serde_json::{Map, Value, json};

use super::{Bot, Home, Server};

pub const HERO: &str = "Survivor";
/// More of anything than a test can use up.
pub const PLENTY: u64 = 1_000_000;

impl Home {
    /// Starts with one player, [`HERO`], whose file has been given `patch`.
    pub fn stage(self, patch: Value) -> (Server, Bot) {
        let mut server = self.start();
        server.register(HERO);
        let bot = server.edit(HERO, |file| merge(file, patch));
        (server, bot)
    }
}

pub fn stage(patch: Value) -> (Server, Bot) {
    Home::new().stage(patch)
}

pub fn merge(into: &mut Value, patch: Value) {
    match (into, patch) {
        (Value::Object(into), Value::Object(patch)) => {
            patch.into_iter().for_each(|(key, value)| merge(into.entry(key).or_insert(Value::Null), value))
        }
        (into, patch) => *into = patch,
    }
}

/// A hero who neither dies, tires, runs out nor gains a level.
pub fn tireless(armour: &str, weapon: &str) -> Value {
    json!({"hero": {
        "level": 10_000, "hp": PLENTY, "energy": PLENTY, "max_energy": PLENTY, "ammo": PLENTY, "armour": armour,
        "weapon": weapon, "durability": {weapon: PLENTY}, "gifts": {"hp": PLENTY},
    }})
}

/// A hero at the first crate of a hunt.
pub fn hunting(kind: &str, encounter: Value) -> Value {
    json!({"hero": {"hunt": {"kind": kind, "crates_done": 0, "zombies_active": false, "threat": 1, "encounter": encounter}}})
}

pub fn zombie() -> Value {
    json!({"type": "Zombie", "attrs": {"kind": "normal", "hp": 100}})
}

pub fn lurker() -> Value {
    json!({"type": "Stealth", "attrs": {"stone_thrown": false}})
}

/// A run on easy, level 3, at the top left of this board; with no rows, on the stairs after it.
///
/// `r` is a rat that falls to one blow, `R` one that kills with one, `S` a sturdy spider, `$` 60
/// coins, `m` a medkit, `g` rage, `b` a bow, `a` 5 arrows and `T` a tower.
pub fn running(rows: &[&str]) -> Value {
    let enemy = |kind, hp: u64, max_damage: u64| json!({"type": kind, "attrs": {"level": 1, "hp": hp, "max_hp": hp, "max_damage": max_damage, "coins": 40}});
    let bonus = |kind, amount: u64| json!({"type": kind, "attrs": {"amount": amount}});
    let mut objects = Map::new();
    for (row, cells) in (1..).zip(rows) {
        for (column, cell) in (1..).zip(cells.chars()) {
            let object = match cell {
                'r' => enemy("Rat", 1, 10),
                'R' => enemy("Rat", PLENTY, PLENTY),
                'S' => enemy("Spider", PLENTY, 2),
                '$' => bonus("Coins", 60),
                'm' => bonus("Medkit", 1),
                'g' => bonus("Rage", 1),
                'a' => bonus("Arrows", 5),
                'b' => json!({"type": "Bow", "attrs": {"ammo": 12, "max_damage": 35}}),
                'T' => json!({"type": "Tower", "attrs": {"radius": 2}}),
                _ => continue,
            };
            objects.insert(format!("{row},{column}"), object);
        }
    }
    let board = rows.first().map(|first| {
        let fog = vec!["?".repeat(first.len()); rows.len()];
        json!({"rows": rows.len(), "columns": first.len(), "position": [1, 1], "fog": fog, "objects": objects})
    });
    let player = json!({
        "hp": 150, "max_hp": 150, "coins": 200, "inventory": [{"type": "Fist", "attrs": {"max_damage": 20}}],
        "fight": null, "dice": {"seed": "07".repeat(32), "position": 0},
    });
    json!({
        "hero": {"in_catacombs": true},
        "save": {"difficulty": "easy", "current_level": 3, "player": player, "board": board},
    })
}

pub fn with(mut patch: Value, more: Value) -> Value {
    merge(&mut patch, more);
    patch
}
