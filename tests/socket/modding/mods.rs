//! `init`, the guide's mod, and how several mods combine.

use serde_json::json;

use super::{printed, simulate, with_mod};
use crate::support::{
    Home, PASSWORD,
    stage::{HERO, tireless},
};

/// Returns a home with every file that the guides show.
pub fn the_guides_mod() -> Home {
    let home = Home::new().set("mods", vec!["mods/mine"]).set("language", "en");
    let guides = [include_str!("../../../docs/modders/modding.md"), include_str!("../../../docs/modders/outposts.md")];
    for block in guides.iter().flat_map(|guide| guide.split("```").skip(1).step_by(2)) {
        if let Some((name, text)) = block.split_once("\n# ").and_then(|(_, file)| file.split_once('\n')) {
            home.write(name, text);
        }
    }
    home
}

#[test]
fn init_writes_a_game_that_serves_and_overwrites_nothing() {
    let home = Home::new();
    printed(&home, &["init", "game"]);
    let (said, warnings) = printed(&home, &["check", "--config", "game/config.toml"]);
    assert!(warnings.is_empty() && said.contains("ok:"), "{said}{warnings}");
    let config: toml::Table = home.read("game/config.toml").parse().unwrap();
    assert_eq!(config["mods"], vec!["mods/example"].into());
    assert_eq!(config["web"]["listen"].as_str(), Some("127.0.0.1:4080"));

    home.write("game/config.toml", "mine");
    std::fs::remove_file(home.path("game/mods/example/base.toml")).unwrap();
    let (said, _) = printed(&home, &["init", "game"]);
    assert!(said.contains("kept game/config.toml") && said.contains("wrote 1 file "), "{said}");
    assert_eq!(home.read("game/config.toml"), "mine");

    let server = home.after_shell(r#"set -- --mod game/mods/example "$@""#).start();
    assert_eq!(server.register(HERO).ok("hunt").choices()[..4], ["safe", "risky", "stealth", "cellar"]);
}

#[test]
fn the_guides_mod_does_what_they_say() {
    let home = the_guides_mod();
    assert!(simulate(&home, &["--trials", "1"]).contains("pier"));
    let (said, warnings) = printed(&home, &["check"]);
    assert!(said.contains("language pt-BR: 1 of ") && warnings.is_empty(), "{said}{warnings}");

    let mut server = home.start();
    let base = server.visitor().play(&["Brazilian", "pt-BR", PASSWORD, PASSWORD]);
    assert_eq!((&base["choices"][0]["label"], &base["choices"][1]["label"]), (&json!("Caçada"), &json!("Hospital")));
    let mut bot = server.register(HERO);
    assert!(bot.play(&["en", "help hospital"]).text().contains("3 coins"));
    assert!(!bot.ok("hunt").enabled("pier"));
    assert!(bot.refused("pier", "level_too_low").text().contains("level 3"));

    drop(bot);
    let mut bot = server.edit(HERO, |file| crate::support::stage::merge(file, tireless("starter", "pistol")));
    let mut told = String::new();
    for (hunt, is_its_own) in [("pier", true), ("risky", false)] {
        let mut met = 0;
        while met < 8 || bot.screen() != "base" {
            let command = match bot.screen() {
                "base" => format!("hunt {hunt}"),
                "combat" => "shoot".to_owned(),
                _ => "search".to_owned(),
            };
            let reply = bot.ok(&command);
            told += reply.text();
            if reply.event("zombie").is_some() {
                let zombie = &reply["hunt"]["zombie"];
                assert_eq!((zombie["kind"] == "drowned", zombie["hp"] == 60), (is_its_own, is_its_own), "{zombie}");
                met += 1;
            }
        }
    }
    assert!(told.contains("Lifeguard"), "{told}");
}

#[test]
fn mods_are_merged_in_order_over_the_data_directory_and_a_reload_reads_them_again() {
    let home = with_mod(&[
        ("hero.toml", "[start]\ncoins = 1\nmedkits = 2"),
        ("locales/en/a.ftl", "choice-hunt = Prowl\nscreen-base = Camp"),
    ]);
    // The second mod is saved as Notepad would save it.
    home.write("second/HERO.TOML", "\u{FEFF}[Start]\r\nCoins = 7.0\r\n");
    home.write("second/locales/EN/a.ftl", "\u{FEFF}choice-hunt =\r\n    .words = forage\r\n\t\r\n");
    let server = home.retune("hero.toml", "ammo = 30", "ammo = 9").set("mods", vec!["mine", "second"]).start();
    let mut bot = server.register(HERO);
    assert_eq!(["coins", "medkits", "ammo"].map(|field| bot.hero(field)), [7, 2, 9]);
    assert_eq!(bot.ok("en")["choices"][0]["label"], "Prowl");
    assert_eq!(bot.ok("forage").screen(), "hunts");

    server.home.write("second/hunts.toml", "[[hunt]]\nid = \"stealth\"\nremove = true");
    assert_eq!(server.admin_json("reload")["content_changed"], true);
    assert!(!bot.ok("look").choices().contains(&"stealth"));
}

#[test]
fn the_flag_takes_the_place_of_the_config_and_counts_on_both_sides_of_a_subcommand() {
    let home = with_mod(&[("hero.toml", "broken")]);
    home.write("a/hunts.toml", "[prices]\npearl = 1");
    home.write("b/hunts.toml", "[[hunt]]\nid = \"safe\"\nloot.add = [\"pearl\"]");
    let (_, warnings) = printed(&home, &["--mod", "a", "check", "--mod", "b"]);
    assert!(warnings.contains("a/hunts.toml, line 2, key `pearl`: has no name in en"), "{warnings}");
    assert!(!home.run(&["check", "--mod", "b"]).status.success());
}

#[test]
fn a_path_may_begin_at_the_home_directory_and_a_misspelt_variable_is_named() {
    let home = Home::new().set("mods", vec!["~/mine"]).set("state_dir", "~/saved");
    home.write("house/mine/hero.toml", "[start]\ncoins = 1");
    let mut check = home.command();
    check.arg("check").env("HOME", home.path("house"));
    check.envs([("UNDEAD_HARVEST_WEB_LISEN", "off"), ("UNDEAD_HARVEST_TEST_SEED", "1"), ("UNDEAD_HARVEST_MOTD", "Hi")]);
    let output = check.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(
        String::from_utf8_lossy(&output.stderr),
        "warning: the variable UNDEAD_HARVEST_WEB_LISEN sets nothing; the nearest known one is UNDEAD_HARVEST_WEB_LISTEN\n"
    );
    let output = check.env("UNDEAD_HARVEST_MODS", "~/mine:~/Other").output().unwrap();
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("house/Other, key `mods`: no such directory"),
        "{output:?}"
    );
}
