//! These tests type what is wrong. A refusal is short, says what can be typed, and changes nothing.

use serde_json::json;

use crate::support::{Server, stage::*};

#[test]
fn an_unknown_word_or_key_gets_the_choices() {
    let server = Server::start();
    let mut bot = server.register(HERO);
    for line in ["dance", "31", "-1", "99999999999999999999999", "shoot", "💀", "a { $coins }"] {
        let refusal = bot.refused(line, "unknown_command");
        assert!(refusal.text().contains("hunt") && refusal.text().len() < 250, "{}", refusal.text());
    }
    assert!(bot.refused("top impossible", "bad_argument").text().contains("top easy|normal|hard|daily"));
    assert!(
        bot.refused("workshop bench attachments x", "unknown_command").text().ends_with("sight, suppressor, barrel.")
    );
    let before = bot.last.clone();
    assert_eq!(bot.ok("").state(), before.state());
}

#[test]
fn a_bad_amount_buys_nothing() {
    let (_server, mut bot) = stage(json!({"hero": {"hp": 1, "ammo": 0}}));
    for menu in [&["hospital"][..], &["back", "workshop bench", "ammo"]] {
        bot.play(menu);
        for amount in ["-5", "1.5", "1e1", "ten", "+3", "1 2", "00"] {
            bot.refused(amount, "bad_amount");
        }
        for amount in ["100", "4294967297", "18446744073709551617", &"9".repeat(900)] {
            bot.refused(amount, "too_many");
        }
    }
}

#[test]
fn a_ten_megabyte_line_is_refused_whole_and_the_connection_lives() {
    let server = Server::start();
    let mut bot = server.register(HERO);
    bot.refused(&"buyer ".repeat(10_000_000 / 6), "line_too_long");
    assert_eq!(bot.ok("buyer").events("sold").len(), 1);
}

#[test]
fn lines_sent_ahead_get_one_reply_each_in_order() {
    let (_server, mut bot) = stage(json!({"hero": {"ammo": 0}}));
    bot.terminal.write(format!("workshop bench\n{}", "ammo 1\r\nnonsense\n".repeat(30)));
    bot.terminal.stream.shutdown(std::net::Shutdown::Write).unwrap();
    let replies: Vec<_> = std::iter::from_fn(|| bot.next_reply()).skip(1).collect();
    let expected = (1..=30).flat_map(|ammo| [(true, ammo), (false, ammo)]);
    assert!(replies.iter().map(|reply| (reply["ok"] == true, reply.hero("ammo"))).eq(expected));
}

#[test]
fn a_retry_with_its_revision_runs_once() {
    let server = Server::start();
    let mut bot = server.register(HERO);
    let revision = bot.ok("hunt safe").hero("revision");
    let line = json!({"command": "search", "if_revision": revision}).to_string();
    assert_eq!(bot.ok(&line).hero("revision"), revision + 1);
    bot.refused(&line, "stale");
    bot.refused("{\"command\": ", "bad_json");
    bot.refused("{\"command\": \"search\", \"if_revison\": 0}", "bad_json");
}
