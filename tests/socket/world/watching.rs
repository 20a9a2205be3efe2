use serde_json::json;

use super::*;
use crate::support::{PASSWORD, eventually, stage::*};

#[test]
fn a_watcher_gets_each_move_as_the_player_saw_it_in_their_own_language() {
    let (_server, [mut player, mut watcher]) = company(Home::new(), [json!({}), json!({})]);
    watcher.refused("watch Nobody", "not_online");
    watcher.refused("watch Bernard", "not_yourself");
    assert_eq!(watcher.play(&["ru", "watch annette"]).screen(), "watching");
    assert_eq!(player.await_push("watched")["nickname"], "Bernard");
    player.ok("hunt safe");
    let push = watcher.await_push("watch");
    assert_eq!(
        (&push["nickname"], &push["screen"], &push["hunt"]["kind"]),
        (&json!("Annette"), &json!("hunt"), &json!("safe"))
    );
    player.ok("search");
    assert!(watcher.await_push("watch")["text"].as_str().unwrap().starts_with("Ящик 1: "));
    player.play(&["leave", "buyer", "catacombs easy"]);
    assert_eq!(watcher.await_push("watch")["screen"], "base");
    for _ in 0..25 {
        let push = watcher.heard().pop().unwrap();
        assert_eq!((&push["run"], &push["screen"]), (&player.last["run"], &player.last["screen"]));
        player.ok(crawl(&player));
    }
    player.refused("watch Bernard", "away_from_base");
    drop(player);
    assert_eq!(watcher.await_push("watch_ended")["left"], true);
    assert_eq!(watcher.ok("look").screen(), "base");
}

#[test]
fn a_player_can_forbid_it_to_all_or_by_ignoring_and_a_takeover_keeps_the_audience() {
    let (server, [_, mut watcher]) = company(Home::new(), [json!({}), json!({})]);
    let _first_connection = server.login("Annette");
    watcher.ok("watch Annette");
    let mut player = server.login("Annette");
    for (forbid, allow) in [("watchers off", "watchers on"), ("ignore Bernard", "unignore Bernard")] {
        assert!(player.ok("watchers").text().ends_with("Watching now: 1."));
        player.play(&[forbid, "hunt safe", "leave"]);
        assert_eq!(column(&json!(watcher.heard()), "event"), ["watch_ended"]);
        watcher.refused("watch Annette", "watching_forbidden");
        player.ok(allow);
        watcher.ok("watch Annette");
    }
}

#[test]
fn not_a_byte_to_a_watcher_tells_of_fog_messages_passwords_or_the_daily() {
    let board = ["..b.", ".S..", "..$R"];
    let hidden = json!({"save": {"board": {"objects": {"2,2": {"attrs": {"hp": 77_777, "max_hp": 77_777}}}}}});
    let (server, [mut player, mut friend]) = company(Home::new(), [with(running(&board), hidden), json!({})]);
    let mut watchers = [("Textual", "look"), ("Machine", "json"), ("Speaking", "reader on")].map(|(name, mode)| {
        let mut terminal = server.terminal().register("en", name);
        terminal.write(format!("{mode}\r\nwatch Annette\r\n"));
        player.await_push("watched");
        terminal
    });
    friend.ok("tell Annette a-secret-in");
    player.play(&["start", "d", "tell Bernard a-secret-out", "quiet on"]);
    friend.play(&["tell Annette a-secret-letter", "give Annette 431"]);
    player.play(&["mail", "base", "password", PASSWORD, "a-secret-password", "a-secret-password", "daily"]);
    player.ok("save");
    let file = server.player_file("Annette");
    crawl_to_the_end(&mut player);
    go_home(&mut player);
    player.ok("exit");

    for watcher in &mut watchers {
        let heard = String::from_utf8_lossy(&watcher.read_until("Annette has left the game")).into_owned();
        let heard = heard.split_once("You see what Annette sees").unwrap().1;
        assert!(heard.contains("nobody may watch") && heard.contains("Annette climbs back"), "{heard}");
        let seeds = [
            &file["daily"]["save"]["player"]["dice"]["seed"],
            &file["save"]["player"]["dice"]["seed"],
            &file["password_hash"],
        ];
        let words = ["a-secret", PASSWORD, "431", "77777", "Spider", "Bow", "bow", "normal", "descent is over"];
        for secret in words.into_iter().chain(seeds.map(|seed| seed.as_str().unwrap())) {
            assert!(!heard.contains(secret), "{secret} in {heard}");
        }
        let after_entering_the_daily = heard.split_once("nobody may watch").unwrap().1;
        assert!(!after_entering_the_daily.contains('?'), "{after_entering_the_daily}");
        for line in heard.lines().filter(|line| line.starts_with("{\"type\":\"push") && line.contains("\"map\"")) {
            assert_eq!(serde_json::from_str::<Value>(line).unwrap()["run"]["map"], json!(["01??", "????", "???>"]));
        }
    }
}

#[test]
fn a_watcher_who_never_reads_costs_the_player_nothing_and_one_who_does_skips_to_the_present() {
    let home = Home::new().set("limits.outbox_bytes", 4096);
    let (_server, [mut player, mut reader, mut stalled]) =
        company(home, [running(&["...", "..r"]), json!({}), json!({})]);
    reader.ok("watch Annette");
    stalled.ok("watch Annette");
    player.ok("start");
    let (mut moves, since) = (0, std::time::Instant::now());
    eventually("the stalled watcher is dropped", || {
        (0..50).for_each(|_| drop(player.play(&["d", "a"])));
        moves += 100;
        reader.ok("look");
        player.ok("who")["online"] == 2
    });
    player.ok("s");
    let heard = reader.heard();
    // A watcher wakes for each of their lines and five times a second, and is then sent 18 pushes at most.
    let wakings = moves / 100 + 2 + since.elapsed().as_millis() as usize / 200;
    assert!(heard.len() <= 18 * wakings, "{} of {moves} in {wakings} wakings", heard.len());
    assert!(heard.iter().any(|push| push["event"] == "watch_skipped"));
    assert_eq!(heard.last().unwrap()["run"], player.last["run"]);
}
