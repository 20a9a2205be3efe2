//! Starting, replacing and losing the game.

use std::os::unix::{fs::PermissionsExt, net::UnixDatagram};

use rustix::process::test_kill_process;

use super::*;
use crate::{
    public::failure,
    support::{PASSWORD, TIMEOUT},
};

impl Server {
    /// Puts a script at the path that the server was started by.
    pub(super) fn install(&self, script: &str) {
        self.home.write("next", script);
        std::fs::set_permissions(self.home.path("next"), PermissionsExt::from_mode(0o755)).unwrap();
        std::fs::rename(self.home.path("next"), self.home.path("server")).unwrap();
    }
}

/// A script that does `instead`, unless it is asked to give an order.
fn wrapper(real: &std::path::Path, instead: &str) -> String {
    format!("#!/bin/sh\ncase \"$*\" in *admin*) ;; {instead} esac\nexec {} \"$@\"\n", real.display())
}

#[test]
#[cfg(target_os = "linux")]
fn a_binary_that_fails_its_check_or_its_start_leaves_the_old_one_serving_and_a_good_one_takes_over() {
    let (home, real) = gated(Home::new()).by_a_link();
    let server = home.start();
    let (mut bot, first) = (server.register("Survivor"), server.game());

    server.install(&wrapper(&real, "*) echo this build is broken >&2; exit 1;;"));
    let complaint = failure(&server.home, "admin restart", 1);
    assert!(complaint.contains("old game serves on") && complaint.contains("this build is broken"), "{complaint}");
    assert_eq!(server.game(), first);
    server.crash();
    bot.ok("hunt safe");

    // This one passes its check, and then can't start.
    server.install(&wrapper(&real, "*check*) ;; *) set -- \"$@\" --gateway-link 0;;"));
    assert!(failure(&server.home, "admin restart", 1).contains("old game serves on"));
    bot.ok("search");

    server.install(&wrapper(&real, "*) touch upgraded;;"));
    server.home.change("listen", "127.0.0.1:1");
    let restarted = server.admin_json("restart");
    assert_eq!(restarted["needs_restart"], serde_json::json!(["listen"]));
    assert!(server.home.path("upgraded").exists());
    assert_eq!(restarted["game_pid"], server.game().as_raw_nonzero().get());
    assert_eq!(bot.ok("search").hero("revision"), 3);
    eventually("all three are in the audit log", || {
        let log = server.admin("audit");
        (log.matches("(operator) restart").count(), log.matches("failed: (operator) restart").count()) == (3, 2)
    });
}

#[test]
fn a_game_that_hangs_is_replaced_and_the_line_that_was_waiting_runs() {
    let server = gated(Home::new()).start();
    let (mut bot, game) = (server.register("Survivor"), server.game());
    server.home.change("gateway.silence_seconds", 3);
    server.admin("reload");
    kill_process(game, Signal::STOP).unwrap();
    assert_eq!(bot.ok("hunt safe").hero("revision"), 1);
    assert!(server.game() != game && server.log().contains("silent for over 3 s"), "{}", server.log());
}

#[test]
fn a_game_that_keeps_dying_is_tried_less_and_less_often_and_the_pause_is_explained() {
    let (home, real) = gated(Home::new()).by_a_link();
    let mut server = home.start();
    server.install(&wrapper(&real, "*) if [ -e broken ]; then exit 1; fi;;"));
    server.admin("restart");
    let (mut bot, mut person, game) =
        (server.register("Survivor"), server.terminal().register("ru", "Человек"), server.game());
    server.home.write("broken", "");
    kill_process(game, Signal::KILL).unwrap();
    let mut newcomer = server.terminal();
    bot.terminal.write("hunt safe\nsearch\n");
    assert_eq!(bot.push()["event"], "paused");
    assert!(person.screen().contains("Игра перезапускается"));
    newcomer.read_until("The game is restarting");
    eventually("the delay grows", || server.log().contains("tried again in 1.6s"));
    assert!(server.log().matches("the game can't start").count() <= 5, "{}", server.log());

    // A mistake that someone has left in the config doesn't keep the game down.
    let config = server.home.read("config.toml");
    server.home.write("config.toml", "listen = ");
    std::fs::remove_file(server.home.path("broken")).unwrap();
    assert_eq!(bot.push()["event"], "resumed");
    assert_eq!([(); 2].map(|()| bot.next_reply().unwrap().hero("revision")), [1, 2]);
    person.read_until("Игра снова работает");
    newcomer.read_until("Nickname:");
    server.home.write("config.toml", config);

    let game = server.game();
    server.home.write("broken", "");
    kill_process(game, Signal::KILL).unwrap();
    bot.await_push("paused");
    server.stop();
    assert_eq!(bot.await_push("shutdown")["text"], "The server is stopping. Everything is saved.");
}

#[test]
fn the_game_never_outlives_the_gateway_and_a_stop_saves_everyone() {
    let mut server = gated(Home::new()).start();
    server.register("Survivor").ok("hunt safe");
    let game = server.game();
    kill_process(game, Signal::STOP).unwrap();
    server.kill();
    let is_a_zombie = || {
        std::fs::read_to_string(format!("/proc/{}/stat", game.as_raw_nonzero())).is_ok_and(|stat| stat.contains(") Z "))
    };
    eventually("the game is gone", || test_kill_process(game).is_err() || is_a_zombie());

    server.start_again();
    let (mut bot, game) = (server.visitor(), server.game());
    bot.play(&["Survivor", PASSWORD, "search"]);
    assert!(failure(&server.home, "", 1).contains("another server"), "{}", failure(&server.home, "", 1));
    server.stop();
    assert_eq!(bot.push()["event"], "shutdown");
    assert!(test_kill_process(game).is_err() && !server.home.path("state/admin.json").exists());
    assert_eq!(server.player_file("Survivor")["hero"]["revision"], 2);
}

#[test]
fn systemd_is_told_once_that_the_server_is_ready_and_a_restart_needs_the_gateway() {
    for is_behind_the_gateway in [false, true] {
        let home = Home::new().set("gateway.enabled", is_behind_the_gateway);
        let (path, mut heard) = (home.path("notify"), [0; 64]);
        let systemd = UnixDatagram::bind(&path).unwrap();
        systemd.set_read_timeout(Some(TIMEOUT)).unwrap();
        let mut server = home.after_shell(&format!("export NOTIFY_SOCKET={}", path.display())).start();
        assert_eq!(server.home.run(&["admin", "restart"]).status.success(), is_behind_the_gateway);
        server.stop();
        for state in ["READY=1\n", "STOPPING=1\n"] {
            let length = systemd.recv(&mut heard).unwrap();
            assert_eq!(&heard[..length], state.as_bytes());
        }
    }
}
