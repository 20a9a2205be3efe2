//! `save.json` and `record.json`: a run and a record, apart from their player.

use std::{io, path::Path};

use serde::{Deserialize, Serialize};

use crate::{
    account::format::{StoredRun, StoredScore},
    rules::catacombs::{Difficulty, Run, Score},
    textfile::{self, Problem},
};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct RecordFile {
    /// This is 0 if there is no record.
    max_level: u64,
    coins: u64,
    /// This is set only when there is no `save.json` to say it.
    #[serde(skip_serializing_if = "Option::is_none")]
    difficulty: Option<Difficulty>,
}

pub fn print_run(run: &Run) -> io::Result<Vec<u8>> {
    textfile::print_json(&StoredRun::of(run))
}

pub fn parse_run(file: &Path, text: &str) -> Result<Run, Problem> {
    let stored: StoredRun = textfile::from_json(file, text)?;
    stored.open().map_err(|(key, cause)| Problem::new(file, cause).key(key.trim_start_matches("save.")))
}

pub fn print_record(score: Option<Score>, difficulty: Option<Difficulty>) -> io::Result<Vec<u8>> {
    let (max_level, coins) = score.map_or((0, 0), |score| (score.max_level, score.coins));
    textfile::print_json(&RecordFile { max_level, coins, difficulty })
}

pub fn parse_record(file: &Path, text: &str) -> Result<(Option<Score>, Option<Difficulty>), Problem> {
    let RecordFile { max_level, coins, difficulty } = textfile::from_json(file, text)?;
    Ok(((max_level > 0).then(|| StoredScore { max_level, coins }.into()), difficulty))
}
