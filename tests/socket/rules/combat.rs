use std::collections::BTreeMap;

use serde_json::json;

use super::{Step, assert_chance, hunt, only, span, values};
use crate::support::{number, stage::*};

fn shoot(armour: &str, weapon: &str, shots: usize) -> Vec<Step> {
    let (_server, mut bot) = stage(tireless(armour, weapon));
    hunt(&mut bot, "risky", "shoot", shots).into_iter().filter(|step| step.command == "shoot").collect()
}

fn strikes(steps: &[Step], kind: &str) -> Vec<u64> {
    let by_kind = steps.iter().filter(|step| step.before["hunt"]["zombie"]["kind"] == kind);
    by_kind.filter_map(|step| Some(number(&step.after.event("struck")?["damage"]))).collect()
}

#[test]
fn a_shot_has_its_price_and_a_miss_is_answered() {
    let shots = shoot("starter", "pistol", 2000);
    for shot in &shots {
        assert_eq!(["energy", "ammo", "durability"].map(|field| shot.spent(field)), [5, 1, 1]);
        let struck = shot.after.event("struck").map(|struck| number(&struck["damage"]));
        assert_eq!((struck.is_some(), struck.unwrap_or(0)), (shot.after.event("miss").is_some(), shot.spent("hp")));
        assert_eq!(shot.after.event("kill").is_some(), shot.after.event("crate").is_some());
    }
    assert_chance(shots.iter().map(|shot| shot.after.event("hit").is_some()), 0.6);
    for part in ["head", "body", "limb"] {
        assert_chance(shots.iter().filter_map(|shot| Some(shot.after.event("hit")?["part"] == part)), 1.0 / 3.0);
    }
    assert_eq!(span(&values(&shots, "kill", "xp")), (20, 50));
    // 10-40, and 5-30 doubled, through an absorption of -5%.
    assert_eq!((span(&strikes(&shots, "normal")), span(&strikes(&shots, "fast"))), ((11, 42), (11, 63)));
}

#[test]
fn damage_is_base_times_part_times_armour_times_weapon() {
    for (armour, weapon, [head, body, limb]) in [
        ("starter", "pistol", [80, 40, 20]),
        ("heavy", "ak47", [90, 45, 22]),
        ("light", "awp", [220, 110, 55]),
        ("medium", "lr300", [123, 62, 31]),
        ("starter", "mp5", [80, 40, 20]),
    ] {
        let shots = shoot(armour, weapon, 40);
        let hits = shots.iter().flat_map(|shot| shot.after.events("hit"));
        let damage: BTreeMap<_, _> = hits.map(|hit| (hit["part"].as_str().unwrap(), number(&hit["damage"]))).collect();
        assert_eq!(damage, BTreeMap::from([("head", head), ("body", body), ("limb", limb)]), "{armour} {weapon}");
    }
}

#[test]
fn the_awp_kills_at_once_with_one_hit_in_twenty_and_heavy_armour_absorbs_three_quarters() {
    let shots = shoot("heavy", "awp", 1500);
    assert_chance(shots.iter().map(|shot| shot.after.event("hit").is_some()), 0.65);
    let hits = shots.iter().filter(|shot| shot.after.event("hit").is_some());
    assert_chance(hits.clone().map(|shot| shot.after.event("instant_kill").is_some()), 0.05);
    assert!(hits.clone().all(|shot| shot.after.event("instant_kill").is_none() || shot.after.event("kill").is_some()));
    assert_eq!((span(&strikes(&shots, "normal")), span(&strikes(&shots, "fast"))), ((3, 10), (3, 15)));
}

#[test]
fn the_mp5_fires_twice_after_one_hit_in_five_for_a_round_but_no_energy() {
    let shots = shoot("starter", "mp5", 1500);
    let survived = shots.iter().filter(|shot| shot.after.event("hit").is_some_and(|hit| hit["left"] != 0));
    assert_chance(survived.map(|shot| shot.after.events("hit").len() == 2), 0.2);
    for shot in shots.iter().filter(|shot| shot.after.events("hit").len() == 2) {
        assert_eq!(["energy", "ammo", "durability"].map(|field| shot.spent(field)), [5, 2, 2]);
    }
}

#[test]
fn accuracy_stops_at_a_certain_hit() {
    let home = crate::support::Home::new().retune("base.toml", "accuracy = 50", "accuracy = 900");
    let (_server, mut bot) = home.stage(tireless("starter", "awp"));
    assert!(bot.ok("stats").text().contains("hits 100%"));
    assert_eq!(values(&hunt(&mut bot, "risky", "shoot", 30), "hit", "damage").len(), 30);
}

#[test]
fn a_retreat_costs_fifteen_energy_and_the_crate_or_a_strike() {
    let (_server, mut bot) = stage(tireless("starter", "pistol"));
    let steps = hunt(&mut bot, "risky", "retreat", 200);
    let retreats = only(&steps, "retreat");
    assert_chance(retreats.iter().map(|step| step.after.screen() != "combat"), 0.7);
    for step in retreats {
        assert_eq!((step.spent("energy"), step.after.event("crate")), (15, None));
        assert_eq!(step.after.event("struck").is_some(), step.after.screen() == "combat");
        assert_eq!(step.after.screen() == "base", step.spent("hp") == 0 && step.before["hunt"]["crate_number"] == 5);
    }
}

#[test]
fn a_medkit_costs_ten_energy_in_a_fight_and_heals_up_to_the_maximum() {
    let (_server, mut bot) = stage(with(hunting("risky", zombie()), json!({"hero": {"hp": 50, "medkits": 3}})));
    for expected in [[85, 90, 2], [100, 80, 1]] {
        let reply = bot.ok("аптечка");
        assert_eq!(["hp", "energy", "medkits"].map(|field| reply.hero(field)), expected);
    }
    bot.refused("3", "full_health");
}

#[test]
fn what_the_hero_lacks_is_listed_with_the_reason_and_refused() {
    for (lack, choice, error) in [
        (json!({"energy": 4}), "shoot", "not_enough_energy"),
        (json!({"ammo": 0}), "shoot", "no_ammo"),
        (json!({"durability": {"pistol": 0}}), "shoot", "weapon_broken"),
        (json!({"energy": 14}), "retreat", "not_enough_energy"),
        (json!({"energy": 9, "hp": 1, "medkits": 1}), "medkit", "not_enough_energy"),
        (json!({"hp": 1}), "medkit", "no_medkit"),
        (json!({"energy": 15}), "panic", "can_still_retreat"),
    ] {
        let (_server, mut bot) = stage(with(hunting("risky", zombie()), json!({"hero": lack})));
        let choices = bot.last["choices"].as_array().unwrap();
        let listed = choices.iter().find(|listed| listed["id"] == choice).unwrap().clone();
        assert_eq!(listed["enabled"], false, "{listed}");
        assert!(bot.refused(choice, error).text().contains(listed["reason"].as_str().unwrap()));
    }
}

#[test]
fn panic_is_the_way_out_for_the_exhausted() {
    let spent = json!({"hero": {"energy": 0, "backpack": [{"item": "rag", "count": 1, "price": 5}]}});
    let (_server, mut bot) = stage(with(hunting("risky", zombie()), spent));
    let labels: Vec<_> = (0..3).map(|key| bot.ok("ru")["choices"][key]["label"].clone()).collect();
    assert_eq!(labels, ["Выстрел", "Отойти", "Аптечка"]);
    bot.refused("exit", "in_combat");
    let reply = bot.ok("4");
    assert_eq!((reply.screen(), &reply["hero"]["backpack"]), ("base", &json!([])));
    assert_eq!(reply.hero("hp"), 100 - number(&reply.event("struck").unwrap()["damage"]));
}

#[test]
fn death_takes_the_backpack_the_medkits_and_half_the_coins() {
    let doomed = json!({"hero": {
        "hp": 1, "energy": 0, "coins": 501, "medkits": 2, "level": 7, "armour": "medium", "in_catacombs": false,
        "backpack": [{"item": "rag", "count": 1, "price": 5}],
    }});
    let (_server, mut bot) = stage(with(with(running(&[]), hunting("risky", zombie())), doomed));
    let reply = bot.ok("panic");
    assert_eq!((reply.screen(), reply.events("death").len(), &reply["hero"]["backpack"]), ("base", 1, &json!([])));
    assert_eq!(["coins", "medkits", "hp", "level"].map(|field| reply.hero(field)), [251, 0, 55, 7]);
    assert_eq!(bot.ok("catacombs").run("level"), 4);
}
