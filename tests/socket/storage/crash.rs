use std::{
    fs,
    sync::atomic::{AtomicU64, Ordering},
    thread,
};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use serde_json::json;

use super::journal_files;
use crate::support::{Bot, Reply, Server, eventually, nickname, stage::*};

/// Plays until the server dies, and returns the last reply. Each line is one commit at most.
fn play_on(mut bot: Bot, seed: u64, replies: &AtomicU64) -> Reply {
    let mut dice = ChaCha8Rng::seed_from_u64(seed);
    loop {
        let mut choices = bot.last.choices();
        choices.retain(|choice| {
            bot.last.enabled(choice)
                && !["exit", "all", "auto", "contracts", "square", "go", "buy", "put", "take"].contains(choice)
        });
        let line = choices.choose(&mut dice).filter(|_| dice.random_ratio(9, 10)).unwrap_or(&"back").to_string();
        if bot.try_send(&line).is_none() {
            return bot.last;
        }
        replies.fetch_add(1, Ordering::Relaxed);
    }
}

#[test]
fn every_acknowledged_change_is_found_after_each_of_many_kills_under_load() {
    let (mut server, mut dice) = (Server::start(), ChaCha8Rng::seed_from_u64(1));
    let names: Vec<String> = (0..12).map(nickname).collect();
    let mut told: Vec<Reply> = names.iter().map(|name| server.register(name).last).collect();
    for round in 0..40 {
        let bots: Vec<Bot> = names.iter().map(|name| server.login(name)).collect();
        for (bot, told) in bots.iter().zip(&told) {
            // The one command that was under way may have been committed as well.
            let ahead = bot.hero("revision").checked_sub(told.hero("revision"));
            assert!(matches!(ahead, Some(0 | 1)), "round {round}: {} after {}", *bot.last, **told);
            if ahead == Some(0) {
                assert_eq!((&bot.last["hero"], &bot.last["hunt"]), (&told["hero"], &told["hunt"]));
                let part_of_run =
                    |reply: &Reply| ["hp", "coins", "map", "position"].map(|field| reply["run"][field].clone());
                assert!(
                    told["run"].is_null() || part_of_run(&bot.last) == part_of_run(told),
                    "{} after {}",
                    *bot.last,
                    **told
                );
            }
        }
        let (replies, enough) = (&AtomicU64::new(0), dice.random_range(1..600));
        told = thread::scope(|scope| {
            let seeds = (0..).map(|index| round * 100 + index);
            let playing: Vec<_> = bots
                .into_iter()
                .zip(seeds)
                .map(|(bot, seed)| scope.spawn(move || play_on(bot, seed, replies)))
                .collect();
            eventually("the bots play", || replies.load(Ordering::Relaxed) >= enough);
            server.kill();
            playing.into_iter().map(|bot| bot.join().unwrap()).collect()
        });
        server.start_again();
    }
    assert!(told.iter().all(|told| told.hero("revision") > 50));
}

#[test]
fn a_record_is_on_the_leaderboard_after_a_kill_that_came_before_its_file() {
    let (mut server, mut bot) = stage(running(&[]));
    bot.play(&["new", "yes"]);
    server.kill();
    server.home.write("state/leaderboard.json", json!({"format": 1, "easy": [], "normal": [], "hard": []}).to_string());
    server.start_again();
    assert_eq!(
        server.login(HERO).ok("top")["rows"],
        json!([{"rank": 1, "nickname": HERO, "max_level": 3, "coins": 200, "verified": false}])
    );
}

#[test]
fn the_file_is_current_after_save_exit_a_hang_up_a_shutdown_and_in_time_by_itself() {
    let mut server = Server::start();
    let is_current = |server: &Server, name: &str, seen: &Reply| {
        server.player_file(name)["hero"]["revision"] == seen["hero"]["revision"]
    };
    let mut idler = server.register("Lazybones");
    let idle = idler.ok("buyer");
    for line in ["save", "exit"] {
        let seen = server.register(&format!("Player{line}")).play(&["buyer", line]);
        assert!(is_current(&server, &format!("Player{line}"), &seen));
    }
    let seen = server.register("Hanger").ok("buyer");
    eventually("a hang-up is saved", || is_current(&server, "Hanger", &seen));
    eventually("a checkpoint comes", || {
        is_current(&server, "Lazybones", &idle) && journal_files(&server.home).is_empty()
    });

    let seen = idler.ok("buyer");
    server.stop();
    assert!(is_current(&server, "Lazybones", &seen) && journal_files(&server.home).is_empty());
}

/// A killed server whose player has three changes that only the journal knows of.
fn killed() -> (Server, Reply) {
    let mut server = Server::start();
    let mut bot = server.register(HERO);
    let seen = bot.play(&["hunt safe", "search", "search"]);
    server.kill();
    (server, seen)
}

#[test]
fn a_torn_end_is_dropped_with_a_warning() {
    let (mut server, seen) = killed();
    let journal = journal_files(&server.home).pop().unwrap();
    fs::write(&journal, [fs::read(&journal).unwrap(), b"\n1234abcd {\"format\":1,\"ba\0\0\0".to_vec()].concat())
        .unwrap();
    let check = server.home.run(&["check"]);
    assert!(check.status.success() && String::from_utf8_lossy(&check.stderr).contains("cut short"), "{check:?}");
    server.start_again();
    assert_eq!(server.login(HERO).last.state(), seen.state());
    assert!(server.home.read("state/journal.torn-end").contains("1234abcd"));
}

#[test]
fn damage_in_the_middle_stops_a_start_until_the_operator_salvages_the_rest() {
    let (mut server, seen) = killed();
    let journal = journal_files(&server.home).pop().unwrap();
    let damaged = fs::read_to_string(&journal).unwrap().replace("\"crates_done\":1", "\"crates_done\":4");
    fs::write(&journal, &damaged).unwrap();
    for arguments in [&[][..], &["check"], &["export", HERO, "out"]] {
        let output = server.home.run(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && message.contains(".log, line ") && message.contains("salvage"),
            "{output:?}"
        );
    }
    let salvage = server.home.run(&["salvage"]);
    assert!(salvage.status.success() && String::from_utf8_lossy(&salvage.stdout).contains(HERO), "{salvage:?}");
    assert_eq!(fs::read_to_string(&journal_files(&server.home)[0]).unwrap(), damaged);
    server.start_again();
    assert_eq!(server.login(HERO).play(&["search", "search"]).state(), seen.state());
}

#[test]
fn a_bad_file_is_kept_and_so_are_its_players_moves_until_it_is_moved_away() {
    let (mut server, seen) = killed();
    server.home.write("state/players/survivor.json", "damaged");
    for _ in 0..2 {
        server.start_again();
        server.visitor().refused(HERO, "account_unreadable");
        server.stop();
        assert_eq!(server.home.read("state/players/survivor.json"), "damaged");
    }
    assert!(server.log().contains("The journal has this player too"));
    server.start_again();
    fs::remove_file(server.home.path("state/players/survivor.json")).unwrap();
    assert_eq!(server.login(HERO).last.state(), seen.state());
    server.stop();
    assert!(journal_files(&server.home).is_empty());
}
