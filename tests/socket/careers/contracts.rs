//! Contracts, and the monuments that their trophies make.

use super::*;

fn with_one_contract(home: Home) -> Home {
    let text = std::fs::read_to_string(crate::support::source("data/contracts.toml")).unwrap();
    let terms = text.split("[[contract]]").next().unwrap();
    home.write(
        "data/contracts.toml",
        format!(
            "{terms}[[contract]]\nid = 'weapon_kills'\nslot = 'hunts'\ndeed = 'kill'\ntimes = 2\nown_weapon = true"
        ),
    );
    home
}

fn trophies(item: &str, count: u64) -> Value {
    json!({"hero": {"coins": 2_000_000, "stash": [{"item": item, "count": count, "price": 100}]}})
}

#[test]
fn there_are_three_contracts_a_day_which_stay_all_day_and_need_no_siege_that_is_off() {
    let (mut server, [mut anna]) = company(Home::new().set("siege.every_seconds", 0), [json!({})]);
    let (hero, today) = (anna.last["hero"].clone(), anna.ok("contracts")["contracts"]["today"].clone());
    anna.refused("claim", "nothing_to_claim");
    server.kill();
    server.start_again();
    let mut anna = server.login(NAMES[0]);
    assert_eq!((&anna.ok("14")["contracts"]["today"], &anna.last["hero"]), (&today, &hero));
    assert_eq!((&anna.play(&["catacombs easy", "contracts"])["contracts"]["today"], anna.screen()), (&today, "board"));
    anna.play(&["base", "contracts"]);
    for _ in 0..12 {
        server.home.pass(24 * HOUR);
        let ids = column(&anna.ok("look")["contracts"]["today"], "id").join(" ");
        assert!(ids.split(' ').count() == 3 && !ids.contains("wall") && !ids.contains("lay_to_rest"), "{ids}");
    }
    let last = anna.last["contracts"]["today"].clone();
    server.home.set_back(24 * HOUR);
    assert_eq!(anna.ok("look")["contracts"]["today"], json!([]), "no day is dealt twice");
    server.home.pass(24 * HOUR);
    assert_eq!(anna.ok("look")["contracts"]["today"], last);
}

#[test]
fn a_contract_counts_unasked_and_pays_once_when_it_is_claimed_even_days_later() {
    let (mut server, [mut anna]) = company(with_one_contract(sure_shots(Home::new())), [tireless("heavy", "pistol")]);
    assert_eq!(kill_a_zombie(&mut anna).event("contract_advanced").unwrap()["done"], 1);
    assert_eq!(kill_a_zombie(&mut anna).event("contract_finished").unwrap()["streak"], 1);
    assert!(kill_a_zombie(&mut anna).event("contract_finished").is_none());
    anna.send("leave");
    assert_eq!(anna.hero("coins"), 500);
    server.home.pass(72 * HOUR);
    server.kill();
    server.start_again();
    let mut anna = server.login(NAMES[0]);
    assert_eq!(anna.ok("claim").hero("coins"), 500 + 1500 + 250 * 10_000);
    anna.refused("claim", "nothing_to_claim");
    assert_eq!(
        (count(&anna.ok("stats")["stash"], "trophy_tag"), &anna.ok("contracts")["contracts"]["streak"]),
        (1, &json!(0))
    );
    anna.ok("sell tag 1 900");
}

#[test]
fn a_monument_costs_coins_and_a_trophy_and_is_read_by_everyone_until_its_time_is_up() {
    let patches = [trophies("trophy_tag", 3), trophies("trophy_sign", 2), json!({})];
    let (server, [mut anna, mut bernard, mut claudia]) = company(Home::new(), patches);
    claudia.refused("raise plaque Me too", "not_enough_items");
    claudia.refused("gild 5", "no_monument");
    anna.refused("raise plaque \u{2800}", "no_inscription");
    anna.refused(&format!("raise plaque {}", "я".repeat(81)), "inscription_too_long");
    anna.ok("raise plaque <b>I was \x1b[31mhere</b>");
    anna.refused("raise plaque Again", "not_enough_items");
    assert_eq!(bernard.ok("воздвигнуть обелиск Мой").hero("coins"), 2_000_000 - 288_000);
    let inscriptions = |bot: &mut Bot| column(&bot.ok("monuments")["monuments"], "inscription").join("|");
    assert_eq!(inscriptions(&mut claudia), "Мой|<b>I was here</b>");
    anna.ok("gild 300000");
    assert_eq!(inscriptions(&mut claudia), "<b>I was here</b>|Мой");
    assert!(server.login(NAMES[2]).last.text().contains("Plaque of Annette (300000 coins)"));

    server.admin("mute Bernard");
    bernard.refused("raise obelisk Rude", "muted");
    assert_eq!(inscriptions(&mut anna), "<b>I was here</b>");
    server.admin("unmute Bernard");
    assert_eq!(inscriptions(&mut anna), "<b>I was here</b>|Мой");
    anna.ok("ignore Bernard");
    assert_eq!(inscriptions(&mut anna), "<b>I was here</b>");
    server.home.pass(7 * 24 * HOUR);
    assert_eq!(inscriptions(&mut bernard), "Мой");
    server.admin("delete Bernard");
    assert_eq!(inscriptions(&mut server.login(NAMES[2])), "");
}

#[test]
fn a_banner_flies_over_the_wall_and_an_epitaph_is_read_at_a_death_and_by_whoever_meets_the_risen() {
    let home =
        Home::new().retune("world.toml", "chance = 0.25", "chance = 1").retune("hunts.toml", "hide = 0.65", "hide = 0");
    let mourned = with(
        trophies("trophy_ticket", 1),
        json!({"hero": {"hp": 1, "backpack": [{"item": "rag", "count": 1, "price": 5}]}}),
    );
    let (_server, [mut anna, mut bernard]) =
        company(home, [mourned, with(tireless("heavy", "pistol"), trophies("trophy_punch", 1))]);
    bernard.ok("raise banner They shall not pass");
    assert!(anna.ok("wall").text().contains("They shall not pass"));
    anna.play(&["base", "epitaph Back soon", "hunt stealth"]);
    while anna.last.event("death").is_none() {
        anna.ok(["hide", "search"].into_iter().find(|line| anna.last.enabled(line)).unwrap_or("hunt stealth"));
    }
    assert_eq!(anna.last["monument"]["inscription"], "Back soon");
    bernard.ok("base");
    assert_eq!(crate::world::risen::meet(&mut bernard), "Annette");
    assert!(bernard.last.text().contains("Back soon"));
}
