//! Whole seasons, their ends, and the content that they are played under.

use std::time::Duration;

use serde_json::json;

use super::*;
use crate::{
    public::with_web,
    support::{copy, eventually, fixtures, source},
    world::{HOUR, go_home},
};

const DAY: Duration = Duration::from_secs(24 * 3600);

#[test]
fn three_choices_put_a_newcomer_in_the_street() {
    let server = Server::start();
    let mut bot = server.register("Newcomer");
    assert_eq!(bot.ok("13").screen(), "outposts");
    assert_eq!(commands(&bot.last), ["slow", "fast", "join", "found slow", "found fast"]);
    assert_eq!(bot.ok("fast").screen(), "profession");
    let street = bot.ok("1");
    assert_eq!((street.screen(), &street["place"]["kind"], &street["clash"]), ("street", &json!("gate"), &Value::Null));
    assert_eq!(
        (&street["survivor"]["party"], &street["outpost"]["members"]),
        (&json!(["Newcomer"]), &json!(["Newcomer"]))
    );
    for id in ["north", "south", "east", "west", "search", "get", "drop", "map", "go", "home", "invite", "follow"] {
        assert!(street.choices().contains(&id), "{id}");
    }
    let inside = bot.ok("home");
    assert_eq!((inside.screen(), &inside["place"]), ("outpost", &Value::Null));
    for id in ["out", "build", "stores", "post", "map", "sleep", "base", "resign"] {
        assert!(inside.enabled(id), "{id}");
    }
    bot.refused("watch Nobody", "away_from_base");
    assert!(bot.ok("base").get("outpost").is_none());
}

#[test]
fn a_season_alone_is_played_by_picking_among_the_choices_and_ends_at_the_base() {
    let mut server = with_web().start();
    let mut bot = server.register("Hermit");
    let hero_before = bot.last["hero"].clone();
    bot.play(&["outposts", "fast"]);
    let (mut dice, mut screens) = (7_u64, std::collections::BTreeSet::new());
    for turn in 0.. {
        assert!(turn < 20_000);
        if bot.last.event("season_ended").is_some() {
            break;
        }
        assert_eq!(bot.last["hero"], hero_before);
        screens.insert(bot.screen().to_owned());
        let (last, has_daylight) = (bot.last.clone(), number(&bot.last["survivor"]["daylight"]) > 3);
        let mut lines = commands(&last);
        lines.retain(|line| !["base", "resign", "withdraw"].contains(line));
        lines.retain(|line| *line != "sleep" || !has_daylight);
        lines.extend(["routes", "drop", "build", "stores", "post", "crew"].contains(&last.screen()).then_some("back"));
        dice = dice.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        bot.ok(lines[(dice >> 33) as usize % lines.len()]);
        if turn % 200 == 0 && ["street", "clash", "outpost", "scene", "perk"].contains(&bot.screen()) {
            let before = bot.last.clone();
            server.kill();
            server.start_again();
            bot = server.login("Hermit");
            assert_eq!((standing(&bot.last), &bot.last["clash"]), (standing(&before), &before["clash"]));
        }
    }
    assert!(
        ["street", "clash", "outpost", "perk", "build", "stores"].iter().all(|screen| screens.contains(*screen)),
        "{screens:?}"
    );
    let (ended, spoils) = (bot.last.event("season_ended").unwrap().clone(), bot.last.event("spoils").unwrap().clone());
    assert_eq!(ended["outcome"], "fallen");
    assert!(
        number(&spoils["coins"]) > 0 && bot.hero("coins") == number(&hero_before["coins"]) + number(&spoils["coins"])
    );
    go_home(&mut bot);
    assert_eq!(bot.screen(), "base");
    assert_eq!(bot.await_push("outpost_record")["score"], ended["score"]);
    let top = bot.ok("top fast");
    assert_eq!((&top["rows"][0]["score"], &top["rows"][0]["members"]), (&ended["score"], &json!(["Hermit"])));
    assert_eq!(bot.ok("top slow")["rows"], json!([]));
    assert_eq!(server.get("/api/outpost/1").json()["score"], ended["score"]);
    assert_eq!(server.get("/api/leaderboard/fast").json()[0]["id"], 1);
    assert_eq!((server.get("/outpost/1").status, server.get("/outpost/2").status), (200, 404));
}

#[test]
fn an_evacuation_opens_the_next_tier_and_its_trophy_can_be_traded() {
    // The mast and the parts are in the stores from the start, and the season is one mild night.
    let stores = "{ planks = 99, scrap = 99, bricks = 99, wire = 99, cloth = 99, fuel = 99, chemicals = 99, electronics = 99, oscillator = 1, amplifier = 1, feeder = 1 }";
    let home = Home::new()
        .peaceful()
        .with_number("stores", stores)
        .with_number("horde", "[1]")
        .with_number("shift_daylight", "1");
    let home = home.with_number("base", "{ max_hp = 40, carry = 16, daylight = 24, work = 1000, wall = 9 }");
    home.write("data/outposts/zz.toml", "[[trophy]]\nid = 'trophy_key'\nname = { en = 'Winner', ru = 'Герой' }\nprice = 7\nnights = 0\nevacuated_tier = 1");
    let (server, [mut bot]) = crew(home, "fast");
    let mut friend = server.register("Friend");
    bot.play(&["home", "build"]);
    while let Some(project) =
        commands(&bot.last).into_iter().find(|line| !["work", "map", "pack"].contains(line)).map(str::to_owned)
    {
        bot.play(&[&project, "work"]);
    }
    assert_eq!(bot.ok("sleep").event("season_ended").unwrap()["outcome"], "evacuated");
    go_home(&mut bot);
    bot.ok("give Friend trophy_key");
    assert_eq!(friend.await_push("gift_received")["items"], json!([{"item": "trophy_key", "count": 1, "price": 7}]));
    assert!(bot.ok("outposts").text().contains("Winner"));
    bot.refused("found fast tier 3", "tier_locked");
    assert_eq!(bot.ok("found fast tier 2")["outpost"]["tier"], 2);
}

#[test]
fn a_slow_night_falls_at_its_hour_and_a_wrong_clock_plays_only_one() {
    let (server, [mut bot]) =
        crew(Home::new().peaceful().with_number("horde", "[1, 1, 1, 1, 1, 1, 1, 1]"), "found slow 21");
    bot.ok("home");
    bot.refused("sleep", "only_fast");
    server.home.pass(8 * HOUR);
    assert_eq!(nights(&mut bot), 0);
    server.home.pass(HOUR);
    assert_eq!(bot.await_push("night")["number"], 1);

    drop(bot);
    eventually("the player has left", || server.log().contains("left"));
    server.home.pass(365 * DAY);
    let mut bot = server.login(NAMES[0]);
    eventually("the night falls", || nights(&mut bot) == 2);
    server.home.set_back(365 * DAY);
    let tomorrow_ms = server.home.read("clock").parse::<u64>().unwrap() + DAY.as_millis() as u64;
    eventually("the next night is moved back", || bot.ok("look")["outpost"]["night_at_ms"] == tomorrow_ms);
    assert_eq!(nights(&mut bot), 2);
}

#[test]
fn the_morning_report_is_the_first_thing_that_a_returning_member_reads() {
    let (server, [mut stays, mut leaves]) = crew(Home::new().peaceful(), "slow");
    leaves.play(&["north", "search", "home", "exit"]);
    leaves.expect_close();
    server.home.pass(DAY);
    stays.await_push("night");
    let back = server.login(NAMES[1]);
    assert_eq!((back.screen(), &back.last.event("night").unwrap()["number"]), ("outpost", &json!(1)));
    assert!(back.last.text().contains("Yesterday, Bernard: places found 1"), "{}", back.last.text());
    assert!(server.login(NAMES[1]).last.event("night").is_none());
}

#[test]
fn whoever_was_away_at_the_end_is_told_of_it_once() {
    let (server, [mut stays, mut leaves]) = crew(Home::new().peaceful().with_number("horde", "[1]"), "slow");
    leaves.ok("exit");
    leaves.expect_close();
    server.home.pass(DAY);
    stays.await_push("season_ended");
    let back = server.login(NAMES[1]);
    assert_eq!(back.last.event("season_ended").unwrap()["outcome"], "fallen");
    assert!(back.last.text().contains("FALLEN"));
    assert!(NAMES[..2].iter().all(|name| server.login(name).last.event("season_ended").is_none()));
}

#[test]
fn a_season_keeps_its_content_when_a_mod_is_removed() {
    let home = Home::new().with_number("kit", "{ bandage = 1, lucky_spoon = 2 }");
    home.write("data/outposts/spoon.toml", "[[item]]\nid = 'lucky_spoon'\nname = { en = 'Lucky spoon', ru = 'Ложка' }\nkind = 'gear'\nweight = 1\nbonus = { carry = 5 }");
    let (mut server, [bot]) = crew(home, "fast");
    server.stop();
    std::fs::remove_dir_all(server.home.path("data")).unwrap();
    server.start_again();
    let mut again = server.login(NAMES[0]);
    assert_eq!(standing(&again.last), standing(&bot.last));
    assert!(again.ok("drop lucky spoon").text().contains("lucky spoon"));
    assert!(
        server.register("Newcomer").play(&["outposts", "fast", "1"])["survivor"]["pack"].get("lucky_spoon").is_none()
    );
}

#[test]
fn with_a_seed_a_city_depends_only_on_its_founder() {
    let first_streets = |others: &[&str], founder: &str| {
        let server = Home::new().peaceful().start();
        for other in others {
            server.register(other).play(&["outposts", "fast", "1", "north"]);
        }
        let mut bot = server.register(founder);
        bot.play(&["outposts", "fast", "1"]);
        ["north", "south", "east", "west", "west"].map(|way| bot.ok(way)["place"]["kind"].clone())
    };
    assert_eq!(first_streets(&[], "Annette"), first_streets(&["Bernard"], "Annette"));
    assert_ne!(first_streets(&[], "Annette"), first_streets(&[], "Bernard"));
}

#[test]
fn stored_outposts_open_whole() {
    for fixture in fixtures("outposts-") {
        let home = Home::new().with_clock();
        home.copy(&fixture.join("state"), "state");
        let (server, replies) = (home.start(), std::fs::read_to_string(fixture.join("replies.json")).unwrap());
        let (then, mut bot): (Value, _) = (serde_json::from_str(&replies).unwrap(), server.login(NAMES[1]));
        for field in ["screen", "outpost", "survivor", "clash"] {
            assert_has(&bot.last[field], &then["login"][field]);
        }
        assert_has(&bot.ok("chronicle")["chronicle"], &then["chronicle"]);
        assert!(bot.ok("team").text().contains("hold the gate"));
        assert!(bot.ok("guard").event("round").is_some());
    }
}

#[test]
#[ignore = "it records a new fixture, which UNDEAD_HARVEST_TEST_RECORD names"]
fn record_stored_outposts() {
    let fixture = source("tests/fixtures").join(std::env::var("UNDEAD_HARVEST_TEST_RECORD").unwrap());
    assert!(!fixture.exists(), "{} is recorded already", fixture.display());
    let (mut server, [mut leader, mut follower]) = crew(Home::new().infested().with_number("scenes", "0"), "fast");
    for bot in [&mut leader, &mut follower] {
        bot.play(&["home", "withdraw"]);
    }
    leader.play(&["outposts", "fast", "1", "home", "notice walls first", "sleep", "1", "out", "team hold the gate"]);
    follower.play(&["outposts", "join Annette", "2", "1", "follow Annette"]);
    leader.play(&["invite Bernard", "chalk this way", "north", "guard"]);
    server.kill();
    server.start_again();
    server.stop();
    copy(&server.home.path("state"), &fixture.join("state"));
    server.start_again();
    let mut bot = server.login(NAMES[1]);
    let login = bot.last.clone();
    let replies = json!({"login": *login, "chronicle": bot.ok("chronicle")["chronicle"]});
    std::fs::write(fixture.join("replies.json"), replies.to_string()).unwrap();
}

/// A later version may add fields.
fn assert_has(now: &Value, then: &Value) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then.iter().for_each(|(key, value)| assert_has(&now[key], value)),
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_has(now, then))
        }
        _ => assert_eq!(now, then),
    }
}
