//! Leaving a run, coming back to it, and what its end counts for.

use serde_json::{Value, json};

use crate::support::stage::*;

fn resume_prompt(level: u64) -> String {
    format!("Продолжение игры. Текущий уровень: {level}.\nВведите start для продолжения или new для начала новой игры.")
}

#[test]
fn leaving_in_the_middle_of_a_level_keeps_everything() {
    let (server, mut bot) = stage(running(&[".b.", "$..", "..r"]));
    let left = bot.play(&["ru", "start", "d"]);
    bot.ok("exit");
    let save = &server.player_file(HERO)["save"];
    assert_eq!(
        save.as_object().unwrap().keys().collect::<Vec<_>>(),
        ["difficulty", "current_level", "player", "board"]
    );
    assert_eq!(save["player"]["inventory"][1], json!({"type": "Bow", "attrs": {"ammo": 12, "max_damage": 35}}));
    assert_eq!(save["board"]["objects"]["2,1"], json!({"type": "Coins", "attrs": {"amount": 60}}));

    let mut bot = server.login(HERO);
    assert!(bot.last.text().ends_with(&resume_prompt(3)), "{}", bot.last.text());
    assert_eq!(bot.last.choices(), ["start", "new", "base"]);
    assert_eq!(bot.ok("start").state(), left.state());
    assert_eq!(bot.ok("base")["run"], Value::Null);
    assert_eq!(bot.ok("9").text(), resume_prompt(3));
}

#[test]
fn leaving_on_the_stairs_keeps_the_runner_and_the_level_just_cleared() {
    let (server, mut bot) = stage(running(&["..", ".r"]));
    bot.play(&["ru", "start", "ds", "attack", "exit"]);
    let save = &server.player_file(HERO)["save"];
    assert_eq!(
        (&save["current_level"], &save["board"], &save["player"]["coins"]),
        (&json!(3), &Value::Null, &json!(240))
    );

    let mut bot = server.login(HERO);
    assert!(bot.last.text().ends_with(&resume_prompt(4)), "{}", bot.last.text());
    assert_eq!((bot.ok("buy rage").screen(), bot.last.run("coins")), ("resume", 190));
    assert_eq!((bot.ok("start").screen(), bot.last.run("level")), ("board", 4));
}

#[test]
fn death_leaves_no_run_but_a_record_and_costs_the_hero_nothing() {
    let (server, mut bot) = stage(running(&[".R", ".r"]));
    let end = bot.play(&["start", "d", "attack"]);
    let ended = json!({"event": "run_ended", "difficulty": "easy", "max_level": 3, "coins": 200, "record": true, "daily": false});
    assert_eq!((end.screen(), end.event("run_ended"), end.event("death")), ("base", Some(&ended), None));
    assert_eq!((end.hero("hp"), end.hero("coins")), (100, 700));
    bot.ok("exit");
    let file = server.player_file(HERO);
    assert_eq!((&file["save"], &file["records"]), (&Value::Null, &json!({"easy": {"max_level": 3, "coins": 200}})));
    assert_eq!(server.login(HERO).ok("catacombs").screen(), "difficulty");
}

#[test]
fn a_record_takes_a_higher_level_or_the_same_with_more_coins() {
    // The run ends on level 3 with 200 coins.
    for (max_level, coins, beaten) in [(2, 9000, true), (3, 199, true), (3, 200, false), (3, 201, false), (4, 0, false)]
    {
        let old = json!({"max_level": max_level, "coins": coins});
        let (server, mut bot) = stage(with(running(&[]), json!({"records": {"easy": old, "hard": old}})));
        assert_eq!(bot.play(&["new", "no"]).screen(), "resume");
        let end = bot.play(&["new", "yes"]);
        assert_eq!((end.screen(), &end.event("run_ended").unwrap()["record"]), ("difficulty", &json!(beaten)));
        assert_eq!(bot.play(&["normal", "save"]).run("level"), 1);
        let easy = if beaten { json!({"max_level": 3, "coins": 200}) } else { old.clone() };
        assert_eq!(server.player_file(HERO)["records"], json!({"easy": easy, "hard": old}));
    }
}

#[test]
fn a_level_gained_below_waits_for_the_base() {
    let (_server, mut bot) = stage(with(running(&["..", ".r"]), json!({"hero": {"xp": 200}})));
    assert_eq!(bot.play(&["start", "ds", "attack"]).screen(), "stairs");
    assert_eq!(bot.ok("base").screen(), "level_up");
    assert_eq!(bot.ok("1").screen(), "base");
}
