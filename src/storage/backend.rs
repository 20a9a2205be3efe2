//! [`Backend`] is the one trait behind which documents are kept, and [`StorageError`] says why a call failed.

use std::{io, sync::Arc};

use futures_util::future::BoxFuture;

use super::{AnyDocument, Key, Listing, Notice, Query, Transaction, Version, Wanted, Write};
use crate::textfile::Problem;

/// What every call of a back end returns. Dropping it is safe at any point: a commit happens whole or not at all.
pub type Pending<'a, T> = BoxFuture<'a, Result<T, StorageError>>;

/// A function that hears of each transaction once it is durable and can be read, in the order of the commits, and
/// before the caller of the commit does. It must not block.
pub type Subscriber = Box<dyn Fn(Committed) + Send + Sync>;

/// A place where documents are kept.
pub trait Backend: Send + Sync {
    /// Reads the latest committed state of a document.
    fn get(&self, collection: &'static str, key: Key) -> Pending<'_, Option<(Version, AnyDocument)>>;

    /// Returns whether a document exists, even one that can't be read.
    fn exists(&self, collection: &'static str, key: Key) -> Pending<'_, bool>;

    /// Reads a stretch of a list, with every commit that has been answered by now.
    fn list(&self, query: Query, wanted: Wanted) -> Pending<'_, Listing>;

    /// Returns the first of `count` numbers in a row. They are above every key that the collection has had, and none is given
    /// twice.
    fn next_ids(&self, collection: &'static str, count: u64) -> Pending<'_, u64>;

    /// Makes a transaction durable, and returns the version that its documents now have. The transaction is queued by the call
    /// itself, so it commits even if nobody waits for it.
    fn commit(&self, transaction: Transaction) -> Pending<'_, Version>;

    /// Returns whether so many commits are waiting that those which can be done without should be skipped.
    fn is_behind(&self) -> bool {
        false
    }

    /// Brings the file of a document up to date, if it has one. With `even_if_current`, the file is written from that
    /// document, which is the latest state, whatever has happened to the file since it was read.
    fn write_file(&self, collection: &'static str, key: Key, even_if_current: Option<AnyDocument>) -> Pending<'_, ()>;

    /// Does the same as [`Self::write_file`], without anyone waiting for it.
    fn write_file_soon(&self, collection: &'static str, key: Key);

    /// Sets the one subscriber.
    fn subscribe(&self, subscriber: Subscriber);

    fn health(&self) -> Health;
}

/// A transaction that has just become durable.
pub struct Committed {
    pub version: Version,
    pub writes: Vec<Write>,
    pub notices: Vec<Notice>,
}

/// How a back end is doing, for the operator.
#[derive(Clone, Copy, Debug)]
pub struct Health {
    /// Whether commits or checkpoints are failing. It clears by itself when the disk works again.
    pub saving_fails: bool,
    /// Whether that is because PostgreSQL can't be reached.
    pub database_is_away: bool,
    /// The size of what is committed and not yet in the files.
    pub journal_bytes: u64,
}

/// Why a read or a commit did not succeed. In every case nothing was changed.
#[derive(Clone, Debug, thiserror::Error)]
pub enum StorageError {
    /// Another transaction changed something that this one depends on. It can be tried again on fresh documents.
    #[error("something else changed the same documents at that moment")]
    Conflict,
    /// A document is there and can't be read.
    #[error(transparent)]
    Unreadable(Arc<Problem>),
    /// The disk or the database has failed.
    #[error(transparent)]
    Failed(Arc<io::Error>),
}

impl From<io::Error> for StorageError {
    fn from(error: io::Error) -> Self {
        Self::Failed(Arc::new(error))
    }
}

impl From<Problem> for StorageError {
    fn from(problem: Problem) -> Self {
        Self::Unreadable(Arc::new(problem))
    }
}
