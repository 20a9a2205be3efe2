//! Reading the whole state directory, for a start and for `check`. Changes nothing.

use std::{
    collections::HashSet,
    io::ErrorKind,
    path::{Path, PathBuf},
};

use super::{
    Account, Standing,
    directory::Directory,
    format::{self, ReadError},
    roster::Roster,
};
use crate::{
    document::{self, Problem},
    game::Nickname,
};

const LEADERBOARD_MAX_BYTES: u64 = 1 << 30;

#[derive(Default)]
pub struct Survey {
    pub players: usize,
    pub standings: Vec<Standing>,
    /// Each keeps one player out.
    pub bad_players: Vec<Problem>,
    pub bad_leaderboard: Option<Problem>,
    pub(super) roster: Roster,
}

impl Survey {
    /// Fails only on what should stop a server from starting.
    pub(super) fn of(directory: &Directory) -> Result<Self, Problem> {
        let mut survey = Self::default();
        let mut readable = HashSet::new();
        for (nickname, file) in player_files(&directory.players())? {
            if let Some(first) = survey.roster.file(&nickname) {
                let problem = Problem::new(&file, format!("is a second file for the player of {}", first.display()));
                survey.bad_players.push(problem.remedy("It is not used; move one of them away."));
                continue;
            }
            match read_player(&nickname, &file) {
                Ok(account) => {
                    survey.players += 1;
                    survey.standings.extend(account.standings());
                    readable.insert(nickname.key());
                }
                Err(problem) => survey.bad_players.push(problem),
            }
            survey.roster.add(&nickname, file);
        }
        // The players' own records are newer than the leaderboard after a crash, so they win.
        // Its rows matter for those whose file can't speak for them.
        match read_leaderboard(&directory.leaderboard()) {
            Ok(rows) => survey.standings.extend(rows.into_iter().filter(|row| !readable.contains(&row.nickname.key()))),
            Err(ReadError::Newer(problem)) => return Err(problem),
            Err(ReadError::Damaged(problem)) => {
                survey.bad_leaderboard = Some(problem.remedy("A start rebuilds it from the players' records."));
            }
        }
        Ok(survey)
    }
}

pub(super) fn read_player(nickname: &Nickname, file: &Path) -> Result<Account, Problem> {
    let read = || {
        let account = format::player::parse(file, &document::read(file, document::MAX_BYTES)?)
            .map_err(|(ReadError::Damaged(problem) | ReadError::Newer(problem))| problem)?;
        if account.nickname.key() != nickname.key() {
            return Err(Problem::new(file, "differs from the file's name").key("nickname"));
        }
        Ok(account)
    };
    read().map_err(|problem| problem.remedy("Correct the file or restore it from a backup; it is left as it is."))
}

fn read_leaderboard(file: &Path) -> Result<Vec<Standing>, ReadError> {
    if !file.exists() {
        return Ok(Vec::new());
    }
    format::leaderboard::parse(file, &document::read(file, LEADERBOARD_MAX_BYTES)?)
}

/// In reverse order of name, which puts our own lower-case spelling before any copy of it.
fn player_files(folder: &Path) -> Result<Vec<(Nickname, PathBuf)>, Problem> {
    let listing = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = match listing {
        Ok(files) => files,
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        Err(error) => {
            return Err(Problem::new(folder, format!("can't be read: {error}")).remedy("Fix its permissions."));
        }
    };
    files.retain(|file| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")));
    files.sort_unstable_by(|a, b| b.cmp(a));
    let owned = |file: PathBuf| Some((Nickname::parse(file.file_stem()?.to_str()?).ok()?, file));
    Ok(files.into_iter().filter_map(owned).collect())
}
