//! These tests start, configure, check and stop a server, as its operator would.

use std::{net::TcpListener, process::Output};

use crate::support::{Home, Server, stage::HERO};

fn stdout(output: &Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// Asserts that the program exited with 1 and printed one short line that has each of `parts`.
#[track_caller]
fn assert_failure(output: &Output, parts: &[&str]) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    assert!(message.len() < 1000, "{message:.1000}");
    for part in parts {
        assert!(message.contains(part), "no {part:?} in {message}");
    }
}

#[test]
fn a_bad_config_names_its_file_line_key_and_remedy() {
    for (config, parts) in [
        ("\n[limits]\nline_byte = 5", ["line 3", "`limits.line_byte`", "nearest known one is `line_bytes`"]),
        ("[game]\nsearch_ms = -1", ["line 2", "`game.search_ms`", "a whole number"]),
        ("listen = \"everywhere\"", ["line 1", "`listen`", "like \"127.0.0.1:4000\""]),
        ("language = \"de\"", ["`de`", "`language`", "one of ru, en"]),
        ("state_dir = state", ["line 1", "`state_dir`", "Correct it"]),
    ] {
        let home = Home::new();
        home.write("config.toml", config);
        for arguments in [&[][..], &["check"]] {
            assert_failure(&home.run(arguments), &[&["config.toml"][..], &parts].concat());
        }
    }
}

#[test]
fn bad_content_names_its_file_and_key() {
    for (file, from, to, key) in [
        ("difficulty.json", "\"board_min\": 5", "\"board_min\": 9", "easy.board_min"),
        ("difficulty.json", "\"enemy_multiplier\": 0.4", "\"enemy_multiplier\": 0.9", "hard"),
        ("difficulty.json", "\"board_max\": 11", "\"board_max\": \"big\"", "normal.board_max"),
        ("hunts.toml", "\"scrap\", \"battery\"", "\"scrap\", \"batery\"", "loot"),
        ("hero.toml", "armour = \"starter\"", "armour = \"none\"", "start.armour"),
        ("base.toml", "ammo_price", "amo_price", "bench.amo_price"),
        ("locales/en/base.ftl", "{ $price } for 1 HP", "{ $cost } for 1 HP", "about-hospital"),
    ] {
        let home = Home::new().retune(file, from, to);
        assert_failure(&home.run(&[]), &[file, key, "use the built-in"]);
    }
}

#[test]
fn a_huge_or_deeply_nested_file_gets_a_short_refusal() {
    let (huge, brackets) = ("x".repeat(1_000_000), "[".repeat(20_000));
    for (file, text, cause) in [
        ("config.toml", format!("{huge} = 1"), "unknown key"),
        ("config.toml", format!("{huge} = oops"), "line 1"),
        ("config.toml", format!("listen = \"{huge}\""), "is not an IP address"),
        ("config.toml", format!("log_format = \"{huge}\""), "log_format"),
        ("config.toml", format!("language = \"{huge}\""), "language"),
        ("config.toml", format!("state_dir = \"{huge}\""), "state_dir"),
        ("config.toml", format!("data_dir = \"{huge}\""), "data_dir"),
        ("config.toml", format!("tls = {{ key = \"a\", certificate = \"{huge}\" }}"), "tls.certificate"),
        ("config.toml", format!("listen = {brackets}"), "line 1"),
        ("config.toml", format!("{huge}{huge}"), "over the limit"),
        ("data/hero.toml", format!("[{huge}]"), "unknown key"),
        ("data/difficulty.json", format!("{{\"{huge}\": 1}}"), "line 1"),
        ("data/difficulty.json", brackets.clone(), "line 1"),
    ] {
        let home = Home::new();
        home.write(file, text);
        assert_failure(&home.run(&["check"]), &[file, cause]);
    }
}

#[test]
fn messages_that_nest_or_expand_without_bound_get_a_short_refusal() {
    let chain = |link: &str| -> String {
        (0..20_000).map(|n| link.replace("THIS", &format!("m{n}")).replace("NEXT", &format!("m{}", n + 1))).collect()
    };
    let (long, crowded) = ("x".repeat(500_000), "{ 1 }".repeat(101));
    for (text, cause) in [
        (format!("a = {}", "{".repeat(20_000)), "line 1: has brackets nested"),
        (format!("a = {{ {}", "F(".repeat(20_000)), "line 1: has brackets nested"),
        (format!("a = {}", "{ $n ->\n *[a] ".repeat(20_000)), "line 33: has brackets nested"),
        (chain("THIS = { NEXT }\n"), "references and brackets deep"),
        (chain("-THIS = {{ -NEXT }}\n"), "references and brackets deep"),
        (chain("THIS = { NEXT }{ NEXT }\n"), "more than 100 placeables"),
        ("a = { $n ->\n [5] { a }\n *[other] b\n}".to_owned(), "key `a`: refers to itself"),
        (format!("b = {crowded}\na = {{{{ b }}}}"), "more than 100 placeables"),
        (format!("-b = {long}\na = {{ -b({}) }}", "-b, ".repeat(50_000)), "key `a`: makes the messages"),
        (format!("a = {{ {long} }}"), "key `a`"),
        (format!("{long} = {{ b }}"), "Unknown message"),
        (format!("choice-hunt = {{ ${long} }}"), "key `choice-hunt`"),
        ("a = { \"\\uЖ\" }".to_owned(), "line 1"),
    ] {
        let home = Home::new();
        home.write("data/locales/en/mod.ftl", text);
        assert_failure(&home.run(&["check"]), &["mod.ftl", cause]);
    }
}

#[test]
fn a_busy_port_an_unusable_directory_and_a_second_server_are_named() {
    let (home, taken) = (Home::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = taken.local_addr().unwrap().to_string();
    assert_failure(&home.run(&["--listen", &address]), &[&address, "`listen` in config.toml", "--listen"]);
    assert_failure(
        &home.run(&["--state-dir", "config.toml/state"]),
        &["config.toml/state", "`state_dir`", "--state-dir"],
    );
    assert_failure(&home.run(&["--data-dir", "missing"]), &["missing", "`data_dir`"]);
    assert_failure(&home.run(&["--config", "missing.toml"]), &["missing.toml"]);
    assert_failure(&home.run(&["salvage", "--state-dir", "missing"]), &["no state in missing"]);
    assert_failure(&Home::new().set("state_dir", "").run(&["check"]), &["`state_dir`: is empty"]);
    assert_eq!(home.run(&["--no-such-flag"]).status.code(), Some(2));
    assert_failure(&home.start().home.run(&[]), &["in use by another server"]);
}

#[test]
fn a_flag_outranks_the_environment_which_outranks_the_file() {
    let home = Home::new();
    home.write("etc/game.toml", "state_dir = \"from-file\"");
    let check = |variable: &str, arguments: &[&str]| {
        stdout(&home.command().env("UNDEAD_HARVEST_STATE_DIR", variable).args(arguments).output().unwrap())
    };
    assert!(check("", &["--config", "etc/game.toml", "check"]).contains("in etc/from-file "));
    assert!(check("from-env", &["check", "--config", "etc/game.toml"]).contains("in from-env "));
    assert!(check("from-env", &["check", "--state-dir", "from-flag"]).contains("in from-flag "));
}

#[test]
fn the_shipped_files_and_no_files_at_all_both_pass_check() {
    let (home, shipped) = (Home::new(), env!("CARGO_MANIFEST_DIR"));
    let output = home.run(&["check", "--config", &format!("{shipped}/config.toml"), "--state-dir", "state"]);
    assert!(stdout(&output).starts_with("ok") && output.stderr.is_empty(), "{output:?}");
    std::fs::remove_file(home.path("config.toml")).unwrap();
    assert!(stdout(&home.run(&["check"])).starts_with("ok"));
    assert!(!home.path("state").exists());
}

#[test]
fn a_data_file_replaces_only_its_namesake() {
    let server = Home::new().retune("hero.toml", "coins = 500", "coins = 7").start();
    let mut bot = server.register(HERO);
    assert_eq!((bot.hero("coins"), bot.ok("hunt").choices().len()), (7, 3));
}

#[test]
fn check_counts_the_players_beside_a_running_server_and_names_a_bad_file() {
    let server = Server::start();
    server.register(HERO).ok("save");
    assert!(stdout(&server.home.run(&["check"])).contains("players: 1"));
    server.home.write("state/players/broken.json", "{\"format\": 1,\n\"nickname\": 5}");
    let output = server.home.run(&["check"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("broken.json, line 2, key `nickname`"), "{output:?}");
}

#[test]
fn a_shutdown_waits_for_no_search_visitor_or_deaf_client() {
    let mut server = Home::new().set("game.search_ms", 3_600_000).start();
    let (mut searching, mut deaf, _visitor) = (server.register(HERO), server.register("Deafened"), server.terminal());
    searching.ok("hunt safe");
    searching.terminal.write("search\n");
    deaf.terminal.write("help\n".repeat(2000));
    server.stop();
    assert_eq!(server.player_file(HERO)["hero"]["hunt"]["crates_done"], 0);
}

#[test]
fn a_swarm_plays_both_halves_without_errors() {
    let (home, server) = (Home::new(), Server::start());
    for address in [None, Some(server.address.to_string())] {
        let arguments = ["swarm", "--bots", "20", "--seconds", "3"].into_iter().chain(address.as_deref());
        let report = stdout(&home.run(&arguments.collect::<Vec<_>>()));
        let first_figure = |row: &str| {
            let line = report.lines().find_map(|line| line.strip_prefix(row)).unwrap();
            line.split([' ', ',']).find_map(|word| word.parse::<u64>().ok()).unwrap()
        };
        assert!(["commands", "hunts", "catacombs"].map(first_figure).iter().all(|count| *count > 0), "{report}");
        assert!(report.contains("p99") && first_figure("errors") == 0, "{report}");
    }
    assert!(!home.path("state").exists());
}
