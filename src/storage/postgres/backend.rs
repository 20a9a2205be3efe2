//! [`PostgresBackend`] is one server's way to the database: two lanes that commit, and a pool that reads.

use std::{
    future::ready,
    io,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use tokio::{
    sync::{mpsc::Sender, oneshot},
    time::timeout,
};
use tokio_util::task::AbortOnDropHandle;

use super::{
    Applicant, Member, Target, failure,
    lane::Lane,
    membership, ordered,
    plan::{self, Replacement, Step},
    reading::{Readers, column},
    shared::{Request, Shared},
    solo,
};
use crate::{
    storage::{
        AnyDocument, Backend, Collection, Health, Key, Listener, Listing, Pending, Query, StorageError, Subscriber,
        Transaction, Version, Wanted,
    },
    textfile::Problem,
};

/// A stop waits no longer for the database. The other servers then notice the silence.
const LEAVE_TIME: Duration = Duration::from_secs(3);

/// While this many commits wait for the ordered lane, those that nobody waits for are skipped.
const BACKLOG: usize = 1024;

type Verdict = Result<Version, StorageError>;

/// The back end that keeps everything in PostgreSQL, together with any number of other servers.
pub struct PostgresBackend {
    shared: Arc<Shared>,
    readers: Readers,
    solo: Sender<Request<Replacement>>,
    ordered: Sender<Request<Vec<Step>>>,
    lanes: [AbortOnDropHandle<()>; 2],
}

impl PostgresBackend {
    /// Makes or migrates the tables, and joins the world. It also returns the content that is published.
    pub async fn open(
        target: Target,
        collections: Vec<Collection>,
        applicant: Applicant<'_>,
    ) -> Result<(Arc<Self>, Option<String>), Problem> {
        let (admission, content) = membership::join(&target, applicant).await?;
        let (subscriber, listener, last_read, solo, ordered, dismissal) = Default::default();
        let shared = Arc::new(Shared {
            target,
            collections,
            admission,
            subscriber,
            listener,
            last_read,
            solo,
            ordered,
            dismissal,
        });
        let readers = Readers::new(shared.clone()).map_err(|error| shared.target.problem(error))?;
        let (solo_lane, solo) = Lane::new(shared.clone(), &solo::KIND);
        let (ordered_lane, ordered) = Lane::new(shared.clone(), &ordered::KIND);
        let lanes =
            [tokio::spawn(solo::run(solo_lane)), tokio::spawn(ordered::run(ordered_lane))].map(AbortOnDropHandle::new);
        Ok((Arc::new(Self { shared, readers, solo, ordered, lanes }), content))
    }

    pub fn target(&self) -> &Target {
        &self.shared.target
    }

    /// Sets the one listener, and returns once it has heard of a first gap. From then on, the subscriber also hears of
    /// other servers' writes to mirrored collections.
    pub async fn listen(&self, listener: Listener) -> Result<(), StorageError> {
        drop(self.shared.listener.set(listener));
        self.commit(Transaction::default()).await.map(drop)
    }

    /// Waits until this server can no longer be part of the world, and returns why.
    pub async fn dismissal(&self) -> Problem {
        self.shared.dismissal.wait().await.clone()
    }

    /// Reads the content that is published.
    pub async fn content(&self) -> Result<Option<String>, StorageError> {
        let rows = self.readers.query("SELECT content FROM harvest_world", &[]).await?;
        Ok(rows.first().map_or(Ok(None), |row| column(row, 0))?)
    }

    /// Publishes content that the running servers are to take on. So `content_version` stays, since a new one stops them.
    pub async fn publish(&self, content: &str) -> Result<(), StorageError> {
        self.readers.query("UPDATE harvest_world SET content = $1", &[&content]).await?;
        Ok(())
    }

    pub async fn members(&self) -> Result<Vec<Member>, StorageError> {
        let sql = "SELECT description, id = $1, extract(epoch FROM clock_timestamp() - seen_at)::bigint
            FROM harvest_servers ORDER BY description";
        let member = |row: &_| {
            let silent_for = Duration::from_secs(column::<i64>(row, 2)?.max(0).unsigned_abs());
            Ok(Member { description: column(row, 0)?, is_this_one: column(row, 1)?, silent_for })
        };
        self.readers.query(sql, &[&self.shared.admission.server]).await?.iter().map(member).collect()
    }

    /// Stops commits, and takes this server and its transient documents out of the world.
    pub async fn leave(&self) -> io::Result<()> {
        self.lanes.iter().for_each(AbortOnDropHandle::abort);
        let (server, last_read) = (self.shared.admission.server, self.shared.last_read.load(Ordering::Relaxed));
        let left =
            timeout(LEAVE_TIME, self.readers.query("SELECT harvest_leave($1, $2)", &[&server, &last_read])).await;
        left.map_err(|_| failure::no_answer())?.map(drop)
    }

    /// Queues a transaction at once. It commits whether or not anyone waits for the answer.
    fn enqueue(&self, mut transaction: Transaction) -> io::Result<oneshot::Receiver<Verdict>> {
        if self.shared.is_away() || self.shared.dismissal.initialized() {
            return Err(failure::away());
        }
        transaction.keep_last_writes();
        let (answer, answered) = oneshot::channel();
        let is_queued = if let Some(plan) = plan::replacement(&self.shared, &transaction)? {
            self.solo
                .try_send(Request { plan, writes: transaction.writes, notices: transaction.notices, answer })
                .is_ok()
        } else {
            let plan = plan::steps(&self.shared, &mut transaction)?;
            self.ordered
                .try_send(Request { plan, writes: transaction.writes, notices: transaction.notices, answer })
                .is_ok()
        };
        is_queued
            .then_some(answered)
            .ok_or_else(|| io::Error::other("the server is stopping or has too many commits waiting"))
    }
}

impl Backend for PostgresBackend {
    fn get(&self, collection: &'static str, key: Key) -> Pending<'_, Option<(Version, AnyDocument)>> {
        Box::pin(async move { self.readers.get(collection, &key).await })
    }

    fn exists(&self, collection: &'static str, key: Key) -> Pending<'_, bool> {
        Box::pin(async move { self.readers.exists(collection, &key).await })
    }

    fn list(&self, query: Query, wanted: Wanted) -> Pending<'_, Listing> {
        Box::pin(async move { self.readers.list(&query, wanted).await })
    }

    fn next_ids(&self, collection: &'static str, count: u64) -> Pending<'_, u64> {
        Box::pin(self.readers.next_ids(collection, count))
    }

    fn commit(&self, transaction: Transaction) -> Pending<'_, Version> {
        let answered = self.enqueue(transaction);
        Box::pin(async { answered?.await.unwrap_or_else(|_| Err(io::Error::other("the server is stopping").into())) })
    }

    fn is_behind(&self) -> bool {
        self.ordered.max_capacity() - self.ordered.capacity() >= BACKLOG
    }

    /// No document has a file here.
    fn write_file(&self, _: &'static str, _: Key, _: Option<AnyDocument>) -> Pending<'_, ()> {
        Box::pin(ready(Ok(())))
    }

    fn write_file_soon(&self, _: &'static str, _: Key) {}

    fn subscribe(&self, subscriber: Subscriber) {
        drop(self.shared.subscriber.set(subscriber));
    }

    fn health(&self) -> Health {
        let (shared, is_away) = (&self.shared, self.shared.is_away());
        let saving_fails = is_away || shared.solo.refused.is_on() || shared.ordered.refused.is_on();
        Health { saving_fails, database_is_away: is_away, journal_bytes: 0 }
    }
}
