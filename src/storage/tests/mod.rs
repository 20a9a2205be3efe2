//! Tests of the storage, with small document types of their own.
//!
//! The `contract` holds for any back end. `database` is about the one on PostgreSQL. The rest is about the one on files, partly on a simulated disk that can do
//! what a real one won't on demand.

mod contract;
mod damage;
#[cfg(unix)]
mod database;
mod disk;
mod documents;
mod edits;
mod failing;
mod inspection;
mod migration;
mod power_loss;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use tempfile::TempDir;

use super::{
    Document, Query, Storage, StorageError, Stored, Transaction, Version, Wanted,
    files::{Directory, FileBackend, Findings, OnDamage, commit, reading, recovery, staging::Reach, store::Store},
};
use crate::textfile::Problem;
use disk::SimulatedDisk;
use documents::{Hero, LEVELS, Letter, collections};

/// A state directory on the real disk.
struct Home(TempDir);

/// A back end that is open. Dropping it is as good as killing a server.
struct Running {
    backend: Arc<FileBackend>,
    storage: Storage,
    findings: Findings,
}

impl Home {
    fn new() -> Self {
        Self(TempDir::with_prefix("a state?#%").unwrap())
    }

    fn root(&self) -> &Path {
        self.0.path()
    }

    fn path(&self, file: &str) -> PathBuf {
        self.root().join(file)
    }

    fn write(&self, file: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), bytes).unwrap();
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn names(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn copy_of(from: &Path) -> Self {
        let home = Self::new();
        for (file, bytes) in contents(from) {
            home.write(file.to_str().unwrap(), bytes);
        }
        home
    }

    fn start(&self) -> Running {
        let (backend, findings) = FileBackend::open(self.root(), collections(), OnDamage::Refuse).unwrap();
        Running { storage: Storage::new(backend.clone()), backend, findings }
    }

    fn refusal(&self) -> String {
        FileBackend::open(self.root(), collections(), OnDamage::Skip).err().expect("it opens").to_string()
    }
}

impl Running {
    async fn stop(self) {
        self.backend.close().await.unwrap();
        self.backend.mark_stopped().await.unwrap();
    }
}

/// Returns every file under a directory, by its path from there.
fn contents(root: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let mut files = Vec::new();
    for entry in root.read_dir().unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            files.extend(contents(&entry.path()).into_iter().map(|(file, bytes)| (name.join(file), bytes)));
        } else {
            files.push((name, fs::read(entry.path()).unwrap()));
        }
    }
    files.sort();
    files
}

fn transaction(fill: impl FnOnce(&mut Transaction)) -> Transaction {
    let mut transaction = Transaction::default();
    fill(&mut transaction);
    transaction
}

fn inserting(hero: Hero) -> Transaction {
    transaction(|t| t.insert::<Hero>(hero.key(), hero))
}

fn mailing(key: &str, letter: Letter) -> Transaction {
    transaction(|t| t.put::<Letter>(key.into(), letter))
}

async fn get<D: Document>(storage: &Storage, key: &str) -> Stored<D> {
    storage.get(&key.into()).await.unwrap().unwrap_or_else(|| panic!("there is no {key}"))
}

/// Commits the next state of a hero.
async fn change(storage: &Storage, key: &str, edit: impl FnOnce(&mut Hero)) -> Result<Version, StorageError> {
    let hero = get::<Hero>(storage, key).await;
    storage.commit(transaction(|t| t.replace(&hero, hero.next(edit)))).await
}

/// Returns the list of heroes as `key level`.
async fn levels(storage: &Storage) -> Vec<String> {
    let rows = storage.rows(Query::of(LEVELS, "")).await.unwrap();
    assert_eq!(storage.count(Query::of(LEVELS, "")).await.unwrap(), rows.len() as u64);
    rows.iter().map(|row| format!("{} {}", row.key, row.order[0])).collect()
}

fn recover(disk: &SimulatedDisk, on_damage: OnDamage) -> Result<(Store, Findings), Problem> {
    recovery::recover(Directory::on(Arc::new(disk.clone()), Path::new("state")), collections(), on_damage)
}

/// Commits without the committer's thread.
fn commit_now(store: &Store, transaction: Transaction) -> Result<Version, StorageError> {
    commit::commit(store, &[transaction], Reach::Everything).remove(0)
}

fn read_now<D: Document>(store: &Store, key: &str) -> Result<Option<Stored<D>>, StorageError> {
    reading::get(store, D::COLLECTION, key)?.map(|found| super::typed(key.into(), found)).transpose()
}

fn keys_now(store: &Store, query: Query) -> Result<Vec<(String, u64)>, StorageError> {
    let listing = reading::list(store, &query, Wanted { total: true, documents: false })?;
    assert_eq!(listing.total, listing.rows.len() as u64);
    Ok(listing.rows.iter().map(|row| (row.key.to_string(), row.order[0])).collect())
}

fn journal_line(json: &str) -> String {
    format!("\n{:08x} {json}\n", crc32fast::hash(json.as_bytes()))
}
