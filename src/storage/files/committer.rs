//! The [`Committer`] is the one thread that commits: it takes all that is waiting, and syncs once.

use std::{
    io,
    sync::{
        Arc, OnceLock,
        mpsc::{self, RecvTimeoutError},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use tokio::sync::oneshot;

use super::{
    checkpointer::{Checkpointer, JOURNAL_CHECKPOINT_BYTES},
    commit::{self, Verdict},
    staging::Reach,
    stopping,
    store::Store,
};
use crate::storage::{Committed, Subscriber, Transaction};

/// From this size on, commits wait for a checkpoint, and are refused if none makes room.
pub const JOURNAL_MAX_BYTES: u64 = 384 << 20;
const WAIT_FOR_ROOM: Duration = Duration::from_secs(3);
const PROBE_INTERVAL: Duration = Duration::from_secs(1);
const BATCH_MAX: usize = 2048;
/// A batch this large means a busy server, where a short pause before the next saves the processor time of several
/// syncs.
const CROWD: u32 = 24;
const PAUSE_FOR_EACH: Duration = Duration::from_micros(25);
const PAUSE_MAX: Duration = Duration::from_millis(3);

/// The way to the thread. Its queue needs no bound of its own, because a player has one commit in it at a time.
pub struct Committer {
    queue: mpsc::Sender<Request>,
    subscriber: Arc<OnceLock<Subscriber>>,
}

enum Request {
    Commit(Transaction, oneshot::Sender<Verdict>),
    /// The thread drops the sender when it has ended.
    Stop(oneshot::Sender<()>),
}

struct Worker {
    store: Arc<Store>,
    checkpointer: Checkpointer,
    subscriber: Arc<OnceLock<Subscriber>>,
    journal_max_bytes: u64,
    transactions: Vec<Transaction>,
    answers: Vec<oneshot::Sender<Verdict>>,
}

impl Committer {
    pub fn start(
        store: Arc<Store>,
        checkpointer: Checkpointer,
        journal_max_bytes: u64,
    ) -> io::Result<(Self, JoinHandle<()>)> {
        let ((queue, requests), subscriber) = (mpsc::channel(), Arc::new(OnceLock::new()));
        let committer = Self { queue, subscriber: subscriber.clone() };
        let (transactions, answers) = Default::default();
        let worker = Worker { store, checkpointer, subscriber, journal_max_bytes, transactions, answers };
        Ok((committer, thread::Builder::new().name("journal".into()).spawn(move || worker.run(requests))?))
    }

    pub fn subscribe(&self, subscriber: Subscriber) {
        drop(self.subscriber.set(subscriber));
    }

    /// Queues a transaction at once. It commits whether or not anyone waits for the answer.
    pub fn commit(&self, mut transaction: Transaction) -> impl Future<Output = Verdict> + use<> {
        transaction.keep_last_writes();
        let (answer, answered) = oneshot::channel();
        drop(self.queue.send(Request::Commit(transaction, answer)));
        async { answered.await.unwrap_or_else(|_| Err(stopping().into())) }
    }

    /// Ends the thread. The future is ready after the last commit, and any later commit fails.
    pub fn stop(&self) -> impl Future<Output = ()> + use<> {
        let (answer, answered) = oneshot::channel();
        drop(self.queue.send(Request::Stop(answer)));
        async { drop(answered.await) }
    }
}

impl Worker {
    fn run(mut self, requests: mpsc::Receiver<Request>) {
        let (mut stop, mut probe_at) = (None, Instant::now());
        while stop.is_none() {
            let first = if self.store.commits_fail() {
                requests.recv_timeout(probe_at.saturating_duration_since(Instant::now()))
            } else {
                requests.recv().map_err(RecvTimeoutError::from)
            };
            if matches!(first, Err(RecvTimeoutError::Disconnected)) {
                return;
            }
            for request in first.into_iter().chain(requests.try_iter()).take(BATCH_MAX) {
                match request {
                    Request::Commit(transaction, answer) => {
                        self.transactions.push(transaction);
                        self.answers.push(answer);
                    }
                    Request::Stop(answer) => {
                        stop = Some(answer);
                        break;
                    }
                }
            }
            let (crowd, was_failing) = (self.answers.len() as u32, self.store.commits_fail());
            while !self.transactions.is_empty() {
                self.commit_batch();
            }
            // Without probes, a server on which nobody plays would never learn that it is healthy again.
            if self.store.commits_fail() && (!was_failing || probe_at <= Instant::now()) {
                if was_failing && self.has_room() {
                    commit::probe(&self.store);
                }
                probe_at = Instant::now() + PROBE_INTERVAL;
            }
            if crowd >= CROWD {
                thread::sleep(PAUSE_MAX.min(PAUSE_FOR_EACH * crowd));
            }
        }
    }

    fn commit_batch(&mut self) {
        let was_small = self.store.health().journal_bytes < JOURNAL_CHECKPOINT_BYTES;
        let verdicts = commit::commit(&self.store, &self.transactions, self.wait_for_room());
        if was_small && self.store.health().journal_bytes >= JOURNAL_CHECKPOINT_BYTES {
            self.checkpointer.hurry();
        }
        let done = self.transactions.drain(..verdicts.len()).zip(self.answers.drain(..verdicts.len()));
        for ((Transaction { writes, notices, .. }, answer), verdict) in done.zip(verdicts) {
            if let Ok(version) = verdict {
                // A removed document's key can't be used again until its file is gone.
                for write in writes.iter().filter(|write| write.document.is_none()) {
                    if self.store.folder(write.collection).is_some() {
                        self.checkpointer.write_file_soon(write.collection, write.key.clone());
                    }
                }
                if let Some(subscriber) = self.subscriber.get() {
                    subscriber(Committed { version, writes, notices });
                }
            }
            drop(answer.send(verdict));
        }
    }

    fn has_room(&self) -> bool {
        self.store.health().journal_bytes < self.journal_max_bytes
    }

    fn wait_for_room(&self) -> Reach {
        if self.has_room() {
            return Reach::Everything;
        }
        self.checkpointer.hurry();
        let start = Instant::now();
        while !self.has_room() {
            if self.store.alarms.journal.is_on() || start.elapsed() > WAIT_FOR_ROOM {
                let error = io::Error::other("the journal is full, and no checkpoint has made room");
                commit::raise_journal_alarm(&self.store, &error);
                return Reach::Nothing(error.into());
            }
            thread::sleep(Duration::from_millis(1));
        }
        Reach::Everything
    }
}
