//! The [`Checkpointer`] is the one thread that writes documents' files: those that are asked for, and checkpoints in
//! between.

use std::{
    io::{self, ErrorKind},
    sync::{
        Arc,
        mpsc::{self, RecvTimeoutError},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use tokio::sync::oneshot;

use super::{
    checkpoint::{self, Checkpoint, MANY_FILES},
    stopping,
    store::Store,
};
use crate::storage::{Key, StorageError};

/// A checkpoint starts early when the journal has this size.
pub const JOURNAL_CHECKPOINT_BYTES: u64 = 128 << 20;
/// With the time that a checkpoint may take, this keeps every file under a minute old.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(20);
/// A commit's sync waits behind a checkpoint's, so a checkpoint goes in small, spaced steps for as long as it has time.
const GENTLE_TIME: Duration = Duration::from_secs(15);
const GENTLE_FILES: usize = 32;
const GENTLE_PAUSE: Duration = Duration::from_millis(15);
const RETRY_PAUSE: Duration = Duration::from_secs(1);
const TRIM_INTERVAL: Duration = Duration::from_secs(1);

type Written = Result<(), Arc<io::Error>>;

/// The way to the thread.
#[derive(Clone)]
pub struct Checkpointer(mpsc::Sender<Request>);

enum Request {
    File(&'static str, Key, Option<oneshot::Sender<Written>>),
    /// This asks for a checkpoint of everything that is committed by now.
    Checkpoint(oneshot::Sender<Written>),
    Hurry,
    Stop,
}

struct Worker<'a> {
    store: &'a Store,
    checkpoint: Option<Checkpoint<'a>>,
    began_at: Instant,
    due_at: Instant,
    hurried: bool,
    stopped: bool,
}

impl Checkpointer {
    pub fn start(store: Arc<Store>) -> io::Result<(Self, JoinHandle<()>)> {
        let ((queue, requests), began_at) = (mpsc::channel(), Instant::now());
        let due_at = began_at + CHECKPOINT_INTERVAL;
        let work = move || {
            Worker { store: &store, checkpoint: None, began_at, due_at, hurried: false, stopped: false }.run(&requests)
        };
        Ok((Self(queue), thread::Builder::new().name("files".into()).spawn(work)?))
    }

    pub async fn write_file(&self, collection: &'static str, key: Key) -> Result<(), StorageError> {
        self.ask(|answer| Request::File(collection, key, Some(answer))).await
    }

    pub fn write_file_soon(&self, collection: &'static str, key: Key) {
        drop(self.0.send(Request::File(collection, key, None)));
    }

    pub async fn checkpoint(&self) -> Result<(), StorageError> {
        self.ask(Request::Checkpoint).await
    }

    /// Has a checkpoint begin now, and go at full speed.
    pub fn hurry(&self) {
        drop(self.0.send(Request::Hurry));
    }

    /// Ends the thread. A checkpoint under way is given up.
    pub fn stop(&self) {
        drop(self.0.send(Request::Stop));
    }

    async fn ask(&self, request: impl FnOnce(oneshot::Sender<Written>) -> Request) -> Result<(), StorageError> {
        let (answer, answered) = oneshot::channel();
        drop(self.0.send(request(answer)));
        answered.await.map_err(|_| stopping())?.map_err(StorageError::Failed)
    }
}

impl Worker<'_> {
    fn run(mut self, requests: &mpsc::Receiver<Request>) {
        let mut trim_at = Instant::now() + TRIM_INTERVAL;
        loop {
            match requests.recv_timeout(self.due_at.min(trim_at).saturating_duration_since(Instant::now())) {
                Ok(first) => self.serve([first].into_iter().chain(requests.try_iter()).take(MANY_FILES)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            if self.stopped {
                return;
            }
            if self.due_at <= Instant::now() {
                self.take_a_step();
            }
            if trim_at <= Instant::now() {
                checkpoint::trim_database_log(self.store);
                trim_at = Instant::now() + TRIM_INTERVAL;
            }
        }
    }

    fn serve(&mut self, requests: impl Iterator<Item = Request>) {
        let (mut asked, mut waiting_for_all) = (Vec::new(), Vec::new());
        for request in requests {
            match request {
                Request::File(collection, key, answer) => asked.push((collection, key, answer)),
                Request::Checkpoint(answer) => waiting_for_all.push(answer),
                Request::Stop => self.stopped = true,
                Request::Hurry => {
                    let failing = self.store.alarms.checkpoints.is_on();
                    self.hurried = true;
                    self.due_at = self.due_at.min(if failing { self.began_at + RETRY_PAUSE } else { Instant::now() });
                }
            }
        }
        for folder in &self.store.folders {
            let own: Vec<_> = asked.extract_if(.., |(collection, ..)| *collection == folder.collection.name).collect();
            let mut keys: Vec<Key> = own.iter().map(|(_, key, _)| key.clone()).collect();
            keys.sort_unstable();
            keys.dedup();
            let failures = folder.write_files(&keys);
            for (_, key, answer) in own {
                if let Some(answer) = answer {
                    drop(answer.send(failures.get(&key).cloned().map_or(Ok(()), Err)));
                }
            }
        }
        if !waiting_for_all.is_empty() {
            // A checkpoint that is under way would miss what has been committed since it began.
            (self.checkpoint, self.began_at) = (None, Instant::now());
            let written = Checkpoint::run(self.store);
            self.note_end(&written);
            for answer in waiting_for_all {
                drop(answer.send(written.clone()));
            }
        }
    }

    fn take_a_step(&mut self) {
        let mut checkpoint = self.checkpoint.take().unwrap_or_else(|| {
            self.began_at = Instant::now();
            Checkpoint::begin(self.store)
        });
        let gentle = !self.hurried && self.began_at.elapsed() < GENTLE_TIME;
        if checkpoint.advance(if gentle { GENTLE_FILES } else { MANY_FILES }) {
            self.checkpoint = Some(checkpoint);
            self.due_at = Instant::now() + if gentle { GENTLE_PAUSE } else { Duration::ZERO };
            return;
        }
        let (files, written) = (checkpoint.files, checkpoint.finish());
        tracing::debug!(files, time = ?self.began_at.elapsed(), "finished a checkpoint");
        self.note_end(&written);
    }

    fn note_end(&mut self, written: &Written) {
        let alarm = &self.store.alarms.checkpoints;
        match written {
            Ok(()) => alarm.clear("checkpoints work again"),
            // A backup or a check is reading the database, and a later checkpoint cuts the journal.
            Err(error) if error.kind() == ErrorKind::ResourceBusy => {}
            Err(error) => alarm.raise(error, "a checkpoint failed; the journal keeps the changes until one works"),
        }
        self.hurried = self.store.health().journal_bytes >= JOURNAL_CHECKPOINT_BYTES;
        self.due_at = self.began_at + if self.hurried { RETRY_PAUSE } else { CHECKPOINT_INTERVAL };
    }
}
