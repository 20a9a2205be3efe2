//! Who belongs to an outpost, when its fast night falls, and what its members write.

use std::time::Duration;

use serde_json::json;

use super::*;
use crate::public::with_web;

#[test]
fn slow_brings_strangers_together_unless_the_outpost_is_private() {
    let (server, [mut founder]) = crew(Home::new(), "slow");
    let id = |nickname: &str, line: &str| server.register(nickname).play(&["outposts", line])["outpost"]["id"].clone();
    assert_eq!(id("Stranger", "slow"), 1);
    founder.play(&["home", "private on"]);
    assert_eq!(id("Another", "slow"), 2);
    let mut friend = server.register("Friend");
    friend.ok("outposts");
    friend.refused("join Annette", "not_invited");
    founder.ok("invite Friend");
    assert_eq!(friend.await_push("outpost_invitation")["from"], "Annette");
    assert_eq!(friend.ok("join Annette")["outpost"]["members"], json!(["Annette", "Stranger", "Friend"]));
}

#[test]
fn resigning_refills_no_daylight_in_any_slow_outpost() {
    let (_server, [mut bot]) = crew(Home::new().peaceful(), "slow");
    let left = bot.play(&["north", "south", "north", "home"])["survivor"]["daylight"].clone();
    assert_eq!(bot.ok("resign").screen(), "confirm");
    assert_eq!((bot.ok("no").screen(), bot.play(&["resign", "yes"]).screen()), ("outpost", "base"));
    assert_eq!(bot.play(&["outposts", "slow", "1"])["survivor"]["daylight"], left);
}

#[test]
fn a_fast_night_counts_down_for_the_rest_and_waits_for_whoever_has_asked() {
    let (server, [mut early, mut late]) = crew(Home::new().peaceful(), "fast");
    late.ok("north");
    early.play(&["home", "sleep"]);
    let seconds = number(&late.await_push("countdown")["seconds"]);
    server.home.pass(Duration::from_secs(seconds));
    assert_eq!((late.await_push("night")["number"].clone(), late.ok("look").screen()), (json!(1), "outpost"));

    late.play(&["wait on", "exit"]);
    late.expect_close();
    assert!(early.ok("sleep").event("night").is_none());
    server.home.pass(Duration::from_secs(3600));
    assert_eq!(nights(&mut early), 1);
    assert_eq!(early.ok("nightfall").event("night").unwrap()["number"], 2);
}

#[test]
fn a_vote_expels_for_good_and_another_withdraws() {
    let (_server, [mut one, mut two, mut three]) = crew(Home::new().peaceful(), "fast");
    one.play(&["home", "expel Claudia"]);
    assert_eq!(three.ok("look").screen(), "street");
    two.play(&["home", "expel Claudia"]);
    assert_eq!((three.await_push("member_left")["expelled"].clone(), three.ok("look").screen()), (json!(true), "base"));
    three.ok("outposts");
    three.refused("join Annette", "expelled");

    assert!(one.ok("withdraw").event("season_ended").is_none());
    assert_eq!(
        (two.ok("withdraw").screen(), &two.last.event("season_ended").unwrap()["outcome"]),
        ("base", &json!("withdrawn"))
    );
    assert_eq!(
        (one.await_push("season_ended")["outcome"].clone(), one.ok("look").screen()),
        (json!("withdrawn"), "base")
    );
}

#[test]
fn takes_are_limited_by_the_day_and_logged() {
    let (_server, [mut greedy, mut other]) =
        crew(Home::new().with_number("stores", "{ cartridges = 90, planks = 5 }"), "fast");
    let left = number(&greedy.play(&["home", "take cartridges all"])["outpost"]["stores"]["cartridges"]);
    assert!((60..90).contains(&left));
    greedy.refused("take cartridges", "ration_taken");
    greedy.refused("take planks", "for_building");
    assert!(other.play(&["home", "log"]).text().contains(&format!("Annette took cartridges x{}", 90 - left)));
}

#[test]
fn what_members_write_stays_text_is_bounded_and_obeys_ignore_and_mutes() {
    let (server, [mut writer, mut reader, mut deaf]) = crew(with_web().peaceful(), "fast");
    deaf.ok("ignore Annette");
    let nasty = "<b>{ $x }</b>\x1b[2J";
    for command in ["team", "chalk", "emote", "home", "notice", "name", "out"] {
        writer.ok(&if ["home", "out"].contains(&command) { command.to_owned() } else { format!("{command} {nasty}") });
    }
    let heard = reader.await_push("team");
    assert_eq!((&heard["from"], &heard["message"]), (&json!("Annette"), &json!("<b>{ $x }</b>")));
    for line in ["look", "team", "home"] {
        assert!(reader.ok(line).text().contains("<b>{ $x }</b>"), "{line}");
        assert!(!deaf.ok(line).text().contains("<b>"), "{line}");
    }
    assert!(deaf.heard().iter().all(|push| push.get("message").is_none()));
    let mut outsider = server.register("Outsider");
    writer.play(&["home", "emote hides the medkits", "out", "say done"]);
    assert_eq!(outsider.push()["message"], "done", "an emote behind the gate is for the crew alone");
    writer.refused(&format!("chalk {}", "я".repeat(101)), "too_many");
    server.admin("mute Annette --for 1h");
    for command in ["team", "chalk", "emote"] {
        writer.refused(&format!("{command} hello"), "muted");
    }
    reader.ok("withdraw");
    deaf.ok("withdraw");
    let page = server.get("/outpost/1").body;
    assert!(page.contains("&lt;b&gt;") && !page.contains("<b>{"), "{page}");
}

#[test]
fn a_deleted_player_is_gone_from_outposts_and_chronicles() {
    let (mut server, [mut doomed, mut other]) = crew(Home::new().peaceful(), "fast");
    doomed.play(&["home", "name Annette's place", "withdraw"]);
    other.play(&["home", "withdraw", "outposts", "fast", "1"]);
    doomed.play(&["outposts", "join Bernard", "1", "team by Annette", "north", "chalk by Annette"]);
    server.admin("delete Annette");
    other.pushes.clear();
    for line in ["look", "team", "map", "north", "chronicle 1", "top fast"] {
        assert!(!other.ok(line).0.to_string().contains("Annette"), "{line}: {}", *other.last);
    }
    assert_eq!(server.register(NAMES[0]).play(&["outposts", "fast"])["outpost"]["id"], 3);
    server.stop();
    assert!(server.home.run(&["check"]).status.success());
}

#[test]
fn whoever_has_two_crews_says_which_one_they_are_talking_to() {
    let (_server, [mut both, mut slow]) = crew(Home::new().peaceful(), "slow");
    both.play(&["home", "base", "outposts", "fast", "1", "home", "base"]);
    both.refused("team hello", "which_crew");
    both.ok("team slow hello");
    assert_eq!(slow.await_push("team")["message"], "hello");
}

#[test]
fn a_bare_word_chooses_nothing_for_good() {
    let server = Home::new().start();
    let mut bot = server.register("Newcomer");
    bot.play(&["outposts", "fast"]);
    bot.refused("profession", "bad_argument");
    assert_eq!(bot.ok("profession 2")["survivor"]["profession"], "soldier");
    bot.refused("crew", "only_at_the_gate");
    bot.ok("home");
    bot.refused("search", "only_outside");
}
