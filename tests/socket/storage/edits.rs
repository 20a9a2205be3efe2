//! Files and content that an operator, or another version, has had a hand in.

use serde_json::{Value, json};

use crate::support::{Home, Server, stage::*};

fn with_a_record() -> Server {
    let (mut server, mut bot) = stage(running(&[]));
    bot.play(&["new", "yes"]);
    server.stop();
    server
}

fn easy_rows(server: &Server) -> Vec<String> {
    let top = server.login(HERO).ok("top easy");
    let row = |row: &Value| format!("{} {}", row["nickname"].as_str().unwrap(), row["max_level"]);
    top["rows"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn an_edit_of_the_leaderboard_counts_and_lasts() {
    let row = |nickname: &str, max_level: u64| json!({"nickname": nickname, "max_level": max_level, "coins": 200});
    for (rows, expected) in
        [(json!([]), &[][..]), (json!([row(HERO, 1), row("Legend", 9)]), &["Legend 9", "Survivor 1"])]
    {
        let mut server = with_a_record();
        server
            .home
            .write("state/leaderboard.json", json!({"format": 1, "easy": rows, "normal": [], "hard": []}).to_string());
        for _ in 0..2 {
            server.start_again();
            assert_eq!(easy_rows(&server), expected);
            server.kill();
        }
        assert_eq!(server.player_file(HERO)["records"]["easy"]["max_level"], 3);
    }
}

#[test]
fn an_edit_of_a_players_records_counts_on_the_leaderboard() {
    for (records, expected) in [(json!({}), &[][..]), (json!({"easy": {"max_level": 8, "coins": 0}}), &["Survivor 8"])]
    {
        let mut server = with_a_record();
        server.start_again();
        server.edit(HERO, |file| file["records"] = records);
        assert_eq!(easy_rows(&server), expected);
    }
}

#[test]
fn an_edit_after_a_kill_counts_if_the_file_was_current() {
    let mut server = Server::start();
    server.register(HERO).play(&["buyer", "exit"]);
    server.kill();
    server.home.write(
        "state/players/survivor.json",
        with(server.player_file(HERO), json!({"hero": {"coins": 9}})).to_string(),
    );
    server.start_again();
    assert_eq!(server.login(HERO).hero("coins"), 9);
}

#[test]
fn a_later_format_is_refused_and_not_rewritten() {
    let (mut server, later) = (with_a_record(), "{\"format\": 2, \"whatever\": []}");
    server.home.write("state/players/survivor.json", later);
    server.start_again();
    server.visitor().refused(HERO, "account_unreadable");
    assert_eq!(server.register("Another").ok("top")["rows"][0]["nickname"], HERO);
    server.stop();
    assert!(server.log().contains("survivor.json, key `format`: is in format 2"), "{}", server.log());
    assert_eq!(server.home.read("state/players/survivor.json"), later);

    server.home.write("state/leaderboard.json", later);
    let output = server.home.run(&[]);
    assert!(
        output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("Upgrade"),
        "{output:?}"
    );
    assert_eq!(server.home.read("state/leaderboard.json"), later);
}

#[test]
fn a_player_file_opens_as_notepad_saves_it() {
    let mut server = Server::start();
    let seen = server.register("Выживший").play(&["catacombs easy", "base"]);
    server.stop();
    let text = format!("\r\n{}\r\n", server.home.read("state/players/выживший.json").replace('\n', "\r\n"));
    let utf16: Vec<u8> = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let other_case =
        text.replace("\"coins\"", "\"Coins\"").replace("\"easy\"", "\"EASY\"").replace("\"Fist\"", "\"fist\"");
    for bytes in [format!("\u{FEFF}{other_case}").into_bytes(), utf16, encoding_rs::WINDOWS_1251.encode(&text).0.into()]
    {
        server.home.write("state/players/выживший.json", bytes);
        server.start_again();
        assert_eq!(server.login("Выживший").last.state(), seen.state());
        server.stop();
    }
}

#[test]
fn content_that_was_retuned_or_lost_things_locks_nobody_out() {
    let relics = json!({"hero": {
        "armour": "chainmail", "weapon": "musket", "durability": {"musket": 5}, "hp": 5000, "ammo": 99,
        "backpack": [{"item": "relic", "count": 2, "price": 7}],
    }});
    let home =
        Home::new().retune("base.toml", "max_hp = 100", "max_hp = 60").retune("hunts.toml", "\"normal\"", "\"slow\"");
    let (mut server, mut bot) = home.stage(with(hunting("risky", zombie()), relics));
    assert_eq!((bot.screen(), bot.hero("hp"), &bot.last["hero"]["weapon"]), ("combat", 60, &json!("pistol")));
    assert!(bot.play(&["shoot", "stats"]).text().contains("relic"));
    let mut bot = server.edit(HERO, |file| file["hero"]["hunt"]["kind"] = "abolished".into());
    assert!(bot.ok("buyer").hero("coins") >= 514);
}

#[test]
fn a_row_that_came_from_an_edited_record_can_be_removed_like_any_other() {
    let mut server = with_a_record();
    server.start_again();
    server.edit(HERO, |file| file["records"]["easy"]["max_level"] = 9.into());
    server.stop();
    server.home.write("state/leaderboard.json", json!({"format": 1, "easy": [], "normal": [], "hard": []}).to_string());
    server.start_again();
    assert_eq!(easy_rows(&server), [""; 0]);
}

#[test]
fn a_player_who_could_not_be_read_when_the_leaderboard_was_rebuilt_gets_their_row_back() {
    for restart_first in [false, true] {
        let mut server = with_a_record();
        let file = server.home.read("state/players/survivor.json");
        server.home.write("state/players/survivor.json", "damaged");
        std::fs::remove_file(server.home.path("state/leaderboard.json")).unwrap();
        server.start_again();
        server.home.write("state/players/survivor.json", file);
        if restart_first {
            server.stop();
            server.start_again();
        }
        assert_eq!(easy_rows(&server), ["Survivor 3"]);
    }
}

#[test]
fn a_new_owner_of_a_nickname_does_not_inherit_its_row() {
    let mut server = with_a_record();
    std::fs::remove_file(server.home.path("state/players/survivor.json")).unwrap();
    server.start_again();
    assert_eq!(server.register(HERO).ok("top easy")["rows"], json!([]));
}
