//! A row with all that it takes to play it again on another machine: `/api/replay/…`, and `verify FILE`.

use std::{io, path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{FORMAT, ReadError, entry::StoredEdition};
use crate::{
    content::ContentVersion,
    rules::{
        Nickname,
        catacombs::{Difficulty, Leaderboard, Replay, Score},
        dice::Seed,
    },
    textfile::Problem,
};

pub struct Certificate {
    pub ladder: Leaderboard,
    pub nickname: Nickname,
    pub score: Score,
    pub replay: Replay,
    pub editions: Vec<ContentVersion>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct CertificateFile {
    format: u64,
    leaderboard: String,
    nickname: Nickname,
    max_level: u64,
    coins: u64,
    difficulty: Difficulty,
    #[serde(with = "hex")]
    seed: Seed,
    moves: Arc<str>,
    content: Vec<Content>,
}

#[derive(Deserialize, Serialize)]
struct Content(#[serde(with = "StoredEdition")] ContentVersion);

impl Certificate {
    pub fn print(self) -> io::Result<Vec<u8>> {
        let Self { ladder, nickname, score: Score { max_level, coins }, replay, editions } = self;
        let (Replay { difficulty, seed, moves }, content) = (replay, editions.into_iter().map(Content).collect());
        let leaderboard = ladder.to_string();
        super::print(&CertificateFile {
            format: FORMAT,
            leaderboard,
            nickname,
            max_level,
            coins,
            difficulty,
            seed,
            moves,
            content,
        })
    }

    pub fn parse(file: &Path, text: &str) -> Result<Self, Problem> {
        let CertificateFile { leaderboard, nickname, max_level, coins, difficulty, seed, moves, content, .. } =
            super::parse(file, text).map_err(|(ReadError::Damaged(problem) | ReadError::Newer(problem))| problem)?;
        Ok(Self {
            ladder: leaderboard.parse().map_err(|cause| Problem::new(file, cause).key("leaderboard"))?,
            nickname,
            score: Score { max_level, coins },
            replay: Replay { difficulty, seed, moves },
            editions: content.into_iter().map(|content| content.0).collect(),
        })
    }
}
