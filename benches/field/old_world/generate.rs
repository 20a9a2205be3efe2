//! Writes an old world in format 1, as the first release stored it.
//!
//! Each account has ten letters, a lot, a parcel and three ranked runs. [`world`] makes one, and [`copy`] another.

use std::{
    cmp::Reverse,
    fs::{self, File},
    io::{BufWriter, Write},
    time::{SystemTime, UNIX_EPOCH},
};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::Plan;
use crate::ours::{Home, nickname, put_on_stairs};

pub const LETTERS_EACH: usize = 10;
pub const MESSAGE: &str = "Встретимся у стены, принеси патроны и батарейки";
/// The release stored this file for a new player with the benchmark's password.
const NEWCOMER: &str = include_str!("newcomer.json");
const DIFFICULTIES: [&str; 3] = ["easy", "normal", "hard"];
/// A careful player makes about this many moves on a level.
const MOVES_OF_A_LEVEL: &str = "sxxxxesxxesxesxxdddxxxeddxddddxxddxxdxx>";
const DAY_MS: u64 = 86_400_000;

/// The state that every letter of a world is in.
#[derive(Clone, Copy, PartialEq)]
pub enum Mail {
    /// The letters are unread and a day old.
    Fresh,
    /// The letters are read and 40 days old, so the server deletes them.
    Expired,
}

pub fn world(plan: Plan, accounts: usize) -> anyhow::Result<Home> {
    let (home, newcomer, now_ms) = (Home::new()?, serde_json::from_str::<Value>(NEWCOMER)?, now_ms()?);
    fs::create_dir_all(home.path("state/players"))?;
    for index in 0..accounts {
        fs::write(home.file(index), serde_json::to_vec_pretty(&player(plan, index, &newcomer, now_ms))?)?;
    }
    let mut ranked: Vec<usize> = (0..accounts).collect();
    ranked.sort_by_key(|index| Reverse(score(plan, *index)));
    let row = |index: &usize| {
        let (max_level, coins) = score(plan, *index);
        json!({"nickname": nickname(*index), "max_level": max_level, "coins": coins})
    };
    let rows: Vec<Value> = ranked.iter().map(row).collect();
    let leaderboard = json!({"format": 1, "easy": rows, "normal": rows, "hard": rows});
    home.write("state/leaderboard.json", &serde_json::to_string_pretty(&leaderboard)?)?;
    write_collections(&home, accounts, Mail::Fresh)?;
    Ok(home)
}

/// Copies a world that no server has opened. A server replaces a file and never writes into it, so links will do.
pub fn copy(original: &Home, accounts: usize, mail: Mail) -> anyhow::Result<Home> {
    let home = Home::new()?;
    fs::create_dir_all(home.path("state/players"))?;
    for index in 0..accounts {
        fs::hard_link(original.file(index), home.file(index))?;
    }
    fs::hard_link(original.path("state/leaderboard.json"), home.path("state/leaderboard.json"))?;
    write_collections(&home, accounts, mail)?;
    Ok(home)
}

/// Returns the level and the coins of an account's runs. The runners are at the bottom of the leaderboard.
fn score(plan: Plan, index: usize) -> (usize, usize) {
    (if index < plan.runners() { 1 } else { 1 + index % 20 }, index)
}

fn player(plan: Plan, index: usize, newcomer: &Value, now_ms: u64) -> Value {
    let (mut file, name, (max_level, coins)) = (newcomer.clone(), nickname(index), score(plan, index));
    (file["nickname"], file["hero"]["level"]) = (name.as_str().into(), 10_000.into());
    file["hero"]["dice"]["seed"] = format!("{index:064x}").into();
    // The moves have a real replay's length and seal, but don't lead to the score.
    let moves = format!("{{08547aed89df866d}}{}", MOVES_OF_A_LEVEL.repeat(max_level));
    let row = json!({"max_level": max_level, "coins": coins});
    for difficulty in DIFFICULTIES {
        let heading = format!("{name} {difficulty} {max_level} {coins}\n");
        let seed = Sha256::digest(&heading);
        let seal = Sha256::new().chain_update(heading).chain_update(seed).chain_update(&moves).finalize();
        let (seed, seal) = (hex::encode(seed), hex::encode(&seal[..8]));
        let replay = json!({"difficulty": difficulty, "seed": seed, "moves": moves, "seal": seal});
        file["ranks"][difficulty] = json!({"row": row, "set_at_ms": now_ms - DAY_MS, "record": row, "replay": replay});
        file["records"][difficulty] = row.clone();
    }
    if index < plan.runners() {
        // Ending this run takes the player to the middle of the leaderboard.
        put_on_stairs(&mut file, "easy", 10, 20);
    }
    file
}

fn write_collections(home: &Home, accounts: usize, mail: Mail) -> anyhow::Result<()> {
    let (read, now_ms) = (mail == Mail::Expired, now_ms()?);
    let sent_at_ms = now_ms - if read { 40 * DAY_MS } else { DAY_MS };
    fs::create_dir_all(home.path("state/world"))?;
    write_collection(home, "mail", accounts * LETTERS_EACH, |index| {
        let (to, from) = (nickname(index % accounts), nickname((index + 1 + index / accounts) % accounts));
        json!({"letter": {"to": to, "from": from, "message": MESSAGE, "sent_at_ms": sent_at_ms, "read": read}})
    })?;
    write_collection(home, "market", accounts, |index| {
        let (item, price) = [("battery", 25), ("scrap", 10), ("rag", 5)][index % 3];
        let items = json!([{"item": item, "count": 1, "price": price}]);
        json!({"lot": {"seller": nickname(index), "items": items, "price": 40 + index % 100}})
    })?;
    write_collection(home, "parcels", accounts, |index| {
        let gift = json!({"from": nickname((index + 1) % accounts), "coins": 33, "items": []});
        json!({"delivery": {"to": nickname(index), "parcel": {"gift": gift}}})
    })
}

/// Writes one file of `world/` an entry at a time, since the mail would take gigabytes as one value.
fn write_collection(home: &Home, name: &str, count: usize, entry: impl Fn(usize) -> Value) -> anyhow::Result<()> {
    let mut file = BufWriter::new(File::create(home.path(&format!("state/world/{name}.json")))?);
    write!(file, r#"{{"format": 1, "last_id": {count}, "entries": {{"#)?;
    for index in 0..count {
        write!(file, "{}\n\"{}\": ", if index == 0 { "" } else { "," }, index + 1)?;
        serde_json::to_writer(&mut file, &entry(index))?;
    }
    writeln!(file, "\n}}}}")?;
    Ok(file.flush()?)
}

fn now_ms() -> anyhow::Result<u64> {
    Ok(SystemTime::now().duration_since(UNIX_EPOCH)?.as_millis() as u64)
}
