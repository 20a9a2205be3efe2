//! Documents, versions and transactions. This module knows no feature.
//!
//! The state is a set of [`Document`]s, each with a key and a version. Features read them through [`Storage`], and
//! change them by committing a [`Transaction`]. A [`Backend`] keeps them: [`files`] needs no service, and several servers can share
//! [`postgres`].

mod alarm;
mod backend;
mod collection;
mod document;
mod dump;
pub mod files;
mod message;
mod place;
pub mod postgres;
mod query;
#[cfg(test)]
mod tests;
mod transaction;

use std::{io, pin::pin, sync::Arc, time::Duration};
use tokio::{
    sync::{Mutex, MutexGuard},
    time::timeout,
};

pub use backend::{Backend, Committed, Health, Pending, StorageError, Subscriber};
pub use collection::Collection;
pub use document::{AnyDocument, Document, Entry, FileDocument, Key, List, Stored, Version, id_of, key_of};
pub use dump::{Census, RawDocument};
pub use message::{Heard, LISTENERS, Listener, Message, Recipients};
pub use query::{Listing, Query, Row, Wanted};
pub use transaction::{Notice, Transaction, Write};

const LOCK_POLL_INTERVAL: Duration = Duration::from_millis(250);

/// The typed face of a [`Backend`].
#[derive(Clone)]
pub struct Storage(Arc<dyn Backend>);

impl Storage {
    pub fn new(backend: Arc<dyn Backend>) -> Self {
        Self(backend)
    }

    pub async fn get<D: Document>(&self, key: &Key) -> Result<Option<Stored<D>>, StorageError> {
        self.0.get(D::COLLECTION, key.clone()).await?.map(|found| typed(key.clone(), found)).transpose()
    }

    /// Returns whether a document exists, even one that can't be read.
    pub async fn exists<D: Document>(&self, key: &Key) -> Result<bool, StorageError> {
        self.0.exists(D::COLLECTION, key.clone()).await
    }

    /// Reads the documents in a stretch of a list.
    pub async fn documents<D: Document>(&self, query: Query) -> Result<Vec<Stored<D>>, StorageError> {
        let listing = self.0.list(query, Wanted { documents: true, total: false }).await?;
        listing.rows.into_iter().map(Row::into_stored).collect()
    }

    /// Reads the entries in a stretch of a list, without their documents.
    pub async fn rows(&self, query: Query) -> Result<Vec<Row>, StorageError> {
        Ok(self.0.list(query, Wanted::default()).await?.rows)
    }

    pub async fn count(&self, query: Query) -> Result<u64, StorageError> {
        Ok(self.0.list(query.take(0), Wanted { total: true, documents: false }).await?.total)
    }

    pub async fn list(&self, query: Query, wanted: Wanted) -> Result<Listing, StorageError> {
        self.0.list(query, wanted).await
    }

    /// Returns a number that no document of the collection has had.
    pub async fn next_id<D: Document>(&self) -> Result<u64, StorageError> {
        self.next_ids::<D>(1).await
    }

    /// Returns the first of `count` such numbers in a row.
    pub async fn next_ids<D: Document>(&self, count: u64) -> Result<u64, StorageError> {
        self.0.next_ids(D::COLLECTION, count).await
    }

    /// Puts a document into `transaction` under a new number, and returns that number.
    pub async fn add<D: Document>(&self, transaction: &mut Transaction, document: D) -> Result<u64, StorageError> {
        let id = self.next_id::<D>().await?;
        transaction.put::<D>(key_of(id), document);
        Ok(id)
    }

    /// Makes a transaction durable, and returns the version that its documents now have.
    pub async fn commit(&self, transaction: Transaction) -> Result<Version, StorageError> {
        self.0.commit(transaction).await
    }

    /// Commits a transaction whose outcome nobody needs to know. It is skipped if many commits are waiting.
    pub fn commit_soon(&self, transaction: Transaction) {
        if !self.0.is_behind() {
            drop(self.0.commit(transaction));
        }
    }

    /// Waits for a lock that is held over commits. It gives up while the database is away, because a commit whose answer was
    /// lost keeps its lock until the database is back.
    pub async fn wait_for<'a>(&self, lock: &'a Mutex<()>) -> Result<MutexGuard<'a, ()>, StorageError> {
        let mut locking = pin!(lock.lock());
        loop {
            match timeout(LOCK_POLL_INTERVAL, &mut locking).await {
                Ok(guard) => return Ok(guard),
                Err(_) if self.health().database_is_away => return Err(io::Error::other("the database is away").into()),
                Err(_) => {}
            }
        }
    }

    /// Writes a document's file now, whatever has happened to the file. `latest` is the latest committed state.
    pub async fn rewrite_file<D: FileDocument>(&self, latest: &Stored<D>) -> Result<(), StorageError> {
        self.0.write_file(D::COLLECTION, latest.key.clone(), Some(latest.document.clone())).await
    }

    /// Returns once a document's file is current, or is gone if the document is.
    pub async fn update_file<D: FileDocument>(&self, key: &Key) -> Result<(), StorageError> {
        self.0.write_file(D::COLLECTION, key.clone(), None).await
    }

    pub fn update_file_soon<D: FileDocument>(&self, key: &Key) {
        self.0.write_file_soon(D::COLLECTION, key.clone());
    }

    pub fn subscribe(&self, subscriber: Subscriber) {
        self.0.subscribe(subscriber);
    }

    pub fn health(&self) -> Health {
        self.0.health()
    }
}

impl Row {
    /// Returns the document of a row that was read with one.
    pub fn into_stored<D: Document>(self) -> Result<Stored<D>, StorageError> {
        typed(self.key, self.document.ok_or_else(|| io::Error::other("a list was read without its documents"))?)
    }
}

fn typed<D: Document>(key: Key, (version, document): (Version, AnyDocument)) -> Result<Stored<D>, StorageError> {
    let mismatch = |_| io::Error::other(format!("a document was taken for one of the collection {}", D::COLLECTION));
    Ok(Stored { key, version, document: document.downcast().map_err(mismatch)? })
}
