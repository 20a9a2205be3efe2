//! The keys under `[limits]`. The idle limit takes a minute at least, so `src/net` tests it on a
//! clock of its own; the outbox is with the faults.

use std::{
    io::Write,
    time::{Duration, Instant},
};

use super::{heard::Heard, peer::*};
use crate::support::{Home, PASSWORD, Server, eventually};

fn limited(key: &str, value: i64) -> Server {
    Home::new().set(&format!("limits.{key}"), value).start()
}

#[test]
fn a_connection_too_many_is_told_why_in_both_languages_until_another_leaves() {
    for (key, english, russian) in [
        ("max_connections", "The server is full", "На сервере нет мест"),
        ("connections_per_address", "too many connections from your address", "С вашего адреса"),
    ] {
        let server = limited(key, 2);
        let (mut player, visitor) = (server.register("Survivor"), server.visitor());
        for typed_ahead in ["", "json\nSurvivor\n"] {
            let heard = piped(&server, typed_ahead);
            assert!(heard.has(english) && heard.has(russian) && !heard.has("Nickname"), "{heard:?}");
        }
        player.ok("save");
        drop(visitor);
        eventually("there is room again", || piped(&server, "").has("Nickname"));
    }
}

#[test]
fn registrations_stop_at_the_limit_and_logins_do_not() {
    let server = limited("registrations_per_hour", 2);
    let mut late = server.visitor();
    late.play(&["en", "Latecomer", PASSWORD]);
    server.register("Survivor");
    server.register("Friendly");
    assert!(late.refused(PASSWORD, "too_many_registrations").text().contains("Too many new players"));
    server.visitor().refused("Another", "too_many_registrations");
    assert_eq!(server.login("Survivor").screen(), "base");
}

#[test]
fn after_too_many_wrong_passwords_even_the_right_one_is_refused() {
    let server = limited("failed_logins_per_minute", 2);
    let mut player = server.register("Survivor");
    for (password, error) in
        [("wrong one", "wrong_password"), ("wrong two", "wrong_password"), (PASSWORD, "too_many_logins")]
    {
        let mut guesser = server.visitor();
        guesser.play(&["en", "Survivor"]);
        assert!(guesser.refused(password, error).text().to_lowercase().contains("wrong password"));
    }
    player.ok("save");
}

#[test]
fn commands_past_the_burst_are_slowed_with_one_notice_and_none_is_lost() {
    let server = limited("commands_per_second", 5);
    let start = Instant::now();
    let mut bot = server.register("Survivor");
    assert!(bot.pushes.is_empty());
    let mut said = 0;
    while bot.pushes.is_empty() || said < 103 {
        bot.terminal.write(format!("say {said}\nsay {}\n", said + 1));
        for _ in 0..2 {
            assert_eq!(bot.next_reply().unwrap().text(), format!("You say: {said}"));
            said += 1;
        }
        assert!(said < 200, "never slowed");
    }
    assert!(start.elapsed() >= Duration::from_millis(200) * (said - 100));
    let notice = bot.push();
    assert!(notice["event"] == "slowed" && notice["text"].as_str().unwrap().contains("too fast"), "{notice}");
    assert!(bot.pushes.is_empty());
}

#[test]
fn messages_past_the_limit_reach_nobody_even_after_reconnecting() {
    let server = limited("messages_per_minute", 2);
    let (mut speaker, mut listener) = (server.register("Speaker"), server.register("Listener"));
    speaker.play(&["say one", "tell Listener two"]);
    assert!(speaker.refused("say three", "too_many_messages").text().contains("talking too fast"));
    server.login("Speaker").refused("tell Listener four", "too_many_messages");
    listener.ok("say mine is apart");
    assert_eq!(listener.pushes.iter().map(|push| &push["message"]).collect::<Vec<_>>(), ["one", "two"]);
}

#[test]
fn a_long_line_is_refused_whole_and_the_connection_lives() {
    let server = limited("line_bytes", 64);
    let mut bot = server.register("Survivor");
    bot.ok(&format!("say {}", "я".repeat(30)));
    for line in [format!("say {}x", "я".repeat(30)), format!("{:60000}exit", "exit")] {
        assert!(bot.refused(&line, "line_too_long").text().contains("over 64 bytes"));
    }
    assert_eq!(bot.ok("hunt").screen(), "hunts");
}

#[test]
fn zero_lifts_the_limit_on_a_line() {
    let reply = limited("line_bytes", 0).register("Survivor").ok(&format!("{:60000}", "hunt"));
    assert_eq!(reply.screen(), "hunts");
}

#[test]
fn the_time_to_log_in_runs_out_however_much_is_sent() {
    let server = limited("login_seconds", 1);
    std::thread::scope(|scope| {
        for drip in ["", "x", "help\n"] {
            let mut terminal = server.terminal();
            let mut stream = terminal.stream.try_clone().unwrap();
            scope.spawn(move || {
                let reader = std::thread::spawn(move || Heard(terminal.read_to_end()));
                eventually("the server hangs up", || {
                    stream.write_all(drip.as_bytes()).is_err() || reader.is_finished()
                });
                assert!(reader.join().unwrap().has("Logging in took too long"));
            });
        }
    });
}
