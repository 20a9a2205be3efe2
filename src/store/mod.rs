//! Durable state. No path leaves this module, and a commit returns only once it is on disk.

mod account;
mod directory;
mod format;
mod roster;
mod survey;

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use parking_lot::Mutex;
use tokio::{sync::Semaphore, task::spawn_blocking};

pub use account::{Account, Preferences, Standing};
pub use roster::Claim;
pub use survey::Survey;

use crate::{document::Problem, game::Nickname};
use directory::Directory;
use roster::Roster;

/// Bounds the threads and the descriptors that files can take.
pub const MAX_OPEN_FILES: usize = 32;

pub const MAX_HASH_MEMORY_KIB: u32 = 1 << 20;
pub const MAX_HASH_ITERATIONS: u32 = 100;

pub struct Store {
    directory: Directory,
    roster: Mutex<Roster>,
    open_files: Semaphore,
    _lock: File,
}

#[derive(Debug, thiserror::Error)]
pub enum CreateError {
    #[error("the nickname is taken")]
    Taken,
    #[error(transparent)]
    Failed(io::Error),
}

impl Store {
    /// Takes the state directory for this server.
    pub fn open(root: &Path) -> Result<(Self, Survey), Problem> {
        let directory = Directory::at(root);
        let lock = directory.lock()?;
        let mut survey = Survey::of(&directory)?;
        if survey.bad_leaderboard.is_some() {
            let file = directory.leaderboard();
            std::fs::rename(&file, file.with_extension("damaged.json")).map_err(|error| {
                Problem::new(&file, format!("is damaged and can't be set aside: {error}")).remedy("Remove it.")
            })?;
        }
        let roster = Mutex::new(std::mem::take(&mut survey.roster));
        Ok((Self { directory, roster, open_files: Semaphore::new(MAX_OPEN_FILES), _lock: lock }, survey))
    }

    /// Looks without locking or changing anything, so it is safe beside a running server.
    pub fn inspect(root: &Path) -> Result<Survey, Problem> {
        let directory = Directory::at(root);
        directory.probe()?;
        Survey::of(&directory)
    }

    pub fn claim(&self, nickname: &Nickname) -> Claim {
        self.roster.lock().claim(nickname)
    }

    pub async fn load(&self, nickname: &Nickname) -> Result<Account, Problem> {
        let (owner, file) = (nickname.clone(), self.file(nickname));
        let outcome = self.on_disk(move |_| Ok(survey::read_player(&owner, &file))).await;
        outcome.map_err(|error| Problem::new(&self.file(nickname), error))?
    }

    /// Of several that register one nickname at once, one succeeds.
    pub async fn create(&self, account: &Account) -> Result<(), CreateError> {
        let file = self.file(&account.nickname);
        let bytes = format::player::print(account).map_err(CreateError::Failed)?;
        {
            let mut roster = self.roster.lock();
            if roster.claim(&account.nickname) != Claim::Free {
                return Err(CreateError::Taken);
            }
            roster.add(&account.nickname, file.clone());
        }
        match self.on_disk(move |directory| directory.create(&file, &bytes)).await {
            Ok(()) => Ok(()),
            // Someone put a file there after the start; it keeps the nickname.
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Err(CreateError::Taken),
            Err(error) => {
                self.roster.lock().remove(&account.nickname);
                Err(CreateError::Failed(error))
            }
        }
    }

    /// Makes `account` durable. Only the holder of the player's seat may call it.
    pub async fn commit(&self, account: &Account) -> io::Result<()> {
        let (file, bytes) = (self.file(&account.nickname), format::player::print(account)?);
        self.on_disk(move |directory| directory.replace(&file, &bytes)).await
    }

    pub async fn write_leaderboard(&self, standings: Vec<Standing>) -> io::Result<()> {
        let write = move |directory: &Directory| {
            directory.replace(&directory.leaderboard(), &format::leaderboard::print(&standings)?)
        };
        self.on_disk(write).await
    }

    fn file(&self, nickname: &Nickname) -> PathBuf {
        let known = self.roster.lock().file(nickname).map(Path::to_owned);
        known.unwrap_or_else(|| self.directory.players().join(format!("{}.json", nickname.as_str().to_lowercase())))
    }

    async fn on_disk<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Directory) -> io::Result<T> + Send + 'static,
    ) -> io::Result<T> {
        let _permit = self.open_files.acquire().await.map_err(io::Error::other)?;
        let directory = self.directory.clone();
        spawn_blocking(move || work(&directory)).await.map_err(io::Error::other)?
    }
}
