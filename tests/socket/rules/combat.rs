use serde_json::json;

use super::hunt;
use crate::support::{number, stage::*};

#[test]
fn accuracy_stops_at_a_certain_hit() {
    let home = crate::support::Home::new().retune("base.toml", "accuracy = 50", "accuracy = 900");
    let (_server, mut bot) = home.stage(tireless("starter", "awp"));
    assert!(bot.ok("stats").text().contains("hits 100%"));
    assert_eq!(hunt(&mut bot, "risky", "shoot", 30).iter().filter(|reply| reply.event("hit").is_some()).count(), 30);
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
