//! An input applies only to what the player saw. Every test has a round trip of 200 ms.

use super::*;
use crate::support::{Home, Reply};

const BY_EVERY_MEANS: [Means; 3] = [Means::Touch, Means::Mouse, Means::Keys];

#[test]
fn five_taps_during_a_stall_are_one_shot_and_a_shot_whose_reply_was_lost_is_not_fired_again() {
    let Some(browser) = Browser::start(PHONE, "en") else { return };
    let home = with_web().retune("hunts.toml", "hit_chance = 0.6", "hit_chance = 0");
    let (server, _) = home.stage(with(tireless("heavy", "pistol"), hunting("risky", zombie())));
    let lag = browser.log_in_slowly(&server, HERO);
    let rounds = || stored_hero(&server, &browser, HERO)["ammo"].as_u64().unwrap();
    let full = rounds();
    for (means, shots) in BY_EVERY_MEANS.into_iter().zip(1..) {
        browser.settle();
        lag.stall(true);
        browser.tap(means, "[value=shoot]", 5, 100);
        eventually("it shows that it waits", || {
            browser.run("document.getElementById('waiting').checkVisibility({visibilityProperty: true})") == true
        });
        lag.stall(false);
        assert_eq!(rounds(), full - shots, "{means:?}");
    }
    browser.settle();
    browser.run("document.getElementById('story').replaceChildren()");
    lag.stall(true);
    browser.tap(Means::Touch, "[value=shoot]", 1, 400);
    lag.cut();
    lag.mend();
    browser.wait_for("#story", "HP");
    assert_eq!(rounds(), full - 4);
}

#[test]
fn a_double_tap_sends_no_nickname_as_a_password_and_builds_stashes_and_buys_only_what_was_meant() {
    let Some(browser) = Browser::start(PHONE, "en") else { return };
    let stack = |item, count| json!({"item": item, "count": count, "price": 5});
    let rich = json!({"hero": {"coins": 1_000_000, "backpack": [stack("rag", 3), stack("scrap", 3)]}});
    let home = with_web().retune("home.toml", "materials = { scrap = 3, crystal = 1 }", "materials = {}");
    let (server, [_, mut bernard]) = company(home, [rich, json!({"hero": {"stash": [stack("crystal", 9)]}})]);
    bernard.play(&["market", "sell crystal 1 400", "sell crystal 1 30", "sell crystal 1 20"]);
    let lag = Lag::before(server.web());
    browser.open_at(lag.address, "/");
    browser.wait_for("#login-label", "Nickname");
    browser.press("Annette");
    browser.tap(Means::Touch, "#login-form .call", 3, 120);
    browser.wait_for("#login-label", "Password");
    assert_eq!(browser.run("document.getElementById('username').value"), "Annette");
    browser.click("#answer");
    browser.press(&format!("{PASSWORD}{ENTER}"));
    browser.wait_for("#title", "Base");
    assert!(!server.log().contains("wrong password"));

    ["home", "stash"].into_iter().for_each(|id| browser.choose(id));
    browser.settle();
    browser.tap(Means::Touch, "button[value=put]", 2, 220);
    assert_eq!(stored_hero(&server, &browser, "Annette")["backpack"].as_array().unwrap().len(), 1);

    ["back", "back", "market"].into_iter().for_each(|id| browser.choose(id));
    let rows = || {
        browser.run("[...document.querySelectorAll('.lot > button:last-child')].map(row => row.value + row.offsetTop)")
    };
    let before = rows();
    browser.settle();
    browser.tap(Means::Touch, "[value='buy 3']", 2, 150);
    assert!(browser.text("#question").contains("20"));
    browser.settle();
    browser.tap(Means::Mouse, "#yes", 3, 120);
    browser.wait_for(".lot.gone", "#3");
    bernard.ok("cancel 2");
    eventually("the market updates itself", || browser.run("document.querySelectorAll('.lot.gone').length") == 2);
    assert_eq!(rows(), before);
    assert_eq!(stored_hero(&server, &browser, "Annette")["coins"], 1_000_000 - 20);

    ["back", "home", "farm"].into_iter().for_each(|id| browser.choose(id));
    browser.settle();
    browser.tap(Means::Touch, "[value=build]", 2, 150);
    browser.settle();
    browser.tap(Means::Touch, "#yes", 2, 220);
    assert_eq!(stored_hero(&server, &browser, "Annette")["farm"]["rigs"], 1);
}

#[test]
fn a_held_arrow_fights_no_fight_and_a_key_too_many_picks_no_gift() {
    let Some(browser) = Browser::start(DESKTOP, "en") else { return };
    let (server, _) = with_web().stage(running(&["...", "r.r"]));
    let _lag = browser.log_in_slowly(&server, HERO);
    ["start", "d", "s"].into_iter().for_each(|id| browser.choose(id));
    browser.settle();
    browser.hold("ArrowLeft", 50);
    browser.settle();
    assert!(browser.screen() == "fight" && !browser.text("#story").contains("damage"), "{}", browser.text("#story"));

    let sure = with_web().retune("hunts.toml", "hit_chance = 0.6", "hit_chance = 1");
    let nearly = json!({"hero": {"level": 1, "xp": 204, "hunt": {"crates_done": 4}}});
    let (server, _) = sure.stage(with(with(tireless("heavy", "pistol"), hunting("risky", zombie())), nearly));
    let _lag = browser.log_in_slowly(&server, HERO);
    while browser.screen() == "combat" {
        browser.press("1");
    }
    browser.tap(Means::Keys, "[data-key='1']", 5, 120);
    assert_eq!((browser.screen().as_str(), browser.text("#question").as_str()), ("level_up", ""));
    browser.clear_the_way();
    browser.tap(Means::Keys, "[data-key='1']", 3, 450);
    assert!(browser.screen() == "level_up" && !browser.text("#question").is_empty());
    browser.say_yes();
    assert_ne!(browser.screen(), "level_up");
}

#[test]
fn a_tap_too_many_skips_no_shop_and_a_double_one_takes_back_one_lot() {
    let Some(browser) = Browser::start(DESKTOP, "en") else { return };
    let goods = json!({"hero": {"stash": [{"item": "crystal", "count": 2, "price": 5}]}});
    for means in BY_EVERY_MEANS {
        let (server, mut bot) = with_web().stage(with(running(&["...", ".$r"]), goods.clone()));
        bot.play(&["base", "sell crystal 1 20", "sell crystal 1 400"]);
        let _lag = browser.log_in_slowly(&server, HERO);
        ["catacombs", "start", "d", "s", "d"].into_iter().for_each(|id| browser.choose(id));
        browser.settle();
        browser.tap(means, "[value=attack]", 8, 120);
        browser.settle();
        assert_eq!(browser.screen(), "stairs", "{means:?}");
        if !matches!(means, Means::Keys) {
            ["base", "market"].into_iter().for_each(|id| browser.choose(id));
            browser.settle();
            browser.tap(means, "[value='cancel 2']", 2, 220);
            browser.settle();
            assert_eq!(server.login(HERO).ok("market")["lots"].as_array().unwrap().len(), 1, "{means:?}");
        }
    }
}

#[test]
fn leave_stops_a_search_of_every_crate() {
    let Some(browser) = Browser::start(PHONE, "en") else { return };
    let (server, _) = with_web().set("game.search_ms", 1500).stage(json!({}));
    let _lag = browser.log_in_slowly(&server, HERO);
    ["hunt", "safe", "all"].into_iter().for_each(|id| browser.choose(id));
    browser.click("[value=leave]");
    eventually("the hunt ends", || browser.screen() == "base");
    let backpack = stored_hero(&server, &browser, HERO)["backpack"].clone();
    let found: u64 = backpack.as_array().unwrap().iter().map(|stack| stack["count"].as_u64().unwrap()).sum();
    assert!((1..=3).contains(&found), "{backpack}");
}

#[test]
fn a_line_runs_only_on_its_screen_and_once_under_its_id_even_after_a_reconnection() {
    let (server, mut bot) = Home::new().stage(json!({"hero": {"ammo": 0}}));
    let line = |id: &str, command: &str| json!({"id": id, "command": command}).to_string();
    let ammo = |reply: &Reply| reply.hero("ammo");
    assert_eq!(bot.refused(r#"{"id": "я", "command": "1", "if_screen": "combat"}"#, "stale")["id"], "я");
    bot.refused(&line(&"x".repeat(65), "look"), "bad_json");
    let first = bot.ok(&line("a", "ammo 1"));
    assert_eq!((ammo(&first), &bot.ok(&line("a", "ammo 1"))), (1, &first));
    let mut bot = server.login(HERO);
    assert_eq!(bot.ok(&line("a", "ammo 1")), first);
    assert_eq!(ammo(&bot.ok(&line("a", "ammo 2"))), 3);
    bot.ok("look");
    assert_eq!(ammo(&bot.ok(&line("a", "ammo 2"))), 5, "it is not the previous line any more");
}

#[test]
fn a_move_in_an_outpost_runs_only_on_the_turn_that_it_was_meant_for() {
    let server = Home::new().with_number("occupied_percent", "0").with_number("scenes", "0").start();
    let mut bot = server.register(HERO);
    let street = bot.play(&["json full", "outposts", "fast", "1"]);
    let step =
        json!({"command": street["place"]["exits"][0], "if_turn": street["detail"]["season"]["turn"]}).to_string();
    bot.ok(&step);
    bot.refused(&step, "stale");
}
