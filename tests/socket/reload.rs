//! `admin reload`, SIGHUP and `admin stop`.

use rustix::process::Signal;
use serde_json::json;

use crate::{
    outposts::{crew, standing},
    public::{failure, tls::secured, with_web},
    support::{Home, Server, eventually},
};

const GREETING: &str = "data/locales/en/own.ftl";

#[test]
fn settings_and_content_reach_those_who_are_playing_and_a_mistake_changes_nothing() {
    for is_behind_the_gateway in [false, true] {
        let server = Home::new().set("gateway.enabled", is_behind_the_gateway).start();
        let (home, mut bot) = (&server.home, server.register("Survivor"));
        bot.play(&["hunt safe", "search"]);
        home.write(GREETING, "saved = Tucked away.\n");
        home.change("limits.line_bytes", 40);
        home.change("limits.messages_per_minute", 1);
        home.change("listen", "127.0.0.1:1");
        let report = server.admin_json("reload");
        assert_eq!(report["changed"], json!(["limits.messages_per_minute", "limits.line_bytes"]));
        assert_eq!((&report["needs_restart"], &report["content_changed"]), (&json!(["listen"]), &json!(true)));
        assert_eq!((bot.ok("save").text(), bot.ok("say one").screen()), ("Tucked away.", "hunt"));
        bot.refused("say two", "too_many_messages");
        bot.refused(&"x".repeat(41), "line_too_long");

        home.change("limits.line_bytes", 1000);
        home.write(GREETING, "saved = { $broken\n");
        let complaint = failure(home, "admin reload", 1);
        assert!(complaint.contains("nothing has changed") && complaint.contains("own.ftl"), "{complaint}");
        server.signal(Signal::HUP);
        eventually("the log names the mistake", || server.log().matches("own.ftl").count() == 2);
        bot.refused(&"x".repeat(41), "line_too_long");

        home.write(GREETING, "saved = Stowed.\n");
        server.signal(Signal::HUP);
        eventually("SIGHUP reloads", || bot.ok("save").text() == "Stowed.");
        assert!(server.log().contains("need a full restart"));
    }
}

#[test]
fn a_reload_cannot_ask_for_https_only_of_a_server_that_has_no_certificate() {
    let Some(home) = secured() else { return };
    let server = with_web().start();
    for name in ["config.toml", "first.pem", "first.key"] {
        server.home.write(name, home.read(name));
    }
    server.home.change("web.https_only", true);
    assert!(failure(&server.home, "admin reload", 1).contains("only a full restart can add"));
    assert_eq!(server.get("/healthz").status, 200);
}

#[test]
fn a_run_a_daily_try_and_a_season_go_on_under_new_numbers_and_a_hunt_that_is_gone_ends() {
    let (server, [mut member]) = crew::<1>(Home::new().peaceful(), "fast");
    let [mut runner, mut daily, mut hunter] = ["Runner", "Dailyist", "Huntress"].map(|name| server.register(name));
    runner.play(&["catacombs", "easy", "d"]);
    let (tried, stood) = (daily.ok("daily"), member.ok("north"));
    hunter.ok("hunt stealth");
    server.home.replace_in("catacombs.toml", "\n[", "\n\n[");
    server.home.replace_in("hunts.toml", "id = \"stealth\"", "id = \"sneaky\"");
    server.home.replace_in("outposts/numbers.toml", "max_hp = ", "max_hp = 1");
    server.admin("reload");

    assert_eq!(daily.ok("look")["run"], tried["run"]);
    assert_eq!(standing(&member.ok("look")), standing(&stood));
    assert_eq!(hunter.ok("look").screen(), "base");
    while runner.screen() != "base" {
        runner.send(match runner.screen() {
            "fight" => "attack",
            _ => "base",
        });
    }
    runner.play(&["catacombs", "new", "yes"]);
    let verified = server.home.run(&["verify"]);
    assert!(verified.status.success(), "{verified:?}");
}

#[test]
fn content_that_one_server_reloads_reaches_the_others_and_outlasts_their_own_reloads() {
    let Some(first) = Home::on_a_database().map(Home::start) else { return };
    let second = first.another();
    let mut bot = second.register("Survivor");
    first.home.write(GREETING, "saved = Tucked away.\n");
    first.admin("reload");
    eventually("the other server has it", || bot.ok("save").text() == "Tucked away.");
    assert!(second.admin("reload").contains("nothing has changed"));
    assert_eq!(first.another().register("Newcomer").ok("save").text(), "Tucked away.");
}

#[test]
fn a_countdown_is_told_can_be_called_off_and_outlasts_a_restart() {
    let mut server: Server = Home::new().set("gateway.enabled", true).start();
    let mut bot = server.register("Survivor");
    server.admin("stop --in 10m --reason rewiring");
    assert_eq!(bot.push()["text"], "The server stops in 10 min. Every move is saved. The reason: rewiring");
    server.admin("restart");
    assert!(server.admin_json("status")["stops_in_ms"].as_u64() > Some(500_000));
    let mut latecomer = server.login("Survivor");
    assert!(latecomer.last.text().contains("rewiring"));
    server.admin("stop --cancel");
    assert_eq!(latecomer.push()["event"], "stop_cancelled");
    assert!(failure(&server.home, "admin stop --cancel", 1).contains("no stop"));

    server.admin("stop --in 1s");
    assert_eq!([latecomer.push(), latecomer.push()].map(|push| push["event"].clone()), ["stopping", "shutdown"]);
    server.expect_clean_exit();
}
