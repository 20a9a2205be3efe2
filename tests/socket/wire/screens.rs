//! Width, colour and screen readers.

use std::collections::BTreeSet;

use super::peer::*;
use crate::support::{Bot, Home, PASSWORD, Server, nickname};

const LONGEST_NICKNAME: &str = "Широкоплечийвоинн";
const EVERY_SCREEN: &str = "nickname language new_password repeat_password password base hunts hunt combat stealth \
    level_up hospital workshop armour weapons bench amount home difficulty resume confirm board fight stairs";

/// One hero on two servers with the same dice: the bot knows where they are, the peer sees the text.
struct Twins {
    bot: Bot,
    peer: Peer,
    seen: BTreeSet<String>,
    columns: usize,
    _servers: [Server; 2],
}

impl Twins {
    fn new(columns: u8) -> Self {
        let servers = [(); 2].map(|()| {
            let home = Home::new().retune("hero.toml", "xp_per_level = 200", "xp_per_level = 20");
            home.retune("hero.toml", "coins = 500", "coins = 1234567")
                .retune("catacombs.toml", "hp = 150", "hp = 9000")
                .start()
        });
        let (peer, greeting) = Peer::opening_with(&servers[0], window(columns));
        assert!(greeting.widest_row() <= 40, "{}", greeting.text());
        Self { bot: servers[1].visitor(), peer, seen: BTreeSet::new(), columns: columns.into(), _servers: servers }
    }

    fn send(&mut self, lines: &[&str]) {
        for line in lines {
            self.bot.send(line);
            self.check(line);
            if self.seen.insert(self.bot.screen().to_owned()) {
                self.check("help");
                self.check("?!");
                if !self.bot.screen().contains("password") {
                    let rows = self.check("look");
                    assert!(rows <= 24 || self.columns < 80, "{} takes {rows} rows", self.bot.screen());
                }
            }
        }
    }

    /// Returns how many rows the answer took.
    fn check(&mut self, line: &str) -> usize {
        // A stray line would count as a try at the password.
        if line == "?!" && self.bot.screen().contains("password") {
            return 0;
        }
        let heard = self.peer.line(line);
        assert!(heard.widest_row() <= self.columns, "after {line:?}:\n{}", heard.text());
        heard.text().trim_start().lines().count()
    }

    /// Takes the first choice that is open until the screen is one of these.
    fn play_until(&mut self, screens: &[&str]) {
        for _ in 0..1000 {
            let reply = self.bot.last.clone();
            let line = match reply.screen() {
                screen if screens.contains(&screen) => return,
                "board" if reply["run"]["position"][0] == reply["run"]["map"].as_array().unwrap().len() => "d",
                "board" => "s",
                _ => reply.choices().into_iter().find(|id| reply.enabled(id)).unwrap(),
            };
            self.send(&[line]);
        }
        panic!("never reached {screens:?}");
    }
}

fn tour(language: &str, columns: u8) {
    let mut twins = Twins::new(columns);
    twins.send(&["help", "x", LONGEST_NICKNAME, language, PASSWORD, PASSWORD, "password", "back"]);
    for hunt in ["safe", "risky", "stealth", "risky", "stealth"] {
        twins.send(&["hunt", hunt]);
        twins.play_until(&["base"]);
        twins.send(&["stats", "buyer", "hospital", "all", "back", "home", "rest", "back"]);
    }
    twins.send(&["workshop", "armour", "heavy", "back", "weapons", "awp", "back", "bench", "repair", "medkits", "all"]);
    twins.send(&["back", "back", "catacombs", "hard", "base", "catacombs", "new", "no", "start"]);
    twins.play_until(&["stairs"]);
    twins.send(&["buy rage", "down", "look", "stats", "base"]);
    twins.play_until(&["base"]);
    twins.send(&["catacombs", "new", "yes", "top hard", "who", &format!("say {}", "ы".repeat(200))]);
    let missed: Vec<_> = EVERY_SCREEN.split_whitespace().filter(|screen| !twins.seen.contains(*screen)).collect();
    assert_eq!(missed, [""; 0]);
    assert!(twins.peer.line("stats").has(twins.bot.hero("coins").to_string()), "the twins drifted apart");
}

#[test]
fn every_russian_screen_fits_40_columns() {
    tour("ru", 40);
}

#[test]
fn every_english_screen_fits_40_columns() {
    tour("en", 40);
}

#[test]
fn every_russian_screen_fits_80_by_24() {
    tour("ru", 80);
}

#[test]
fn every_english_screen_fits_80_by_24() {
    tour("en", 80);
}

#[test]
fn the_encoding_menu_fits_and_a_resized_window_is_followed() {
    let server = Server::start();
    let mut peer = Peer::connect(&server).register("Survivor");
    for columns in [40, 60, 40] {
        peer.send(window(columns));
        assert_eq!(peer.line("look").widest_row(), usize::from(columns) - 1);
    }
    assert!(peer.line("encoding").0.split(|byte| *byte == b'\n').all(|row| row.len() <= 40));
}

#[test]
fn colour_and_reader_follow_what_the_terminal_says() {
    let server = Server::start();
    let terminals: [(&[&str], bool, bool); 8] = [
        (&[], false, false),
        (&["dumb"], false, false),
        (&["VT100"], false, false),
        (&["xterm-256color"], true, false),
        (&["ANSI"], true, false),
        (&["SomeClient", "dumb", "MTTS 9"], true, false),
        (&["TinTin++", "xterm", "MTTS 4"], false, false),
        (&["Mudlet", "ANSI-256COLOR", "MTTS 69"], true, true),
    ];
    for (index, (types, color, reader)) in terminals.into_iter().enumerate() {
        let base = Peer::of_types(&server, types).register(&nickname(index)).line("look");
        assert_eq!((base.has("\x1b["), !base.has("====")), (color, reader), "{types:?}");
    }
}

#[test]
fn colour_adds_nothing_to_the_words() {
    let [plain, colored] = ["off", "on"].map(|switch| {
        let server = Server::start();
        let mut peer = Peer::connect(&server).register("Survivor");
        peer.line(format!("color {switch}"));
        peer.send("workshop weapons\nworkshop\nweapons\nawp\n0\n0\ncatacombs\nnormal\ndsds\nstats\n").text()
    });
    let uncolored: String = colored
        .split('\x1b')
        .map(|piece| piece.strip_prefix('[').map_or(piece, |code| code.split_once('m').unwrap().1))
        .collect();
    assert!(!plain.contains('\x1b') && colored.contains('\x1b'));
    assert_eq!(uncolored.split_whitespace().collect::<Vec<_>>(), plain.split_whitespace().collect::<Vec<_>>());
}

#[test]
fn colour_and_reader_are_saved_and_outrank_the_terminal() {
    let mut server = Server::start();
    Peer::connect(&server).register("Listener").send("color on\nreader on\n");
    Peer::connect(&server).register("Watcher").send("цвет выкл\nчтец выкл\n");
    server.stop();
    server.start_again();
    for (nickname, types, on) in [("Listener", &[][..], true), ("Watcher", &["Mudlet", "ANSI", "MTTS 65"], false)] {
        let base = Peer::of_types(&server, types).send(format!("{nickname}\n{PASSWORD}\n"));
        assert!(base.has("Still alive"));
        assert_eq!((base.has("\x1b["), !base.has("====")), (on, on), "{base:?}");
    }
}

#[test]
fn a_level_of_the_catacombs_is_played_from_sentences_alone() {
    for (language, [here, column, stairs_ahead, wall_below, fight, cleared]) in [
        ("en", ["You are in row ", ", column ", "Right: the stairs", "Down: a wall", "Fight. HP", "Stairs. HP"]),
        ("ru", ["Ваш ряд ", ", столбец ", "Справа: лестница", "Внизу: стена", "Схватка. HP", "Лестница. HP"]),
    ] {
        let server = Server::start();
        let mut peer = Peer::connect(&server);
        peer.send([window(250), b"reader on\n".to_vec()].concat());
        let mut peer = peer.register("Listener");
        let mut told = peer.send(format!("{language}\nstats\ncatacombs\neasy\n")).text();
        let (mut whole, mut at) = (told.clone(), (1, 1));
        for _ in 0..200 {
            let step = match () {
                () if told.contains(cleared) => break,
                () if told.contains(fight) => "attack",
                () => {
                    assert!(told.contains(&format!("{here}{}{column}{}", at.0, at.1)), "{at:?}: {told}");
                    let right = told.contains(wall_below);
                    at = if right { (at.0, at.1 + 1) } else { (at.0 + 1, at.1) };
                    if right { "right" } else { "down" }
                }
            };
            told = peer.line(step).text();
            whole += &told;
        }
        assert!(told.contains(cleared) && whole.contains(stairs_ahead), "{whole}");
        assert!(["==", "[", "|", "#", " ? ", ">"].iter().all(|drawing| !whole.contains(drawing)), "{whole}");
    }
}
