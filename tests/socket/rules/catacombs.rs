use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::span;
use crate::support::{Bot, Home, Server, number, stage::*};

fn on_board(rows: &[&str]) -> (Server, Bot) {
    let (server, mut bot) = stage(running(rows));
    bot.ok("start");
    (server, bot)
}

fn stored_board(server: &Server, bot: &mut Bot) -> Value {
    bot.ok("save");
    server.player_file(HERO)["save"]["board"].clone()
}

#[test]
fn an_operator_can_retune_the_boards_and_without_enemies_the_stairs_are_enough() {
    let bare = json!({"board_min": 2, "board_max": 2, "enemy_multiplier": 0, "bonus_multiplier": 0, "weapon_multiplier": 0, "tower_multiplier": 0});
    let home = Home::new();
    home.write("data/difficulty.json", json!({"easy": bare, "normal": bare, "hard": bare}).to_string());
    let server = home.start();
    let mut bot = server.register(HERO);
    assert_eq!(bot.ok("catacombs hard")["run"]["map"], json!(["0?", "?>"]));
    assert_eq!(bot.ok("ds").screen(), "stairs");
}

#[test]
fn the_map_shows_counts_and_a_tower_shows_a_square_of_five() {
    let (_server, mut bot) = on_board(&[".T.$.r", "r..b..", "..T...", "r....r"]);
    assert_eq!(bot.last["run"]["map"], json!(["1?????", "??????", "??????", "?????>"]));
    bot.refused("w", "wall");
    assert_eq!(bot.ok("right")["run"]["map"], json!(["10.B??", "E..W??", "..T.??", "?????>"]));
}

#[test]
fn a_path_stops_at_whatever_happens_and_go_walks_over_visited_cells() {
    let (_server, mut bot) = on_board(&["..$..", ".....", "....r"]);
    let reply = bot.ok("dddd");
    assert_eq!((&reply["run"]["position"], reply.run("coins")), (&json!([1, 3]), 260));
    assert_eq!(bot.ok("ыфф")["run"]["position"], json!([2, 1]));
    assert_eq!(bot.ok("go 1 3")["run"]["position"], json!([1, 3]));
    bot.refused("go 3 5", "not_visited");
    assert_eq!(bot.ok("go 3 1")["run"]["position"], json!([3, 1]), "the cell is next to a visited one");
    bot.refused("go 1", "bad_argument");
}

#[test]
fn explore_takes_what_is_proven_safe_and_never_a_risk() {
    let (_server, mut bot) = on_board(&[".$.r.", "..m..", "r....", "....r"]);
    let reply = bot.ok("explore");
    assert_eq!((reply.screen(), reply.run("coins"), reply.run("hp")), ("board", 260, 150));
    assert_eq!(reply["run"]["map"], json!(["001?1", "10010", "?1001", "1001>"]));
    assert_eq!(reply["run"]["pockets"], json!({"medkit": 1}));
    bot.refused("explore", "nothing_safe");

    let (_server, mut bot) = on_board(&[".r.", "...", "..r"]);
    bot.refused("explore", "nothing_safe");
}

#[test]
fn what_is_in_the_fog_makes_no_difference_to_what_a_client_is_sent() {
    let sent = |rows: &[&str]| {
        let (server, mut bot) = on_board(rows);
        let mut replies =
            ["look", "stats", "help", "explore", "go 3 3"].map(|line| bot.send(line).to_string()).to_vec();
        let mut terminal = server.terminal();
        terminal.screen();
        let lines = [HERO, crate::support::PASSWORD, "start", "reader on", "look"];
        replies.extend(lines.map(|line| terminal.ask(line)));
        replies
    };
    assert_eq!(sent(&[".r..", "....", "...r"]), sent(&[".$Tb", "SRRm", "aRRS"]));
}

#[test]
fn ammunition_waits_for_its_weapon_and_what_cannot_be_carried_stays() {
    let (server, mut bot) = on_board(&[".abbbggggg", ".........r"]);
    let bow = |bot: &Bot| bot.last["run"]["weapons"][1]["uses"].clone();
    assert_eq!(bot.ok("d")["run"]["pockets"], json!({"arrows": 5}));
    for uses in [17, 29, 40] {
        bot.ok("d");
        assert_eq!(bow(&bot), uses);
    }
    assert_eq!(bot.play(&["d"; 4])["run"]["pockets"], json!({"rage": 3}));
    let objects = stored_board(&server, &mut bot)["objects"].clone();
    assert_eq!(objects["1,5"], json!({"type": "Bow", "attrs": {"ammo": 1, "max_damage": 35}}));
    assert_eq!(objects["1,9"]["type"], "Rage");
}

#[test]
fn a_blow_does_from_half_its_maximum_up_and_attack_takes_the_strongest() {
    let sturdy = json!({"save": {"player": {"hp": PLENTY, "max_hp": PLENTY, "inventory": [
        {"type": "Fist", "attrs": {"max_damage": 20}}, {"type": "Bow", "attrs": {"ammo": 150, "max_damage": 35}},
        {"type": "Rage", "attrs": {"amount": 1}},
    ]}}});
    let (_server, mut bot) = stage(with(running(&[".S", ".r"]), sturdy));
    assert_eq!(bot.play(&["start", "d"])["run"]["enemy"], json!({"type": "Spider", "hp": PLENTY, "max_hp": PLENTY}));
    bot.refused("exit", "in_combat");
    bot.refused("revolver", "no_weapon");
    let blows = |bot: &mut Bot, command: &str| {
        let mut damage: BTreeMap<String, Vec<u64>> = BTreeMap::new();
        for _ in 0..150 {
            let blow = bot.ok(command).event("blow").unwrap().clone();
            damage.entry(blow["weapon"].as_str().unwrap().into()).or_default().push(number(&blow["damage"]));
        }
        damage.into_iter().map(|(weapon, damage)| (weapon, span(&damage))).collect::<Vec<_>>()
    };
    assert_eq!(blows(&mut bot, "fist"), [("fist".into(), (10, 20))]);
    assert_eq!(blows(&mut bot, "attack"), [("bow".into(), (18, 35))]);
    bot.refused("bow", "no_ammo");
    assert_eq!(bot.ok("rage").events("bitten").len(), 0);
    assert_eq!(blows(&mut bot, "attack"), [("fist".into(), (15, 30))]);
}

#[test]
fn a_retreat_takes_one_blow_and_the_enemy_stays_seen_and_wounded() {
    let (_server, mut bot) = on_board(&[".S", ".r"]);
    let wounded = bot.play(&["d", "attack"])["run"]["enemy"].clone();
    let reply = bot.ok("retreat");
    assert_eq!((reply.screen(), reply.events("bitten").len()), ("board", 1));
    assert_eq!((&reply["run"]["map"], &reply["run"]["position"]), (&json!(["1E", "?>"]), &json!([1, 1])));
    assert_eq!(bot.ok("d")["run"]["enemy"], wounded);
}

#[test]
fn the_stairs_heal_pay_the_hero_and_sell_kit_and_enter_goes_down() {
    let (_server, mut bot) = stage(with(running(&["..", ".r"]), json!({"save": {"player": {"hp": 50}}})));
    let reply = bot.play(&["start", "ds", "attack"]);
    assert_eq!((reply.screen(), &reply["run"]["map"], reply.hero("xp")), ("stairs", &Value::Null, 30));
    assert_eq!(["hp", "max_hp", "coins", "level"].map(|field| reply.run(field)), [50 + 41, 165, 240, 3]);
    assert_eq!(bot.play(&["buy medkit", "buy rage", "buy accuracy"]).run("coins"), 65);
    bot.refused("buy medkit", "not_enough_coins");
    assert_eq!(bot.ok("medkit").run("hp"), 131);
    let reply = bot.ok("");
    assert_eq!((reply.screen(), reply.run("level"), &reply["run"]["position"]), ("board", 4, &json!([1, 1])));
}
