//! The files and the journal as one truth. Every call blocks; the threads are elsewhere, so a
//! simulation can make these calls in any order.

use std::{
    io,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
};

use foldhash::HashMap;
use parking_lot::Mutex;

use super::{
    Account, Edit, Findings, Outcome, SALVAGE_REMEDY, Standing,
    directory::Directory,
    format,
    journal::{Journal, Segment},
    roster::Roster,
    shelves::Shelves,
    survey::{self, Survey},
};
use crate::{
    clock,
    rules::{Nickname, nickname::Key},
    textfile::Problem,
};

/// As many as are worth writing between two syncs.
pub const MANY_FILES: usize = 1024;

pub struct Ledger {
    pub roster: Mutex<Roster>,
    pub directory: Directory,
    pub commits_fail: AtomicBool,
    pub checkpoints_fail: AtomicBool,
    /// How many are being taken. While any is, the journal is not cut; this is locked while it is being cut.
    pub backups: Mutex<usize>,
    /// Locked before `unfiled` and `shelves`, and held until they have what was appended.
    journal: Mutex<Journal>,
    journal_bytes: AtomicU64,
    unfiled: Mutex<HashMap<Key, Unfiled>>,
    shelves: Mutex<Shelves>,
    /// The leaderboard was rebuilt without some player, so a row that it lacks is no edit.
    rows_may_be_missing: bool,
}

/// A state that is durable in the journal and not yet in its file.
#[derive(Clone)]
pub struct Unfiled {
    pub account: Arc<Account>,
    /// The file could not be read at the start, so it must not be replaced.
    pub blocked: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnDamage {
    Refuse,
    Skip,
}

/// Moves the journal, up to where it stood at the beginning, into the files.
pub struct Checkpoint {
    pub files: usize,
    sealed: u64,
    waiting: Vec<Key>,
    left_over: Vec<Key>,
    failure: Option<Arc<io::Error>>,
}

impl Ledger {
    pub fn recover(directory: Directory, on_damage: OnDamage) -> Result<(Self, Findings), Problem> {
        let Survey { findings, replay, roster, unfiled, amended, rows_are_current, .. } =
            Survey::of(&directory, false)?;
        let unwritable = |error: io::Error| directory.unwritable(&error);
        directory.clear_scratch().map_err(unwritable)?;
        match findings.damaged_journal.first() {
            Some(damage) if on_damage == OnDamage::Refuse => return Err(damage.clone().with_remedy(SALVAGE_REMEDY)),
            Some(_) => {
                replay.keep_copies(&directory, &format!("damaged-{}", clock::unix_ms() / 1000)).map_err(unwritable)?;
            }
            None => {}
        }
        if !replay.torn_bytes.is_empty() {
            // For whoever doubts that it was only torn. A full disk must not stop the start for it.
            drop(directory.replace(&directory.root().join("journal.torn-end"), replay.torn_bytes));
        }
        // A killed server may have renamed files that we have just read, and not synced that.
        directory.disk.sync_folder(&directory.players()).map_err(unwritable)?;
        directory.disk.sync_folder(&directory.world()).map_err(unwritable)?;
        let journal = Journal::resume(directory.clone(), replay.segments).map_err(unwritable)?;
        let ledger = Self {
            roster: Mutex::new(roster),
            directory: directory.clone(),
            commits_fail: false.into(),
            checkpoints_fail: false.into(),
            backups: Mutex::new(0),
            journal_bytes: journal.bytes().into(),
            journal: Mutex::new(journal),
            unfiled: Mutex::new(unfiled),
            shelves: Mutex::new(findings.shelves.clone()),
            rows_may_be_missing: !rows_are_current && !findings.bad_players.is_empty(),
        };
        ledger
            .commit(&amended.into_iter().map(|account| Arc::new(account).next()).collect::<Vec<_>>(), &[])
            .map_err(unwritable)?;
        ledger.mark_running(findings.bad_leaderboard.is_some()).map_err(unwritable)?;
        if let Err(error) = ledger.checkpoint() {
            tracing::warn!(%error, "the journal can't be moved into the files yet");
        }
        Ok((ledger, findings))
    }

    pub fn journal_bytes(&self) -> u64 {
        self.journal_bytes.load(Ordering::Relaxed)
    }

    pub fn journal_segments(&self) -> Vec<Segment> {
        self.journal.lock().segments()
    }

    /// For a player of whom the journal has nothing.
    pub fn remove_file(&self, nickname: &Nickname) -> io::Result<()> {
        self.directory.disk.remove(&self.file(nickname))?;
        self.directory.disk.sync_folder(&self.directory.players())?;
        self.roster.lock().remove(nickname);
        Ok(())
    }

    /// All or nothing.
    pub fn commit(&self, accounts: &[Arc<Account>], edits: &[Edit]) -> io::Result<()> {
        let mut journal = self.journal.lock();
        self.append(&mut journal, accounts, edits)?;
        edits.iter().for_each(|edit| self.shelves.lock().apply(edit));
        let mut unfiled = self.unfiled.lock();
        for account in accounts {
            unfiled.insert(account.nickname.key().clone(), Unfiled { account: account.clone(), blocked: false });
        }
        Ok(())
    }

    pub fn load(&self, nickname: &Nickname) -> Result<Arc<Account>, Problem> {
        self.unblock(nickname)?;
        match self.unfiled(nickname.key()) {
            Some(unfiled) => Ok(unfiled.account),
            None => survey::read_player(&self.directory, nickname, &self.file(nickname)).map(Arc::new),
        }
    }

    /// Whether a file has appeared under a nickname that was free at the start.
    pub fn has_file(&self, nickname: &Nickname) -> io::Result<bool> {
        self.directory.disk.exists(&self.file(nickname))
    }

    pub fn is_filed(&self, key: &Key) -> bool {
        !self.unfiled.lock().contains_key(key)
    }

    /// Has the file written again even if it should be current. `account` is the latest state.
    pub fn distrust_file(&self, account: Arc<Account>) {
        self.unfiled.lock().entry(account.nickname.key().clone()).or_insert(Unfiled { account, blocked: false });
    }

    /// Brings these players' files up to date, and returns the failures. One caller at a time.
    pub fn write_files(&self, keys: &[Key]) -> HashMap<Key, Arc<io::Error>> {
        let writable = |key: &Key| {
            self.unblock(&self.unfiled(key)?.account.nickname).ok()?;
            Some((key.clone(), self.unfiled(key)?.account))
        };
        let accounts: Vec<(Key, Arc<Account>)> = keys.iter().filter_map(writable).collect();
        if accounts.is_empty() {
            return HashMap::default();
        }
        let files = accounts.iter().map(|(_, account)| (self.file(&account.nickname), format::player::print(account)));
        let outcomes = match self.directory.replace_all(&self.directory.players(), files).map_err(Arc::new) {
            Ok(outcomes) => outcomes.into_iter().map(|outcome| outcome.map_err(Arc::new)).collect(),
            Err(error) => vec![Err(error); accounts.len()],
        };
        let (mut unfiled, mut failures) = (self.unfiled.lock(), HashMap::default());
        for ((key, written), outcome) in accounts.into_iter().zip(outcomes) {
            match outcome {
                Err(error) => drop(failures.insert(key, error)),
                Ok(()) if unfiled.get(&key).is_some_and(|latest| Arc::ptr_eq(&latest.account, &written)) => {
                    unfiled.remove(&key);
                }
                Ok(()) => {}
            }
        }
        failures
    }

    /// A whole checkpoint, at full speed.
    pub fn checkpoint(&self) -> Outcome {
        let mut checkpoint = self.begin_checkpoint();
        while self.advance(&mut checkpoint, MANY_FILES) {}
        self.finish(checkpoint)
    }

    pub fn begin_checkpoint(&self) -> Checkpoint {
        let mut journal = self.journal.lock();
        let mut waiting: Vec<Key> = self.unfiled.lock().keys().cloned().collect();
        let sealed = journal.seal();
        drop(journal);
        // The same order each time keeps each file's age the same.
        waiting.sort_unstable();
        Checkpoint { files: waiting.len(), sealed, waiting, left_over: Vec::new(), failure: None }
    }

    /// Writes up to `files` more, and returns whether any are still waiting.
    pub fn advance(&self, checkpoint: &mut Checkpoint, files: usize) -> bool {
        let keys = checkpoint.waiting.split_off(checkpoint.waiting.len().saturating_sub(files));
        // Asked first: a login may unblock one after the write has passed it over.
        let blocked = |key: &&Key| self.unfiled(key).is_some_and(|unfiled| unfiled.blocked);
        checkpoint.left_over.extend(keys.iter().filter(blocked).cloned());
        let failures = self.write_files(&keys);
        checkpoint.left_over.extend(failures.keys().cloned());
        checkpoint.failure = checkpoint.failure.take().or(failures.into_values().next());
        !checkpoint.waiting.is_empty()
    }

    /// Cuts the journal. A player whose file could not be written moves on to its new segment, so
    /// one bad file holds up nobody else.
    pub fn finish(&self, checkpoint: Checkpoint) -> Outcome {
        let Checkpoint { sealed, waiting, left_over, failure, .. } = checkpoint;
        self.write_shelves()?;
        {
            let mut journal = self.journal.lock();
            let carried = waiting.iter().chain(&left_over).filter_map(|key| Some(self.unfiled(key)?.account));
            self.append(&mut journal, &carried.collect::<Vec<_>>(), &[])?;
        }
        let backups = self.backups.lock();
        let removed = if *backups == 0 { Journal::remove_through(&self.journal, sealed) } else { Ok(()) };
        drop(backups);
        let journal = self.journal.lock();
        self.journal_bytes.store(journal.bytes(), Ordering::Relaxed);
        failure.map_or(Ok(removed?), Err)
    }

    /// Within a difficulty, `standings` come best first.
    pub fn write_leaderboard<'a>(&self, standings: impl Iterator<Item = &'a Standing>) -> io::Result<()> {
        self.directory.replace(&self.directory.leaderboard(), format::leaderboard::print(standings)?)
    }

    /// For when the files are current, the leaderboard's included, and no commit will follow.
    pub fn mark_stopped(&self) -> io::Result<()> {
        if self.rows_may_be_missing {
            return Ok(());
        }
        self.directory.disk.remove(&self.directory.running_mark())?;
        self.directory.disk.sync_folder(self.directory.root())
    }

    fn write_shelves(&self) -> io::Result<()> {
        let unfiled = self.shelves.lock().take_unfiled();
        let shelves: Vec<_> = unfiled.iter().map(|(shelf, _)| *shelf).collect();
        if shelves.is_empty() {
            return Ok(());
        }
        let files = unfiled.into_iter().map(|(shelf, held)| (self.directory.shelf(shelf), format::shelf::print(held)));
        let outcome = self.directory.replace_all(&self.directory.world(), files).and_then(Result::from_iter);
        outcome.inspect_err(|_| shelves.into_iter().for_each(|shelf| self.shelves.lock().mark_unfiled(shelf)))
    }

    fn mark_running(&self, leaderboard_is_damaged: bool) -> io::Result<()> {
        let (directory, leaderboard) = (&self.directory, self.directory.leaderboard());
        if leaderboard_is_damaged {
            directory.disk.rename(&leaderboard, &leaderboard.with_extension("damaged.json"))?;
        }
        directory.disk.open(&directory.running_mark(), 0)?;
        directory.disk.sync_folder(directory.root())
    }

    fn append(&self, journal: &mut Journal, accounts: &[Arc<Account>], edits: &[Edit]) -> io::Result<()> {
        if !accounts.is_empty() || !edits.is_empty() {
            journal.append(accounts, edits)?;
            self.journal_bytes.store(journal.bytes(), Ordering::Relaxed);
        }
        Ok(())
    }

    /// Looks again at a file that could not be read. Fails if it is still there and still bad.
    fn unblock(&self, nickname: &Nickname) -> Result<(), Problem> {
        if !self.unfiled(nickname.key()).is_some_and(|unfiled| unfiled.blocked) {
            return Ok(());
        }
        let filed = match self.has_file(nickname) {
            Ok(false) => None,
            _ => Some(survey::read_player(&self.directory, nickname, &self.file(nickname))?),
        };
        if let Some(unfiled) = self.unfiled.lock().get_mut(nickname.key()).filter(|unfiled| unfiled.blocked) {
            let newer = filed.filter(|filed| filed.sequence >= unfiled.account.sequence);
            *unfiled = Unfiled { account: newer.map_or_else(|| unfiled.account.clone(), Arc::new), blocked: false };
        }
        Ok(())
    }

    fn unfiled(&self, key: &Key) -> Option<Unfiled> {
        self.unfiled.lock().get(key).cloned()
    }

    fn file(&self, nickname: &Nickname) -> PathBuf {
        self.directory.players().join(self.roster.lock().file_name(nickname))
    }
}
