//! The one thread that writes the journal: it takes all that is waiting, and syncs once.

use std::{
    io,
    sync::{Arc, atomic::Ordering, mpsc},
    thread,
    time::{Duration, Instant},
};

use tokio::sync::oneshot;

use super::{Account, Edit, Outcome, ask, filer::Filer, ledger::Ledger};

/// A checkpoint starts early from this size on.
pub const JOURNAL_CHECKPOINT_BYTES: u64 = 128 << 20;
/// From this size on, commits wait for a checkpoint, and are refused if none makes room.
const JOURNAL_MAX_BYTES: u64 = 384 << 20;
const WAIT_FOR_ROOM: Duration = Duration::from_secs(3);
const BATCH_MAX: usize = 2048;
/// A batch this large means a busy server, where a short pause before the next saves the processor
/// time of several syncs.
const CROWD: u32 = 24;
const PAUSE_FOR_EACH: Duration = Duration::from_micros(25);
const PAUSE_MAX: Duration = Duration::from_millis(3);

/// The queue needs no bound of its own: a player has one commit in it at a time.
pub struct Committer(mpsc::Sender<Order>);

enum Order {
    Commit(Option<Arc<Account>>, Vec<Edit>, oneshot::Sender<Outcome>),
    Stop(oneshot::Sender<()>),
}

struct Writer {
    ledger: Arc<Ledger>,
    filer: Filer,
    max_bytes: u64,
    failing: bool,
}

impl Committer {
    pub fn start(ledger: Arc<Ledger>, filer: Filer) -> io::Result<Self> {
        Self::with_limit(ledger, filer, JOURNAL_MAX_BYTES)
    }

    pub(super) fn with_limit(ledger: Arc<Ledger>, filer: Filer, max_bytes: u64) -> io::Result<Self> {
        let (queue, orders) = mpsc::channel();
        let writer = Writer { ledger, filer, max_bytes, failing: false };
        thread::Builder::new().name("journal".into()).spawn(move || writer.run(&orders))?;
        Ok(Self(queue))
    }

    pub async fn commit(&self, account: Option<Arc<Account>>, edits: Vec<Edit>) -> Outcome {
        ask(&self.0, |answer| Order::Commit(account, edits, answer)).await
    }

    /// Returns after the last commit; any later one fails.
    pub async fn stop(&self) {
        let (answer, answered) = oneshot::channel();
        drop(self.0.send(Order::Stop(answer)));
        drop(answered.await);
    }
}

impl Writer {
    fn run(mut self, orders: &mpsc::Receiver<Order>) {
        let (mut accounts, mut edits, mut answers, mut stop) = (Vec::new(), Vec::new(), Vec::new(), None);
        while stop.is_none()
            && let Ok(first) = orders.recv()
        {
            for order in [first].into_iter().chain(orders.try_iter()).take(BATCH_MAX) {
                match order {
                    Order::Commit(account, own_edits, answer) => {
                        accounts.extend(account);
                        edits.extend(own_edits);
                        answers.push(answer);
                    }
                    Order::Stop(answer) => stop = Some(answer),
                }
            }
            let outcome = if answers.is_empty() { Ok(()) } else { self.commit(&accounts, &edits) };
            let crowd = answers.len() as u32;
            answers.drain(..).for_each(|answer| drop(answer.send(outcome.clone())));
            accounts.clear();
            edits.clear();
            if crowd >= CROWD {
                thread::sleep(PAUSE_MAX.min(PAUSE_FOR_EACH * crowd));
            }
        }
    }

    fn commit(&mut self, accounts: &[Arc<Account>], edits: &[Edit]) -> Outcome {
        let was_small = self.ledger.journal_bytes() < JOURNAL_CHECKPOINT_BYTES;
        let outcome = self.wait_for_room().and_then(|()| self.ledger.commit(accounts, edits));
        if was_small && self.ledger.journal_bytes() >= JOURNAL_CHECKPOINT_BYTES {
            self.filer.hurry();
        }
        self.ledger.commits_fail.store(outcome.is_err(), Ordering::Relaxed);
        match (&outcome, std::mem::replace(&mut self.failing, outcome.is_err())) {
            (Err(error), false) => {
                tracing::error!(%error, "the journal can't be written: changes are refused until it can")
            }
            (Ok(()), true) => tracing::info!("the journal can be written again"),
            _ => {}
        }
        Ok(outcome?)
    }

    fn wait_for_room(&self) -> io::Result<()> {
        if self.ledger.journal_bytes() < self.max_bytes {
            return Ok(());
        }
        self.filer.hurry();
        let start = Instant::now();
        while self.ledger.journal_bytes() >= self.max_bytes {
            if self.failing || start.elapsed() > WAIT_FOR_ROOM {
                return Err(io::Error::other("the journal is full, and no checkpoint has made room"));
            }
            thread::sleep(Duration::from_millis(1));
        }
        Ok(())
    }
}
