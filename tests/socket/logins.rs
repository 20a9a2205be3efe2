//! Waiting for a password's hash, and keeping hashes at the configured cost.

use std::thread;

use serde_json::Value;

use crate::support::{Bot, Home, PASSWORD, Server, Terminal, eventually, nickname, number, stage::HERO};

/// A hash takes a tenth of a second or more here, and a login may take one second.
fn with_a_slow_door() -> Server {
    let home = Home::new().set("auth.argon2_memory_kib", 19_456).set("auth.argon2_iterations", 25);
    home.set("limits.login_seconds", 1).set("language", "en").set("telnet.negotiate", false).start()
}

/// So many logins are more than a second's work for any number of hashing threads.
fn crowd_size() -> usize {
    12 * thread::available_parallelism().map_or(1, usize::from).clamp(2, 8)
}

/// Sends the lines in one write, so that none of the login's time goes on the test's own side.
fn rush(server: &Server, lines: &[&str]) -> Terminal {
    let mut terminal = server.terminal();
    terminal.write(lines.join("\n") + "\n");
    terminal
}

/// Reads until the hero is there, and returns the places in the queue that were told on the way.
fn places_told(terminal: &mut Terminal) -> Vec<u64> {
    let mut places = Vec::new();
    loop {
        let line = terminal.read_until("\n");
        let Ok(message) = serde_json::from_slice::<Value>(&line) else { continue };
        crate::support::schema::check(&message);
        assert!(message["event"] != "login_timeout" && message["ok"] != false, "{message}");
        if message["event"] == "queued" {
            assert!(message["type"] == "push" && message["text"].is_string(), "{message}");
            places.push(number(&message["place"]));
        } else if message["hero"].is_object() {
            return places;
        }
    }
}

#[test]
fn nobody_is_dropped_while_waiting_for_a_hash_and_those_who_wait_are_told_their_place() {
    let (server, size) = (with_a_slow_door(), crowd_size());
    for after_the_nickname in [&[PASSWORD, PASSWORD][..], &[PASSWORD]] {
        let arrive = |index| rush(&server, &[&["json", "en", &nickname(index)], after_the_nickname].concat());
        let mut crowd: Vec<_> = (0..size).map(arrive).collect();
        let told: Vec<_> = crowd.iter_mut().map(places_told).collect();
        for places in &told {
            let moves_up = places.is_sorted_by(|earlier, later| earlier >= later);
            assert!(moves_up && places.iter().all(|place| (1..=size as u64).contains(place)), "{places:?}");
        }
        let mut first_places: Vec<_> = told.iter().filter_map(|places| places.first()).collect();
        first_places.sort();
        first_places.dedup();
        assert!(first_places.len() >= size / 4, "{told:?}");
    }
}

#[test]
fn a_person_who_waits_is_told_in_a_line_and_the_time_limit_goes_on_afterwards() {
    let server = with_a_slow_door();
    places_told(&mut rush(&server, &["json", "en", HERO, PASSWORD, PASSWORD]));
    // The person mistypes the password and then says nothing, until the server hangs up.
    let mistype = || String::from_utf8(rush(&server, &[HERO, "wrong horse"]).read_to_end()).unwrap();
    let alone = mistype();

    let arrive = |index| rush(&server, &["json", "en", &nickname(index), PASSWORD, PASSWORD]);
    let answer = alone.lines().find(|line| line.to_lowercase().contains("wrong")).unwrap();
    // A crowd may be through before the person has waited long enough to be told, so a larger one follows it.
    let was_told = [1, 2, 4].into_iter().any(|times| {
        let mut crowd: Vec<_> = (times * crowd_size()..2 * times * crowd_size()).map(arrive).collect();
        places_told(&mut crowd[0]);
        let in_a_crowd = mistype();
        assert!(in_a_crowd.to_lowercase().contains("wrong"), "{answer:?} never came: {in_a_crowd}");
        let mut added = in_a_crowd.lines().filter(|line| !alone.contains(line));
        added.any(|line| line.contains(|letter: char| letter.is_ascii_digit()))
    });
    assert!(was_told, "no line named a place in the queue");
}

/// The hero was registered at the tests' usual cost, and the server now asks for a higher one.
fn with_a_raised_cost() -> Server {
    let mut server = Server::start();
    server.register(HERO);
    server.stop();
    let raised = Home::new().set("auth.argon2_memory_kib", 4096).set("auth.argon2_iterations", 2);
    server.home.write("config.toml", raised.read("config.toml"));
    server.start_again();
    server
}

fn stored_hash(server: &Server) -> String {
    server.player_file(HERO)["password_hash"].as_str().unwrap().to_owned()
}

fn await_renewal(server: &Server, bot: &mut Bot) -> String {
    eventually("the hash is renewed", || {
        bot.ok("save");
        stored_hash(server).contains("$m=4096,t=2,")
    });
    stored_hash(server)
}

#[test]
fn a_hash_of_an_older_cost_is_renewed_once_by_the_right_password_which_still_works() {
    let mut server = with_a_raised_cost();
    let (old, revision) = (stored_hash(&server), server.player_file(HERO)["hero"]["revision"].clone());
    let mistype = |server: &Server| {
        let mut visitor = server.visitor();
        visitor.ok(HERO);
        visitor.refused("wrong horse", "wrong_password");
    };
    mistype(&server);
    server.stop();
    assert_eq!(stored_hash(&server), old);

    server.start_again();
    let renewed = await_renewal(&server, &mut server.login(HERO));
    server.kill();
    server.start_again();
    mistype(&server);
    assert_eq!(server.login(HERO).ok("save")["hero"]["revision"], revision);
    server.stop();
    assert_eq!(stored_hash(&server), renewed);
}

#[test]
fn a_renewal_does_not_make_the_password_wrong_for_a_login_at_the_same_moment() {
    let server = with_a_raised_cost();
    let mut visitors: Vec<Bot> = (0..8).map(|_| server.visitor()).collect();
    for visitor in &mut visitors {
        visitor.ok(HERO);
    }
    for visitor in &mut visitors {
        visitor.terminal.write(format!("{PASSWORD}\n"));
    }
    for reply in visitors.iter_mut().filter_map(Bot::next_reply) {
        assert_ne!(reply["error"], "wrong_password");
    }
    await_renewal(&server, &mut server.login(HERO));
}
