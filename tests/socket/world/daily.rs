use serde_json::{Value, json};

use super::*;

fn first_board(server: &Server, bot: &mut Bot, name: &str) -> Value {
    bot.ok("save");
    server.player_file(name)["daily"]["save"]["board"].clone()
}

#[test]
fn everyone_gets_the_same_levels_by_any_route_and_the_ordinary_run_is_left_alone() {
    let home = Home::new().retune("catacombs.toml", "hp = 150", "hp = 100000");
    let (server, [mut anna, mut bernard]) = company(home, [json!({}), json!({})]);
    let ordinary = anna.ok("catacombs hard")["run"].clone();
    anna.ok("base");
    let mut seen = Vec::new();
    for (bot, name, route) in [(&mut anna, "Annette", ["s", "d"]), (&mut bernard, "Bernard", ["d", "s"])] {
        assert_eq!(
            (&bot.ok("10")["run"]["difficulty"], &bot.last["run"]["daily"]),
            (&json!("normal"), &json!("2030-01-15"))
        );
        let first = first_board(&server, bot, name);
        while bot.screen() != "stairs" {
            bot.ok(["attack", route[0], route[1]].into_iter().find(|line| bot.last.enabled(line)).unwrap());
        }
        bot.ok("down");
        seen.push([first, first_board(&server, bot, name)]);
    }
    assert!(seen[0] == seen[1] && seen[0][0] != seen[0][1] && seen[0][1].is_object());
    assert_eq!(anna.play(&["base", "catacombs", "start"])["run"], ordinary);

    let (other_server, [mut stranger]) = company(Home::new(), [json!({})]);
    stranger.ok("daily");
    assert_ne!(first_board(&other_server, &mut stranger, "Annette"), seen[0][0], "--seed must not foretell it");
}

#[test]
fn one_try_holds_across_hang_ups_kills_and_a_clock_set_back() {
    let (mut server, [mut anna, _]) = company(Home::new(), [json!({}), json!({})]);
    anna.ok("daily");
    let run = anna.ok(crawl(&anna))["run"].clone();
    server.kill();
    server.start_again();
    let (mut anna, mut bernard) = (server.login("Annette"), server.login("Bernard"));
    assert_eq!(anna.last["run"], run);
    let end = crawl_to_the_end(&mut anna).pop().unwrap();
    let result = end.event("run_ended").unwrap();
    assert_eq!((&result["daily"], end.hero("coins")), (&json!(true), 500 + number(&result["coins"])));
    assert_eq!(bernard.await_push("daily_record")["nickname"], "Annette");
    go_home(&mut anna);
    server.kill();
    server.start_again();
    let mut anna = server.login("Annette");
    anna.refused("daily", "daily_done");
    let row = json!({"rank": 1, "nickname": "Annette", "max_level": result["max_level"], "coins": result["coins"], "verified": true});
    assert_eq!((&anna.ok("top daily")["rows"], &anna.ok("top normal")["rows"]), (&json!([row]), &json!([])));
    server.home.write("clock", "1000000000000");
    anna.refused("daily", "daily_done");
}

#[test]
fn a_try_goes_on_after_midnight_and_is_ranked_as_it_stood_then() {
    let home = Home::new().retune("catacombs.toml", "hp = 150", "hp = 100000");
    let (server, [mut anna]) = company(home, [json!({})]);
    anna.ok("daily");
    let yesterdays = first_board(&server, &mut anna, "Annette");
    while anna.last.run("level") < 2 {
        anna.ok(crawl(&anna));
    }
    let coins = anna.last.run("coins");
    server.home.pass(12 * HOUR);
    let closed = anna.ok(crawl(&anna));
    assert_eq!(closed.event("day_closed").unwrap()["coins"], coins);
    while anna.last.run("level") < 3 {
        assert_eq!(anna.ok(crawl(&anna)).event("day_closed"), None);
    }
    anna.ok("base");
    go_home(&mut anna);
    assert_eq!(anna.ok("daily").screen(), "resume");
    assert_eq!(anna.play(&["new", "yes"]).event("run_ended").unwrap()["max_level"], 3);
    assert_eq!(
        (&anna.ok("top yesterday")["rows"][0]["max_level"], &anna.ok("top daily")["rows"]),
        (&json!(2), &json!([]))
    );
    assert_eq!(anna.ok("daily")["run"]["daily"], "2030-01-16");
    assert_ne!(first_board(&server, &mut anna, "Annette"), yesterdays);
    assert_eq!(verify(&server.home), (Some(0), "ok: verified: 1, unverified: 0, failed: 0\n".into()));
}

#[test]
fn todays_replays_are_hidden_until_tomorrow_and_kept_for_a_week() {
    let (mut server, [mut anna, mut bernard]) = company(Home::new(), [json!({}), json!({})]);
    anna.ok("daily");
    let result = crawl_to_the_end(&mut anna).pop().unwrap().event("run_ended").unwrap().clone();
    for line in ["replay daily 1", "replay 2030-01-15 1", "replay 2030-01-16", "повтор дня"] {
        bernard.refused(line, "replay_hidden");
    }
    server.home.pass(12 * HOUR);
    let end = bernard.play(&["replay yesterday 1", "play"]);
    assert_eq!(
        (&end["replay"]["run"]["level"], &end["replay"]["run"]["coins"]),
        (&result["max_level"], &result["coins"])
    );
    server.stop();
    server.home.pass(6 * 24 * HOUR);
    server.start_again();
    server.login("Bernard").refused("replay 2030-01-15 1", "no_such_row");
}

#[test]
fn a_try_that_is_left_unfinished_is_ranked_at_midnight_and_never_announced_later() {
    let (mut server, [mut anna, mut bernard]) = company(Home::new(), [json!({}), json!({})]);
    anna.ok("daily");
    let coins = (0..5).map(|_| anna.ok(crawl(&anna)).run("coins")).last().unwrap();
    assert_eq!(bernard.ok("top daily")["rows"], json!([]));
    server.home.pass(12 * HOUR);
    crate::support::eventually("midnight ranks it", || bernard.ok("top yesterday")["rows"][0]["coins"] == coins);
    server.kill();
    server.start_again();
    let mut bernard = server.login("Bernard");
    assert_eq!(bernard.play(&["replay yesterday 1", "play"])["replay"]["played"], 5);
    server.home.pass(30 * 24 * HOUR);
    let mut anna = server.login("Annette");
    crawl_to_the_end(&mut anna);
    assert_eq!(
        (&bernard.ok("top 2030-01-15")["rows"], &bernard.ok("news")["news"].to_string().contains("daily")),
        (&json!([]), &false)
    );
}

#[test]
fn a_retuning_in_the_middle_of_a_day_reaches_the_daily_on_the_next() {
    let home = Home::new().retune("catacombs.toml", "hp = 150", "hp = 1000");
    let (mut server, [mut anna, ..]) = company(home, [json!({}), json!({}), json!({})]);
    anna.ok("daily");
    let first = first_board(&server, &mut anna, "Annette");
    server.kill();
    let retuned = include_str!("../../../data/catacombs.toml").replace("hp = ", "hp = 2").replace("= 75", "= 9999");
    server.home.write("data/catacombs.toml", retuned);
    server.start_again();
    assert_eq!(server.login("Bernard").ok("daily").run("max_hp"), 1000);
    server.stop();
    server.start_again();
    let [mut anna, mut bernard, mut claudia] = NAMES.map(|name| server.login(name));
    assert_eq!(claudia.ok("daily").run("max_hp"), 1000);
    assert_eq!(first_board(&server, &mut claudia, "Claudia"), first);
    assert_eq!(claudia.play(&["base", "catacombs normal"]).run("max_hp"), 2150);

    let [early, late] = [&mut anna, &mut bernard].map(|bot| {
        while bot.screen() != "stairs" {
            bot.ok(crawl(bot));
        }
        (bot.last["run"].clone(), bot.ok("json full")["detail"]["wares"][0]["price"].clone())
    });
    assert_eq!((&early, &early.0["max_hp"], &early.1), (&late, &json!(1015), &json!(75)));
    anna.play(&["base"]);
    go_home(&mut anna);
    anna.play(&["daily", "new", "yes"]);
    server.home.pass(12 * HOUR);
    go_home(&mut anna);
    assert_eq!(anna.ok("daily").run("max_hp"), 2150);
    assert_eq!(verify(&server.home), (Some(0), "ok: verified: 3, unverified: 0, failed: 0\n".into()));
}
