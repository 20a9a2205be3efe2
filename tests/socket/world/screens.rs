//! The shared world as people read it.

use serde_json::json;

use super::*;
use crate::support::{PASSWORD, Terminal, stage::*};

struct Reader(Terminal, String);

impl Reader {
    fn type_in(&mut self, lines: &str) {
        for line in lines.split(", ") {
            let screen = self.0.ask(line);
            assert!(screen.lines().count() <= 24, "{screen}");
            self.1 += &format!("{line}{screen}");
        }
    }

    /// Reads what comes unasked, up to the prompt after `wanted`.
    fn hear(&mut self, wanted: &str) {
        self.1 += &String::from_utf8([self.0.read_until(wanted), self.0.read_until("> ")].concat()).unwrap();
    }
}

#[test]
fn an_evening_in_company() {
    for language in ["ru", "en"] {
        let goods = json!({"hero": {"medkits": 2, "stash": [{"item": "crystal", "count": 4, "price": 300}]}, "preferences": {"language": language}});
        let home =
            Home::new().set("telnet.negotiate", false).retune("world.toml", "hp_per_player = 400", "hp_per_player = 0");
        let (server, [anna, mut bernard]) =
            company(home, [goods.clone(), with(goods, json!({"preferences": {"language": "en"}}))]);
        drop(anna);
        crate::support::eventually("she has left", || bernard.ok("who")["online"] == 1);
        bernard.play(&["tell Annette Meet me on the wall.", "market sell crystal 2 450", "give Annette 25", "back"]);
        bernard.play(&["catacombs easy", "explore", "base", "catacombs", "new", "yes", "back"]);
        server.home.pass(HOUR);

        let mut terminal = server.terminal();
        terminal.screen();
        terminal.ask("Annette");
        let mut anna = Reader(terminal, String::new());
        anna.type_in(&format!(
            "{PASSWORD}, help, mail, news, top easy, replay easy 1, , market, buy 1, sell crystal 1 400, mine, 0"
        ));
        anna.type_in("fortify 50, top builders, watch Bernard");
        bernard.ok("hunt safe");
        anna.hear("5");
        bernard.ok("leave");
        anna.hear("Bernard ");
        anna.type_in("0, wall");
        bernard.ok("wall");
        server.home.pass(55 * HOUR / 60);
        anna.hear("!");
        server.home.pass(5 * HOUR / 60);
        anna.hear("!");
        anna.type_in("1, 1, 1, aid, look");
        server.home.pass(5 * HOUR / 60);
        anna.hear(if language == "ru" { "Завхоз" } else { "quartermaster" });
        let text = anna.1.replace("\x1b[8m", "").replace("\x1b[0m\x1b[A\r\x1b[2K", "").replace("\r\n", "\n");
        assert!(text.lines().all(|line| line.chars().count() < 80 || line.contains("> ")), "{text}");
        insta::assert_snapshot!(format!("company_{language}"), text);
    }
}
