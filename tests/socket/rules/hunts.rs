use std::collections::BTreeSet;

use serde_json::json;

use super::hunt;
use crate::support::{Home, Server, stage::*};

#[test]
fn the_events_and_the_state_of_a_hunt_have_their_json_fields() {
    let (_server, mut bot) = stage(tireless("starter", "mp5"));
    let plans = [("risky", "shoot", 80), ("risky", "retreat", 15), ("stealth", "stone", 40)];
    let replies: Vec<_> = plans.iter().flat_map(|(kind, tactic, turns)| hunt(&mut bot, kind, tactic, *turns)).collect();
    let fields = |object: &serde_json::Value| {
        let keys = object.as_object().unwrap().keys().map(String::as_str).filter(|key| *key != "event");
        keys.collect::<Vec<_>>().join(" ")
    };
    let events = replies.iter().flat_map(|reply| reply["events"].as_array().unwrap());
    let seen: BTreeSet<_> =
        events.map(|event| format!("{}({})", event["event"].as_str().unwrap(), fields(event))).collect();
    for expected in [
        "hunt_started(hunt)",
        "zombies_active()",
        "crate(item count price xp number)",
        "hunt_ended(backpack_worth)",
        "zombie(kind)",
        "hit(part damage left)",
        "double_shot()",
        "miss()",
        "struck(damage)",
        "kill(xp)",
        "retreated()",
        "retreat_failed()",
        "lurker()",
        "evaded(action xp)",
        "stone_missed(threat)",
        "caught(damage)",
    ] {
        assert!(seen.contains(expected), "{expected} is not among {seen:?}");
    }
    let fight = &replies.iter().find(|reply| reply.screen() == "combat").unwrap()["hunt"];
    assert!(fight["crate_number"].is_u64() && fight["zombie"]["kind"].is_string(), "{fight}");
    assert_eq!((&fight["threat"], &fight["zombies_active"]), (&json!(1), &json!(false)));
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
