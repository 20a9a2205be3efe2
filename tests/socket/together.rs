//! Several players at once: chat, `who`, the leaderboard and the broadcast.

use serde_json::{Value, json};

use crate::support::{Bot, Reply, Server, eventually, nickname, stage::*};

/// One player for each result, each on the stairs and about to end their run with it.
fn finalists(results: &[(u64, u64)]) -> (Server, Vec<Bot>) {
    let mut server = Server::start();
    for (index, (level, coins)) in results.iter().enumerate() {
        server.register(&nickname(index));
        let run = with(running(&[]), json!({"save": {"current_level": level, "player": {"coins": coins}}}));
        server.edit(&nickname(index), |file| merge(file, run));
    }
    let bots = (0..results.len()).map(|index| server.login(&nickname(index))).collect();
    (server, bots)
}

fn finish(bot: &mut Bot) -> Reply {
    bot.play(&["new", "yes"])
}

fn names(rows: &Value) -> Vec<&str> {
    rows.as_array().unwrap().iter().map(|row| row["nickname"].as_str().unwrap()).collect()
}

#[test]
fn a_new_first_place_reaches_everyone_in_their_own_language_and_mode() {
    let (server, mut bots) = finalists(&[(5, 821), (5, 821)]);
    let (mut russian, mut english) = (server.terminal().register("ru", "Зритель"), server.register("Watcher"));
    finish(&mut bots[0]);
    let text = "New record! Playeraaaa takes first place in the catacombs (easy): level 5, 821 coins.";
    let push = json!({"type": "push", "event": "record", "nickname": "Playeraaaa", "difficulty": "easy", "max_level": 5, "coins": 821, "text": text});
    assert_eq!((english.push(), bots[1].push()), (push.clone(), push));
    let screen = russian.screen();
    assert!(
        screen.starts_with("\r\nНовый рекорд!") && screen.contains("821 монета") && screen.ends_with("База> "),
        "{screen}"
    );

    assert!(finish(&mut bots[1]).text().contains("number 2 on the leaderboard"));
    english.ok("look");
    assert_eq!(english.pushes, [] as [Value; 0]);
}

#[test]
fn the_leaderboard_is_by_level_then_coins_then_time_and_survives_the_loss_of_its_file() {
    let (mut server, mut bots) = finalists(&[(3, 50), (3, 50), (2, 900), (4, 0), (3, 51)]);
    for index in [1, 0, 2, 3, 4] {
        finish(&mut bots[index]);
    }
    let expected = [3, 4, 1, 0, 2].map(nickname);
    let top = bots[0].ok("top");
    assert_eq!(names(&top["rows"]), expected);
    assert_eq!(
        top["rows"][1],
        json!({"rank": 2, "nickname": nickname(4), "max_level": 3, "coins": 51, "verified": false})
    );
    assert_eq!(bots[0].ok("top hard")["rows"], json!([]));
    let written =
        || server.home.path("state/leaderboard.json").exists().then(|| server.home.json("state/leaderboard.json"));
    eventually("the file follows", || written().is_some_and(|file| names(&file["easy"]) == expected));
    let file = written().unwrap();
    assert_eq!((&file["format"], &file["normal"], &file["hard"]), (&json!(1), &json!([]), &json!([])));

    for damage in [None, Some("{\"format\": 1, \"easy\": [")] {
        server.stop();
        std::fs::remove_file(server.home.path("state/leaderboard.json")).unwrap();
        damage.into_iter().for_each(|bytes| server.home.write("state/leaderboard.json", bytes));
        server.start_again();
        assert_eq!(server.login(&nickname(0)).ok("top")["rows"], top["rows"]);
    }
    server.stop();
    assert_eq!(server.home.json("state/leaderboard.json"), file);
}

#[test]
fn a_player_has_one_row_and_a_bare_top_is_the_difficulty_last_played() {
    let (_server, mut bots) = finalists(&[(1, 0)]);
    finish(&mut bots[0]);
    for _ in 0..2 {
        bots[0].play(&["normal", "explore", "base", "catacombs", "new", "yes"]);
    }
    let top = bots[0].ok("top");
    assert_eq!((&top["difficulty"], names(&top["rows"]).len()), (&json!("normal"), 1));
}

#[test]
fn say_reaches_everyone_else_and_tell_only_one() {
    let server = Server::start();
    let [mut speaker, mut friend, mut other] = ["Speaker", "Приятель", "Another"].map(|name| server.register(name));
    let mut visitor = server.visitor();
    speaker.play(&["tell приятель just  you", "say \x1b[2Jвсем {привет} \"all\""]);
    let heard =
        |push: Value| [&push["event"], &push["from"], &push["message"]].map(|field| field.as_str().unwrap().to_owned());
    assert_eq!(heard(friend.push()), ["tell", "Speaker", "just you"]);
    for listener in [&mut friend, &mut other] {
        assert_eq!(heard(listener.push()), ["say", "Speaker", "всем {привет} \"all\""]);
    }
    speaker.refused("tell Nobody hello", "not_online");
    speaker.refused("say", "bad_argument");
    visitor.ok("look");
    assert!(speaker.pushes.is_empty() && visitor.pushes.is_empty());
}

#[test]
fn who_lists_players_and_their_places_a_page_at_a_time() {
    let server = Server::start();
    let mut bots: Vec<Bot> = (0..17).map(|index| server.register(&nickname(index))).collect();
    bots[0].ok("hunt safe");
    bots[1].ok("catacombs easy");
    let who = bots[2].ok("who");
    let places: Vec<_> = (0..3).map(|row| &who["players"][row]["place"]).collect();
    assert_eq!(places, ["hunt", "catacombs", "base"]);
    assert_eq!((&who["online"], names(&who["players"]).len()), (&json!(17), 15));
    assert_eq!(names(&bots[2].ok("who 2")["players"]), [15, 16].map(nickname));
    bots.truncate(3);
    eventually("those who hung up are gone", || bots[0].ok("who")["online"] == 3);
}
