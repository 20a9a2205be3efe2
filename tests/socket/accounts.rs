//! Nicknames, passwords and takeover.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::support::{PASSWORD, Server, stage::*};

#[test]
fn a_newcomer_is_asked_for_a_language_and_a_password_twice() {
    let server = Server::start();
    let mut bot = server.visitor();
    assert_eq!((bot.screen(), &bot.last["hero"]), ("nickname", &json!(null)));
    assert_eq!(bot.ok(HERO).choices(), ["ru", "en"]);
    assert_eq!(bot.play(&["back", HERO, "2"]).screen(), "new_password");
    bot.refused("1234567", "password_length");
    bot.refused(&"я".repeat(129), "password_length");
    assert_eq!(bot.ok(PASSWORD).screen(), "repeat_password");
    let differs = bot.send("correct  horse");
    assert_eq!((differs.screen(), &differs["error"]), ("new_password", &json!("passwords_differ")));
    assert_eq!(bot.play(&[PASSWORD, PASSWORD, "save"]).screen(), "base");

    assert!(server.player_file(HERO)["password_hash"].as_str().unwrap().starts_with("$argon2id$"));
    assert!(!server.log().contains(PASSWORD));
    for entry in ["state", "state/players"].into_iter().flat_map(|folder| server.home.path(folder).read_dir().unwrap())
    {
        let entry = entry.unwrap();
        assert_eq!(entry.metadata().unwrap().permissions().mode() & 0o077, 0, "{entry:?}");
    }
}

#[test]
fn a_nickname_is_six_to_seventeen_letters_of_one_alphabet() {
    let server = Server::start();
    let mut bot = server.visitor();
    for (nickname, error) in [
        ("Fiver", "nickname_length"),
        ("Пятый", "nickname_length"),
        (&"я".repeat(18), "nickname_length"),
        ("Player1", "nickname_not_letters"),
        ("Two words", "nickname_not_letters"),
        ("../../passwd", "nickname_not_letters"),
        ("Surviвор", "nickname_mixed_alphabets"),
    ] {
        bot.refused(nickname, error);
    }
    for nickname in ["Sixish", "Шестой", &"я".repeat(17), &"и\u{306}".repeat(17)] {
        assert_eq!(bot.ok(nickname).screen(), "language", "{nickname}");
        bot.ok("back");
    }
}

#[test]
fn a_known_nickname_loads_in_any_spelling_and_a_lookalike_is_taken() {
    let server = Server::start();
    server.register("Ёжиков").play(&["hunt safe", "search", "exit"]);
    let bot = server.login("ЕЖИКОВ");
    assert_eq!((bot.screen(), &bot.last["hero"]["nickname"]), ("hunt", &json!("Ёжиков")));
    server.register("Харома");
    server.visitor().refused("Xapoma", "nickname_taken");
}

#[test]
fn of_two_who_register_one_nickname_the_second_is_sent_back() {
    let server = Server::start();
    let mut slower = server.visitor();
    slower.play(&["en", HERO, "another password"]);
    server.register(HERO);
    let reply = slower.send("another password");
    assert_eq!((reply.screen(), &reply["error"]), ("nickname", &json!("nickname_taken")));
    assert_eq!(server.login(HERO).screen(), "base");
}

#[test]
fn three_wrong_passwords_close_the_connection_and_evict_nobody() {
    let server = Server::start();
    let (mut owner, mut guesser) = (server.register(HERO), server.visitor());
    guesser.ok(HERO);
    guesser.refused("CORRECT HORSE", "wrong_password");
    guesser.refused("correct horse ", "wrong_password");
    assert_eq!(guesser.send("incorrect horse").screen(), "bye");
    guesser.expect_close();
    owner.ok("look");
}

#[test]
fn a_second_login_takes_the_hero_over_in_the_middle_of_a_fight() {
    let (server, mut first) = stage(hunting("risky", zombie()));
    let fighting = first.ok("shoot");
    let second = server.login(HERO);
    assert_eq!(first.push()["event"], "taken_over");
    first.expect_close();
    assert_eq!(second.last.state(), fighting.state());
    assert_eq!(server.register("Another").ok("who")["online"], 2);
}

#[test]
fn a_changed_password_replaces_the_old_one_even_across_a_crash() {
    let mut server = Server::start();
    let mut bot = server.register(HERO);
    bot.ok("password");
    bot.refused("not the old one", "wrong_password");
    assert_eq!(bot.play(&[PASSWORD, "пароль и\u{306}ети", "пароль йети"]).screen(), "base");
    server.kill();
    server.start_again();
    let mut bot = server.visitor();
    bot.ok(HERO);
    bot.refused(PASSWORD, "wrong_password");
    assert_eq!(bot.ok("пароль йети").screen(), "base");
}

#[test]
fn a_file_that_cannot_be_read_keeps_its_nickname_and_its_bytes() {
    let mut server = Server::start();
    server.register(HERO);
    server.register("Another");
    server.stop();
    let damaged = &server.home.read("state/players/survivor.json")[..200];
    server.home.write("state/players/survivor.json", damaged);
    server.start_again();
    server.visitor().refused(HERO, "account_unreadable");
    server.login("Another").ok("buyer");
    server.stop();
    assert_eq!(server.home.read("state/players/survivor.json"), damaged);
    assert!(server.log().contains("survivor.json, line "), "{}", server.log());
}

#[test]
fn the_seed_and_the_nickname_decide_a_new_heros_dice() {
    let loot = |others: &[&str], nickname: &str| {
        let server = Server::start();
        others.iter().for_each(|other| drop(server.register(other).play(&["hunt safe", "all"])));
        server.register(nickname).play(&["hunt safe", "all"])["events"].clone()
    };
    assert_eq!(loot(&[], HERO), loot(&["Another"], HERO));
    assert_ne!(loot(&[], HERO), loot(&[], "Another"));
}
