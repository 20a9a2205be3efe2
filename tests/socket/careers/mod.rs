//! What the game remembers of a player, and the words that it tells their story in.

mod contracts;
mod faults;
mod medals;
mod people;
mod words;

use serde_json::{Value, json};

use crate::{
    public::with_web,
    support::{Bot, Home, stage::*},
    world::{HOUR, NAMES, column, company, count},
};

fn sure_shots(home: Home) -> Home {
    home.retune("hunts.toml", "hit_chance = 0.6", "hit_chance = 1")
}

fn kill_a_zombie(bot: &mut Bot) -> crate::support::Reply {
    crate::world::risen::meet(bot);
    crate::world::risen::kill(bot)
}
