//! Durable state. No path leaves this module, and a commit returns only once it is on disk.

mod account;
pub mod backup;
mod committer;
mod directory;
mod disk;
mod filer;
mod format;
mod journal;
mod ledger;
mod ranks;
mod roster;
mod shelves;
mod survey;
#[cfg(test)]
mod tests;
mod transfer;

use std::{
    fs::File,
    io,
    path::Path,
    sync::{Arc, atomic::Ordering, mpsc},
};

use tokio::{
    sync::{Semaphore, oneshot},
    task::spawn_blocking,
};

pub use account::{Account, Preferences, Radio};
pub use format::certificate::Certificate;
pub use format::entry::{self, Entry};
pub use ledger::OnDamage;
pub use ranks::{Proof, Standing};
pub use roster::Claim;
pub use shelves::{Contents, Edit, Shelf, Shelves};
pub use survey::Findings;
pub use transfer::{Import, export};

use crate::{
    rules::Nickname,
    textfile::{self, Problem},
};
use committer::Committer;
use directory::Directory;
use filer::Filer;
use ledger::Ledger;
use survey::Survey;

/// Bounds the threads and the descriptors that files can take.
pub const MAX_OPEN_FILES: usize = 32;
/// The rest is for the journal, the checkpoint and the leaderboard.
const MAX_READERS: usize = 16;

pub const MAX_HASH_MEMORY_KIB: u32 = 1 << 20;
pub const MAX_HASH_ITERATIONS: u32 = 100;

pub const SALVAGE_REMEDY: &str =
    "Restore the state from a backup, or run `undead-harvest salvage` to keep all that can still be read.";

/// One failure can be many players'.
pub type Outcome = Result<(), Arc<io::Error>>;

pub struct Store {
    ledger: Arc<Ledger>,
    committer: Committer,
    filer: Filer,
    readers: Semaphore,
    _lock: File,
}

#[derive(Debug, thiserror::Error)]
pub enum CreateError {
    #[error("the nickname is taken")]
    Taken,
    #[error(transparent)]
    Failed(Arc<io::Error>),
}

impl Store {
    /// Takes the state directory for this process, and replays the journal.
    pub fn open(root: &Path, on_damage: OnDamage) -> Result<(Self, Findings), Problem> {
        let directory = Directory::at(root);
        let lock = directory.lock()?;
        let (ledger, findings) = Ledger::recover(directory, on_damage)?;
        let ledger = Arc::new(ledger);
        let no_thread = |error| Problem::new(root, format!("a thread to write it can't be started: {error}"));
        let filer = Filer::start(ledger.clone()).map_err(no_thread)?;
        let committer = Committer::start(ledger.clone(), filer.clone()).map_err(no_thread)?;
        Ok((Self { ledger, committer, filer, readers: Semaphore::new(MAX_READERS), _lock: lock }, findings))
    }

    /// Looks without locking or changing anything, so it is safe beside a running server.
    pub fn inspect(root: &Path) -> Result<Findings, Problem> {
        let directory = Directory::at(root);
        directory.probe()?;
        Ok(Survey::of(&directory, false)?.findings)
    }

    /// The same with every replay, and of a directory that may be read-only.
    pub fn inspect_replays(root: &Path) -> Result<Findings, Problem> {
        Ok(Survey::of(&Directory::at(root), true)?.findings)
    }

    /// The same, for one player.
    pub fn look_up(root: &Path, nickname: &Nickname) -> Result<Option<Account>, Problem> {
        survey::find_player(&Directory::at(root), nickname)
    }

    pub fn claim(&self, nickname: &Nickname) -> Claim {
        self.ledger.roster.lock().claim(nickname)
    }

    pub async fn load(&self, nickname: &Nickname) -> Result<Arc<Account>, Problem> {
        let owner = nickname.clone();
        let outcome = self.on_disk(move |ledger| Ok(ledger.load(&owner))).await;
        outcome.map_err(|error| Problem::new(Path::new(nickname.as_str()), error))?
    }

    /// Of several that register one nickname at once, one succeeds.
    pub async fn create(&self, account: Account) -> Result<Arc<Account>, CreateError> {
        let nickname = account.nickname.clone();
        let owner = nickname.clone();
        let has_file = self.on_disk(move |ledger| ledger.has_file(&owner)).await;
        let has_file = has_file.map_err(|error| CreateError::Failed(error.into()))?;
        {
            let mut roster = self.ledger.roster.lock();
            if roster.claim(&nickname) != Claim::Free {
                return Err(CreateError::Taken);
            }
            let name = roster.file_name(&nickname);
            roster.add(&nickname, name);
        }
        // A file that someone has put there since the start keeps the nickname.
        if has_file {
            return Err(CreateError::Taken);
        }
        let created = self.commit(Arc::new(account), Vec::new()).await.map_err(CreateError::Failed);
        match &created {
            // The journal has the player, so if this fails a checkpoint makes up for it.
            Ok(_) => drop(self.filer.write(nickname.key().clone()).await),
            Err(_) => self.ledger.roster.lock().remove(&nickname),
        }
        created
    }

    /// Makes `account` and `edits` durable, all or nothing. Only the holder of the player's seat may call it.
    pub async fn commit(&self, account: Arc<Account>, edits: Vec<Edit>) -> Result<Arc<Account>, Arc<io::Error>> {
        let account = account.next();
        self.committer.commit(Some(account.clone()), edits).await.map(|()| account)
    }

    pub async fn commit_edits(&self, edits: Vec<Edit>) -> Outcome {
        self.committer.commit(None, edits).await
    }

    /// Writes the player's file now. `account` is their latest committed state.
    pub async fn write_file(&self, account: Arc<Account>) -> Outcome {
        let key = account.nickname.key().clone();
        self.ledger.distrust_file(account);
        self.filer.write(key).await
    }

    /// Returns once the player's file is current, or that has failed and is left to a checkpoint.
    pub async fn update_file(&self, nickname: &Nickname) {
        if !self.ledger.is_filed(nickname.key()) {
            drop(self.filer.write(nickname.key().clone()).await);
        }
    }

    pub fn update_file_soon(&self, nickname: &Nickname) {
        if !self.ledger.is_filed(nickname.key()) {
            self.filer.write_soon(nickname.key().clone());
        }
    }

    /// Within a difficulty, the rows come best first.
    pub async fn write_leaderboard(&self, rows: Vec<Arc<Vec<Standing>>>) -> io::Result<()> {
        self.on_disk(move |ledger| ledger.write_leaderboard(rows.iter().flat_map(|rows| rows.iter()))).await
    }

    pub fn journal_bytes(&self) -> u64 {
        self.ledger.journal_bytes()
    }

    pub fn count_players(&self) -> usize {
        self.ledger.roster.lock().len()
    }

    pub fn commits_fail(&self) -> bool {
        self.ledger.commits_fail.load(Ordering::Relaxed)
    }

    pub fn saving_fails(&self) -> bool {
        self.commits_fail() || self.ledger.checkpoints_fail.load(Ordering::Relaxed)
    }

    /// Removes a player for good. The caller holds their seat, and no backup is under way.
    pub async fn delete(&self, nickname: &Nickname) -> Outcome {
        // Or the journal would bring them back.
        self.filer.checkpoint().await?;
        let nickname = nickname.clone();
        Ok(self.on_disk(move |ledger| ledger.remove_file(&nickname)).await?)
    }

    pub async fn begin_backup(&self) -> io::Result<backup::Hold> {
        let ledger = self.ledger.clone();
        self.on_disk(move |_| Ok(backup::Hold::on(ledger))).await
    }

    /// Leaves what the `admin` command needs to reach this server, or with `None` takes it away.
    pub fn post_admin_pass(&self, pass: Option<Vec<u8>>) -> io::Result<()> {
        let (directory, file) = (&self.ledger.directory, self.ledger.directory.admin_pass());
        pass.map_or_else(|| directory.disk.remove(&file), |pass| directory.replace(&file, pass))
    }

    pub fn read_admin_pass(root: &Path) -> io::Result<Vec<u8>> {
        textfile::read_bytes(&Directory::at(root).admin_pass(), textfile::MAX_BYTES)
    }

    /// Starts on the files now, so that [`Self::close`] has little left to do.
    pub fn prepare_to_close(&self) {
        self.filer.hurry();
    }

    /// Takes no more commits and moves the whole journal into the files.
    pub async fn close(&self) -> Outcome {
        self.committer.stop().await;
        self.filer.checkpoint().await
    }

    /// For after [`Self::close`], once the leaderboard's file is current too.
    pub async fn mark_stopped(&self) -> io::Result<()> {
        self.on_disk(Ledger::mark_stopped).await
    }

    async fn on_disk<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Ledger) -> io::Result<T> + Send + 'static,
    ) -> io::Result<T> {
        let _permit = self.readers.acquire().await.map_err(io::Error::other)?;
        let ledger = self.ledger.clone();
        spawn_blocking(move || work(&ledger)).await.map_err(io::Error::other)?
    }
}

/// Sends a request to one of the store's threads and waits for its answer.
async fn ask<T>(thread: &mpsc::Sender<T>, request: impl FnOnce(oneshot::Sender<Outcome>) -> T) -> Outcome {
    let (answer, answered) = oneshot::channel();
    drop(thread.send(request(answer)));
    answered.await.unwrap_or_else(|_| Err(Arc::new(io::Error::other("the server is stopping"))))
}
