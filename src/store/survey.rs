//! Reading the whole state directory, for a start and for `check`. Changes nothing.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    sync::Arc,
};

use foldhash::HashMap;

use super::{
    Account, Claim, Standing,
    directory::Directory,
    format::{self, ReadError},
    journal::Replay,
    ledger::Unfiled,
    ranks::Proof,
    roster::Roster,
    shelves::Shelves,
};
use crate::{
    rules::{
        Named, Nickname,
        catacombs::{Difficulty, Leaderboard},
        nickname::Key,
    },
    textfile::{self, Problem},
};

/// Edited records count without being settled, so a script that has edited every file needn't slow a start.
const MAX_SETTLED: usize = 200;
const LEADERBOARD_MAX_BYTES: u64 = 1 << 30;

/// What an operator may want to know of the state.
#[derive(Default)]
pub struct Findings {
    pub players: usize,
    pub standings: Vec<Standing>,
    /// The replays of those that have one, if they were asked for.
    pub proofs: HashMap<(Key, Leaderboard), Arc<Proof>>,
    /// Rows of the leaderboard's file that are above their players' own, and that a start would not adopt.
    pub overstated: Vec<Standing>,
    pub shelves: Shelves,
    /// How many players are further on in the journal than in their files.
    pub replayed: usize,
    /// Each keeps one player out.
    pub bad_players: Vec<Problem>,
    pub bad_leaderboard: Option<Problem>,
    pub torn_journal: Option<Problem>,
    pub damaged_journal: Vec<Problem>,
    /// Players who lose moves if the damage is skipped. There may be others, whose last move it was.
    pub set_back: Vec<String>,
}

impl Findings {
    /// What a server starts in spite of.
    pub fn warnings(&self) -> impl Iterator<Item = &Problem> {
        self.bad_players.iter().chain(&self.bad_leaderboard).chain(&self.torn_journal)
    }
}

#[derive(Default)]
pub(super) struct Survey {
    pub findings: Findings,
    pub replay: Replay,
    pub roster: Roster,
    pub unfiled: HashMap<Key, Unfiled>,
    /// Players as they are with the operator's edits of the leaderboard.
    pub amended: Vec<Account>,
    /// The leaderboard's rows that no player has spoken for yet.
    rows: HashMap<(Key, Leaderboard), Standing>,
    keeps_proofs: bool,
    /// After a crash the leaderboard may be behind the players. Otherwise a difference is an edit.
    pub rows_are_current: bool,
}

impl Survey {
    /// Fails only on what no server of this version could start from.
    pub fn of(directory: &Directory, keeps_proofs: bool) -> Result<Self, Problem> {
        let mut survey = Self { keeps_proofs, ..Self::default() };
        // First, so that beside a running server it is never ahead of the rest.
        survey.read_leaderboard(directory)?;
        survey.replay = Replay::of(directory)?;
        survey.findings.shelves = Shelves::read(directory)?;
        std::mem::take(&mut survey.replay.edits).iter().for_each(|edit| survey.findings.shelves.apply(edit));
        for (nickname, name) in player_files(directory)? {
            survey.read_player(directory, &nickname, name);
        }
        for account in std::mem::take(&mut survey.replay.accounts).into_values() {
            survey.roster.add(&account.nickname, survey.roster.file_name(&account.nickname));
            survey.count(account, true);
        }
        let Self { findings, replay, rows, .. } = &mut survey;
        findings.standings.extend(std::mem::take(rows).into_values());
        (findings.torn_journal, findings.damaged_journal) =
            (replay.torn_end.take(), std::mem::take(&mut replay.damage));
        findings.set_back.extend(std::mem::take(&mut replay.set_back));
        Ok(survey)
    }

    fn read_leaderboard(&mut self, directory: &Directory) -> Result<(), Problem> {
        let exists = |file: &Path| directory.disk.exists(file).map_err(|error| textfile::unreadable(file, &error));
        let file = directory.leaderboard();
        if !exists(&file)? {
            return Ok(());
        }
        let text = directory.read_text(&file, LEADERBOARD_MAX_BYTES).map_err(ReadError::Damaged);
        match text.and_then(|text| format::leaderboard::parse(&file, &text)) {
            Ok(rows) => {
                self.rows = rows.into_iter().rev().map(|row| ((row.nickname.key().clone(), row.ladder), row)).collect();
                self.rows_are_current = !exists(&directory.running_mark())?;
            }
            Err(ReadError::Newer(problem)) => return Err(problem),
            Err(ReadError::Damaged(problem)) => {
                self.findings.bad_leaderboard = Some(problem.remedy("A start rebuilds it from the players' records."));
            }
        }
        Ok(())
    }

    fn read_player(&mut self, directory: &Directory, nickname: &Nickname, name: OsString) {
        let file = directory.players().join(&name);
        if self.roster.claim(nickname) == Claim::Registered {
            let cause = format!("is a second file for the player of {}", self.roster.file_name(nickname).display());
            self.findings.bad_players.push(Problem::new(&file, cause).remedy("It is not used; move one of them away."));
            return;
        }
        self.roster.add(nickname, name);
        match (read_player(directory, nickname, &file), self.replay.accounts.remove(nickname.key())) {
            (Ok(filed), Some(journaled)) if journaled.sequence > filed.sequence => self.count(journaled, true),
            (Ok(filed), _) => self.count(filed, false),
            (Err(problem), None) => self.findings.bad_players.push(problem),
            (Err(problem), Some(journaled)) => {
                let remedy = "It is left as it is. The journal has this player too: move the file away to use that. If \
                              you correct the file, the newer of the two is used.";
                journaled.ladders().for_each(|ladder| drop(self.rows.remove(&(nickname.key().clone(), ladder))));
                self.list(&journaled);
                self.findings.bad_players.push(problem.with_remedy(remedy));
                self.unfiled.insert(nickname.key().clone(), Unfiled { account: Arc::new(journaled), blocked: true });
            }
        }
    }

    fn list(&mut self, account: &Account) {
        self.findings.standings.extend(account.standings());
        if self.keeps_proofs {
            let proof = |ladder| Some(((account.nickname.key().clone(), ladder), account.proof(ladder)?));
            self.findings.proofs.extend(account.ladders().filter_map(proof));
        }
    }

    fn count(&mut self, mut account: Account, is_replayed: bool) {
        let mut amended = false;
        for difficulty in Difficulty::all() {
            let ladder = Leaderboard::Runs(difficulty);
            let listed = self.rows.remove(&(account.nickname.key().clone(), ladder));
            let (own, listed_row, listed) =
                (account.standing(ladder).map(|own| own.score), listed.clone(), listed.map(|row| row.score));
            if !self.rows_are_current && listed > own && !account.record_was_edited(difficulty) {
                self.findings.overstated.extend(listed_row);
            }
            let row = match account.record_was_edited(difficulty) {
                // Settled, so that a later edit of its row counts too.
                true if self.amended.len() < MAX_SETTLED => own,
                false if self.rows_are_current && listed != own => listed,
                _ => continue,
            };
            account.set_row(difficulty, row);
            amended = true;
        }
        self.findings.players += 1;
        self.findings.replayed += usize::from(is_replayed);
        self.list(&account);
        if amended {
            self.amended.push(account);
        } else if is_replayed {
            self.unfiled.insert(account.nickname.key().clone(), Unfiled { account: Arc::new(account), blocked: false });
        }
    }
}

/// One player's latest state, read without the others'. Safe beside a running server.
pub(super) fn find_player(directory: &Directory, nickname: &Nickname) -> Result<Option<Account>, Problem> {
    // The journal first: what leaves it in the meantime is in the file by then.
    let mut replay = Replay::of(directory)?;
    if let Some(damage) = replay.damage.pop() {
        return Err(damage.remedy(super::SALVAGE_REMEDY));
    }
    let name = player_files(directory)?.into_iter().find(|(owner, _)| owner.key() == nickname.key());
    let filed = name.map(|(_, name)| read_player(directory, nickname, &directory.players().join(name))).transpose()?;
    Ok(replay.accounts.remove(nickname.key()).into_iter().chain(filed).max_by_key(|account| account.sequence))
}

pub(super) fn read_player(directory: &Directory, nickname: &Nickname, file: &Path) -> Result<Account, Problem> {
    let read = || {
        let account = format::player::parse(file, &directory.read_text(file, textfile::MAX_BYTES)?)
            .map_err(|(ReadError::Damaged(problem) | ReadError::Newer(problem))| problem)?;
        if account.nickname.key() != nickname.key() {
            return Err(Problem::new(file, "differs from the file's name").key("nickname"));
        }
        Ok(account)
    };
    read().map_err(|problem| problem.remedy("Correct the file or restore it from a backup; it is left as it is."))
}

/// In reverse order of name, which puts our own lower-case spelling before any copy of it.
fn player_files(directory: &Directory) -> Result<Vec<(Nickname, OsString)>, Problem> {
    let owned = |file: PathBuf| {
        file.extension().filter(|extension| extension.eq_ignore_ascii_case("json"))?;
        Some((Nickname::parse(file.file_stem()?.to_str()?).ok()?, file.file_name()?.to_owned()))
    };
    let mut files: Vec<_> = directory.list(&directory.players())?.into_iter().filter_map(owned).collect();
    files.sort_unstable_by(|(_, a), (_, b)| b.cmp(a));
    Ok(files)
}
