//! The one thread that writes the players' and the world's files: those that are asked for, and checkpoints in between.

use std::{
    io,
    sync::{
        Arc,
        atomic::Ordering,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use tokio::sync::oneshot;

use super::{
    Outcome, ask,
    committer::JOURNAL_CHECKPOINT_BYTES,
    ledger::{Checkpoint, Ledger, MANY_FILES},
};
use crate::rules::nickname::Key;

/// With the time that one may take, this keeps every file under a minute old.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(20);
/// A commit's sync waits behind a checkpoint's, so a checkpoint goes in small, spaced steps for as
/// long as it has time.
const GENTLE_TIME: Duration = Duration::from_secs(15);
const GENTLE_FILES: usize = 32;
const GENTLE_PAUSE: Duration = Duration::from_millis(15);
const RETRY_PAUSE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Filer(mpsc::Sender<Errand>);

enum Errand {
    File(Key, Option<oneshot::Sender<Outcome>>),
    Hurry,
    /// Everything that is committed by now.
    Checkpoint(oneshot::Sender<Outcome>),
}

struct Worker {
    ledger: Arc<Ledger>,
    checkpoint: Option<Checkpoint>,
    began_at: Instant,
    due_at: Instant,
    hurried: bool,
    failing: bool,
}

impl Filer {
    pub fn start(ledger: Arc<Ledger>) -> io::Result<Self> {
        let ((queue, errands), now) = (mpsc::channel(), Instant::now());
        let due_at = now + CHECKPOINT_INTERVAL;
        let worker = Worker { ledger, checkpoint: None, began_at: now, due_at, hurried: false, failing: false };
        thread::Builder::new().name("files".into()).spawn(move || worker.run(&errands))?;
        Ok(Self(queue))
    }

    pub async fn write(&self, key: Key) -> Outcome {
        ask(&self.0, |answer| Errand::File(key, Some(answer))).await
    }

    pub fn write_soon(&self, key: Key) {
        drop(self.0.send(Errand::File(key, None)));
    }

    pub async fn checkpoint(&self) -> Outcome {
        ask(&self.0, Errand::Checkpoint).await
    }

    pub fn hurry(&self) {
        drop(self.0.send(Errand::Hurry));
    }
}

impl Worker {
    fn run(mut self, errands: &mpsc::Receiver<Errand>) {
        loop {
            match errands.recv_timeout(self.due_at.saturating_duration_since(Instant::now())) {
                Ok(first) => self.serve([first].into_iter().chain(errands.try_iter()).take(MANY_FILES)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            if self.due_at <= Instant::now() {
                self.take_a_step();
            }
        }
    }

    fn serve(&mut self, errands: impl Iterator<Item = Errand>) {
        let (mut asked, mut waiting_for_all) = (Vec::new(), Vec::new());
        for errand in errands {
            match errand {
                Errand::File(key, answer) => asked.push((key, answer)),
                Errand::Checkpoint(answer) => waiting_for_all.push(answer),
                Errand::Hurry => {
                    self.hurried = true;
                    self.due_at =
                        self.due_at.min(if self.failing { self.began_at + RETRY_PAUSE } else { Instant::now() });
                }
            }
        }
        let mut keys: Vec<Key> = asked.iter().map(|(key, _)| key.clone()).collect();
        keys.sort_unstable();
        keys.dedup();
        let failures = self.ledger.write_files(&keys);
        for (key, answer) in asked.into_iter().filter_map(|(key, answer)| Some((key, answer?))) {
            drop(answer.send(failures.get(&key).cloned().map_or(Ok(()), Err)));
        }
        if !waiting_for_all.is_empty() {
            // One that is under way would miss what has been committed since it began.
            (self.checkpoint, self.began_at) = (None, Instant::now());
            let outcome = self.ledger.checkpoint();
            self.note_end(&outcome);
            waiting_for_all.into_iter().for_each(|answer| drop(answer.send(outcome.clone())));
        }
    }

    fn take_a_step(&mut self) {
        let mut checkpoint = self.checkpoint.take().unwrap_or_else(|| {
            self.began_at = Instant::now();
            self.ledger.begin_checkpoint()
        });
        let gentle = !self.hurried && self.began_at.elapsed() < GENTLE_TIME;
        if self.ledger.advance(&mut checkpoint, if gentle { GENTLE_FILES } else { MANY_FILES }) {
            self.checkpoint = Some(checkpoint);
            self.due_at = Instant::now() + if gentle { GENTLE_PAUSE } else { Duration::ZERO };
            return;
        }
        let (files, outcome) = (checkpoint.files, self.ledger.finish(checkpoint));
        tracing::debug!(files, time = ?self.began_at.elapsed(), "finished a checkpoint");
        self.note_end(&outcome);
    }

    fn note_end(&mut self, outcome: &Outcome) {
        self.ledger.checkpoints_fail.store(outcome.is_err(), Ordering::Relaxed);
        match (outcome, std::mem::replace(&mut self.failing, outcome.is_err())) {
            (Err(error), false) => {
                tracing::error!(%error, "a checkpoint failed; the journal keeps the changes until one works")
            }
            (Ok(()), true) => tracing::info!("checkpoints work again"),
            _ => {}
        }
        self.hurried = self.ledger.journal_bytes() >= JOURNAL_CHECKPOINT_BYTES;
        self.due_at = self.began_at + if self.hurried { RETRY_PAUSE } else { CHECKPOINT_INTERVAL };
    }
}
