use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Home, Server, stage::*};

fn labels(choices: &Value) -> Vec<String> {
    let label = |choice: &Value| format!("{} {}", choice["key"].as_str().unwrap(), choice["label"].as_str().unwrap());
    choices.as_array().unwrap().iter().map(label).collect()
}

#[test]
fn a_new_hero() {
    let server = Server::start();
    let bot = server.register(HERO);
    let hero = json!({
        "nickname": HERO, "level": 1, "xp": 0, "xp_next": 205, "hp": 100, "max_hp": 100, "energy": 100,
        "max_energy": 100, "coins": 500, "ammo": 30, "durability": 100, "medkits": 0, "armour": "starter",
        "weapon": "pistol", "backpack": [], "revision": 0,
    });
    assert_eq!((&bot.last["hero"], &bot.last["run"]), (&hero, &Value::Null));
}

#[test]
fn each_menu_has_its_keys_and_russian_words() {
    let server = Server::start();
    let mut bot = server.register(HERO);
    assert_eq!(
        labels(&bot.ok("ru")["choices"]).join(", "),
        "1 Охота, 2 Больница, 3 Мастерская, 4 Сохранить, 5 Статистика, 6 Скупщик, 7 Дом, 8 Выход, 9 Катакомбы, \
         10 Спуск дня, 11 Рынок, 12 Стена, 13 Заставы, 14 Контракты, 15 Площадь"
    );
    for (line, screen, choices) in [
        ("1", "hunts", "safe risky stealth"),
        (
            "0",
            "base",
            "hunt hospital workshop save stats buyer home exit catacombs daily market wall outposts contracts square",
        ),
        ("  МАСТЕРСКАЯ ", "workshop", "armour weapons bench"),
        ("2", "weapons", "ak47 awp lr300 mp5 pistol"),
        ("назад", "workshop", "armour weapons bench"),
        ("/Bench", "bench", "repair ammo medkits unpack attachments"),
        ("back", "workshop", "armour weapons bench"),
        ("1", "armour", "heavy light medium starter"),
    ] {
        let reply = bot.ok(line);
        assert_eq!((reply.screen(), reply.choices().join(" ").as_str()), (screen, choices), "{line}");
    }
    assert_eq!(labels(&bot.last["choices"]), ["1 Тяжёлая", "2 Лёгкая", "3 Средняя", "4 Начальная"]);
    bot.play(&["0", "0"]);
    for key in ["4", "5", "6"] {
        assert_eq!(bot.ok(key).screen(), "base");
    }
    assert_eq!(bot.ok("8").screen(), "bye");
    bot.expect_close();
}

#[test]
fn the_hospital_takes_two_coins_for_each_hp() {
    let (_server, mut bot) = stage(json!({"hero": {"hp": 10, "coins": 101}}));
    let healed = bot.play(&["hospital", "20"]);
    assert_eq!((healed.screen(), healed.hero("hp"), healed.hero("coins")), ("base", 30, 61));
    bot.ok("hospital");
    assert!(bot.refused("31", "too_many").text().contains("30 at most"));
    let healed = bot.ok("all");
    assert_eq!((healed.hero("hp"), healed.hero("coins")), (60, 1));
    bot.refused("hospital all", "not_enough_coins");
}

#[test]
fn nobody_pays_for_nothing() {
    let server = Server::start();
    let mut bot = server.register(HERO);
    bot.refused("hospital all", "full_health");
    bot.ok("workshop bench");
    bot.refused("repair", "weapon_intact");
    bot.refused("ammo 1", "cannot_carry_more");
}

#[test]
fn the_bench_has_its_prices_and_caps() {
    let (_server, mut bot) = stage(json!({"hero": {"coins": 2000, "ammo": 3, "durability": {"pistol": 7}}}));
    bot.ok("workshop bench");
    for (lines, field, value, coins) in [
        (&["repair"][..], "durability", 100, 1750),
        (&["ammo 12"], "ammo", 15, 1630),
        (&["2 5"], "ammo", 20, 1580),
        (&["ammo", "all"], "ammo", 30, 1480),
        (&["medkits 1"], "medkits", 1, 1330),
    ] {
        let reply = bot.play(lines);
        assert_eq!((reply.screen(), reply.hero(field), reply.hero("coins")), ("bench", value, coins), "{lines:?}");
    }
    assert!(bot.refused("medkits 5", "too_many").text().contains("4 at most"));
    let reply = bot.ok("medkits all");
    assert_eq!((reply.hero("medkits"), reply.hero("coins")), (5, 730));
}

#[test]
fn a_weapon_is_bought_once_and_keeps_its_own_wear() {
    let (_server, mut bot) = stage(json!({"hero": {"coins": 22_799, "durability": {"pistol": 7}}}));
    bot.ok("workshop weapons");
    for (weapon, price) in [("awp", 8400), ("ak47", 5400), ("mp5", 5400), ("awp", 0)] {
        let (coins, reply) = (bot.hero("coins"), bot.ok(weapon));
        assert_eq!((coins - reply.hero("coins"), reply.hero("durability")), (price, 100), "{weapon}");
    }
    assert_eq!(bot.hero("coins"), 3599);
    assert!(!bot.last.enabled("lr300"));
    assert!(bot.refused("lr300", "not_enough_coins").text().contains("1 coin short"));
    assert_eq!(bot.ok("pistol").hero("durability"), 7);
}

#[test]
fn gear_shows_its_odds_and_sets_the_search_time() {
    let (_server, mut bot) = Home::new().set("game.search_ms", 60_000).stage(json!({"hero": {"coins": PLENTY}}));
    for (gear, shown) in [
        ("armour heavy", "absorbs 75%, a crate takes 120 s"),
        ("armour medium", "absorbs 10%, a crate takes 54.5 s"),
        ("armour starter", "absorbs -5%, a crate takes 75 s"),
        ("armour light", "absorbs -25%, a crate takes 12 s"),
        ("weapons ak47", "hits 60%, damage 35-141\nArmour: Light: absorbs -25%, a crate takes 10.9 s"),
        ("weapons awp", "hits 65%, damage 55-220\nArmour: Light: absorbs -25%, a crate takes 24 s"),
        ("weapons lr300", "hits 60.5%, damage 31-123\nArmour: Light: absorbs -25%, a crate takes 12 s"),
        ("weapons mp5", "hits 60.5%, damage 22-88\nArmour: Light: absorbs -25%, a crate takes 10.4 s"),
    ] {
        let stats = bot.play(&[&format!("workshop {gear}"), "back", "back", "stats"]);
        assert!(stats.text().contains(shown), "{gear}: {}", stats.text());
    }
}

#[test]
fn the_buyer_takes_everything_and_speaks_of_the_dearest_item() {
    let backpack = json!([{"item": "rag", "count": 100, "price": 5}, {"item": "gold_chain", "count": 2, "price": 150}]);
    let (_server, mut bot) = stage(json!({"hero": {"backpack": backpack}}));
    let sale = bot.ok("buyer");
    let sold = sale.event("sold").unwrap();
    assert_eq!((&sold["coins"], sale.hero("coins"), &sale["hero"]["backpack"]), (&json!(800), 1300, &json!([])));
    let lines = include_str!("../../../data/locales/en/buyer.ftl");
    let on_chains = lines.split("remark-").find(|topic| topic.starts_with("gold_chain")).unwrap();
    assert!(on_chains.contains(sold["line"].as_str().unwrap()), "{sold}");

    let said: Vec<String> = (0..30).map(|_| bot.ok("buyer").event("sold").unwrap()["line"].to_string()).collect();
    assert!(said.windows(2).all(|pair| pair[0] != pair[1]), "{said:?}");
}

#[test]
fn rest_refills_energy_and_rewards_exhaustion_but_not_twice_in_a_row() {
    for (energy, max_energy) in [(5, 110), (6, 100)] {
        let (server, mut bot) = stage(json!({"hero": {"energy": energy}}));
        let rested = bot.play(&["home", "rest"]);
        assert_eq!(
            (rested.screen(), rested.hero("energy"), rested.hero("max_energy")),
            ("home", max_energy, max_energy)
        );
        bot.refused("rest", "already_rested");
        let mut bot = server.login(HERO);
        bot.play(&["hunt safe", "leave"]);
        bot.refused("home rest", "already_rested");
        bot.play(&["hunt safe", "search", "leave", "home rest"]);
    }
}

#[test]
fn levels_come_several_at_once_and_each_offers_three_gifts() {
    let (_server, mut bot) = stage(json!({"hero": {"xp": 205 + 420 + 10}}));
    let reply = bot.ok("buyer");
    assert_eq!(
        (reply.screen(), reply.hero("level"), reply.hero("xp"), reply.hero("xp_next")),
        ("level_up", 3, 10, 645)
    );
    bot.refused("back", "no_way_back");
    for screen in ["level_up", "base"] {
        assert_eq!(bot.last.choices().iter().collect::<BTreeSet<_>>().len(), 3);
        assert_eq!(bot.ok("1").screen(), screen);
    }
}

#[test]
fn gifts_add_up_until_their_caps() {
    let (_server, mut bot) = stage(json!({"hero": {"armour": "heavy", "xp": 10_000_000}}));
    bot.ok("buyer");
    let mut taken = Vec::new();
    while bot.screen() == "level_up" {
        let offered = bot.last.choices();
        let capped_first = ["instant_kill", "absorption"].into_iter().find(|gift| offered.contains(gift));
        taken.push(capped_first.unwrap_or(offered[0]).to_owned());
        bot.ok(taken.last().unwrap());
    }
    let count = |gift: &str| taken.iter().filter(|taken| *taken == gift).count() as u64;
    assert_eq!((count("instant_kill"), count("absorption")), (15, 5));
    assert_eq!((bot.hero("max_hp"), bot.hero("hp")), (120 + 10 * count("hp"), 100 + 10 * count("hp")));
    assert_eq!(bot.hero("coins"), 500 + 1200 * count("coins"));
    let totals = format!("damage +{}%, search speed +{}%", 5 * count("damage"), 10 * count("loot_speed"));
    let stats = bot.play(&["workshop armour light", "stats"]);
    assert!(stats.text().contains(&totals) && stats.text().contains("absorbs -15%"), "{}", stats.text());
}
