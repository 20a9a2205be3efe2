//! Outposts, through the socket. Their rules are tested beside the rules.

mod crashes;
mod crews;
mod parties;
mod screens;
mod seasons;

use serde_json::Value;

use crate::support::{Bot, Home, Reply, Server, number};

pub const NAMES: [&str; 3] = ["Annette", "Bernard", "Claudia"];
const NUMBERS: &str = "outposts/numbers.toml";

impl Home {
    /// Sets one of the numbers of outposts, whatever it has been tuned to.
    pub fn with_number(self, key: &str, value: &str) -> Self {
        let copy = std::fs::read_to_string(self.path(&format!("data/{NUMBERS}")));
        let text = copy.unwrap_or_else(|_| include_str!("../../../data/outposts/numbers.toml").to_owned());
        let line = text.lines().find(|line| line.starts_with(&format!("{key} = "))).unwrap();
        self.retune(NUMBERS, &format!("\n{line}\n"), &format!("\n{key} = {value}\n"))
    }

    /// Makes a city without enemies or scenes, but for its lairs.
    pub fn peaceful(self) -> Self {
        let keys = [
            "occupied_percent",
            "scenes",
            "ambush_percent",
            "ambush_percent_per_noise",
            "refill_percent",
            "refill_percent_per_noise",
        ];
        keys.into_iter().fold(self, |home, key| home.with_number(key, "0")).with_number("perk_mornings", "[99]")
    }

    /// Makes a city with a long fight in every place, which nobody loses.
    pub fn infested(self) -> Self {
        let base = "{ max_hp = 5000, carry = 16, daylight = 24, strike = 1, guard = 1, work = 100 }";
        self.with_number("occupied_percent", "100").with_number("base", base).with_number("danger_by_depth", "[9]")
    }
}

/// The first of [`NAMES`] founds an outpost, and the others join. All stand at the gate, under a clock that stands still.
pub fn crew<const N: usize>(home: Home, pace: &str) -> (Server, [Bot; N]) {
    let server = home.with_clock().start();
    let bots = std::array::from_fn(|index| {
        let mut bot = server.register(NAMES[index]);
        bot.play(&["outposts", &if index == 0 { pace.to_owned() } else { format!("join {}", NAMES[0]) }, "1"]);
        bot
    });
    (server, bots)
}

pub fn commands(reply: &Reply) -> Vec<&str> {
    let enabled = reply["choices"].as_array().unwrap().iter().filter(|choice| choice["enabled"] == true);
    enabled.map(|choice| choice["command"].as_str().unwrap()).collect()
}

pub fn nights(bot: &mut Bot) -> u64 {
    number(&bot.ok("look")["outpost"]["nights"])
}

/// All that a reply says about where things stand in an outpost.
pub fn standing(reply: &Reply) -> [&Value; 3] {
    [&reply["screen"], &reply["outpost"], &reply["survivor"]]
}
