use std::fs;

use rustix::process::Signal;

use super::journal_files;
use crate::support::{PASSWORD, Server, eventually, stage::*};

#[test]
fn a_full_disk_refuses_changes_keeps_everything_else_working_and_recovers_by_itself() {
    let (mut server, mut bot) = stage(running(&[]));
    let mut other = server.register("Another");
    bot.play(&["buy rage", "save", "new"]);
    let file = server.home.read("state/players/survivor.json");
    server.limit_files(Some(0));

    for line in ["yes", "save", "ru", "yes"] {
        bot.refused(line, "save_failed");
    }
    assert_eq!(bot.play(&["stats", "help", "who", "say help!", "top"])["rows"], serde_json::json!([]));
    assert_eq!(other.push()["event"], "say");
    other.ok("exit");
    assert_eq!(server.login("Another").screen(), "base");
    let mut newcomer = server.visitor();
    newcomer.play(&["en", "Newcomer", PASSWORD]);
    newcomer.refused(PASSWORD, "save_failed");
    assert_eq!(server.home.read("state/players/survivor.json"), file);

    server.limit_files(None);
    assert_eq!(newcomer.ok(PASSWORD).screen(), "base");
    let ended = bot.ok("yes");
    assert_eq!((ended.hero("coins"), newcomer.push()["event"].as_str()), (650, Some("record")));
    server.kill();
    server.start_again();
    assert_eq!(server.login(HERO).last["hero"], ended["hero"]);
}

#[test]
fn a_write_that_fails_halfway_leaves_no_trace() {
    let mut server = Server::start();
    let mut bot = server.register(HERO);
    let seen = bot.ok("hunt safe");
    let journal = journal_files(&server.home).pop().unwrap();
    let before = fs::read(&journal).unwrap();
    server.limit_files(Some(before.len() as u64 + 100));
    bot.refused("search", "save_failed");
    assert_eq!(fs::read(&journal).unwrap(), before);
    server.kill();
    server.start_again();
    assert_eq!(server.login(HERO).last.state(), seen.state());
}

#[test]
fn a_stop_on_a_failing_disk_says_so_and_the_journal_keeps_every_move() {
    let mut server = Server::start();
    let mut bot = server.register(HERO);
    let seen = bot.play(&["hunt safe", "search"]);
    let (players, aside) = (server.home.path("state/players"), server.home.path("aside"));
    fs::rename(&players, &aside).unwrap();
    bot.refused("save", "save_failed");
    server.signal(Signal::TERM);
    assert_eq!(server.exit_code(), Some(1));
    eventually("it is logged", || server.log().contains("Nothing is lost: keep the journal"));
    fs::rename(&aside, &players).unwrap();
    server.start_again();
    assert_eq!(server.login(HERO).last.state(), seen.state());
}
