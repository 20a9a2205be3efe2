//! Text mode as a player reads it. `INSTA_UPDATE=always cargo test transcripts` rewrites the snapshots.

use serde_json::json;

use crate::support::{Home, PASSWORD, Server, Terminal, stage::*};

/// What a terminal shows: the server's text, and each line after its prompt.
struct Transcript {
    terminal: Terminal,
    text: String,
}

impl Transcript {
    fn connect(server: &Server) -> Self {
        let mut terminal = server.terminal();
        Self { text: terminal.screen(), terminal }
    }

    /// Types the lines between commas.
    fn type_in(&mut self, lines: &str) {
        for line in lines.split(", ") {
            let screen = self.terminal.ask(line);
            // The first line is the rest of the row that was typed on.
            assert!(screen.lines().skip(1).count() <= 24, "{screen}");
            self.text += if line == PASSWORD { "********" } else { line };
            self.text += &screen;
        }
    }

    /// Types `line` for as long as the prompt is this one.
    fn repeat(&mut self, line: &str) {
        let place = |text: &str| text.rsplit("] ").next().unwrap().to_owned();
        let start = place(&self.text);
        while place(&self.text) == start {
            self.type_in(line);
        }
    }

    fn leave(mut self, line: &str) -> String {
        self.terminal.write(format!("{line}\r\n"));
        let text = self.text + line + &String::from_utf8(self.terminal.read_to_end()).unwrap();
        let text = text.replace("\x1b[8m", "").replace("\x1b[0m\x1b[A\r\x1b[2K", "").replace("\r\n", "\n");
        assert!(text.lines().all(|line| line.chars().count() < 80 && !line.contains(char::is_control)), "{text}");
        text
    }
}

fn quiet_home() -> Home {
    Home::new().with_clock().set("telnet.negotiate", false)
}

fn returning(language: &str, patch: serde_json::Value) -> (Server, Transcript) {
    let (server, _) = quiet_home().stage(with(patch, json!({"preferences": {"language": language}})));
    let mut transcript = Transcript::connect(&server);
    transcript.type_in(&format!("{HERO}, {PASSWORD}"));
    (server, transcript)
}

#[test]
fn a_first_evening() {
    for (language, key, nickname) in [("ru", "1", "Выживший"), ("en", "2", HERO)] {
        let server = quiet_home().start();
        let mut other = server.register("Neighbour");
        let mut game = Transcript::connect(&server);
        game.type_in(&format!(
            "Bob, {nickname}, {key}, {PASSWORD}, {PASSWORD}, help, 1, 1, 1, 2, dance, 6, 3, 1, 1, 0, 0"
        ));
        game.type_in("1, 2, 2");
        game.repeat("1");
        other.ok("say Hello! Привет!");
        game.text += &game.terminal.screen();
        game.type_in("tell neighbour :), who, stats");
        insta::assert_snapshot!(format!("first_evening_{language}"), game.leave("exit"));
    }
}

#[test]
fn a_veterans_day() {
    for language in ["ru", "en"] {
        let veteran =
            json!({"hero": {"coins": 6021, "hp": 61, "energy": 4, "ammo": 8, "xp": 200, "durability": {"pistol": 31}}});
        let (_server, mut game) = returning(language, veteran);
        game.type_in("2, 500, 20, 7, 1, 1, 0, 3, 2, 2, 3, 0, 3, 1, 2, -4, all, 3 2, 0, 0, 1, 3, 2, 3, 2, 1, stats");
        insta::assert_snapshot!(format!("veteran_{language}"), game.leave("exit"));
    }
}

#[test]
fn a_day_at_home() {
    for (language, typo, item) in [("ru", "ljv", "батарейку"), ("en", "hoem", "battery")] {
        let stack = |item, count: u64, price: u64| json!({"item": item, "count": count, "price": price});
        let backpack =
            [stack("scrap", 4, 10), stack("battery", 5, 25), stack("first_aid", 1, 50), stack("weapon_part", 3, 100)];
        let stash = [stack("crystal", 1, 300), stack("blueprint", 1, 1200)];
        let hero = json!({"coins": 21_000, "weapon": "ak47", "durability": {"ak47": 90}, "backpack": backpack, "stash": stash});
        let (_server, mut game) = returning(language, json!({"hero": hero}));
        game.type_in(&format!("{typo}, 7, 3, 1 {item} 2, 0, 0, 3 3, 4, 5, 1, 0, 0, 7 2, 1, 1, 2"));
        insta::assert_snapshot!(format!("home_{language}"), game.leave("exit"));
    }
}

#[test]
fn a_run_for_a_record() {
    for language in ["ru", "en"] {
        let (_server, mut game) = returning(language, running(&[".$.r.", "..m.b", "r..T.", "....r"]));
        game.type_in("start, w, d, explore, go 3 5, s, 1, 2 1, down, base, 9, new, yes, top, 0");
        insta::assert_snapshot!(format!("catacombs_{language}"), game.leave("8"));
    }
}
