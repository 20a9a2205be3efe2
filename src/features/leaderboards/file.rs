//! `leaderboard.json`, which people can read and edit. It is a copy of the three difficulties' rows, written whole. A world
//! on a database has no such file.

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use tokio::{
    sync::Mutex,
    task::spawn_blocking,
    time::{Instant, sleep},
};

use super::edits::{self, FileRows};
use crate::{
    account::{
        Account, ROWS, Standing,
        format::{self, FORMAT, ReadError, StoredScore},
    },
    framework::{self, Services},
    rules::{
        Named, Nickname,
        catacombs::{Difficulty, Leaderboard},
    },
    storage::{self, Document, Key, Query, Transaction, Version, Write, files::Findings},
    textfile::{self, Alphabet, Problem},
};

/// The file is rewritten at most this often, and a large one no more often than keeps to this rate.
const MIN_INTERVAL: Duration = Duration::from_secs(2);
const BYTES_PER_SECOND: f64 = 200_000.0;
/// A write that has failed is tried again after this many times as long as it took.
const REST_AFTER_FAILURE: u32 = 10;
/// The file may be this large, and as much more for each player, which is far more than the server writes.
const MAX_BYTES: u64 = 16 << 20;
const MAX_BYTES_PER_PLAYER: u64 = 2048;
const CHECKSUM_KEY: &str = "0";

/// The CRC-32 of the file as a clean stop has left it. A start that finds the same need not compare its rows.
#[derive(Deserialize, Serialize)]
pub struct Checksum(u32);

#[derive(Default)]
struct State {
    is_outdated: AtomicBool,
    /// This is set if the rows were rebuilt without some player, so that a row which the file lacks is no edit.
    rows_may_be_missing: AtomicBool,
    /// This holds the checksum of the file as it is, and is locked while the file is being written.
    written: std::sync::Arc<Mutex<Option<u32>>>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct LeaderboardFile {
    format: u64,
    easy: Vec<FileRow>,
    normal: Vec<FileRow>,
    hard: Vec<FileRow>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct FileRow {
    nickname: Nickname,
    max_level: u64,
    coins: u64,
}

impl Document for Checksum {
    const COLLECTION: &'static str = "leaderboard_checksum";
}

/// Reads the file of a state directory that has this many players, if there is one.
pub fn read_file(root: &Path, players: usize) -> Result<Option<FileRows>, ReadError> {
    read_bytes(root, players)?.map(|bytes| parse(root, bytes)).transpose()
}

/// Writes the file if any row has changed, and then returns its size.
pub async fn write_file(services: &Services) -> anyhow::Result<usize> {
    if services.files.is_none() {
        return Ok(0);
    }
    let state = services.state::<State>();
    let mut written = state.written.clone().lock_owned().await;
    if !state.is_outdated.swap(false, Ordering::Relaxed) && written.is_some() {
        return Ok(0);
    }
    // If this fails or is cancelled, the next call finds no checksum and writes the file.
    let before = written.take();
    let mut lists = Vec::new();
    for difficulty in Difficulty::all() {
        lists.push((difficulty, services.storage.rows(Query::of(ROWS, difficulty.name())).await?));
    }
    let directory = services.state_dir.clone();
    let write = move || {
        let bytes = textfile::print_json(&file_of(lists))?;
        let checksum = Some(crc32fast::hash(&bytes));
        if checksum != before || !path(directory.root()).exists() {
            directory.replace_gently(&path(directory.root()), &bytes)?;
        }
        *written = checksum;
        Ok(bytes.len())
    };
    spawn_blocking(write).await?
}

pub async fn start(services: &Services, findings: &Findings) -> anyhow::Result<()> {
    if services.files.is_none() {
        return Ok(());
    }
    let (state, directory) = (services.state::<State>(), &services.state_dir);
    let (bytes, file) =
        (read_bytes(directory.root(), findings.file_documents + findings.bad_files.len()), path(directory.root()));
    let found = bytes.as_ref().ok().and_then(Option::as_deref).map(crc32fast::hash);
    let left = services.storage.get::<Checksum>(&Key::from(CHECKSUM_KEY)).await?.map(|checksum| checksum.0);
    if findings.stopped_cleanly && findings.edited_files == 0 && found.is_some() && found == left {
        *state.written.lock().await = found;
        return Ok(());
    }
    let rows = match bytes.and_then(|bytes| bytes.map(|bytes| parse(directory.root(), bytes)).transpose()) {
        Ok(rows) => rows,
        Err(ReadError::Newer(problem)) => return Err(problem.into()),
        Err(ReadError::Damaged(problem)) => {
            tracing::warn!("{problem}");
            directory.rename(&file, &file.with_extension("damaged.json"))?;
            None
        }
    };
    // After a crash the file may be behind the players. Otherwise a difference is an edit.
    let is_current = findings.stopped_cleanly && rows.is_some();
    state.rows_may_be_missing.store(!is_current && !findings.bad_files.is_empty(), Ordering::Relaxed);
    edits::adopt(services, rows.unwrap_or_default(), is_current).await
}

pub async fn keep_written(services: &Services) {
    let mut is_failing = false;
    loop {
        let began_at = Instant::now();
        let outcome = write_file(services).await;
        if let (Err(error), false) = (&outcome, is_failing) {
            tracing::error!(%error, "the leaderboard can't be written; it is tried again until it can");
        }
        is_failing = outcome.is_err();
        let rest = |bytes: usize| Duration::from_secs_f64(bytes as f64 / BYTES_PER_SECOND);
        sleep(MIN_INTERVAL.max(outcome.map_or(began_at.elapsed() * REST_AFTER_FAILURE, rest))).await;
    }
}

pub async fn stop(services: &Services) -> anyhow::Result<bool> {
    let (state, mut transaction) = (services.state::<State>(), Transaction::default());
    // A player's file that was corrected while the server ran has changed their rows without a commit.
    state.is_outdated.store(true, Ordering::Relaxed);
    write_file(services).await?;
    let left = services.storage.get::<Checksum>(&Key::from(CHECKSUM_KEY)).await?.map(|checksum| checksum.0);
    if let Some(written) = state.written.lock().await.filter(|written| Some(*written) != left) {
        transaction.put::<Checksum>(CHECKSUM_KEY.into(), Checksum(written));
    }
    framework::commit_alone(services, transaction).await?;
    Ok(!state.rows_may_be_missing.load(Ordering::Relaxed))
}

pub fn observe(services: &Services, write: &Write, _: Version) {
    if write.may_change_entries() && [Account::COLLECTION, edits::OrphanRow::COLLECTION].contains(&write.collection) {
        services.state::<State>().is_outdated.store(true, Ordering::Relaxed);
    }
}

fn path(root: &Path) -> PathBuf {
    root.join("leaderboard.json")
}

fn read_bytes(root: &Path, players: usize) -> Result<Option<Vec<u8>>, ReadError> {
    match textfile::read_bytes(&path(root), MAX_BYTES + MAX_BYTES_PER_PLAYER * players as u64) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(damaged(textfile::unreadable(&path(root), &error))),
    }
}

/// The file has no times, so a row's place in it stands in for one.
fn parse(root: &Path, bytes: Vec<u8>) -> Result<FileRows, ReadError> {
    let text = textfile::decode_file(&path(root), bytes, Alphabet::Russian).map_err(damaged)?.text;
    let LeaderboardFile { easy, normal, hard, .. } = match format::parse(&path(root), &text) {
        Err(ReadError::Damaged(problem)) => Err(damaged(problem)),
        other => other,
    }?;
    let mut rows = FileRows::default();
    for (difficulty, listed) in Difficulty::all().zip([easy, normal, hard]) {
        for (FileRow { nickname, max_level, coins }, set_at_ms) in listed.into_iter().zip(0..) {
            let (leaderboard, score) = (Leaderboard::Runs(difficulty), StoredScore { max_level, coins }.into());
            let row =
                Standing { leaderboard, nickname, score, set_at_ms, verified: false, under_way: false, is_bot: false };
            rows.entry((row.nickname.key().clone(), difficulty)).or_insert(row);
        }
    }
    Ok(rows)
}

fn damaged(problem: Problem) -> ReadError {
    ReadError::Damaged(problem.with_remedy("A start rebuilds it from the players' records."))
}

fn file_of(lists: Vec<(Difficulty, Vec<storage::Row>)>) -> LeaderboardFile {
    let mut lists = lists.into_iter().map(|(difficulty, rows)| {
        let rows = rows.into_iter().filter_map(|row| Standing::of_row(Leaderboard::Runs(difficulty), &row));
        rows.map(|row| FileRow { nickname: row.nickname, max_level: row.score.max_level, coins: row.score.coins })
            .collect()
    });
    let [easy, normal, hard] = [(); 3].map(|()| lists.next().unwrap_or_default());
    LeaderboardFile { format: FORMAT, easy, normal, hard }
}
