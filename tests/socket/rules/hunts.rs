use std::collections::BTreeSet;

use serde_json::json;

use super::{Step, assert_chance, hunt, only, span, values};
use crate::support::{Home, Server, number, stage::*};

/// Every kind of item found, with its price.
fn loot<'a>(steps: impl IntoIterator<Item = &'a Step>) -> String {
    let found = |step: &Step| {
        let found = step.after.event("crate")?;
        Some((number(&found["price"]), found["item"].as_str()?.to_owned()))
    };
    let kinds: BTreeSet<_> = steps.into_iter().filter_map(found).collect();
    kinds.iter().map(|(price, item)| format!("{item} {price}")).collect::<Vec<_>>().join(", ")
}

#[test]
fn the_safe_hunt_is_five_crates_of_junk_and_nothing_else() {
    let (_server, mut bot) = stage(tireless("starter", "pistol"));
    let steps = hunt(&mut bot, "safe", "search", 200);
    assert_eq!(loot(&steps), "rag 5, scrap 10, battery 25");
    assert_eq!(span(&values(&steps, "crate", "xp")), (1, 10));
    assert_eq!((only(&steps, "safe").len(), values(&steps, "crate", "count")), (40, vec![1; 200]));
    assert_chance(only(&steps, "search").iter().map(|step| step.after.events("crate")[0]["item"] == "rag"), 1.0 / 3.0);
    assert_eq!(bot.hero("xp"), values(&steps, "crate", "xp").iter().sum::<u64>());
    let backpack = bot.last["hero"]["backpack"].as_array().unwrap();
    assert_eq!((backpack.len(), backpack.iter().map(|stack| number(&stack["count"])).sum::<u64>()), (3, 200));
}

#[test]
fn the_risky_hunt_has_a_zombie_at_four_crates_in_ten() {
    let (_server, mut bot) = stage(tireless("starter", "awp"));
    let steps = hunt(&mut bot, "risky", "search", 1000);
    assert_eq!(loot(&steps), "ammo_box 40, first_aid 50, weapon_part 100, gold_chain 150");
    let zombies: Vec<_> = only(&steps, "search").iter().map(|step| step.after.event("zombie")).collect();
    assert_chance(zombies.iter().map(Option::is_some), 0.4);
    assert_chance(zombies.iter().flatten().map(|zombie| zombie["kind"] == "fast"), 0.5);
    assert_eq!(only(&steps, "risky").len(), 200);
}

#[test]
fn the_stealth_hunt_is_the_most_dangerous_and_pays_double_when_zombies_are_active() {
    let (_server, mut bot) = stage(tireless("starter", "pistol"));
    let steps = hunt(&mut bot, "stealth", "search", 750);
    assert_chance(only(&steps, "stealth").iter().map(|step| step.after.event("zombies_active").is_some()), 0.35);
    for (active, danger, prices) in [
        (false, 0.7, "crystal 300, artifact 800, blueprint 1200"),
        (true, 1.0, "crystal 600, artifact 1600, blueprint 2400"),
    ] {
        let steps = steps.iter().filter(|step| step.before["hunt"]["zombies_active"] == active);
        assert_eq!(loot(steps.clone()), prices);
        assert_chance(
            steps.filter(|step| step.command == "search").map(|step| step.after.screen() == "stealth"),
            danger,
        );
    }
    assert_eq!(bot.last["hero"]["backpack"].as_array().unwrap().len(), 6);
}

#[test]
fn loot_has_its_russian_names() {
    let items = "scrap battery rag first_aid ammo_box weapon_part gold_chain crystal artifact blueprint";
    let backpack = items.split(' ').zip((1..=10).rev()).map(|(item, n)| json!({"item": item, "count": 1, "price": n}));
    let (_server, mut bot) = stage(json!({"hero": {"backpack": backpack.collect::<Vec<_>>()}}));
    let receipt = bot.play(&["ru", "скупщик"]);
    let names: Vec<_> = receipt.text().lines().take(10).map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(
        names.join(", "),
        "Металлолом, Батарейка, Тряпка, Аптечка, Патроны, Деталь оружия, Золотая цепочка, Кристалл, \
         Редкий артефакт, Схема обвеса"
    );
}

#[test]
fn all_searches_until_a_level_or_the_end() {
    let (_server, mut bot) = stage(json!({"hero": {"xp": 204}}));
    let first = bot.play(&["hunt safe", "all"]);
    assert_eq!((first.screen(), first.events("crate").len()), ("level_up", 1));
    assert_eq!(bot.ok("1").screen(), "hunt");
    let rest = bot.ok("all");
    assert_eq!((rest.screen(), rest.events("crate").len()), ("base", 4));
}

#[test]
fn only_the_stealth_hunt_cannot_be_left() {
    let server = Server::start();
    let mut bot = server.register(HERO);
    assert_eq!(bot.play(&["hunt risky", "leave", "hunt stealth"]).screen(), "hunt");
    bot.refused("leave", "no_way_out");
}

#[test]
fn chat_arrives_during_a_search_and_a_takeover_cancels_it_before_the_dice() {
    let server = Home::new().set("game.search_ms", 3_600_000).start();
    let (mut hunter, mut other) = (server.terminal().register("en", HERO), server.register("Another"));
    hunter.ask("hunt safe");
    hunter.ask("save");
    let before = server.player_file(HERO);
    hunter.write("search\r\n");
    hunter.read_until("4500 s");
    other.ok("say still there?");
    hunter.read_until("Another says: still there?");

    let mut again = server.login(HERO);
    assert!(String::from_utf8(hunter.read_to_end()).unwrap().contains("the crate is still closed"));
    assert_eq!((again.ok("save").screen(), server.player_file(HERO)), ("hunt", before));
}

#[test]
fn a_search_ends_by_itself() {
    let server = Home::new().set("game.search_ms", 40).start();
    assert_eq!(server.register(HERO).play(&["hunt safe", "all"]).events("crate").len(), 5);
}
