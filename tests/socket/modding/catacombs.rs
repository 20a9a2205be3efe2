//! The enemies, weapons and bonuses that a mod adds to the catacombs.

use serde_json::json;

use super::{printed, with_mod};
use crate::support::{
    Home,
    stage::{HERO, running, with},
};

const THINGS: &str = r#"
[enemies]
rat.frequency = 0
spider.remove = true
skeleton.remove = true
ghoul = { hp = 40, max_damage = 30, coins = 70 }

[weapons]
stick.frequency = 0
bow.frequency = 0
revolver.frequency = 0
sling = { max_damage = 30, uses = [20, 20], ranged = true }

[bonuses]
mushroom = { gives = "max_hp", amount = [5, 5], frequency = 100 }
pebbles = { gives = "uses", weapon = "sling", amount = [2, 2], frequency = 0 }
"#;
const NAMES: &str = "enemy-ghoul = Ghoul\nfind-sling = Sling\nfind-mushroom = Mushroom\nfind-pebbles = Pebbles";

fn home() -> Home {
    let boards = r#"{"easy": {"weapon_multiplier": 0.4, "enemy_multiplier": 0.05}}"#;
    with_mod(&[("catacombs.toml", THINGS), ("difficulty.json", boards), ("locales/en/names.ftl", NAMES)])
}

fn unmod(home: &Home) {
    home.change("mods", Vec::<String>::new());
}

#[test]
fn a_run_with_added_things_is_played_and_its_replay_verifies_without_the_mod() {
    let mut server = home().start();
    let mut bot = server.register(HERO);
    bot.play(&["en", "catacombs", "easy"]);
    let mut told = String::new();
    while bot.screen() != "base" {
        let wishes: &[&str] = match bot.screen() {
            "fight" => &["sling", "attack"],
            "stairs" => &["down"],
            "level_up" => &["1"],
            _ => &["explore", "d", "s"],
        };
        let reply = wishes.iter().map(|wish| bot.send(wish)).find(|reply| reply["ok"] == true).unwrap();
        assert!(reply.screen() != "fight" || reply["run"]["enemy"]["type"] == "Ghoul", "{}", reply["run"]);
        told += reply.text();
    }
    for said in ["Ghoul attacks", "Sling: ", "sling (uses: ", "mushroom (maximum HP +"] {
        assert!(told.contains(said), "no {said:?} in {told}");
    }
    assert!(bot.ok("help finds").text().contains("uses of the sling +2"));
    assert!(bot.ok("bestiary").text().contains("Ghoul"));

    server.stop();
    unmod(&server.home);
    let (said, _) = printed(&server.home, &["verify"]);
    assert!(said.contains("verified: 1"), "{said}");
}

#[test]
fn a_save_with_added_things_plays_on_after_the_mod_is_removed() {
    let pebbles = json!({"type": "Bonus", "attrs": {"kind": "pebbles", "amount": 2}});
    let ghoul = json!({"kind": "ghoul", "level": 1, "hp": 1, "max_hp": 1, "max_damage": 1, "coins": 70});
    let objects = json!({
        "1,2": pebbles,
        "1,3": {"type": "Weapon", "attrs": {"kind": "sling", "uses": 1, "max_damage": 30}},
        "1,4": pebbles,
        "1,5": {"type": "Enemy", "attrs": ghoul},
    });
    let (mut server, mut bot) =
        home().stage(with(running(&["......", "......"]), json!({"save": {"board": {"objects": objects}}})));
    assert!(bot.play(&["start", "d"]).event("left_behind").is_some(), "pebbles wait for their sling");
    assert_eq!(bot.play(&["d", "a", "d"])["run"]["weapons"][1], json!({"id": "sling", "max_damage": 30, "uses": 3}));

    server.stop();
    unmod(&server.home);
    server.start_again();
    let mut bot = server.login(HERO);
    assert_eq!(bot.play(&["start", "d"])["run"]["weapons"][1]["uses"], 3);
    assert_eq!(bot.ok("d")["run"]["enemy"]["type"], "Ghoul");
    assert_eq!(bot.ok("sling").run("coins"), 270);
}
