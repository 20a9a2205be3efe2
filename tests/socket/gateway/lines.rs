//! A line that is with the game when it dies.

use std::time::Duration;

use serde_json::json;

use super::*;
use crate::support::{Bot, PASSWORD, Reply, Terminal};

impl Server {
    /// Has the game commit a line, and die before its reply has reached the gateway.
    ///
    /// The game is given a link that passes nothing on while the file `hold` exists.
    fn lose_the_reply(&self, terminal: &mut Terminal, line: &str) {
        let (game, commits) = (self.game(), || self.journal_lines());
        let before = commits();
        self.home.write("hold", "");
        terminal.write(format!("{line}\n"));
        eventually("the line is committed", || commits() > before);
        std::thread::sleep(Duration::from_millis(100));
        kill_process(game, Signal::KILL).unwrap();
        eventually("the link drops what it has held", || !self.home.path("hold").exists());
    }

    fn journal_lines(&self) -> usize {
        let files = crate::support::list(&self.home.path("state/journal"));
        files
            .iter()
            .filter_map(|file| std::fs::read(file).ok())
            .map(|bytes| bytes.split(|byte| *byte == b'\n').count())
            .sum()
    }
}

/// Starts the real program behind a link that can hold back what the game says.
const MEDDLER: &str = r#"#!/usr/bin/env python3
import os, socket, subprocess, sys, threading
command = ["REAL", *sys.argv[1:]]
if "check" in command or "admin" in command:
    os.execv(command[0], command)
gateway, (ours, theirs) = socket.socket(fileno=0), socket.socketpair()
game = subprocess.Popen(command, stdin=theirs)
theirs.close()
def inward():
    while data := gateway.recv(65536):
        ours.sendall(data)
    os._exit(0)
threading.Thread(target=inward, daemon=True).start()
try:
    while data := ours.recv(65536):
        if not os.path.exists("hold"):
            gateway.sendall(data)
finally:
    game.wait()
    if os.path.exists("hold"):
        os.remove("hold")
    os._exit(0)
"#;

fn meddled(home: Home) -> Option<Server> {
    crate::support::installed("python3").then_some(())?;
    let (home, real) = gated(home).by_a_link();
    let server = home.start();
    server.install(&MEDDLER.replace("REAL", real.to_str().unwrap()));
    server.admin("restart");
    Some(server)
}

fn recovered(server: &Server, bot: &mut Bot, line: &str) -> Reply {
    server.lose_the_reply(&mut bot.terminal, line);
    let reply = bot.next_reply().unwrap();
    assert_eq!(reply["ok"], true, "{line}: {}", *reply);
    reply
}

#[test]
fn a_line_that_was_committed_is_answered_with_its_events_and_its_screen_and_not_run_again() {
    let Some(server) = meddled(Home::new().peaceful().retune("hero.toml", "ammo = 30", "ammo = 10")) else { return };
    drop(server.register("Absentee"));
    let mut bot = server.visitor();
    bot.play(&["en", "Survivor", PASSWORD]);
    assert_eq!(recovered(&server, &mut bot, PASSWORD).screen(), "base");

    bot.play(&["workshop", "bench", "ammo"]);
    let line = json!({"command": "5", "if_revision": bot.hero("revision")}).to_string();
    let (ammo, bought) = (bot.hero("ammo"), recovered(&server, &mut bot, &line));
    assert_eq!((bought.hero("ammo"), bought.screen(), &bought["recovered"]), (ammo + 5, "bench", &json!(true)));
    assert_eq!(bought.event("bought").unwrap()["count"], 5);

    recovered(&server, &mut bot, "tell Absentee once");
    assert_eq!(server.login("Absentee").ok("mail")["mail"].as_array().unwrap().len(), 1);
    bot.play(&["back", "back", "outposts"]);
    assert_eq!(recovered(&server, &mut bot, "found fast").screen(), "profession");
    let (gate, street) = (bot.ok("1"), recovered(&server, &mut bot, "north"));
    assert_eq!(number(&street["place"]["id"]), number(&bot.play(&["south", "north"])["place"]["id"]));
    assert_ne!(street["place"]["id"], gate["place"]["id"]);

    let mut person = server.terminal().register("en", "Chainer");
    server.lose_the_reply(&mut person, "buy ammo 1;buy ammo 2;home");
    let text = String::from_utf8(person.read_until("Home>")).unwrap();
    assert!(text.contains("rounds 13"), "{text}");
}

#[test]
fn a_long_line_goes_on_where_it_was_and_those_sent_meanwhile_follow_in_order() {
    let server = gated(Home::new().set("game.search_ms", 400)).start();
    let mut bot = server.register("Survivor");
    for end_the_game in [Server::crash, |server: &Server| drop(server.admin("restart"))] {
        let before = bot.ok("hunt safe").hero("revision");
        bot.terminal.write("all\nhome\n");
        std::thread::sleep(Duration::from_millis(500));
        end_the_game(&server);
        bot.terminal.write("back\n");
        let [all, home, base] = [(); 3].map(|()| bot.next_reply().unwrap());
        let crates: Vec<_> = all.events("crate").iter().map(|opened| number(&opened["number"])).collect();
        assert_eq!((crates, all.hero("revision")), (vec![1, 2, 3, 4, 5], before + 5));
        assert_eq!([all.screen(), home.screen(), base.screen()], ["base", "home", "base"]);
    }
}
