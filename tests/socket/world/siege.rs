use serde_json::{Value, json};

use super::*;
use crate::support::stage::*;

fn call(bot: &mut Bot) -> Value {
    bot.await_push("siege")
}

/// The players are on the wall, and the horde has just come.
pub fn besieged<const N: usize>(home: Home, patches: [Value; N]) -> (Server, [Bot; N]) {
    let (server, mut bots) = company(home, patches);
    server.home.pass(115 * MINUTE);
    bots.iter_mut().for_each(|bot| assert_eq!(call(bot)["phase"], "warning"));
    server.home.pass(5 * MINUTE);
    for bot in &mut bots {
        assert_eq!(call(bot)["phase"], "start");
        assert_eq!(bot.play(&["workshop armour", "wall"]).screen(), "wall");
    }
    (server, bots)
}

fn siege(bot: &Bot, field: &str) -> u64 {
    number(&bot.last["siege"][field])
}

#[test]
fn defenders_share_one_horde_see_each_others_kills_and_are_paid_by_damage_once() {
    let fighter = || tireless("starter", "pistol");
    let (mut server, [mut anna, mut bernard, mut idle]) = besieged(Home::new(), [fighter(), fighter(), json!({})]);
    assert_eq!((siege(&anna, "max_hp"), &idle.ok("who")["players"][0]["place"]), (300 + 3 * 400, &json!("wall")));
    while anna.ok("shoot").event("kill").is_none() {}
    assert_eq!(bernard.await_push("wall")["killers"], json!(["Annette"]));
    bernard.ok("shoot");
    assert_eq!((siege(&anna, "damage"), siege(&bernard, "hp")), (100, 1400 - siege(&bernard, "damage")));
    anna.refused("fortify 5", "under_siege");

    let before = bernard.last["siege"].clone();
    server.kill();
    server.start_again();
    let [mut anna, mut bernard] = ["Annette", "Bernard"].map(|name| server.login(name));
    assert!(anna.last.text().contains("The horde is at the gate now"));
    bernard.ok("wall");
    assert!(["hp", "damage", "zombie"].iter().all(|field| bernard.last["siege"][field] == before[field]));
    while bernard.ok("shoot")["siege"]["active"] == true {}
    assert_eq!((&call(&mut anna)["phase"], &call(&mut bernard)["best"]), (&json!("won"), &json!(["Bernard"])));
    assert_eq!(anna.await_push("bounty")["coins"], 400);
    anna.ok("wall");
    anna.refused("shoot", "no_siege");
    for _ in 0..2 {
        server.kill();
        server.start_again();
        assert_eq!(NAMES.map(|name| server.login(name).hero("coins")), [900, 500 + 4 * 1400, 500]);
    }
    assert_eq!(server.login("Claudia").ok("news")["news"][0]["won"], true);
}

#[test]
fn a_loss_costs_nobody_anything_they_own_even_if_it_comes_while_the_server_is_down() {
    let home = Home::new().retune("hunts.toml", "hit_chance = 0.6", "hit_chance = 0");
    let owner = json!({"hero": {"medkits": 2, "durability": {"awp": 50}, "backpack": [{"item": "rag", "count": 1, "price": 5}]}});
    let (mut server, [mut anna]) = besieged(home, [owner]);
    let owned =
        |bot: &Bot| ["coins", "ammo", "durability", "medkits", "backpack"].map(|field| bot.last["hero"][field].clone());
    let before = owned(&anna);
    while anna.ok("shoot").event("downed").is_none() {}
    assert_eq!((anna.hero("hp"), anna.screen()), (1, "wall"));
    anna.refused("shoot", "downed");
    anna.play(&["medkit", "shoot", "back", "workshop weapons awp"]);
    server.kill();
    server.home.pass(5 * MINUTE);
    server.start_again();
    let mut anna = server.login("Annette");
    crate::support::eventually("the refund comes", || (anna.ok("news")["news"][0]["won"] == false, anna.ok("look")).0);
    assert_eq!(anna.hero("durability"), 50);
    anna.ok("workshop weapons pistol");
    assert_eq!(owned(&anna), before);
}

#[test]
fn a_medkit_goes_to_the_neighbour_who_is_worst_off_or_to_the_one_named() {
    let patches =
        [json!({"hero": {"medkits": 3}}), json!({"hero": {"hp": 80, "medkits": 4}}), json!({"hero": {"hp": 9}})];
    let (_server, [mut anna, mut bernard, mut claudia]) = besieged(Home::new(), patches);
    assert_eq!(anna.ok("aid").event("aided").unwrap()["to"], "Claudia");
    assert_eq!(
        (&claudia.await_push("medkit_received")["from"], claudia.ok("medkit").hero("hp")),
        (&json!("Annette"), 44)
    );
    anna.ok("give Bernard medkit");
    assert_eq!(bernard.ok("look").hero("medkits"), 5);
    anna.refused("aid Bernard", "neighbour_is_stocked");
    claudia.ok("retreat");
    anna.refused("aid Claudia", "no_neighbour");
    assert_eq!(anna.hero("medkits"), 1);
}

#[test]
fn fortifying_weakens_only_the_next_horde_and_ranks_the_builders() {
    let rich = json!({"hero": {"coins": 20_000}});
    let (mut server, [mut anna, mut bernard]) = company(Home::new(), [json!({}), rich]);
    anna.refused("fortify 501", "not_enough_coins");
    anna.play(&["fortify 400", "wall", "fortify 100"]);
    bernard.ok("fortify 10500");
    server.kill();
    server.start_again();
    let [mut anna, _bernard] = ["Annette", "Bernard"].map(|name| server.login(name));
    let rows = anna.ok("top builders")["rows"].clone();
    assert_eq!(
        (column(&rows, "nickname"), &rows[1]["coins"], anna.hero("coins")),
        (vec!["Bernard", "Annette"], &json!(500), 0)
    );
    for (wait, hp) in [(120, 550), (115, 1100)] {
        server.home.pass(wait * MINUTE);
        assert_eq!(call(&mut anna)["hp"], hp);
        server.home.pass(5 * MINUTE);
        assert_eq!(call(&mut anna)["phase"], "lost");
    }
}

#[test]
fn the_timetable_comes_from_the_config_and_zero_means_never() {
    let home =
        Home::new().set("siege.every_seconds", 60).set("siege.warning_seconds", 10).set("siege.duration_seconds", 20);
    let (server, [mut anna]) = company(home, [json!({})]);
    for (seconds, phase) in [(50, "warning"), (10, "start"), (20, "lost"), (30, "warning")] {
        server.home.pass(Duration::from_secs(seconds));
        assert_eq!(call(&mut anna)["phase"], phase);
    }
    assert_eq!(call(&mut server.register("Latecomer"))["in_ms"], 10_000);
    let (_server, [mut anna]) = company(Home::new().set("siege.every_seconds", 0), [json!({})]);
    assert_eq!(anna.ok("wall")["siege"]["next_in_ms"], Value::Null);
}
