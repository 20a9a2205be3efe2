//! [`FileBackend`] puts the threads and the async face on a [`Store`].

use std::{
    collections::BTreeMap,
    fs::File,
    future::ready,
    io,
    path::Path,
    sync::{Arc, atomic::Ordering},
    thread::{self, JoinHandle},
};

use tokio::{sync::Semaphore, task::spawn_blocking};

use super::{
    Directory, Findings, OnDamage,
    backup::Hold,
    checkpointer::Checkpointer,
    committer::{Committer, JOURNAL_MAX_BYTES},
    database::numbers,
    reading::{self, Found},
    recovery,
    slot::Slot,
    store::Store,
};
use crate::{
    storage::{
        AnyDocument, Backend, Collection, Health, Key, Listing, Pending, Query, StorageError, Subscriber, Transaction,
        Version, Wanted,
    },
    textfile::Problem,
};

/// The back end never has more descriptors open than this.
pub const MAX_OPEN_FILES: usize = 32;
/// A reader of the database takes two descriptors, and a reader of a file one. The rest are for the lock, the journal,
/// the writing connection, the checkpoint and the files that features write.
const DATABASE_READERS: usize = 4;
const FILE_READERS: usize = 8;

/// The back end that keeps everything in a directory.
pub struct FileBackend {
    store: Arc<Store>,
    committer: Committer,
    checkpointer: Checkpointer,
    threads: Vec<JoinHandle<()>>,
    database_readers: Arc<Semaphore>,
    file_readers: Arc<Semaphore>,
    _lock: Option<File>,
}

impl FileBackend {
    /// Takes the directory for this process, migrates it, replays its journal, and marks it as running.
    pub fn open(
        root: &Path,
        collections: Vec<Collection>,
        on_damage: OnDamage,
    ) -> Result<(Arc<Self>, Findings), Problem> {
        let directory = Directory::at(root);
        directory.refuse_draft()?;
        let lock = directory.lock(&collections)?;
        let (store, findings) = recovery::recover(directory, collections, on_damage)?;
        let backend = Self::start(store, Some(lock), JOURNAL_MAX_BYTES)
            .map_err(|error| Problem::new(root, format!("a thread to write it can't be started: {error}")))?;
        Ok((Arc::new(backend), findings))
    }

    pub(in crate::storage) fn start(store: Store, lock: Option<File>, journal_max_bytes: u64) -> io::Result<Self> {
        let store = Arc::new(store);
        let (checkpointer, files_thread) = Checkpointer::start(store.clone())?;
        let (committer, journal_thread) = Committer::start(store.clone(), checkpointer.clone(), journal_max_bytes)?;
        Ok(Self {
            store,
            committer,
            checkpointer,
            threads: vec![journal_thread, files_thread],
            database_readers: Arc::new(Semaphore::new(DATABASE_READERS)),
            file_readers: Arc::new(Semaphore::new(FILE_READERS)),
            _lock: lock,
        })
    }

    pub fn directory(&self) -> &Directory {
        &self.store.directory
    }

    /// Records ids that another back end has given out, for the next start. It blocks.
    pub(super) fn raise_last_ids(&self, last_ids: &BTreeMap<String, u64>) -> io::Result<()> {
        self.store.writer.lock().database.transact(|connection| {
            last_ids.iter().try_for_each(|(collection, id)| numbers::raise_last_id(connection, collection, *id))
        })
    }

    /// Moves all that is committed by now into the files and the database, and cuts the journal.
    pub async fn checkpoint(&self) -> Result<(), StorageError> {
        self.checkpointer.checkpoint().await
    }

    /// Starts on the files now, so that [`Self::close`] has little left to do.
    pub fn prepare_to_close(&self) {
        self.checkpointer.hurry();
    }

    /// Returns after the last commit. Any later one fails, and reads still work.
    pub async fn stop_commits(&self) {
        self.committer.stop().await;
    }

    /// Stops commits, makes a checkpoint and closes the database. If it fails, the journal keeps everything.
    pub async fn close(&self) -> Result<(), StorageError> {
        self.stop_commits().await;
        let checkpoint = self.checkpoint().await;
        // Neither of these failures loses anything, and the next start makes up for both.
        let closed = self.blocking(&self.file_readers, |store| {
            if let Err(error) = store.record_stamps() {
                tracing::warn!(%error, "the stamps of the files can't be recorded, so the next start reads them");
            }
            if let Err(error) = store.close_database() {
                tracing::warn!(%error, "world.sqlite can't be closed cleanly; keep any world.sqlite-wal with it");
            }
        });
        checkpoint.and(closed.await.map_err(StorageError::from))
    }

    /// Removes the `running` mark. It is for after [`Self::close`], once the features' own files are current too.
    pub async fn mark_stopped(&self) -> io::Result<()> {
        self.blocking(&self.file_readers, |store| store.directory.remove(&store.directory.running_mark())).await?
    }

    /// Keeps the journal from being cut until the hold is dropped.
    pub async fn hold_for_backup(&self) -> io::Result<Hold> {
        self.blocking(&self.file_readers, |store| Hold::on(store.clone())).await
    }

    /// Runs `work` on a blocking thread, which keeps its permit even if the future is dropped.
    async fn blocking<T: Send + 'static>(
        &self,
        permits: &Arc<Semaphore>,
        work: impl FnOnce(&Arc<Store>) -> T + Send + 'static,
    ) -> io::Result<T> {
        let (permit, store) = (permits.clone().acquire_owned().await.map_err(io::Error::other)?, self.store.clone());
        let permitted = move || {
            let _permit = permit;
            work(&store)
        };
        spawn_blocking(permitted).await.map_err(io::Error::other)
    }
}

impl Backend for FileBackend {
    fn get(&self, collection: &'static str, key: Key) -> Pending<'_, Found> {
        let folder = self.store.folder(collection);
        if let Some(found) = folder.and_then(|folder| reading::get_from_memory(folder.slots.lock().get(&key))) {
            return Box::pin(ready(Ok(found)));
        }
        let permits = if folder.is_some() { &self.file_readers } else { &self.database_readers };
        Box::pin(async move { self.blocking(permits, move |store| reading::get(store, collection, &key)).await? })
    }

    fn exists(&self, collection: &'static str, key: Key) -> Pending<'_, bool> {
        if let Some(folder) = self.store.folder(collection) {
            return Box::pin(ready(Ok(folder.slots.lock().get(&key).and_then(Slot::live_version).is_some())));
        }
        let permits = &self.database_readers;
        Box::pin(async move { self.blocking(permits, move |store| reading::exists(store, collection, &key)).await? })
    }

    fn list(&self, query: Query, wanted: Wanted) -> Pending<'_, Listing> {
        let permits = &self.database_readers;
        Box::pin(async move { self.blocking(permits, move |store| reading::list(store, &query, wanted)).await? })
    }

    fn next_ids(&self, collection: &'static str, count: u64) -> Pending<'_, u64> {
        let next = self.store.last_id(collection).and_then(|last_id| {
            let last = last_id.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |last| last.checked_add(count));
            last.map(|last| last + 1).map_err(|_| io::Error::other(format!("{collection} has run out of ids")))
        });
        Box::pin(ready(next.map_err(StorageError::from)))
    }

    fn commit(&self, transaction: Transaction) -> Pending<'_, Version> {
        Box::pin(self.committer.commit(transaction))
    }

    fn write_file(&self, collection: &'static str, key: Key, even_if_current: Option<AnyDocument>) -> Pending<'_, ()> {
        Box::pin(async move {
            let Some(folder) = self.store.folder(collection) else { return Ok(()) };
            if let Some(document) = even_if_current {
                folder.distrust_file(&key, document);
            }
            if folder.is_behind(&key) { self.checkpointer.write_file(collection, key).await } else { Ok(()) }
        })
    }

    fn write_file_soon(&self, collection: &'static str, key: Key) {
        if self.store.folder(collection).is_some_and(|folder| folder.is_behind(&key)) {
            self.checkpointer.write_file_soon(collection, key);
        }
    }

    fn subscribe(&self, subscriber: Subscriber) {
        self.committer.subscribe(subscriber);
    }

    fn health(&self) -> Health {
        self.store.health()
    }
}

impl Drop for FileBackend {
    /// Ends all writing before the directory's lock is released.
    fn drop(&mut self) {
        drop(self.committer.stop());
        self.checkpointer.stop();
        // The subscriber runs on the committer's thread, and may have held the last reference.
        for thread in self.threads.drain(..).filter(|other| other.thread().id() != thread::current().id()) {
            drop(thread.join());
        }
        drop(self.store.close_database());
    }
}
