use serde_json::{Value, json};

use super::*;
use crate::support::stage::*;

fn doomed() -> Value {
    let backpack = json!([{"item": "blueprint", "count": 3, "price": 2400}, {"item": "crystal", "count": 1, "price": 300}, {"item": "rag", "count": 4, "price": 5}]);
    with(hunting("stealth", lurker()), json!({"hero": {"hp": 1, "backpack": backpack, "hunt": {"threat": 99}}}))
}

/// Annette has risen. Every shot hits, every zombie is one of the risen if it can be, and stealth always fails.
pub fn graveyard(chance: &str) -> (Server, [Bot; 3]) {
    graveyard_in(Home::new(), chance)
}

pub fn graveyard_in(home: Home, chance: &str) -> (Server, [Bot; 3]) {
    let home = home.retune("world.toml", "chance = 0.25", chance).retune("hunts.toml", "hide = 0.65", "hide = 0");
    let home = home.retune("hunts.toml", "hit_chance = 0.6", "hit_chance = 1").retune(
        "hunts.toml",
        "retreat_chance = 0.7",
        "retreat_chance = 1",
    );
    let (server, mut bots) = company(home, [doomed(), tireless("heavy", "pistol"), tireless("heavy", "pistol")]);
    assert_eq!(count(&bots[0].ok("hide").event("rose").unwrap()["items"], "blueprint"), 3);
    (server, bots)
}

/// Returns whose the next zombie is.
pub fn meet(bot: &mut Bot) -> Value {
    while bot.screen() != "combat" {
        bot.ok(match bot.screen() {
            "base" => "hunt risky",
            "level_up" => "1",
            _ => "search",
        });
    }
    bot.last["hunt"]["zombie"]["risen"].clone()
}

pub fn kill(bot: &mut Bot) -> Reply {
    while bot.ok("shoot").event("kill").is_none() {}
    bot.last.clone()
}

#[test]
fn the_killer_takes_half_and_the_owner_is_sent_the_rest_once_whatever_the_restarts() {
    let (mut server, [_, mut bernard, _]) = graveyard("chance = 1");
    assert_eq!((meet(&mut bernard), &bernard.last["hunt"]["zombie"]["hp"]), (json!("Annette"), &json!(200)));
    let fight = bernard.ok("shoot")["hunt"].clone();
    server.kill();
    server.start_again();
    let mut claudia = server.login("Claudia");
    assert_eq!(meet(&mut claudia), Value::Null, "one opponent at a time");
    let mut bernard = server.login("Bernard");
    assert_eq!(bernard.last["hunt"], fight);
    let share = |stacks: &Value| ["blueprint", "crystal", "rag"].map(|item| count(stacks, item));
    assert_eq!(share(&kill(&mut bernard)["hero"]["backpack"]), [2, 0, 0]);
    for _ in 0..2 {
        server.kill();
        server.start_again();
        let stash = server.login("Annette").ok("stats")["stash"].clone();
        assert_eq!((share(&stash), &stash[0]["price"]), ([1, 1, 4], &json!(2400)));
    }
    let mut bernard = server.login("Bernard");
    assert_eq!(meet(&mut bernard), Value::Null);
    assert_eq!(column(&bernard.ok("news")["news"], "event"), ["death", "risen_slain"]);
}

#[test]
fn one_that_is_left_roams_again_and_its_owner_gets_everything() {
    let (_server, [mut anna, mut bernard, _]) = graveyard("chance = 1");
    meet(&mut bernard);
    bernard.play(&["shoot", "retreat"]);
    assert_eq!((meet(&mut anna), &anna.last["hunt"]["zombie"]["hp"]), (json!("Annette"), &json!(200)));
    let backpack = kill(&mut anna)["hero"]["backpack"].clone();
    assert_eq!(["blueprint", "crystal", "rag"].map(|item| count(&backpack, item)), [3, 1, 4]);
}

#[test]
fn it_takes_the_place_of_one_zombie_in_four() {
    let (_server, [_, mut bernard, _]) = graveyard("chance = 0.25");
    let met = (0..400).filter(|_| (!meet(&mut bernard).is_null(), bernard.ok("retreat")).0).count();
    assert!((74..=126).contains(&met), "{met}");
}

#[test]
fn it_crumbles_after_three_days_and_a_fight_with_it_still_ends() {
    let (mut server, [_, mut bernard, _]) = graveyard("chance = 1");
    server.home.pass(71 * HOUR);
    assert_eq!(meet(&mut bernard), "Annette");
    server.stop();
    server.start_again();
    let mut claudia = server.login("Claudia");
    assert_eq!(meet(&mut claudia), Value::Null, "it is still Bernard's opponent");
    claudia.ok("retreat");
    server.stop();
    server.home.pass(HOUR);
    server.start_again();
    assert_eq!(meet(&mut server.login("Claudia")), Value::Null);
    let end = kill(&mut server.login("Bernard"));
    assert_eq!((end.event("risen_slain"), count(&end["hero"]["backpack"], "blueprint")), (None, 0));
    assert_eq!(server.login("Annette").ok("stats")["stash"], json!([]));
}

#[test]
fn one_that_has_crumbled_is_met_by_nobody() {
    let (server, [_, mut bernard, _]) = graveyard("chance = 1");
    server.home.pass(72 * HOUR);
    assert_eq!(meet(&mut bernard), Value::Null);
}

#[test]
fn an_opponent_who_stays_away_does_not_keep_it_from_the_others() {
    let (server, [_, mut bernard, mut claudia]) = graveyard("chance = 1");
    meet(&mut bernard);
    drop(bernard);
    crate::support::eventually("it roams again", || {
        server.home.pass(HOUR / 6);
        !meet(&mut claudia).is_null() || claudia.ok("retreat").screen().is_empty()
    });
    assert_eq!(kill(&mut server.login("Bernard")).event("risen_slain"), None);
    assert!(kill(&mut claudia).event("risen_slain").is_some());
}
