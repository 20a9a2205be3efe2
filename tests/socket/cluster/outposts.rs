//! An outpost whose members are on different servers.

use std::time::Duration;

use serde_json::json;

use super::*;
use crate::{
    outposts::{crew, nights},
    support::{eventually, number},
    world::column,
};

/// The first leads the others into a fight.
pub fn into_a_fight(bots: &mut [Bot]) {
    let (leader, followers) = bots.split_first_mut().unwrap();
    for (follower, name) in followers.iter_mut().zip(&NAMES[1..]) {
        leader.ok(&format!("invite {name}"));
        follower.await_push("invited");
        follower.ok("follow Annette");
        leader.await_push("follows");
    }
    leader.ok("north");
    for follower in followers {
        eventually("the party is in a fight", || follower.ok("look").screen() == "clash");
    }
}

#[test]
fn a_party_on_three_servers_plays_each_round_once_and_waits_only_for_those_who_are_there() {
    let Some(home) = Home::on_a_database() else { return };
    let (servers, mut bots) = spread(crew::<3>(home.infested(), "fast"));
    into_a_fight(&mut bots);
    for round in 1..=5 {
        bots.iter_mut().for_each(|bot| bot.terminal.write("guard\n"));
        let told = bots.each_mut().map(|bot| match bot.next_reply().unwrap().event("round") {
            Some(own) => (own["number"].clone(), 1),
            None => (bot.await_push("round")["number"].clone(), 0),
        });
        assert!(
            told.iter().all(|(number, _)| *number == round) && told.iter().map(|(_, own)| own).sum::<u8>() == 1,
            "{told:?}"
        );
    }
    let [mut leader, gone, mut silent] = bots;
    drop(gone);
    leader.ok("guard");
    servers[0].home.pass(Duration::from_secs(20));
    assert_eq!([&mut leader, &mut silent].map(|bot| bot.await_push("round")["number"].clone()), [6, 6]);
    leader.ok("guard");
    drop(silent);
    assert_eq!(leader.await_push("round")["number"], 7);
    assert_eq!(servers[2].login("Bernard").last["clash"]["enemies"], leader.ok("look")["clash"]["enemies"]);
}

#[test]
fn members_see_each_other_are_heard_at_the_base_and_share_the_end() {
    let Some(home) = Home::on_a_database() else { return };
    let (servers, [mut one, mut other]) = spread(crew(home.peaceful(), "fast"));
    assert_eq!(other.ok("look")["place"]["players"], json!(["Annette"]));
    one.ok("north");
    assert_eq!(other.await_push("left")["nickname"], "Annette");

    let third = servers[0].another();
    let mut stranger = third.register("Claudia");
    assert_eq!(stranger.ok("watch Annette")["watch"]["screen"], "street");
    one.ok("south");
    assert_eq!(stranger.await_push("watch")["place"]["kind"], "gate");
    assert_eq!(column(&stranger.play(&["stop", "outposts join"])["choices"], "command"), ["join 1"]);
    one.ok("invite Claudia");
    stranger.await_push("outpost_invitation");

    other.play(&["home", "base"]);
    one.ok("team to the base");
    assert_eq!(other.await_push("team")["message"], "to the base");
    other.ok("team and back");
    assert_eq!(one.await_push("team")["message"], "and back");

    other.ok("outposts fast");
    one.play(&["home", "sleep"]);
    other.await_push("asleep");
    other.ok("sleep");
    assert_eq!((one.await_push("night")["number"].clone(), nights(&mut other)), (json!(1), 1));
    one.ok("withdraw");
    other.await_push("voted");
    let end = other.ok("withdraw").event("season_ended").unwrap().clone();
    assert_eq!((&one.await_push("season_ended")["score"], one.ok("look").screen()), (&end["score"], "base"));
    assert_eq!(stranger.await_push("outpost_record")["score"], end["score"]);
}

#[test]
fn a_slow_night_falls_once_however_many_servers_try() {
    let Some(home) = Home::on_a_database() else { return };
    let home = home.peaceful().with_number("horde", "[1, 1, 1, 1, 1, 1, 1, 1]");
    let (servers, mut bots) = spread(crew::<3>(home, "slow"));
    for night in 1..=3 {
        servers[0].home.pass(Duration::from_secs(24 * 3600));
        for bot in &mut bots {
            assert_eq!((number(&bot.await_push("night")["number"]), nights(bot)), (night, night));
        }
    }
}
