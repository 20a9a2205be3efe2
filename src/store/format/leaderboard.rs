//! `leaderboard.json`.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{FORMAT, ReadError, StoredScore};
use crate::{
    rules::{
        Nickname,
        catacombs::{Difficulty, Leaderboard},
    },
    store::Standing,
    textfile::Problem,
};

#[derive(Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct LeaderboardFile<Name> {
    format: u64,
    easy: Vec<Row<Name>>,
    normal: Vec<Row<Name>>,
    hard: Vec<Row<Name>>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Row<Name> {
    nickname: Name,
    max_level: u64,
    coins: u64,
}

/// Within a difficulty, `standings` come best first.
pub fn print<'a>(standings: impl Iterator<Item = &'a Standing>) -> std::io::Result<Vec<u8>> {
    let mut file = LeaderboardFile::<&str> { format: FORMAT, ..LeaderboardFile::default() };
    for Standing { ladder, nickname, score, .. } in standings {
        let rows = match ladder {
            Leaderboard::Runs(Difficulty::Easy) => &mut file.easy,
            Leaderboard::Runs(Difficulty::Normal) => &mut file.normal,
            Leaderboard::Runs(Difficulty::Hard) => &mut file.hard,
            Leaderboard::Daily(_) | Leaderboard::Builders => continue,
        };
        rows.push(Row { nickname: nickname.as_str(), max_level: score.max_level, coins: score.coins });
    }
    super::print(&file)
}

/// The file has no times, so a row's place in it stands in for one.
pub fn parse(file: &Path, text: &str) -> Result<Vec<Standing>, ReadError> {
    let LeaderboardFile::<String> { easy, normal, hard, .. } = super::parse(file, text)?;
    let mut standings = Vec::new();
    for (difficulty, rows) in [(Difficulty::Easy, easy), (Difficulty::Normal, normal), (Difficulty::Hard, hard)] {
        for (Row { nickname, max_level, coins }, place) in rows.into_iter().zip(0..) {
            let key = || format!("{}[{place}].nickname", <&str>::from(difficulty));
            let nickname = Nickname::parse(&nickname).map_err(|error| Problem::new(file, error).key(key()))?;
            standings.push(Standing {
                ladder: Leaderboard::Runs(difficulty),
                verified: false,
                under_way: false,
                nickname,
                score: StoredScore { max_level, coins }.into(),
                set_at_ms: place,
            });
        }
    }
    Ok(standings)
}
