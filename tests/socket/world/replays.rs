use serde_json::{Value, json};

use super::*;
use crate::support::{source, stage::*};

/// Annette has played a run on easy to its end.
fn with_a_row() -> (Server, Bot, Vec<Reply>) {
    let (server, [mut anna, bernard]) = company(Home::new(), [json!({}), json!({})]);
    let first = anna.ok("catacombs easy");
    (server, bernard, [vec![first], crawl_to_the_end(&mut anna)].concat())
}

#[test]
fn a_replay_shows_each_move_exactly_as_the_runner_saw_it_and_nothing_more() {
    let (server, mut viewer, played) = with_a_row();
    viewer.refused("replay easy 2", "no_such_row");
    let hero = viewer.last["hero"].clone();
    let seed = {
        server.login("Annette").ok("save");
        server.player_file("Annette")["ranks"]["easy"]["replay"]["seed"].as_str().unwrap().to_owned()
    };
    for (step, seen) in played.iter().enumerate() {
        let shown = viewer.ok(if step == 0 { "replay easy 1" } else { "" });
        assert!(shown["hero"] == hero && shown["run"].is_null() && !shown.to_string().contains(&seed));
        if step < played.len() - 1 {
            assert_eq!((shown.screen(), &shown["replay"]["run"]), ("replay", &seen["run"]), "move {step}");
        }
    }
    assert!(played.len() > 100 && viewer.last.event("runner_fell").is_some() && viewer.screen() == "base");
    assert_eq!(viewer.play(&["replay easy", "level"])["replay"]["run"]["level"], 2);
    assert!(viewer.ok("play")["events"].as_array().unwrap().len() < 150 && viewer.screen() == "base");
}

#[test]
fn for_a_person_play_goes_on_by_itself_until_a_line_is_typed() {
    let (server, ..) = with_a_row();
    let mut person = server.terminal().register("en", "Spectator");
    assert!(person.ask("replay easy 1").contains("Move 0/"));
    person.write("play\r\n");
    person.read_until("Move 2/");
    person.write("back\r\n");
    person.read_until("] Base> ");
}

#[test]
fn a_row_still_verifies_after_the_content_is_retuned_even_in_the_middle_of_its_run() {
    let (mut server, [mut anna]) = company(Home::new(), [json!({})]);
    anna.ok("catacombs normal");
    (0..20).for_each(|_| drop(anna.ok(crawl(&anna))));
    for retuned in ["fist_damage = 35", "fist_damage = 3"] {
        server.kill();
        let shipped = include_str!("../../../data/catacombs.toml");
        assert!(shipped.contains("fist_damage = 20") && shipped.contains("hp = 30"));
        server
            .home
            .write("data/catacombs.toml", shipped.replace("fist_damage = 20", retuned).replace("hp = 30", "hp = 77"));
        server.start_again();
        anna = server.login("Annette");
        crawl_to_the_end(&mut anna);
    }
    go_home(&mut anna);
    assert_eq!(
        anna.play(&["replay normal 1", "play"])["replay"]["run"]["coins"],
        anna.ok("top normal")["rows"][0]["coins"]
    );
    assert_eq!(verify(&server.home), (Some(0), "ok: verified: 1, unverified: 0, failed: 0\n".into()));
    server.stop();
    assert_eq!(
        server.player_file("Annette")["ranks"]["normal"]["replay"]["moves"].as_str().unwrap().matches('{').count(),
        2
    );
}

#[test]
fn a_replay_tells_the_numbers_that_it_was_played_under() {
    let (mut server, mut viewer, _) = with_a_row();
    let story = |viewer: &mut Bot| -> Vec<String> {
        viewer.ok("replay easy 1");
        (0..100).map(|_| viewer.ok("").text().to_owned()).collect()
    };
    let before = story(&mut viewer);
    server.stop();
    let retuned = include_str!("../../../data/catacombs.toml").replace("weakest_blow = 0.5", "weakest_blow = 0.1");
    server.home.write("data/catacombs.toml", retuned);
    server.start_again();
    assert_eq!(story(&mut server.login("Bernard")), before);
}

#[test]
fn verify_names_a_row_whose_result_seed_or_moves_were_altered() {
    let (mut server, ..) = with_a_row();
    server.stop();
    let (home, player) = (&server.home, "state/players/annette.json");
    let moves = home.json(player)["ranks"]["easy"]["replay"]["moves"].as_str().unwrap().to_owned();
    let alterations: [(&str, &str, Value, &str); 7] = [
        ("state/leaderboard.json", "/easy/0/coins", json!(1_000_000), "its moves lead to level"),
        (player, "/records/easy/max_level", json!(99), "its moves lead to level"),
        (player, "/ranks/easy/replay/seed", json!("07".repeat(32)), ""),
        (player, "/ranks/easy/replay/moves", json!(moves[..moves.len() / 2]), ""),
        (player, "/ranks/easy/replay/moves", json!(format!("{moves}x")), "is against the rules"),
        (player, "/ranks/easy/replay/moves", json!(format!("{}ё", &moves[..18])), "move 1 can't be read"),
        // The same result by other moves.
        (player, "/ranks/easy/replay/moves", json!(format!("{}{moves}", &moves[..18])), "not those that were played"),
    ];
    for (file, pointer, value, cause) in alterations {
        assert_eq!(verify(home).0, Some(0));
        let (original, mut altered) = (home.read(file), home.json(file));
        *altered.pointer_mut(pointer).unwrap() = value;
        home.write(file, altered.to_string());
        let (code, printed) = verify(home);
        assert!(
            code == Some(1) && printed.starts_with("failed: easy, Annette (level ") && printed.contains(cause),
            "{pointer}: {printed}"
        );
        home.write(file, original);
    }
}

#[test]
fn verify_names_the_rows_whose_content_was_altered_in_the_archive() {
    let (home, archive) = (Home::new(), "state/world/archive.json");
    home.copy(&source("tests/fixtures/release-1/states/stopped"), ".");
    assert_eq!(verify(&home).0, Some(0));
    // Only Алёнушка's three rows were played under the version of the content that has this number.
    home.write(archive, home.read(archive).replace("hp = 170", "hp = 999"));
    let names_them = |home: &Home| {
        let (code, printed) = verify(home);
        let failed: Vec<_> = printed.lines().filter(|line| line.starts_with("failed: ")).collect();
        let named = failed.iter().all(|line| line.contains("Алёнушка") && line.contains("is missing or altered"));
        assert!(code == Some(1) && failed.len() == 3 && named, "{printed}");
    };
    names_them(&home);
    let mut server = home.start();
    server.stop();
    names_them(&server.home);
}

#[test]
fn a_row_without_a_true_replay_is_shown_as_unverified_and_not_dropped() {
    let (mut server, [mut anna, mut bernard]) = company(Home::new(), [running(&[]), json!({})]);
    anna.play(&["new", "yes", "back"]);
    bernard.ok("catacombs easy");
    let mut bernard = server.edit("Bernard", |file| file["save"]["player"]["coins"] = json!(5));
    let top = bernard.play(&["new", "yes", "back", "top easy"]);
    assert_eq!((&top["rows"][0]["verified"], &top["rows"][1]["verified"]), (&json!(false), &json!(false)));
    assert_eq!(top.text().matches("(unverified)").count(), 2);
    bernard.refused("replay easy 1", "no_replay");
    let (code, printed) = verify(&server.home);
    assert!(code == Some(0) && printed.starts_with("unverified: easy, Annette (level 3, 200 coins)"), "{printed}");
}

#[test]
fn verify_names_an_altered_row_that_a_start_after_a_kill_would_only_overwrite() {
    let (mut server, ..) = with_a_row();
    server.kill();
    let row = json!({"nickname": "Annette", "max_level": 99, "coins": 0});
    server
        .home
        .write("state/leaderboard.json", json!({"format": 1, "easy": [row], "normal": [], "hard": []}).to_string());
    let (code, printed) = verify(&server.home);
    assert!(code == Some(1) && printed.starts_with("failed: easy, Annette (level 99"), "{printed}");
}
