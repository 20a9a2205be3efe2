//! `leaderboard.json`.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{FORMAT, ReadError};
use crate::{
    document::Problem,
    game::{
        Nickname,
        catacombs::{Difficulty, Score},
    },
    store::Standing,
};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct LeaderboardFile {
    format: u64,
    easy: Vec<Row>,
    normal: Vec<Row>,
    hard: Vec<Row>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Row {
    nickname: String,
    max_level: u64,
    coins: u64,
}

/// Within a difficulty, `standings` come best first.
pub fn print(standings: &[Standing]) -> std::io::Result<Vec<u8>> {
    let rows = |difficulty: Difficulty| {
        let row = |Standing { nickname, score, .. }: &Standing| Row {
            nickname: nickname.to_string(),
            max_level: score.max_level,
            coins: score.coins,
        };
        standings.iter().filter(|standing| standing.difficulty == difficulty).map(row).collect()
    };
    let [easy, normal, hard] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard].map(rows);
    super::print(&LeaderboardFile { format: FORMAT, easy, normal, hard })
}

/// The file has no times, so a row's place in it stands in for one.
pub fn parse(file: &Path, text: &str) -> Result<Vec<Standing>, ReadError> {
    let LeaderboardFile { easy, normal, hard, .. } = super::parse(file, text)?;
    let mut standings = Vec::new();
    for (difficulty, rows) in [(Difficulty::Easy, easy), (Difficulty::Normal, normal), (Difficulty::Hard, hard)] {
        for (Row { nickname, max_level, coins }, place) in rows.into_iter().zip(0..) {
            let key = || format!("{}[{place}].nickname", <&str>::from(difficulty));
            let nickname = Nickname::parse(&nickname).map_err(|error| Problem::new(file, error).key(key()))?;
            standings.push(Standing { difficulty, nickname, score: Score { max_level, coins }, set_at_ms: place });
        }
    }
    Ok(standings)
}
