//! The screens in text, in both languages and at both widths.

use unicode_width::UnicodeWidthStr;

use super::*;

const NAWS: [u8; 6] = [255, 251, 31, 255, 250, 31];

/// Plays a first day by the lines that a bot chooses, and returns what a terminal shows for the same lines.
fn first_day(language: &str, columns: u8, is_read_aloud: bool) -> Vec<(String, String)> {
    let (by_bot, by_hand) = (Server::start(), Home::new().set("telnet.negotiate", false).start());
    let (mut bot, mut terminal) = (by_bot.register("Survivor"), by_hand.terminal().register(language, "Survivor"));
    let mut shown = Vec::new();
    terminal.write([&NAWS[..], &[0, columns, 0, 24, 255, 240]].concat());
    terminal.ask(if is_read_aloud { "reader on" } else { "look" });
    let mut play = |line: &str| {
        bot.send(line);
        shown.push((line.to_owned(), terminal.ask(line)));
        while ["clash", "scene", "perk"].contains(&bot.screen()) {
            let line = if bot.screen() == "clash" { "auto".to_owned() } else { commands(&bot.last)[0].to_owned() };
            bot.ok(&line);
            shown.push((line.clone(), terminal.ask(&line)));
        }
    };
    let day = "outposts,fast,1,north,search,search,south,east,search,east,search,map,pack,go,0,drop,0,home,build,2,1,0,stores,0,post,0,crew,0,sleep,morning,withdraw";
    let topics =
        ["outposts", "city", "clashes", "kit", "projects", "nights", "crew"].map(|topic| format!("help {topic}"));
    day.split(',').chain(topics.iter().map(String::as_str)).for_each(&mut play);
    shown
}

#[test]
fn a_first_day_fits_its_terminal_and_lacks_no_message() {
    for (language, columns, is_read_aloud) in
        [("en", 80, false), ("ru", 80, false), ("en", 40, false), ("ru", 40, false), ("ru", 80, true)]
    {
        let shown = first_day(language, columns, is_read_aloud);
        assert!(shown.iter().any(|(line, _)| line == "auto"));
        for (line, text) in &shown {
            assert!(!text.contains(['{', '}', '$']) || line == "map", "{line}: {text}");
            let rows = text.lines().filter(|row| !is_read_aloud || !text.ends_with(row));
            assert!(rows.clone().all(|row| row.width() < columns.into()), "{line}: {text}");
            if language == "ru" {
                let is_english = |word: &&str| {
                    word.len() > 3 && word.bytes().all(|byte| byte.is_ascii_lowercase()) && *word != "outpost"
                };
                assert_eq!(text.split(|letter: char| !letter.is_alphabetic()).find(is_english), None, "{line}: {text}");
            }
        }
        let map = &shown.iter().find(|(line, _)| line == "map").unwrap().1;
        assert_eq!(map.contains("[H]"), !is_read_aloud, "{map}");
    }
}

#[test]
fn russian_words_and_cases_are_understood() {
    let (_server, [mut bot]) = crew(Home::new().peaceful().with_number("stores", "{ medkit = 1 }"), "fast");
    assert_eq!(bot.ok("с")["place"]["y"], 1);
    assert_eq!(bot.play(&["ю", "в", "з"])["place"]["kind"], "gate");
    assert_eq!(bot.play(&["домой", "взять аптечку"])["survivor"]["pack"]["medkit"], 1);
    assert_eq!(bot.ok("build баррикада")["outpost"]["project"]["id"], "barricade");
}

#[test]
fn a_mapper_is_told_of_each_place_and_its_exits() {
    let server = Home::new().peaceful().start();
    let mut terminal = server.terminal();
    terminal.write([255, 253, 201]);
    let mut room = |lines: &str| -> Value {
        terminal.write(lines);
        terminal.read_until("Room.Info ");
        let body = terminal.read_until([255, 240]);
        serde_json::from_slice(&body[..body.len() - 2]).unwrap()
    };
    let gate = room(&format!("en\nSurvivor\n{0}\n{0}\noutposts\nfast\n1\n", crate::support::PASSWORD));
    let north = room("n\n");
    assert_eq!((&north["num"], &north["exits"]["s"]), (&gate["exits"]["n"], &gate["num"]));
    assert!(north["name"] != gate["name"] && north["area"].as_str().is_some_and(|area| !area.is_empty()));
}
