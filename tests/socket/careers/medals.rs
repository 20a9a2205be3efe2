//! The daily's medals, its result to paste, and days that are over or yet to come.

use super::*;
use crate::{support::eventually, world::crawl};

/// Goes down to a level of the daily, and gives up there.
fn descend(bot: &mut Bot, level: u64) {
    bot.ok("daily");
    while bot.last.run("level") < level {
        bot.ok(crawl(bot));
    }
    bot.play(&["base", "daily", "new", "yes"]);
}

fn tough() -> Home {
    Home::new().retune("catacombs.toml", "hp = 150", "hp = 100000")
}

#[test]
fn the_next_login_tells_of_a_place_and_its_medal_once() {
    let (server, mut bots) = company(tough(), [json!({}), json!({}), json!({})]);
    bots[0].refused("share", "nothing_to_share");
    (1..).zip(&mut bots).for_each(|(level, bot)| descend(bot, level));
    let card = bots[1].ok("share")["share"].as_str().unwrap().to_owned();
    assert!(
        card.starts_with("Undead Harvest, the daily of 2030-01-15\nPath: #>X\nBernard: level 2, ")
            && card.contains("2nd of 3 so far"),
        "{card}"
    );
    assert!(server.login(NAMES[1]).last.event("daily_placed").is_none());

    server.home.pass(13 * HOUR);
    let medals = json!({"gold": 0, "silver": 1, "bronze": 0});
    assert_eq!(bots[0].ok("profile Bernard")["profile"]["medals"], medals);
    let mut bernard = server.login(NAMES[1]);
    assert!(bernard.last.text().contains("you were 2nd of 3: a silver medal!"), "{}", bernard.last.text());
    assert!(bernard.ok("share").text().ends_with("2nd of 3"));
    let mut bernard = server.login(NAMES[1]);
    assert!(bernard.last.event("daily_placed").is_none() && bernard.ok("profile")["profile"]["medals"] == medals);
    assert_eq!(bots[2].ok("daily").event("daily_placed").unwrap()["rank"], 1);
}

#[test]
fn whoever_comes_back_after_the_others_rows_are_gone_still_gets_their_true_place() {
    let (server, [mut anna, mut bernard]) = company(tough(), [json!({}), json!({})]);
    descend(&mut anna, 2);
    descend(&mut bernard, 1);
    drop(bernard);
    for _ in 0..9 {
        server.home.pass(24 * HOUR);
        // The server looks at its clock ten times a second.
        std::thread::sleep(std::time::Duration::from_millis(150));
        descend(&mut anna, 1);
    }
    eventually("he is told", || {
        server
            .login(NAMES[1])
            .last
            .event("daily_placed")
            .is_some_and(|placed| placed["rank"] == 2 && placed["players"] == 2)
    });
}

#[test]
fn of_two_equal_tries_that_were_left_open_one_is_first_even_weeks_later() {
    let (server, [mut anna, mut bernard]) = company(tough(), [json!({}), json!({})]);
    anna.play(&["daily", "base"]);
    bernard.play(&["daily", "base"]);
    anna.refused("share", "nothing_to_share");
    server.home.pass(24 * HOUR);
    assert!(anna.ok("share").text().ends_with("1st of 2"));
    std::thread::sleep(std::time::Duration::from_millis(300));
    server.home.pass(20 * 24 * HOUR);
    assert_eq!(
        [0, 1].map(|index| server.login(NAMES[index]).last.event("daily_placed").unwrap()["rank"].clone()),
        [1, 2]
    );
}

#[test]
fn a_day_whose_end_no_server_saw_gives_no_medal() {
    let (mut server, [mut anna]) = company(tough(), [json!({})]);
    descend(&mut anna, 1);
    server.stop();
    server.home.pass(30 * 24 * HOUR);
    server.start_again();
    assert_eq!(server.login(NAMES[0]).ok("profile")["profile"]["medals"]["gold"], 0);
}

#[test]
fn a_day_that_is_gone_or_yet_to_come_says_so() {
    let (server, [mut anna]) = company(with_web(), [json!({})]);
    for (day, words) in [
        ("2020-01-01", "no longer kept"),
        ("2030-01-14", "Nobody went down"),
        ("2030-01-15", "going cheap"),
        ("2040-01-01", "not come yet"),
    ] {
        assert!(anna.ok(&format!("top {day}")).text().contains(words), "{day}: {}", anna.last.text());
        assert!(server.get(&format!("/daily/{day}?lang=en")).body.contains(words), "{day}");
    }
}

#[test]
fn ending_yesterdays_try_names_the_level_that_was_ranked_and_yesterdays_leaderboard() {
    let (server, [mut anna]) = company(tough(), [json!({})]);
    anna.play(&["daily", "base"]);
    server.home.pass(13 * HOUR);
    assert!(anna.ok("daily").text().contains("top yesterday"), "{}", anna.last.text());
    while anna.last.run("level") < 2 {
        anna.ok(crawl(&anna));
    }
    assert!(anna.play(&["base", "daily", "new"]).text().contains("is ranked at level 1"), "{}", anna.last.text());
    let end = anna.ok("yes");
    assert!(
        end.text().contains("at level 1. To see the others: top yesterday") && !end.text().contains("top daily"),
        "{}",
        end.text()
    );
}
