//! Hanging up, or the server's end, gains nothing and loses nothing.

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::{Bot, PASSWORD, Server, stage::*};

/// A way to each screen after login, the screen that a login then gives, and a way on from there.
fn screens() -> Vec<(&'static str, Value, &'static str, &'static str, &'static str)> {
    let wounded = || json!({"hero": {"hp": 50, "ammo": 5}});
    let stack = |item| json!({"item": item, "count": 9, "price": 1});
    let supplied =
        || json!({"hero": {"coins": PLENTY, "stash": (["scrap", "crystal", "blueprint", "weapon_part"].map(stack))}});
    let below = || running(&[".bS", "$..", "..r"]);
    vec![
        ("base", wounded(), "buyer", "base", "hunt safe,all"),
        ("hunts", wounded(), "buyer,hunt", "base", "hunt risky,all"),
        ("hunt", wounded(), "hunt safe,search", "hunt", "all"),
        ("combat", hunting("risky", zombie()), "shoot", "combat", "retreat"),
        ("stealth", json!({}), "hunt stealth,all", "stealth", "sneak"),
        ("level_up", json!({"hero": {"xp": 204}}), "hunt safe,search", "level_up", "2,all"),
        ("hospital", wounded(), "hospital 5,hospital", "base", "hospital all"),
        ("workshop", wounded(), "buyer,workshop", "base", "buyer"),
        ("armour", wounded(), "workshop armour,heavy", "base", "stats"),
        ("weapons", json!({"hero": {"coins": 9000}}), "workshop weapons,awp", "base", "stats"),
        ("bench", wounded(), "workshop bench,ammo 2", "base", "stats"),
        ("amount", wounded(), "workshop bench,medkits 1,ammo", "base", "stats"),
        ("home", json!({"hero": {"energy": 1}}), "home,rest", "base", "home"),
        ("stash", json!({}), "hunt safe,all,home stash,put all", "base", "home stash,take all"),
        ("farm", supplied(), "home farm,build", "base", "home farm,build"),
        ("attachments", supplied(), "workshop weapons ak47,back,bench,attachments 1,attachments", "base", "stats"),
        ("password", wounded(), "buyer,password", "base", "buyer"),
        ("encoding", wounded(), "buyer,encoding", "base", "buyer"),
        ("difficulty", below(), "new,yes", "base", "catacombs hard,look"),
        ("resume", running(&[]), "buy rage", "resume", "start"),
        ("confirm", below(), "start,d,base,catacombs,new", "resume", "start,d"),
        ("board", below(), "start,d", "resume", "start,d,attack"),
        ("fight", below(), "start,d,d,attack", "fight", "attack,attack"),
        ("stairs", below(), "start,s,sdd,attack", "resume", "start"),
    ]
}

fn play(bot: &mut Bot, lines: &str) -> Vec<Value> {
    lines.split(',').map(|line| bot.ok(line).0).collect()
}

/// Whatever ends the connection, the player goes on exactly as after a mere takeover.
fn every_screen_resumes_after(end: fn(&mut Server, Bot)) {
    for (screen, start, way_there, resumed, way_on) in screens() {
        let [(undisturbed, mut twin), (mut server, mut bot)] = [(); 2].map(|()| stage(start.clone()));
        assert_eq!(play(&mut bot, way_there), play(&mut twin, way_there));
        let seen = bot.last.clone();
        assert_eq!(seen.screen(), screen);
        end(&mut server, bot);
        let (mut bot, mut twin) = (server.login(HERO), undisturbed.login(HERO));
        assert_eq!(
            (bot.screen(), &bot.last["hero"], &bot.last["hunt"]),
            (resumed, &seen["hero"], &seen["hunt"]),
            "{screen}"
        );
        assert!(screen != resumed || bot.last.state() == seen.state(), "{screen}: {}", *bot.last);
        assert_eq!(play(&mut bot, way_on), play(&mut twin, way_on), "{screen}");
    }
}

#[test]
fn every_screen_resumes_after_a_hang_up() {
    every_screen_resumes_after(|server, bot| {
        drop(bot);
        crate::support::eventually("the player has left", || server.log().matches("left").count() == 2);
    });
}

#[test]
fn every_screen_resumes_after_a_kill() {
    every_screen_resumes_after(|server, _connected| {
        server.kill();
        server.start_again();
    });
}

#[test]
fn every_screen_resumes_after_a_shutdown_that_tells_the_player() {
    every_screen_resumes_after(|server, mut bot| {
        bot.send("look");
        bot.pushes.clear();
        server.signal(Signal::INT);
        assert_eq!(bot.push()["event"], "shutdown");
        bot.expect_close();
        drop(bot);
        server.expect_clean_exit();
        server.start_again();
    });
}

#[test]
fn an_unfinished_registration_leaves_the_nickname_free() {
    let mut server = Server::start();
    let way = [HERO, "en", PASSWORD];
    for steps in 0..=way.len() {
        let mut bot = server.visitor();
        bot.play(&way[..steps]);
        server.kill();
        server.start_again();
        assert_eq!(server.visitor().ok(HERO).screen(), "language");
    }
}
