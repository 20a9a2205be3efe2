//! The page is played as a person would play it.

use super::*;
use crate::{
    public::ANY_PORT,
    world::{crawl, crawl_to_the_end},
};

#[test]
fn a_newcomer_registers_hunts_fights_and_walks_the_catacombs_on_a_desktop_and_on_a_phone() {
    for (size, device, language, nickname) in
        [(DESKTOP, "desktop", "en", "Newcomer"), (PHONE, "phone", "ru", "Выживший")]
    {
        let Some(browser) = Browser::start(size, language) else { return };
        let server = with_web().retune("hunts.toml", "danger_chance = 0.4", "danger_chance = 1").start();
        let look = |name: &str| browser.look(&format!("{device}-{name}"));
        browser.open(&server, "/");
        browser.wait_for("#login-label", if language == "en" { "Nickname" } else { "Никнейм" });
        look("login");
        browser
            .enter(server.web(), &[("nickname", nickname), ("new_password", PASSWORD), ("repeat_password", PASSWORD)]);
        server.register("Neighbour").ok("say Anyone up for the daily?");
        look("base");
        ["hunt", "safe", "search"].into_iter().for_each(|id| browser.choose(id));
        look("hunt");
        browser.choose("all");
        eventually("every crate is opened", || browser.screen() == "base");
        ["buyer", "workshop", "armour", "heavy", "back", "back", "hunt", "risky", "search", "shoot"]
            .into_iter()
            .for_each(|id| browser.choose(id));
        look("combat");
        while browser.screen() == "combat" {
            browser.choose("shoot");
        }
        assert!(browser.run("document.querySelector('#hero .energy progress').value").as_u64() < Some(100));
        ["leave", "catacombs", "normal"].into_iter().for_each(|id| browser.choose(id));
        while browser.screen() != "fight" {
            if browser.run("document.querySelector('[value=explore]').ariaDisabled") == "false" {
                browser.choose("explore");
            }
            look("board");
            let fog = || browser.run("document.querySelectorAll('.fog, .proven').length");
            let before = fog();
            browser.settle();
            browser.click("button:is(.fog, .proven)");
            eventually("the runner gets there", || fog() != before);
        }
        look("fight");
        while browser.screen() == "fight" {
            browser.choose("attack");
        }
        assert!(!browser.run("document.body.textContent").as_str().unwrap().contains(PASSWORD));
        assert_eq!(browser.errors(), [""; 0]);
        let foreign =
            "performance.getEntriesByType('resource').filter(entry => !entry.name.startsWith(location.origin)).length";
        assert_eq!(browser.run(foreign), 0);
    }
}

#[test]
fn a_telnet_players_record_arrives_and_their_markup_stays_text() {
    let Some(browser) = Browser::start(DESKTOP, "en") else { return };
    let (server, _) = company(with_web(), [json!({})]);
    browser.log_in(&server, "Annette");
    let mut telnet = server.terminal().register("en", "Telnetter");
    let attack = "<script>document.title='pwned'</script><img src=x onerror=alert(1)>";
    for line in [
        &format!("say {attack}"),
        &format!("tell Annette {attack}"),
        "catacombs easy",
        "base",
        "catacombs",
        "new",
        "yes",
    ] {
        telnet.ask(line);
    }
    browser.wait_for("#chat", "New record! Telnetter takes first place");
    assert_eq!(browser.text("#chat").matches(attack).count(), 2);
    assert_eq!(
        browser.run("[document.title, document.querySelectorAll('#game script, #game img').length]"),
        json!(["Undead Harvest", 0])
    );
    browser.click("#message");
    browser.press(&format!("well done{ENTER}"));
    telnet.read_until("Annette says: well done");
    assert_eq!(browser.errors(), [""; 0]);
}

#[test]
fn a_lost_connection_is_shown_and_comes_back_to_the_same_fight_but_a_takeover_is_left_alone() {
    let Some(browser) = Browser::start(DESKTOP, "en") else { return };
    let (mut server, _) = with_web().stage(with(tireless("heavy", "pistol"), hunting("risky", zombie())));
    browser.log_in(&server, HERO);
    browser.choose("shoot");
    let (fight, config) = (browser.text("#scene"), server.home.read("config.toml"));
    server.home.write(
        "config.toml",
        config.replace(&format!("[web]\nlisten = \"{ANY_PORT}"), &format!("[web]\nlisten = \"{}", server.web())),
    );
    server.kill();
    browser.wait_for("#banner", "The connection is lost");
    browser.look("desktop-lost");
    server.start_again();
    eventually("it is back", || browser.text("#banner").is_empty());
    assert_eq!((browser.screen(), browser.text("#scene")), ("combat".into(), fight));
    browser.choose("shoot");

    let mut elsewhere = server.login(HERO);
    browser.wait_for("#banner", "logged in somewhere else");
    elsewhere.ok("look");
    browser.press(ENTER);
    assert_eq!(elsewhere.push()["event"], "taken_over");
}

#[test]
fn a_password_stays_hidden_when_the_login_times_out_and_a_language_can_be_chosen_on_the_way() {
    let Some(browser) = Browser::start(DESKTOP, "en") else { return };
    let server = with_web().set("limits.login_seconds", 8).start();
    browser.open(&server, "/");
    browser.wait_for("#login-label", "Nickname");
    browser.press(&format!("Newcomer{ENTER}"));
    browser.wait_for("#login-label", "New password");
    browser.press(&format!("{PASSWORD}{ENTER}"));
    browser.wait_for("#login-error", "has to be done again");
    assert_eq!(browser.run("document.getElementById('answer').type"), "password");
    browser.click("#language [value=ru]");
    browser.wait_for("#login-label", "Никнейм");
    browser.wait_for("#login-form .call", "Дальше");
}

#[test]
fn it_is_played_by_keyboard_alone() {
    let Some(browser) = Browser::start(DESKTOP, "en") else { return };
    let (server, _) = with_web().stage(with(running(&["...", ".$r"]), json!({"hero": {"hp": 50}})));
    browser.log_in(&server, HERO);
    // Right, down, right; attack; the base; the hospital; Escape.
    for (key, screen) in [
        ("1", "board"),
        ("\u{E014}", "board"),
        ("s", "board"),
        ("d", "fight"),
        ("1", "stairs"),
        ("4", "base"),
        ("2", "hospital"),
        ("\u{E00C}", "base"),
    ] {
        browser.step(|| browser.press(key));
        assert_eq!(browser.screen(), screen, "{key:?}");
    }
    browser.step(|| browser.press(&format!("/hospital 7{ENTER}")));
    browser.wait_for("#hero", "57/100");
    // Tab, until the market's button has the focus.
    eventually("Tab reaches it", || {
        (browser.press("\u{E004}"), browser.run("document.activeElement.value") == "market").1
    });
    browser.step(|| browser.press(ENTER));
    assert_eq!((browser.screen(), browser.run("document.activeElement.id")), ("market".into(), json!("title")));
}

#[test]
fn the_market_a_siege_and_watching_work_on_a_phone() {
    let Some(browser) = Browser::start(PHONE, "en") else { return };
    let goods = json!({"hero": {"stash": [{"item": "crystal", "count": 4, "price": 300}]}});
    let (server, [_, mut bernard]) = company(with_web(), [goods.clone(), goods]);
    bernard.play(&["market sell crystal 2 450", "back"]);
    browser.log_in(&server, "Annette");
    browser.choose("market");
    browser.settle();
    browser.click("[name=sell-1]");
    browser.press(&format!("\u{E004}400{ENTER}"));
    browser.say_yes();
    browser.look("phone-market");
    browser.choose_surely("buy 1");
    bernard.ok("market buy 2");
    browser.wait_for("#hero", "430");
    bernard.play(&["back", "catacombs hard"]);
    browser.choose("back");
    for control in ["#tools [value=who]", "#sheet [value='profile Bernard']", "#sheet [value='watch Bernard']"] {
        browser.settle();
        browser.click(control);
    }
    browser.wait_for("#title", "Watching");
    browser.step(|| drop(bernard.ok(crawl(&bernard))));
    browser.look("phone-watching");
    ["stop", "wall"].into_iter().for_each(|id| browser.choose(id));
    server.home.pass(2 * HOUR);
    browser.wait_for("#scene", "1100/1100");
    browser.choose("shoot");
    browser.look("phone-siege");
    browser.click("#command");
    browser.press(&format!("/ text{ENTER}"));
    browser.wait_for("#story", "for terminals");
    browser.click("#tabs [data-badge]");
    browser.wait_for("#chat", "The horde is at the gate");
    assert_eq!(browser.errors(), [""; 0]);
}

#[test]
fn the_market_offers_its_next_page_only_when_it_has_one() {
    let Some(browser) = Browser::start(PHONE, "ru") else { return };
    let goods = json!({"hero": {"stash": [{"item": "crystal", "count": 20, "price": 300}]}});
    let (server, [_, mut bernard, mut claudia]) = company(with_web(), [goods.clone(), goods.clone(), goods]);
    browser.log_in(&server, "Annette");
    browser.choose("market");
    assert_eq!(browser.text("#choices [value=page]"), "");
    for seller in [&mut bernard, &mut claudia] {
        seller.ok("market");
        (0..6).for_each(|_| drop(seller.ok("sell crystal 1 450")));
    }
    browser.choose("find all");
    let first = browser.text(".lot");
    browser.choose("page");
    browser.look("phone-market-paged");
    assert!(first.contains("450") && browser.text(".lot").contains("450") && browser.text(".lot") != first);
}

#[test]
fn a_replay_is_reached_from_the_leaderboard_and_plays_in_the_page() {
    for (size, device) in [(DESKTOP, "desktop"), (PHONE, "phone")] {
        let Some(browser) = Browser::start(size, "en") else { return };
        let server = with_web().start();
        let moves = ["Annette", "Щщщщщщщщщщщщщщщщщ"].map(|nickname| {
            let mut runner = server.register(nickname);
            runner.ok("catacombs easy");
            crawl_to_the_end(&mut runner).len()
        })[0];
        browser.open(&server, "/leaderboard");
        browser.look(&format!("{device}-leaderboard"));
        browser.click("a[href^='/replay/easy/Annette']");
        eventually("it plays by itself", || {
            browser.run("document.getElementById('position')?.valueAsNumber").as_u64() >= Some(2)
        });
        browser.click("#next");
        browser.look(&format!("{device}-replay"));
        browser.run("document.getElementById('position').focus()");
        // End.
        browser.press("\u{E010}");
        browser.wait_for("#counter", &format!("{moves} / {moves}"));
        browser.wait_for("#story", "The runner falls");
        assert_eq!(browser.errors(), [""; 0]);
    }
}

#[test]
fn contracts_the_profile_and_a_monument_need_no_typing_but_the_inscription() {
    let Some(browser) = Browser::start(PHONE, "ru") else { return };
    let tags = json!({"hero": {"stash": [{"item": "trophy_tag", "count": 3, "price": 100}]}});
    let (server, [_, mut bernard]) = company(with_web(), [tags, json!({})]);
    browser.log_in(&server, "Annette");
    browser.choose("hunt");
    browser.look("phone-odds");
    ["back", "contracts"].into_iter().for_each(|id| browser.choose(id));
    browser.look("phone-contracts");
    ["back", "square", "raise"].into_iter().for_each(|id| browser.choose(id));
    browser.look("phone-mason");
    browser.settle();
    browser.click("#choices form input");
    browser.press(&format!("<b>Здесь была Аня</b>{ENTER}"));
    browser.say_yes();
    browser.look("phone-square");
    assert!(bernard.ok("square").text().contains("<b>Здесь была Аня</b>"));
    for id in ["profile", "achievements"] {
        browser.choose(id);
        browser.look(&format!("phone-{id}"));
    }
    browser.open(&server, "/player/Annette");
    browser.wait_for("h1", "Annette");
    browser.look("phone-player");
    assert_eq!(browser.errors(), [""; 0]);
}

#[test]
fn a_replays_button_plays_its_own_player_whatever_their_rank_is_by_then_and_the_replay_can_be_paused() {
    let Some(browser) = Browser::start(DESKTOP, "en") else { return };
    let (server, [_, mut bernard, mut claudia]) = company(with_web(), [json!({}), json!({}), json!({})]);
    bernard.ok("catacombs easy");
    crawl_to_the_end(&mut bernard);
    claudia.play(&["catacombs easy", "base", "catacombs", "new", "yes"]);
    browser.log_in(&server, "Annette");
    browser.click("#tools [value='top easy']");
    browser.settle();
    browser.step(|| browser.click("#sheet [value='replay easy Bernard']"));
    assert!(browser.text("#stage").contains("Bernard"));
    browser.choose("play");
    browser.wait_for("[value=play]", "Pause");
    browser.click("[value=play]");
    eventually("it pauses", || !browser.text("[value=play]").contains("Pause"));
    assert_eq!(browser.screen(), "replay");
}
