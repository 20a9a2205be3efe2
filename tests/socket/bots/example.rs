//! `examples/bot.py`, against a real server.

use std::process::{Command, Output, Stdio};

use serde_json::json;

use crate::support::{PASSWORD, Server, eventually, installed, source};

fn run(server: &Server, nickname: &str, password: &str) -> Output {
    let mut python = Command::new("python3");
    python.arg(source("examples/bot.py")).args([nickname, "--host", "127.0.0.1", "--port"]);
    python.arg(server.address.port().to_string()).env("BOT_PASSWORD", password);
    // If the bot plays for ever, this test fails and stops its server, which ends the bot.
    let mut bot = python.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually("the example ends", || bot.try_wait().unwrap().is_some());
    bot.wait_with_output().unwrap()
}

#[test]
fn the_example_plays_a_hunt_and_a_season_whether_it_is_new_or_was_cut_off() {
    if !installed("python3") {
        return;
    }
    let server = Server::start();
    server.register("Veteran").play(&["outposts", "fast", "1"]);
    for nickname in ["Newcomer", "Veteran"] {
        let output = run(&server, nickname, PASSWORD);
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(output.status.success(), "{printed}{}", String::from_utf8_lossy(&output.stderr));
        assert!(printed.contains("The hunt is over") && printed.contains("The season is over"), "{printed}");
        let mut bot = server.login(nickname);
        let (profile, top) = (bot.ok("profile"), bot.ok("top fast"));
        assert!(profile["profile"]["seasons"]["played"].as_u64() >= Some(1), "{}", *profile);
        assert!(top["rows"].as_array().unwrap().iter().any(|row| row["members"] == json!([nickname])), "{}", *top);
        assert_eq!(top["hero"]["backpack"], json!([]), "the loot is sold");
    }

    let refused = run(&server, "Veteran", "not the password");
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("wrong_password"), "{refused:?}");
}
