use std::fs::File;

use serde_json::json;

use super::*;
use crate::support::{eventually, installed};

#[test]
fn the_metrics_count_what_happened_and_pass_promtool() {
    let server = Home::new().set("metrics.listen", ANY_PORT).start();
    let (mut first, _other) = (server.register("Survivor"), server.register("Another"));
    first.refused("dance", "unknown_command");
    first.play(&["hunt safe", "search"]);
    let mut second = server.login("Survivor");
    first.await_push("taken_over");
    first.expect_close();
    second.ok("look");
    let text = get(server.listener("metrics on http://"), "/metrics", &[]).body;
    let value = |name: &str| {
        text.lines().find_map(|line| line.strip_prefix(&format!("undead_harvest_{name} "))?.parse::<f64>().ok())
    };
    for (name, expected) in [
        ("players", 2.0),
        ("commands_total", 17.0),
        ("command_duration_seconds_count", 17.0),
        ("commit_duration_seconds_count", 2.0),
        ("refusals_total{error=\"unknown_command\"}", 1.0),
        ("dropped_clients_total{reason=\"taken_over\"}", 1.0),
        ("saving_fails", 0.0),
    ] {
        assert_eq!(value(name), Some(expected), "{name} in {text}");
    }
    assert!(value("journal_bytes") > Some(1000.0) && value("connections") >= Some(2.0));
    if installed("promtool") {
        server.home.write("metrics", &text);
        let output = Command::new("promtool")
            .args(["check", "metrics"])
            .stdin(File::open(server.home.path("metrics")).unwrap())
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
    }
}

#[test]
fn the_metrics_have_the_waiting_reports_and_the_certificates_expiry() {
    for is_behind_the_gateway in [false, true] {
        let Some(home) = tls::secured() else { return };
        let server = home.set("metrics.listen", ANY_PORT).set("gateway.enabled", is_behind_the_gateway).start();
        server.register("Survivor").play(&["report one", "report two", "report three"]);
        server.admin("close 2 thanks");
        let mut openssl = Command::new("openssl");
        openssl.args(["x509", "-noout", "-enddate", "-dateopt", "iso_8601", "-in"]).arg(server.home.path("first.pem"));
        let printed = String::from_utf8(openssl.output().unwrap().stdout).unwrap();
        let expiry: jiff::Timestamp = printed.trim().trim_start_matches("notAfter=").parse().unwrap();
        let text = get(server.listener("metrics on http://"), "/metrics", &[]).body;
        for line in ["reports_waiting 2".into(), format!("certificate_expiry_timestamp_seconds {}", expiry.as_second())]
        {
            assert!(text.contains(&format!("\nundead_harvest_{line}\n")), "{line} in {text}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn healthz_fails_while_saving_does_and_recovers_with_nobody_playing() {
    let server = with_web().set("metrics.listen", ANY_PORT).start();
    let health =
        || [server.web(), server.listener("metrics on http://")].map(|address| get(address, "/healthz", &[]).status);
    let mut bot = server.register("Survivor");
    assert_eq!(health(), [200; 2]);
    server.limit_files(Some(1));
    bot.refused("hunt safe", "save_failed");
    assert_eq!(health(), [503; 2]);
    assert!(server.admin("status").contains("FAILS"));
    server.limit_files(None);
    eventually("it is healthy again", || health() == [200; 2]);
}

#[test]
fn on_request_every_line_of_the_log_is_json_and_players_text_stays_a_string() {
    let mut server = Home::new().set("log_format", "JSON").start();
    server.register("Survivor").ok("report \"}, {\"level\": \"ERROR\"");
    server.stop();
    let lines: Vec<Value> = server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let report = lines.iter().find(|line| line["report"].is_string()).unwrap();
    assert_eq!(
        (&report["nickname"], &report["level"], &report["report"]),
        (&json!("Survivor"), &json!("WARN"), &json!("\"}, {\"level\": \"ERROR\""))
    );
}
