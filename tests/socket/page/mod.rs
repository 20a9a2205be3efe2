//! The page in real Chromium, and what the server does for it.

mod inputs;
mod lag;
mod playing;
mod radio;
mod sessions;
mod sizes;
mod webdriver;

use std::net::SocketAddr;

use serde_json::{Value, json};

use crate::{
    public::with_web,
    support::{PASSWORD, Server, eventually, stage::*},
    world::{HOUR, company},
};
use lag::Lag;
use webdriver::*;

impl Browser {
    fn screen(&self) -> String {
        self.run("document.getElementById('game').dataset.screen ?? ''").as_str().unwrap().to_owned()
    }

    /// Types the answers of the login's form, each once it is asked for.
    fn enter(&self, address: SocketAddr, answers: &[(&str, &str)]) {
        self.open_at(address, "/");
        for (screen, answer) in answers {
            eventually(screen, || self.run("document.activeElement.dataset.screen") == *screen);
            assert_eq!(
                self.run("document.activeElement.type"),
                if *screen == "nickname" { "text" } else { "password" }
            );
            assert!(!self.text("#login-intro").contains("Type back"));
            self.press(&format!("{answer}{ENTER}"));
        }
        eventually("the game shows", || !self.text("#title").is_empty());
        self.clear_the_way();
    }

    fn log_in(&self, server: &Server, nickname: &str) {
        self.enter(server.web(), &[("nickname", nickname), ("password", PASSWORD)]);
    }

    /// Logs in over a network with a round trip of 200 ms.
    fn log_in_slowly(&self, server: &Server, nickname: &str) -> Lag {
        let lag = Lag::before(server.web());
        self.enter(lag.address, &[("nickname", nickname), ("password", PASSWORD)]);
        lag
    }

    /// Waits until the page takes a tap.
    fn settle(&self) {
        eventually("the page settles", || self.run("document.body.matches('.settling, [data-waiting]')") == false);
    }

    fn clear_the_way(&self) {
        self.settle();
        if !self.text("#sheet").is_empty() {
            self.click("#close");
            eventually("the sheet closes", || self.text("#sheet").is_empty());
            self.wait_a_frame();
            self.settle();
        }
    }

    /// Does something that the server answers, and waits until the answer is drawn.
    #[track_caller]
    fn step(&self, act: impl FnOnce()) {
        self.settle();
        self.run("document.getElementById('scene').append(Object.assign(document.createElement('i'), {id: 'old', hidden: true}))");
        act();
        // Some screens redraw themselves, so a new drawing may come while the line is still under way.
        let is_drawn = "document.querySelector('#old, body[data-waiting]:not(.repeating)') === null";
        eventually("the answer is drawn", || self.run(is_drawn) == true);
    }

    #[track_caller]
    fn choose(&self, id: &str) {
        self.clear_the_way();
        self.step(|| self.click(&format!("#choices button[value={id:?}]")));
    }

    /// Chooses something that asks first.
    #[track_caller]
    fn choose_surely(&self, id: &str) {
        self.clear_the_way();
        self.click(&format!("#choices button[value={id:?}]"));
        self.say_yes();
    }

    #[track_caller]
    fn say_yes(&self) {
        self.step(|| self.click("#yes"));
    }
}

/// Returns a player's hero as it is stored, without taking it over.
fn stored_hero(server: &Server, browser: &Browser, nickname: &str) -> Value {
    browser.clear_the_way();
    browser.click("#command");
    browser.step(|| browser.press(&format!("save{ENTER}")));
    server.player_file(nickname)["hero"].clone()
}
