//! The game understands what people type: direct commands, the habits of other MUDs, and every label.

use rand::{SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use serde_json::{Value, json};

use crate::{
    support::{Home, PASSWORD, Server, Terminal, stage::*},
    world::{HOUR, company},
};

fn rich() -> Value {
    json!({"hero": {"coins": 100_000, "ammo": 0, "hp": 50, "durability": {"pistol": 10}, "backpack": [{"item": "rag", "count": 9, "price": 5}]}})
}

fn in_text(server: &Server, name: &str) -> Terminal {
    let mut terminal = server.terminal();
    terminal.screen();
    terminal.ask(name);
    terminal.ask(PASSWORD);
    terminal
}

#[test]
fn any_of_the_bases_commands_works_in_any_of_its_menus_and_leaves_the_player_there() {
    let (mut server, _) = stage(rich());
    for menu in
        ["base", "hunt", "hospital", "workshop weapons", "farm", "market", "wall", "outposts", "square", "catacombs"]
    {
        let mut bot =
            server.edit(HERO, |file| merge(file, with(rich(), json!({"hero": {"rested": false, "medkits": 0}}))));
        let screen = bot.ok(menu).screen().to_owned();
        for (line, event) in [
            ("rest", "rested"),
            ("repair", "repaired"),
            ("ammo 5", "bought"),
            ("armor light", "armour_worn"),
            ("buy 2 rounds", "bought"),
            ("купить 3 патрона", "bought"),
            ("buy medkits 1", "bought"),
            ("надеть тяжёлую", "armour_worn"),
            ("wear the medium armour", "armour_worn"),
            ("wield pistol", "weapon_taken"),
            ("put rag 1", "stashed"),
            ("sell rag 1 20", "lot_listed"),
        ] {
            assert!(bot.ok(line).event(event).is_some() && bot.screen() == screen, "{line} in {menu}: {}", *bot.last);
        }
        bot.ok("market");
        let lot = bot.ok("mine")["lots"][0]["id"].clone();
        bot.play(&["base", &format!("cancel {lot}")]);
        assert_eq!(bot.hero("ammo"), 10);
    }
    let mut bot = server.login(HERO);
    bot.refused("equip awp", "weapon_not_owned");
    for line in ["buy ak47 ammo", "buy ammo ak47", "купить патроны к ак47", "buy heavy bullets"] {
        bot.refused(line, "unknown_command");
    }
    assert_eq!(bot.play(&["market", "buy ak47"])["hero"]["weapon"], "ak47");
    assert!(bot.play(&["base", "продать всё"]).event("sold").is_some());
    for (line, screen) in [
        ("farm", "farm"),
        ("купить патроны", "amount"),
        ("идти в больницу", "hospital"),
        ("go to the square", "square"),
        ("база", "base"),
    ] {
        assert_eq!(bot.ok(line).screen(), screen, "{line}");
    }
    bot.refused("спать", "already_rested");
    assert_eq!(bot.play(&["catacombs easy", "base", "catacombs"]).screen(), "resume");
    assert_eq!(bot.ok("base").screen(), "base");
    bot.ok("hunt safe");
    bot.refused("rest", "unknown_command");
}

#[test]
fn a_word_that_could_mean_two_things_asks_which_and_each_answer_works() {
    let (_server, mut bot) = stage(with(
        rich(),
        json!({"hero": {"stash": [{"item": "scrap", "count": 3, "price": 10}, {"item": "crystal", "count": 1, "price": 300}]}}),
    ));
    assert!(bot.refused("build", "bad_argument").text().ends_with("farm build, fortify COINS"));
    assert!(bot.ok("farm build").event("rig_built").is_some());
    assert!(bot.play(&["base", "build 5"]).event("fortified").is_some());
    bot.ok("market");
    assert!(bot.refused("sell", "bad_argument").text().ends_with("buyer, sell ITEM N PRICE"));
    assert!(
        bot.play(&["base"]).screen() == "base"
            && bot.refused("buy", "unknown_command").text().contains("buy ammo, buy medkits")
    );
}

#[test]
fn the_habits_of_other_muds_work() {
    let fighter = with(tireless("heavy", "pistol"), hunting("risky", zombie()));
    let (server, [mut anna, mut bernard, mut claudia]) =
        company(Home::new(), [fighter, running(&[".S", ".."]), json!({})]);
    for line in ["kill zombie", "убить зомби"] {
        let ammo = anna.hero("ammo");
        assert_eq!(anna.ok(line).hero("ammo"), ammo - 1);
    }
    anna.refused("kill Bernard", "bad_argument");
    for line in ["i", "inventory", "инвентарь", "счет", "счёт"] {
        assert!(anna.ok(line).text().contains("Backpack") && anna.last["stash"].is_array(), "{line}");
    }
    bernard.play(&["start", "d"]);
    assert!(bernard.ok("i").text().contains("fist") && !bernard.last.text().contains("Backpack"));
    assert!(bernard.ok("kill spider").event("blow").is_some() && bernard.ok("!").event("blow").is_some());
    assert_eq!(claudia.ok("stats Annette")["profile"]["nickname"], "Annette");

    claudia.refused("reply what", "nobody_to_reply_to");
    anna.ok("'hello; all");
    assert_eq!(claudia.await_push("say")["message"], "hello; all");
    anna.ok("/me waves");
    let emote = claudia.await_push("emote");
    assert_eq!([&emote["from"], &emote["message"], &emote["text"]], ["Annette", "waves", "* Annette waves"]);
    anna.ok("tell Claudia first");
    bernard.ok("tell Claudia second");
    claudia.ok("reply to you");
    assert_eq!(bernard.await_push("tell")["message"], "to you");
    claudia.ok("quiet on");
    anna.ok("tell Claudia unseen");
    claudia.ok("reply to the one I heard");
    assert_eq!(bernard.await_push("tell")["message"], "to the one I heard");
    server.home.pass(HOUR);
    anna.ok("tell Claudia later");
    assert!(claudia.play(&["mail", "reply to the letter"]).text().contains("Annette"));
    claudia.refused("hunt safe; leave", "unknown_command");
}

#[test]
fn commands_joined_by_semicolons_stop_at_a_refusal_or_a_surprise_and_never_split_chat_or_a_password() {
    let home = Home::new().retune("hunts.toml", "danger_chance = 0.4", "danger_chance = 1");
    let (server, [_, mut bernard]) = company(home, [rich(), json!({})]);
    let mut anna = in_text(&server, "Annette");
    let text = anna.ask("buyer;; ammo 30 ; repair;");
    assert!(text.contains("rounds 30") && text.contains("Sold for 45") && !text.contains("Not run"), "{text}");
    let text = anna.ask("hunt safe; leave; repair; ammo 5");
    assert!(
        text.contains("nothing to repair") && text.contains("Not run: ammo 5") && !text.contains("Safe hunt"),
        "{text}"
    );
    anna.ask("rest; say one; two");
    assert_eq!(bernard.await_push("say")["message"], "one; two");
    anna.ask("шепнуть Bernard a;b");
    assert_eq!(bernard.await_push("tell")["message"], "a;b");
    assert!(anna.ask(&"who;".repeat(22)).contains("Not run: who;who;"));

    for line in ["say ;)", "';)"] {
        anna.ask(line);
        assert_eq!(bernard.await_push("say")["message"], ";)");
    }

    for line in [&format!("repair; password; {PASSWORD}"), "!", &format!("password; {PASSWORD}")] {
        let text = anna.ask(line);
        assert!(text.contains("Not run") == (line != "!") && !text.contains(PASSWORD), "{text}");
    }
    for line in [PASSWORD, "semi;colon !", "semi;colon !"] {
        anna.ask(line);
    }
    let text = anna.ask("hunt risky; search; 2; 2");
    assert!(text.contains("Not run: 2; 2") && text.contains("Combat") && text.contains("energy 100"), "{text}");
    assert_eq!(server.visitor().play(&["Annette", "semi;colon !"]).screen(), "combat");
}

#[test]
fn each_message_of_a_line_counts_against_the_limit() {
    let (server, _) = company(Home::new().set("limits.messages_per_minute", 2), [rich(), json!({})]);
    let text = in_text(&server, "Annette").ask(&"give Bernard 1;".repeat(6));
    assert!(text.contains("Not run: give Bernard 1;"), "{text}");
}

#[test]
fn a_fight_runs_until_it_ends_or_hp_falls_to_the_point_that_was_given() {
    let home = Home::new().retune("hunts.toml", "hit_chance = 0.6", "hit_chance = 0");
    let (_server, [mut anna, mut bernard]) = company(
        home,
        [with(hunting("risky", zombie()), json!({"hero": {"armour": "heavy"}})), running(&[".Sr", "..."])],
    );
    assert!((61..=70).contains(&anna.ok("auto 70").hero("hp")) && anna.last.events("miss").len() >= 3);
    anna.refused("auto 70", "too_hurt");
    anna.refused("auto many", "bad_argument");
    assert!(anna.ok("auto").hero("hp") <= 10 || anna.hero("energy") == 0);
    assert_eq!(anna.screen(), "combat");
    bernard.play(&["start", "d"]);
    assert!((130..=140).contains(&bernard.ok("auto 140").run("hp")));
    assert_eq!(bernard.play(&["retreat", "s", "d", "d"]).screen(), "stairs");
}

#[test]
fn a_suggestion_is_in_the_players_language() {
    let (_server, mut bot) = stage(json!({}));
    assert!(bot.refused("xyz", "unknown_command")["suggestion"].is_null());
    for (language, hunt, battery) in [("en", "hunt", "battery"), ("ru", "охота", "батарейка")] {
        bot.ok(language);
        for slip in ["hnut", "ргте", "охтоа", "j[jnf"] {
            assert_eq!(bot.refused(slip, "unknown_command")["suggestion"], hunt, "{slip}");
        }
        assert_eq!(bot.refused("put batery", "unknown_item")["suggestion"], battery);
    }
}

/// One twin types ids, and the other what the menus say.
#[test]
fn every_label_can_be_typed() {
    for (seed, language) in [(1, "en"), (2, "ru")] {
        let [(_one, mut by_id), (_other, mut by_label)] = [(); 2].map(|()| {
            let home = Home::new().with_clock();
            home.write(
                "state/world/archive.json",
                json!({"format": 1, "entries": {"1": {"founding": {"at_ms": 0, "secret": "07".repeat(32)}}}})
                    .to_string(),
            );
            home.stage(with(rich(), json!({"preferences": {"language": language}})))
        });
        let (mut dice, mut screens) = (ChaCha8Rng::seed_from_u64(seed), std::collections::BTreeSet::new());
        for step in 0..1500 {
            let before = by_id.last.clone();
            let back = json!({"id": "back", "label": if language == "en" { "Back" } else { "Назад" }});
            let choices: Vec<&Value> = before["choices"].as_array().unwrap().iter().chain([&back]).collect();
            // An outpost is hard to leave by chance, so it comes last.
            let is_wanted = |choice: &&&Value| choice["id"] != "exit" && (choice["id"] != "outposts" || step > 900);
            let choice = **choices.iter().filter(is_wanted).collect::<Vec<_>>().choose(&mut dice).unwrap();
            let (line, label) =
                (choice.get("command").unwrap_or(&choice["id"]).as_str().unwrap(), choice["label"].as_str().unwrap());
            let (meant, typed) = (by_id.send(line), by_label.send(label));
            assert!(
                meant.state() == typed.state() && meant["error"] == typed["error"],
                "{label:?} is not {line:?} on {}: {}",
                before.screen(),
                typed.text()
            );
            screens.insert(meant.screen().to_owned());
        }
        assert!(screens.len() >= 25, "{screens:?}");
    }
}

#[test]
fn what_the_pages_buttons_say_can_be_typed() {
    let (server, [mut anna, _bernard]) = company(crate::public::with_web(), [rich(), json!({})]);
    for language in ["en", "ru"] {
        let words = server.get(&format!("/api/words?lang={language}")).json();
        let word = |id: &str| words["words"][format!("web-{id}")].as_str().unwrap().to_owned();
        for id in ["stats", "profile", "top", "who", "news", "mail", "help"] {
            anna.ok(&word(id));
        }
        assert_eq!(anna.ok(&format!("{}: Bernard", word("watch"))).screen(), "watching");
        let lot = anna.play(&[&word("back"), "market sell rag 1 5"]).event("lot_listed").unwrap()["lot"].clone();
        anna.refused(&format!("{} {lot}", word("buy")), "own_lot");
        anna.play(&[&format!("{} {lot}", word("cancel")), "base"]);
    }
}
