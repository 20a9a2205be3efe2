//! Members in one place: parties, rounds, and goods that two want.

use std::time::Duration;

use serde_json::json;

use super::*;

/// The first leads the others into a fight.
pub fn party_in_a_fight<const N: usize>() -> (Server, [Bot; N]) {
    let (server, mut bots) = crew::<N>(Home::new().infested(), "fast");
    for index in 1..N {
        bots[0].ok(&format!("invite {}", NAMES[index]));
        bots[index].ok(&format!("follow {}", NAMES[0]));
    }
    bots[0].ok("north");
    for bot in &mut bots {
        assert_eq!((bot.ok("look").screen(), &bot.last["survivor"]["party"]), ("clash", &json!(NAMES[..N])));
    }
    (server, bots)
}

#[test]
fn a_party_waits_neither_for_one_who_hangs_up_nor_for_long_for_one_who_never_answers() {
    let (server, [mut leader, mut gone, mut silent]) = party_in_a_fight();
    assert!(leader.ok("shoot 1").event("round").is_none());
    leader.ok("guard");
    gone.ok("guard");
    assert_eq!(silent.ok("look")["clash"]["fighters"][0]["choice"], "guard");
    drop(gone);
    server.home.pass(Duration::from_secs(19));
    assert_eq!(leader.ok("look")["clash"]["round"], 1);
    server.home.pass(Duration::from_secs(1));
    assert_eq!(
        (leader.await_push("round")["number"].clone(), silent.await_push("round")["number"].clone()),
        (json!(1), json!(1))
    );
    assert_eq!(leader.ok("look")["survivor"]["pack"], silent.last["survivor"]["pack"], "the shot was taken back");

    leader.ok("guard");
    drop(silent);
    assert_eq!(leader.await_push("round")["number"], 2);
    assert_eq!(leader.ok("guard").event("round").unwrap()["number"], 3);
    assert_eq!(server.login(NAMES[1]).last["clash"]["round"], 4);
}

#[test]
fn alone_a_hang_up_freezes_the_fight() {
    let (server, [mut bot]) = party_in_a_fight();
    let before = bot.play(&["guard", "guard"]);
    drop(bot);
    server.home.pass(Duration::from_secs(3600));
    let back = server.login(NAMES[0]);
    assert_eq!((standing(&back.last), &back.last["clash"]), (standing(&before), &before["clash"]));
}

#[test]
fn an_enemy_does_what_it_has_shown() {
    let (_server, [mut bot]) = party_in_a_fight();
    let mut blows = 0;
    for _ in 0..6 {
        let shown = bot.last["clash"]["enemies"].as_array().unwrap().clone();
        let hurts: Vec<Value> =
            bot.ok("guard").events("hurt").into_iter().filter(|hurt| hurt["how"] != "harm").cloned().collect();
        let damage: u64 = hurts.iter().map(|hurt| number(&hurt["damage"])).sum();
        let promised = shown
            .iter()
            .filter(|enemy| hurts.iter().any(|hurt| hurt["enemy"] == enemy["id"]))
            .map(|enemy| number(&enemy["intent"]["damage"]));
        // The guard of these survivors stops 1.
        assert_eq!(damage, promised.sum::<u64>().saturating_sub(1));
        blows += hurts.len();
    }
    assert!(blows > 0);
}

#[test]
fn of_two_who_take_the_last_item_at_once_one_gets_it() {
    let (_server, [mut one, mut other]) = crew(Home::new().peaceful().with_number("kit", "{ rope = 1 }"), "fast");
    other.play(&["home", "put rope", "out"]);
    one.ok("drop rope");
    for _ in 0..20 {
        for bot in [&mut one, &mut other] {
            bot.terminal.write("get rope\n");
        }
        let replies = [one.next_reply().unwrap(), other.next_reply().unwrap()];
        let (winner, loser) = if replies[0]["ok"] == true { (0, 1) } else { (1, 0) };
        assert_eq!(
            (&replies[winner]["survivor"]["pack"], &replies[loser]["survivor"]["pack"]),
            (&json!({"rope": 1}), &json!({}))
        );
        assert_eq!(
            (&replies[loser]["error"], &replies[loser]["place"]["ground"]),
            (&json!("nothing_here"), &json!({}))
        );
        [&mut one, &mut other][winner].ok("drop rope");
    }
}

#[test]
fn members_see_each_other_come_and_go_and_share_one_map() {
    let (_server, [mut one, mut other]) = crew(Home::new().peaceful(), "fast");
    assert_eq!(one.ok("look")["place"]["players"], json!(["Bernard"]));
    assert_eq!(one.ok("map")["map"].as_array().unwrap().len(), 1);
    let place = other.ok("n")["place"].clone();
    assert_eq!(one.await_push("left")["nickname"], "Bernard");
    assert_eq!((&one.ok("map")["map"][1]["found_by"], &one.last["map"][1]["id"]), (&json!("Bernard"), &place["id"]));
    one.refused("go 40", "unknown_place");
    assert_eq!(one.ok(&format!("go {}", place["name"].as_str().unwrap()))["place"]["id"], place["id"]);
    assert_eq!(other.await_push("arrived")["nickname"], "Annette");
}

#[test]
fn a_watcher_sees_the_street_and_none_of_what_the_crew_writes() {
    let (server, [mut member]) = crew(Home::new().peaceful(), "fast");
    member.ok("chalk the secret plan");
    let mut watcher = server.register("Watcher");
    assert_eq!(watcher.ok("watch Annette")["watch"]["screen"], "street");
    member.play(&["team another secret", "north", "south"]);
    let mut seen = vec![watcher.last.0.clone()];
    while seen.iter().filter(|frame| frame["events"][0]["event"] == "walked").count() < 2 {
        seen.push(watcher.await_push("watch"));
    }
    assert_eq!(seen.last().unwrap()["place"]["kind"], "gate");
    assert!(member.last.text().contains("secret") && !json!(seen).to_string().contains("secret"));
}
