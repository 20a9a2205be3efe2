//! Goals, help topics and guesses at typos: nobody needs a manual.

use serde_json::json;

use crate::support::{Home, Server, stage::*};

#[test]
fn the_next_goal_follows_from_the_heros_state() {
    let armed = || json!({"durability": {"ak47": 100}});
    let mining =
        |rigs: u64| with(armed(), json!({"farm": {"rigs": rigs, "charge_ms": PLENTY, "counted_to_ms": u64::MAX}}));
    let complete = with(mining(10), json!({"attachments": ["sight", "barrel", "suppressor"]}));
    for (hero, has_record, goal, text) in [
        (json!({"hp": 20, "energy": 0}), false, "heal", "Hospital"),
        (json!({"hp": 20, "energy": 0, "coins": 0}), false, "rest", "Home"),
        (json!({"ammo": 2}), false, "restock", "Bench"),
        (json!({"durability": {"pistol": 2}}), false, "repair", "Bench"),
        (json!({}), false, "weapon", "3100 more for the LR-300"),
        (armed(), false, "rig", "Missing: 4500 coins, crystal x1 (stealth hunt), scrap metal x3 (safe hunt)."),
        (json!({"farm": {"rigs": 1}}), false, "charge", "battery (safe hunt)"),
        (mining(1), false, "first_record", "Catacombs"),
        (mining(1), true, "attachment", "the sight"),
        (complete, true, "record", "level 4 on hard"),
    ] {
        let records = if has_record { json!({"hard": {"max_level": 4, "coins": 0}}) } else { json!({}) };
        let (_server, mut bot) = stage(json!({"hero": hero, "records": records}));
        assert_eq!(bot.last["goal"]["id"], goal);
        assert!(bot.ok("stats").text().lines().last().unwrap().contains(text), "{}", bot.last.text());
    }
}

#[test]
fn every_topic_is_listed_and_fits_a_screen_in_both_languages_even_for_a_visitor() {
    let server = Home::new().set("telnet.negotiate", false).start();
    for (language, nickname) in [("ru", "Выживший"), ("en", HERO)] {
        let (mut player, mut visitor) = (server.terminal().register(language, nickname), server.terminal());
        visitor.screen();
        let help = player.ask("help");
        assert!(help.lines().count() <= 24, "{help}");
        let listed = help.rsplit_once(": ").unwrap().1.split('.').next().unwrap();
        let topics: Vec<&str> = listed.split(',').map(str::trim).collect();
        assert_eq!(topics.len(), 39, "{topics:?}");
        let mut pages = String::new();
        for topic in topics {
            for page in [visitor.ask(&format!("help {topic}")), player.ask(&format!("help {topic}"))] {
                assert!(page.starts_with("\r\n== ") && page.lines().count() <= 24 && !page.contains('{'), "{page}");
                assert!(page.lines().all(|line| line.chars().count() < 80), "{page}");
            }
            pages += player.ask(&format!("help {topic}")).rsplit_once("\r\n").unwrap().0;
        }
        insta::assert_snapshot!(format!("topics_{language}"), pages.replace("\r\n", "\n"));
    }
}

#[test]
fn help_follows_the_content() {
    let home = Home::new().retune("home.toml", "battery_coins = 9600", "battery_coins = 77").retune(
        "hero.toml",
        "coins_kept = 0.5",
        "coins_kept = 0.9",
    );
    let server = home.start();
    let mut bot = server.register(HERO);
    assert!(bot.ok("help farm").text().contains("mines 77 coins"));
    assert!(bot.ok("помощь смерть").text().contains("10% of your coins"));
}

#[test]
fn a_mistyped_word_gets_the_nearest_command_and_runs_nothing() {
    let server = Server::start();
    let mut bot = server.register(HERO);
    for (typed, error, meant) in [
        ("j[jnf", "unknown_command", "охота"),
        ("J[JNF 1", "unknown_command", "охота"),
        ("ргте", "unknown_command", "hunt"),
        ("cregobr", "unknown_command", "скупщик"),
        ("cregir", "unknown_command", "скупщик"),
        ("workshop wepons", "unknown_command", "weapons"),
        ("hnut", "unknown_command", "hunt"),
        ("catacom", "unknown_command", "catacombs"),
        ("статисктиа", "unknown_command", "статистика"),
        ("wo", "unknown_command", ""),
        ("xylophone", "unknown_command", ""),
        ("help frm", "unknown_topic", "farm"),
        ("home stash put batery 2", "unknown_item", "battery"),
    ] {
        bot.ok(if meant.is_ascii() { "en" } else { "ru" });
        let refusal = bot.refused(typed, error);
        assert_eq!(refusal["suggestion"].as_str().unwrap_or(""), meant, "{typed}");
        let question = if meant.is_ascii() { format!("Did you mean \"{meant}\"?") } else { format!("«{meant}»?") };
        assert_eq!(refusal.text().contains(&question), !meant.is_empty(), "{}", refusal.text());
    }
}
