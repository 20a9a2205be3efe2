//! Connections that outlive the game.

mod clients;
mod lines;
mod soak;
mod supervision;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Home, Server, eventually, number};

pub fn gated(home: Home) -> Home {
    home.set("gateway.enabled", true)
}

impl Server {
    /// Waits for a game to be up, and returns its process.
    pub fn game(&self) -> Pid {
        let mut found = None;
        eventually("a game is up", || {
            found =
                serde_json::from_slice::<serde_json::Value>(&self.home.run(&["admin", "--json", "status"]).stdout).ok();
            found.as_ref().is_some_and(|status| status["ok"] == true)
        });
        Pid::from_raw(number(&found.unwrap()["game_pid"]) as i32).unwrap()
    }

    /// SIGKILL for the game alone. Returns when the next one is up.
    pub fn crash(&self) {
        let game = self.game();
        kill_process(game, Signal::KILL).unwrap();
        assert_ne!(self.game(), game);
    }
}
