//! `export` and `import`.

use serde_json::{Value, json};

use crate::support::{Bot, Home, Server, stage::*};

const SHEET: &str = "Имя: Скиталец\r\nУровень: 6\r\nОпыт: 90\r\nЗдоровье: 71\r\nМакс_здоровье: 140\r\nДеньги: 2345\r\n\
    Максимальная энергия: 130\r\nУрон: 52\r\nПатроны: 11\r\nАптечки: 3\r\nОружие_тип: 2\r\nПрочность оружия: 48\r\n\
    Поглощение: 0.14\r\nМножитель_урона: 1.15\r\nМножитель_лута: 1.1\r\nМгновенное_убийство: 0.07\r\nМеткость: 50\r\n";

fn bringing(files: &[(&str, &str)]) -> Home {
    let home = Home::new();
    files.iter().for_each(|(name, text)| home.write(&format!("in/{name}"), text));
    home
}

/// What the import printed.
#[track_caller]
fn import(home: &Home, arguments: &[&str]) -> String {
    let output = home.run(&[&["import", "in"], arguments].concat());
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn log_in(server: &Server, nickname: &str, report: &str) -> Bot {
    let mut bot = server.visitor();
    bot.play(&["en", nickname, report.lines().find_map(|line| line.strip_prefix("password: ")).unwrap()]);
    bot
}

#[track_caller]
fn assert_refused(home: &Home, arguments: &[&str], cause: &str) {
    let players = || home.path("state/players").read_dir().map_or(0, Iterator::count);
    let (before, output) = (players(), home.run(&[&["import", "in"], arguments].concat()));
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && message.contains(cause), "no {cause:?} in {message}");
    assert_eq!((players(), output.stdout.len()), (before, 0));
}

#[test]
fn a_console_save_becomes_a_hero_with_its_armour_and_gifts_taken_apart() {
    let home =
        bringing(&[("SAVE.TXT", SHEET), ("inventory.txt", "Тряпка 4 5 0\r\n\r\nкристалл 2 600 1\r\nТряпка 1 5 0")]);
    let report = import(&home, &[]);
    assert!(!report.contains("changed "), "{report}");
    let server = home.start();
    let hero = json!({
        "nickname": "Скиталец", "level": 6, "xp": 90, "xp_next": 1380, "hp": 71, "max_hp": 140, "energy": 130,
        "max_energy": 130, "coins": 2345, "ammo": 11, "durability": 48, "medkits": 3, "armour": "medium", "weapon": "awp",
        "backpack": [{"item": "rag", "count": 5, "price": 5}], "revision": 0,
    });
    assert_eq!(log_in(&server, "Скиталец", &report).last["hero"], hero);
    let stored = &server.player_file("Скиталец")["hero"];
    let gifts = ["hp", "absorption", "damage", "loot_speed", "instant_kill"]
        .map(|gift| stored["gifts"][gift].as_f64().unwrap());
    assert_eq!((gifts, &stored["base_damage"]), ([30.0, 0.04, 0.05, 0.0, 0.02], &json!(52)));
    assert_eq!(stored["stash"], json!([{"item": "crystal", "count": 2, "price": 600}]));
}

#[test]
fn a_missing_key_is_a_new_heros_and_every_value_brought_into_range_is_listed() {
    let sheet = "имя:Wanderer\nПАТРОНЫ : -3\nАптечки: 9\nЗдоровье: 0\nДеньги: 1 500\nПоглощение: 0,95\nМакс здоровье: 120\nМножитель_урона: 0.7";
    let home = bringing(&[("save.txt", sheet), ("inventory.txt", "Схема -1 1200 0")]);
    let report = import(&home, &[]);
    let changes: Vec<_> = report.lines().filter_map(|line| line.strip_prefix("changed ")).collect();
    let expected = [
        "Поглощение: 0.95 became 0.85",
        "Здоровье: 0 became 1",
        "Патроны: -3 became 0",
        "Аптечки: 9 became 5",
        "Схема, count: -1 became 0",
    ];
    assert_eq!(changes, expected);
    let bot = log_in(&home.start(), "Wanderer", &report);
    assert_eq!(["coins", "level", "max_energy", "durability"].map(|field| bot.hero(field)), [1500, 1, 100, 100]);
    assert_eq!((&bot.last["hero"]["armour"], &bot.last["hero"]["backpack"]), (&json!("heavy"), &json!([])));
}

#[test]
fn an_import_never_overwrites_and_asks_for_a_nickname_when_it_needs_one() {
    let home = bringing(&[("save.txt", "Имя: Харома")]);
    import(&home, &[]);
    let file = home.read("state/players/харома.json");
    for arguments in [
        &[][..],
        &["--nickname", "Xapoma"],
        &["--nickname", "Bob"],
        &["--nickname", "encoding"],
        &["--nickname", "../x"],
    ] {
        assert_refused(&home, arguments, "--nickname");
    }
    import(&home, &["--nickname", "Another"]);
    assert_eq!(home.read("state/players/харома.json"), file);
    assert_refused(&home.start().home, &["--nickname", "Latecomer"], "in use");
}

#[test]
fn a_bad_file_is_refused_with_its_cause_and_nothing_is_imported() {
    let dragon = running(&[".r", ".r"])["save"].to_string().replace("Rat", "Dragon");
    let many_prices: String = (0..200).map(|price| format!("Тряпка 1 {price} 0\n")).collect();
    for (name, text, cause) in [
        ("save.txt", "Имя: Wanderer\nДенги: 5", "line 2, key `Денги`: unknown key; the nearest known one is `Деньги`"),
        ("save.txt", "Деньги: много", "line 1, key `Деньги`: \"много\" is not a number"),
        ("save.txt", "Деньги: NaN", "is not a number"),
        ("save.txt", "Деньги: 1\nДеньги: 2", "another value on line 1"),
        ("save.txt", "Оружие_тип: 5", "use 0 to 4"),
        ("save.txt", "\r\n", "is empty"),
        ("save.txt", &" ".repeat((1 << 20) + 1), "over the limit of 1 MiB"),
        ("inventory.txt", "Тряпка 1 5 0\nШапка 1 5 0", "inventory.txt, line 2: \"Шапка\" is no item"),
        ("inventory.txt", "Тряпка 1", "`name count price keep`"),
        ("inventory.txt", &many_prices, "line 101: is past the limit"),
        ("save.json", &dragon, "Dragon"),
        ("record.json", "{\"max_level\": 3, \"coins\": 1}", "--difficulty"),
    ] {
        assert_refused(&bringing(&[("save.txt", SHEET), (name, text)]), &["--nickname", "Wanderer"], cause);
    }
    assert_refused(&bringing(&[("notes.txt", "")]), &[], "has no save.txt");
}

#[test]
fn a_run_goes_through_export_and_import_whole_and_stays_off_the_leaderboard() {
    let records = json!({"records": {"easy": {"max_level": 2, "coins": 7}, "hard": {"max_level": 9, "coins": 0}}});
    let (mut server, mut bot) = stage(with(running(&[".b$", "..r"]), records));
    let left = bot.play(&["start", "d"]);
    assert!(server.home.run(&["export", "survivor", "in"]).status.success());
    server.stop();
    assert_eq!(server.home.json("in/save.json"), server.player_file(HERO)["save"]);
    assert_eq!(server.home.json("in/record.json"), json!({"max_level": 2, "coins": 7}));

    assert_refused(&server.home, &[], "--nickname");
    let report = import(&server.home, &["--nickname", "Traveller"]);
    server.start_again();
    let mut traveller = log_in(&server, "Traveller", &report);
    assert_eq!(traveller.play(&["catacombs", "start"])["run"], left["run"]);
    let ended = traveller.play(&["base", "catacombs", "new", "yes"]);
    assert!(ended.event("run_ended").unwrap()["record"] == true && ended.text().contains("off the leaderboard"));
    server.kill();
    std::fs::remove_file(server.home.path("state/leaderboard.json")).unwrap();
    server.start_again();
    let mut traveller = log_in(&server, "Traveller", &report);
    assert_eq!(traveller.ok("top easy")["own"], Value::Null);

    // Worse than the imported record, and the first that was played here.
    traveller.play(&["catacombs easy", "base", "catacombs", "new", "yes", "save"]);
    assert_eq!(traveller.ok("top easy")["own"]["max_level"], 1);
    assert_eq!(server.player_file("Traveller")["records"], json!({"easy": {"max_level": 3, "coins": 200}}));
}

#[test]
fn without_a_run_the_record_is_the_hardest_or_the_one_asked_for() {
    let (mut server, _) =
        stage(json!({"records": {"easy": {"max_level": 2, "coins": 7}, "normal": {"max_level": 1, "coins": 9}}}));
    server.stop();
    let home = &server.home;
    home.write("in/save.json", "someone else's");
    for (flag, record) in [
        (&["--difficulty", "hard"][..], json!({"max_level": 0, "coins": 0, "difficulty": "hard"})),
        (&["--difficulty", "easy"], json!({"max_level": 2, "coins": 7, "difficulty": "easy"})),
        (&[], json!({"max_level": 1, "coins": 9, "difficulty": "normal"})),
    ] {
        assert!(home.run(&[&["export", HERO, "in"], flag].concat()).status.success());
        assert_eq!((home.json("in/record.json"), home.path("in/save.json").exists()), (record, false));
    }
    assert_eq!(home.read("in/save.json.old"), "someone else's");
    import(home, &["--nickname", "Traveller"]);
    assert_eq!(server.player_file("Traveller")["records"], json!({"normal": {"max_level": 1, "coins": 9}}));
    assert_eq!(home.run(&["export", "Nobody", "out"]).status.code(), Some(1));
}
