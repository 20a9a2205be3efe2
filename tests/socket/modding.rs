//! These tests change the game through a data directory, and measure the result. Those of mods have modules of their own.

mod catacombs;
mod mistakes;
mod mods;
mod schemas;

use serde_json::Value;

use crate::support::{Home, PASSWORD, number, stage::HERO};

/// Returns a home whose data directory adds an item, a weapon and a language.
fn walk_through() -> Home {
    let crossbow = "id = \"crossbow\"\nprice = 400\ndamage = 1.2\naccuracy = 200\nloot_speed = 0.9";
    let home = Home::new()
        .retune("hunts.toml", "rag = 5", "rag = 5\nflare = 60")
        .retune("hunts.toml", "\"rag\"]", "\"rag\", \"flare\"]")
        .retune("base.toml", "id = \"pistol\"", &format!("{crossbow}\n\n[[weapon]]\nid = \"pistol\""))
        .retune("base.toml", "coins_per_hp = 2", "coins_per_hp = 3");
    for (language, flare, crossbow) in [("en", "Signal flare", "Crossbow"), ("ru", "Сигнальная ракета", "Арбалет")]
    {
        let remarks = format!("remark-flare =\n    .first = {flare}!\n    .second = {flare}?");
        home.write(
            &format!("data/locales/{language}/mod.ftl"),
            format!("item-flare = {flare}\nweapon-crossbow = {crossbow}\n{remarks}\n"),
        );
    }
    let german = "choice-de = Deutsch\nscreen-base = Basis\n    .footer = Außerdem: help\nchoice-hunt = Jagd\n    .words = jagen\n";
    home.write("data/locales/de/start.ftl", german);
    home
}

/// Returns a home whose config lists the mod `mine`, which has these files.
fn with_mod(files: &[(&str, &str)]) -> Home {
    let home = Home::new().set("mods", vec!["mine"]).set("language", "en");
    for (name, text) in files {
        home.write(&format!("mine/{name}"), text);
    }
    home
}

/// Returns what a command that succeeds has printed, on stdout and on stderr.
#[track_caller]
fn printed(home: &Home, arguments: &[&str]) -> (String, String) {
    let output = home.run(arguments);
    assert!(output.status.success(), "{output:?}");
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn simulate(home: &Home, arguments: &[&str]) -> String {
    let output = home.run(&[&["simulate"], arguments].concat());
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_walk_through_adds_an_item_a_weapon_and_a_language() {
    let home = walk_through();
    let check = home.run(&["check"]);
    assert!(check.status.success() && check.stderr.is_empty(), "{check:?}");
    assert!(simulate(&home, &["--trials", "5"]).contains("crossbow"));
    assert!(home.read("balance.svg").contains("<rect"));

    let mut server = home.start();
    let mut bot = server.visitor();
    assert_eq!(bot.ok(HERO)["choices"][2]["label"], "Deutsch");
    let base = bot.play(&["deutsch", PASSWORD, PASSWORD]);
    assert_eq!((&base["choices"][0]["label"], &base["choices"][1]["label"]), (&"Jagd".into(), &"Hospital".into()));
    assert!(bot.ok("help hospital").text().contains("3 coins"));
    assert_eq!(bot.play(&["workshop weapons арбалет", "back", "back"]).hero("coins"), 100);
    assert!(bot.ok("stats").text().contains("Crossbow: durability 100, hits 80%, damage 24-96"));
    assert!(bot.play(&["jagen safe", "all", "jagd 1", "all"])["hero"]["backpack"][0]["item"] == "flare");
    let line = bot.ok("buyer").event("sold").unwrap()["line"].clone();
    assert!(server.home.read("data/locales/en/mod.ftl").contains(line.as_str().unwrap()), "{line}");

    server.stop();
    std::fs::remove_dir_all(server.home.path("data")).unwrap();
    server.start_again();
    let back = server.login(HERO).last;
    assert_eq!((&back["choices"][0]["label"], &back["hero"]["weapon"]), (&"Охота".into(), &"pistol".into()));
}

#[test]
fn a_translation_in_a_windows_code_page_is_shown_as_written_and_check_names_the_guess() {
    for (language, encoding, word) in [
        ("de", encoding_rs::WINDOWS_1252, "Außerdem"),
        ("fr", encoding_rs::WINDOWS_1252, "Hôpital"),
        ("ru", encoding_rs::WINDOWS_1251, "артефакт"),
    ] {
        let home = Home::new().set("language", language);
        home.write(&format!("data/locales/{language}/mod.ftl"), encoding.encode(&format!("choice-hunt = {word}\n")).0);
        let check = home.run(&["check"]);
        let warning = "mod.ftl: is not UTF-8, and is read as windows-125";
        assert!(check.status.success() && String::from_utf8_lossy(&check.stderr).contains(warning), "{check:?}");
        let server = home.start();
        assert_eq!(server.visitor().play(&[HERO, language, PASSWORD, PASSWORD])["choices"][0]["label"], word);
    }
}

#[test]
fn check_finds_a_modders_mistakes_by_file_and_key() {
    for (file, from, to, passes, found) in [
        ("hunts.toml", "flare = 60", "flair = 60", false, "hunts.toml, key `hunt[0].loot`: `flare` is not in"),
        ("base.toml", "damage = 1.2", "damage = -1.2", false, "key `weapon[4].damage`: use a number above 0"),
        ("home.toml", "crystal = 1", "crystl = 1", false, "home.toml, key `farm.rig.materials`: `crystl` is not in"),
        ("home.toml", "weapon = \"ak47\"", "weapon = \"ak\"", false, "home.toml, key `attachment[0].weapon`"),
        ("home.toml", "into = \"ammo\"", "into = \"coins\"", false, "key `unpack.ammo_box.into`"),
        ("locales/de/start.ftl", "= Jagd", "= { $jagd }", false, "start.ftl, key `choice-hunt`: there is no $jagd"),
        ("locales/de/start.ftl", "choice-hunt =", "choice-hunt", false, "start.ftl, line 4"),
        ("locales/ru/mod.ftl", "item-flare", "item-flair", true, "hunts.toml, key `flare`: has no name in ru"),
    ] {
        let check = walk_through().retune(file, from, to).run(&["check"]);
        assert!(
            check.status.success() == passes && String::from_utf8_lossy(&check.stderr).contains(found),
            "{found}: {check:?}"
        );
    }
}

#[test]
fn the_built_in_content_has_its_intended_balance() {
    let home = Home::new().set("game.search_ms", 3000);
    let balance: Value = serde_json::from_str(&simulate(&home, &["--json", "--trials", "400"])).unwrap();
    let find = |list: &str, wanted: &[(&str, &str)]| {
        balance[list]
            .as_array()
            .unwrap()
            .iter()
            .find(|row| wanted.iter().all(|(key, value)| row[key] == *value))
            .unwrap()
    };
    let hunt = |hunt, style, armour| {
        find("hunts", &[("hunt", hunt), ("style", style), ("armour", armour), ("weapon", "pistol")])
    };
    for (row, death_rate, coins) in [
        (hunt("safe", "search", "starter"), 0.0, 67.0),
        (hunt("risky", "shoot", "starter"), 0.45, 160.0),
        (hunt("risky", "shoot", "heavy"), 0.0, 135.0),
        (hunt("stealth", "hide", "light"), 0.32, 2900.0),
        (hunt("stealth", "hide", "starter"), 0.39, 2500.0),
        (hunt("stealth", "hide", "heavy"), 0.64, 1250.0),
        (hunt("stealth", "hide_then_flee", "light"), 0.06, 2300.0),
    ] {
        assert!((row["death_rate"].as_f64().unwrap() - death_rate).abs() < 0.06, "{row}");
        assert!((row["coins_per_hunt"].as_f64().unwrap() / coins - 1.0).abs() < 0.15, "{row}");
    }
    for (difficulty, rushing, careful) in [("easy", 10, 17), ("normal", 6, 12), ("hard", 1, 7)] {
        let [rushed, looted, skimmed] = ["rushing", "careful", "skimming"]
            .map(|style| find("catacombs", &[("difficulty", difficulty), ("style", style)]));
        assert!(
            number(&rushed["median_depth"]).abs_diff(rushing) <= 2
                && number(&looted["median_depth"]).abs_diff(careful) <= 2,
            "{rushed} {looted}"
        );
        // Giving a run up before any fight must not beat playing it, nor the safe hunt.
        let riskless = [looted, hunt("safe", "search", "light")].map(|row| row["coins_per_minute"].as_f64().unwrap());
        assert!(
            riskless.iter().all(|other| skimmed["coins_per_minute"].as_f64().unwrap() < *other),
            "{skimmed} {riskless:?}"
        );
    }
    assert_eq!(balance["dominated"], serde_json::json!([]));
}

#[test]
fn simulate_names_gear_that_nobody_would_choose() {
    let home = Home::new().retune("base.toml", "stealth = -0.05", "stealth = 0");
    assert!(simulate(&home, &["--trials", "1"]).contains("medium beats starter"));
}
