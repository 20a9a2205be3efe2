//! A server in a directory of its own, and two kinds of client for it.

mod bot;
mod programs;
mod server;
pub mod stage;
mod terminal;

use std::time::{Duration, Instant};

pub use bot::{Bot, Reply};
pub use programs::{find_program, installed};
pub use server::{Home, Server};
pub use terminal::Terminal;

pub const PASSWORD: &str = "correct horse";
/// Only a failing test waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(30);

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < TIMEOUT, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A different valid nickname for each number.
pub fn nickname(number: usize) -> String {
    let letters = format!("{number:04}").bytes().map(|digit| char::from(digit - b'0' + b'a')).collect::<String>();
    format!("Player{letters}")
}

#[track_caller]
pub fn number(value: &serde_json::Value) -> u64 {
    value.as_u64().unwrap_or_else(|| panic!("not a count: {value}"))
}
