//! Once a wrong clock is corrected, everything that depends on time works as before.

use std::thread;

use serde_json::json;

use super::{
    risen::{graveyard, kill, meet},
    siege::besieged,
    *,
};
use crate::support::{PASSWORD, eventually, stage::*};

const DAY: Duration = Duration::from_secs(24 * 3600);
/// Even an unread letter has expired by then.
const YEAR: Duration = Duration::from_secs(366 * 24 * 3600);
const TODAY: &str = "2030-01-15";

/// What happens to the server while its clock is wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Meanwhile {
    KeepsRunning,
    /// It is killed and started again, and is running when the clock is corrected.
    Restarts,
    /// It starts under the wrong clock, and is stopped for the correction.
    StopsForTheCorrection,
}

fn in_every_way(test: impl Fn(Meanwhile)) {
    for meanwhile in [Meanwhile::KeepsRunning, Meanwhile::Restarts, Meanwhile::StopsForTheCorrection] {
        eprintln!("The case is {meanwhile:?}.");
        test(meanwhile);
    }
}

/// Gives the server's timed work a chance to see the clock. A right server passes however long this takes.
fn let_it_notice() {
    thread::sleep(Duration::from_millis(500));
}

/// The clock is a year ahead while `during` runs. Connections from before may be gone afterwards.
fn a_year_ahead(server: &mut Server, meanwhile: Meanwhile, during: impl FnOnce(&Server)) {
    server.home.pass(YEAR);
    let_it_notice();
    if meanwhile != Meanwhile::KeepsRunning {
        server.kill();
        server.start_again();
        let_it_notice();
    }
    during(server);
    if meanwhile == Meanwhile::StopsForTheCorrection {
        server.stop();
        server.home.set_back(YEAR);
        server.start_again();
    } else {
        server.home.set_back(YEAR);
    }
    let_it_notice();
}

fn on_the_wall(server: &Server, name: &str) -> Bot {
    let mut bot = server.login(name);
    bot.ok("wall");
    bot
}

#[track_caller]
fn expect_at_most(left: Duration, defender: &mut Bot) {
    eventually("the siege has no longer to go than it should", || {
        let siege = defender.ok("look")["siege"].clone();
        assert_eq!(siege["active"], true, "{siege}");
        number(&siege["left_ms"]) <= left.as_millis() as u64
    });
}

fn login_error(server: &Server, name: &str) -> Value {
    let mut bot = server.visitor();
    bot.ok(name);
    bot.send(PASSWORD)["error"].clone()
}

/// Plays the daily try that is under way to its end, and returns its result as a row has it.
fn finish(bot: &mut Bot) -> [Value; 2] {
    let end = crawl_to_the_end(bot).pop().unwrap();
    go_home(bot);
    result(end.event("run_ended").unwrap())
}

fn result(row: &Value) -> [Value; 2] {
    ["max_level", "coins"].map(|field| row[field].clone())
}

/// A runner falls early here, though not to the first few blows.
fn with_short_runs() -> Home {
    Home::new().retune("catacombs.toml", "hp = 150", "hp = 70")
}

#[test]
fn a_siege_lasts_no_longer_when_the_clock_is_set_back() {
    let (server, [mut anna]) = besieged(Home::new(), [json!({})]);
    server.home.pass(2 * MINUTE);
    let_it_notice();
    server.home.set_back(HOUR);
    expect_at_most(3 * MINUTE, &mut anna);
    let_it_notice();
    server.home.pass(3 * MINUTE);
    assert_eq!(anna.await_push("siege")["phase"], "lost");
}

#[test]
fn a_siege_goes_on_when_a_clock_that_was_set_back_is_corrected() {
    let (server, [mut anna]) = besieged(Home::new(), [json!({})]);
    let before = anna.ok("look")["siege"].clone();
    server.home.set_back(HOUR);
    let_it_notice();
    server.home.pass(HOUR);
    let_it_notice();
    assert_eq!(anna.ok("look")["siege"], before);
}

#[test]
fn a_siege_lasts_no_longer_when_the_clock_is_set_back_across_a_restart() {
    for while_it_runs in [false, true] {
        let (mut server, [_]) = besieged(Home::new(), [json!({})]);
        if while_it_runs {
            server.home.set_back(HOUR);
            let_it_notice();
            server.kill();
        } else {
            server.stop();
            server.home.set_back(HOUR);
        }
        server.start_again();
        expect_at_most(5 * MINUTE, &mut on_the_wall(&server, "Annette"));
        let_it_notice();

        // Another restart does not wind it up again.
        server.home.pass(2 * MINUTE);
        server.kill();
        server.start_again();
        let mut anna = on_the_wall(&server, "Annette");
        expect_at_most(3 * MINUTE, &mut anna);
        server.home.pass(3 * MINUTE);
        assert_eq!(anna.await_push("siege")["phase"], "lost");
    }
}

#[test]
fn read_and_unread_mail_outlives_a_clock_that_was_a_year_ahead() {
    in_every_way(|meanwhile| {
        let (mut server, [mut anna, mut bernard]) = company(Home::new(), [json!({}), json!({})]);
        bernard.ok("quiet on");
        anna.ok("tell Bernard This one is read.");
        bernard.ok("mail");
        anna.ok("tell Bernard This one is not.");
        a_year_ahead(&mut server, meanwhile, |server| {
            let mut bernard = server.login("Bernard");
            assert_eq!((bernard.last["unread_mail"].clone(), &bernard.ok("mail")["mail"]), (Value::Null, &json!([])));
        });
        let mut bernard = server.login("Bernard");
        assert_eq!(bernard.last["unread_mail"], 1);
        let mail = bernard.ok("mail")["mail"].clone();
        assert_eq!(column(&mail, "message"), ["This one is read.", "This one is not."]);
        assert_eq!([&mail[0]["read"], &mail[1]["read"]], [true, false]);
    });
}

#[test]
fn bans_and_mutes_outlive_a_clock_that_was_a_year_ahead() {
    in_every_way(|meanwhile| {
        let (mut server, _) = company(Home::new(), [json!({}), json!({})]);
        for order in ["ban Annette --for 30d --reason spam", "mute Bernard --for 30d", "ban 203.0.113.7 --for 30d"] {
            server.admin(order);
        }
        let listed = server.admin("bans");
        a_year_ahead(&mut server, meanwhile, |server| {
            assert_eq!(login_error(server, "Annette"), Value::Null);
            server.login("Bernard").ok("say I am free");
        });
        assert_eq!((server.admin("bans"), login_error(&server, "Annette")), (listed, json!("banned")));
        server.login("Bernard").refused("say Am I?", "muted");
    });
}

#[test]
fn a_sanction_imposed_under_a_clock_a_year_ahead_lasts_its_own_length() {
    in_every_way(|meanwhile| {
        let (mut server, _) = company(Home::new(), [json!({}), json!({})]);
        a_year_ahead(&mut server, meanwhile, |server| {
            server.admin("ban Annette --for 30d");
            server.admin("mute Bernard --for 30d");
        });
        assert_eq!(server.admin("bans"), "ban   Annette for another 30days\nmute  Bernard for another 30days\n");
        server.home.pass(30 * DAY - MINUTE);
        server.kill();
        server.start_again();
        assert_eq!(login_error(&server, "Annette"), "banned");
        server.login("Bernard").refused("say Is it over?", "muted");
        server.home.pass(MINUTE);
        assert_eq!(login_error(&server, "Annette"), Value::Null);
        server.login("Bernard").ok("say It is over");
    });
}

#[test]
fn the_risen_outlive_a_clock_that_was_a_year_ahead() {
    in_every_way(|meanwhile| {
        let (mut server, _) = graveyard("chance = 1");
        a_year_ahead(&mut server, meanwhile, |server| assert_eq!(meet(&mut server.login("Claudia")), Value::Null));
        let mut bernard = server.login("Bernard");
        assert_eq!(meet(&mut bernard), "Annette");
        assert_eq!(count(&kill(&mut bernard)["hero"]["backpack"], "blueprint"), 2);
    });
}

#[test]
fn daily_leaderboards_outlive_a_clock_that_was_a_year_ahead() {
    in_every_way(|meanwhile| {
        let (mut server, [mut anna]) = company(with_short_runs(), [json!({})]);
        anna.ok("daily");
        finish(&mut anna);
        server.home.pass(13 * HOUR);
        anna.ok("daily");
        finish(&mut anna);
        let boards = |bot: &mut Bot| ["top yesterday", "top daily"].map(|line| bot.ok(line)["rows"].clone());
        let before = boards(&mut anna);
        assert!(before.iter().all(|rows| column(rows, "nickname") == ["Annette"]));

        a_year_ahead(&mut server, meanwhile, |server| {
            assert_eq!(server.login("Annette").ok(&format!("top {TODAY}"))["rows"], json!([]));
        });
        let mut anna = server.login("Annette");
        assert_eq!(boards(&mut anna), before);
        anna.refused("daily", "daily_done");
        anna.refused("replay daily 1", "replay_hidden");
        anna.play(&["replay yesterday 1", "play"]);
    });
}

#[test]
fn an_open_daily_try_is_still_ranked_at_its_own_midnight() {
    in_every_way(|meanwhile| {
        let (mut server, [mut anna, _]) = company(Home::new(), [json!({}), json!({})]);
        anna.ok("daily");
        let run = anna.ok(crawl(&anna))["run"].clone();
        a_year_ahead(&mut server, meanwhile, |_| {});
        let mut bernard = server.login("Bernard");
        assert_eq!(bernard.ok("top daily")["rows"], json!([]));
        server.home.pass(12 * HOUR);
        eventually("midnight ranks it", || bernard.ok("top yesterday")["rows"][0]["coins"] == run["coins"]);
        assert_eq!(server.login("Annette").last["run"], run);
    });
}

#[test]
fn a_daily_try_that_was_played_on_under_a_clock_a_year_ahead_is_ranked_by_its_end() {
    in_every_way(|meanwhile| {
        let (mut server, [mut anna]) = company(Home::new(), [json!({})]);
        anna.ok("daily");
        a_year_ahead(&mut server, meanwhile, |server| {
            let mut anna = server.login("Annette");
            anna.ok("start");
            anna.ok(crawl(&anna));
        });
        let mut anna = server.login("Annette");
        assert_eq!(anna.last["run"]["daily"], TODAY);
        let end = finish(&mut anna);
        assert_eq!(result(&anna.ok("top daily")["rows"][0]), end);
        anna.refused("daily", "daily_done");
        assert_eq!(verify(&server.home).0, Some(0));
    });
}

#[test]
fn a_daily_begun_under_a_clock_a_year_ahead_locks_nobody_out() {
    in_every_way(|meanwhile| {
        let (mut server, _) = company(with_short_runs(), [json!({}), json!({})]);
        a_year_ahead(&mut server, meanwhile, |server| {
            let [mut anna, mut bernard] = ["Annette", "Bernard"].map(|name| server.login(name));
            anna.ok("daily");
            finish(&mut anna);
            bernard.play(&["daily", "base"]);
        });
        for day in [TODAY, "2030-01-16"] {
            for name in ["Annette", "Bernard"] {
                let mut bot = server.login(name);
                // A try that was left open may have to be played out first.
                if bot.ok("daily")["run"]["daily"] == "2031-01-16" {
                    finish(&mut bot);
                    bot.ok("daily");
                }
                assert_eq!(bot.last["run"]["daily"], day, "{name}");
                finish(&mut bot);
                bot.refused("daily", "daily_done");
                assert_eq!(bot.ok("top daily")["own"]["nickname"], name);
            }
            server.home.pass(13 * HOUR);
        }
    });
}

#[test]
fn a_daily_played_under_a_clock_a_year_ahead_gives_no_second_try_at_today() {
    in_every_way(|meanwhile| {
        let (mut server, [mut anna]) = company(with_short_runs(), [json!({})]);
        anna.ok("daily");
        let end = finish(&mut anna);
        a_year_ahead(&mut server, meanwhile, |server| {
            let mut anna = server.login("Annette");
            anna.ok("daily");
            finish(&mut anna);
        });
        let mut anna = server.login("Annette");
        anna.refused("daily", "daily_done");
        assert_eq!(result(&anna.ok("top daily")["rows"][0]), end);
        server.home.pass(12 * HOUR);
        assert_eq!(anna.ok("daily")["run"]["daily"], "2030-01-16");
    });
}

#[test]
fn a_siege_under_way_outlives_a_clock_that_was_a_year_ahead() {
    in_every_way(|meanwhile| {
        let (mut server, [mut anna]) = besieged(Home::new(), [tireless("starter", "pistol")]);
        while anna.ok("shoot").event("hit").is_none() {}
        let before = anna.last["siege"].clone();
        a_year_ahead(&mut server, meanwhile, |_| {});
        let mut anna = on_the_wall(&server, "Annette");
        assert_eq!(anna.last["siege"], before);
        while anna.ok("shoot")["siege"]["active"] == true {}
        assert_eq!(anna.await_push("siege")["phase"], "won");
    });
}

#[test]
fn the_timetable_and_the_fortified_wall_outlive_a_clock_that_was_a_year_ahead() {
    in_every_way(|meanwhile| {
        let (mut server, [mut anna]) = company(Home::new(), [json!({})]);
        server.home.pass(30 * MINUTE);
        let before = anna.play(&["fortify 400", "wall"])["siege"].clone();
        a_year_ahead(&mut server, meanwhile, |_| {});
        let mut anna = on_the_wall(&server, "Annette");
        assert_eq!((anna.last["siege"].clone(), &anna.ok("news")["news"]), (before, &json!([])));
        for (minutes, phase) in [(85, "warning"), (5, "start"), (5, "lost")] {
            server.home.pass(minutes * MINUTE);
            assert_eq!(anna.await_push("siege")["phase"], phase);
        }
    });
}
