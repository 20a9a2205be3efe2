//! The shared world, with several players at once.

mod clocks;
mod conservation;
mod daily;
mod deletion;
mod market;
mod radio;
mod replays;
pub mod risen;
mod screens;
pub mod siege;
mod watching;

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Bot, Home, Reply, Server, number, stage::merge};

pub const NAMES: [&str; 3] = ["Annette", "Bernard", "Claudia"];
pub const MINUTE: Duration = Duration::from_secs(60);
pub const HOUR: Duration = Duration::from_secs(3600);

/// The players of [`NAMES`], each with a patch of their file, under a clock that stands still.
pub fn company<const N: usize>(home: Home, patches: [Value; N]) -> (Server, [Bot; N]) {
    let mut server = home.with_clock().start();
    NAMES[..N].iter().for_each(|name| drop(server.register(name)));
    for (name, patch) in NAMES.iter().zip(patches).filter(|(_, patch)| *patch != json!({})) {
        server.edit(name, |file| merge(file, patch));
    }
    let bots = std::array::from_fn(|index| server.login(NAMES[index]));
    (server, bots)
}

pub fn column<'a>(rows: &'a Value, field: &str) -> Vec<&'a str> {
    rows.as_array().unwrap().iter().map(|row| row[field].as_str().unwrap()).collect()
}

pub fn count(stacks: &Value, item: &str) -> u64 {
    stacks.as_array().unwrap().iter().filter(|stack| stack["item"] == item).map(|stack| number(&stack["count"])).sum()
}

/// A careless runner's next line.
pub fn crawl(bot: &Bot) -> &'static str {
    let run = &bot.last["run"];
    match bot.screen() {
        "resume" => "start",
        "stairs"
            if bot.last.enabled("buy") && run["coins"].as_u64() >= Some(75) && run["pockets"]["medkit"].is_null() =>
        {
            "buy medkit"
        }
        "stairs" => "down",
        _ if bot.last.enabled("medkit") && number(&run["hp"]) < 60 => "medkit",
        "fight" => "attack",
        _ if bot.last.enabled("explore") => "explore",
        _ if bot.last.enabled("s") => "ss",
        _ => "d",
    }
}

/// Plays until the runner falls, and returns every reply.
pub fn crawl_to_the_end(bot: &mut Bot) -> Vec<Reply> {
    std::iter::from_fn(|| (!bot.last["run"].is_null()).then(|| bot.ok(crawl(bot)))).collect()
}

/// Takes whatever gifts are waiting.
pub fn go_home(bot: &mut Bot) {
    while bot.screen() == "level_up" {
        bot.ok("1");
    }
}

/// The exit code of `verify`, and all that it printed.
pub fn verify(home: &Home) -> (Option<i32>, String) {
    let output = home.run(&["verify"]);
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}
