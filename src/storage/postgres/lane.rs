//! A [`Lane`] is a connection that commits one batch at a time, and always finds out what has become of it.
//!
//! Each batch has a number, which is stored with its verdicts in the same transaction. After a lost answer the lane connects
//! again, and begins a new session. That returns the last batch that was committed, and makes the old connection's call fail
//! if it has not committed by then.

use std::{io, sync::Arc, time::Duration};

use tokio::{
    sync::{Notify, mpsc},
    time::{Instant, sleep, timeout},
};
use tokio_postgres::{Client, Error, Statement, error::SqlState, types::ToSql};
use tokio_util::task::AbortOnDropHandle;

use super::{
    failure::{self, in_time},
    shared::{LaneHealth, Request, Shared},
    target::PATIENCE,
};

const OPEN: &str = "INSERT INTO harvest_receipts (server, lane, session) VALUES ($1, $2, nextval('harvest_numbers'))
    ON CONFLICT (server, lane) DO UPDATE SET session = excluded.session, used_at = now() RETURNING session, batch, verdicts";
/// Past this many waiting commits, another is refused.
const QUEUE_MAX: usize = 1 << 16;
/// A batch gets this much more time for each of its rows, so that even a huge one commits in the end.
const TIME_PER_ROW: Duration = Duration::from_micros(500);
const RECONNECT_INTERVAL: Duration = Duration::from_millis(250);
/// A batch that was not committed is sent this often at most, and only while its players have not waited long.
const TRIES: usize = 4;
const RETRY_TIME: Duration = Duration::from_secs(3);

/// One argument of a statement.
pub type Argument<'a> = &'a (dyn ToSql + Sync);

/// What tells one kind of lane from the other.
pub struct Kind {
    pub name: &'static str,
    /// The first of these commits a batch. Its first arguments are the server, the session and the batch's number.
    pub statements: &'static [&'static str],
    pub health: fn(&Shared) -> &LaneHealth,
    /// Whether it is woken by other servers' messages.
    pub listens: bool,
}

/// A queue of commits, and the connection that they go through.
pub struct Lane<P> {
    pub shared: Arc<Shared>,
    pub queue: mpsc::Receiver<Request<P>>,
    /// It is notified of messages, and of the end of the connection.
    pub wake: Arc<Notify>,
    kind: &'static Kind,
    link: Option<Link>,
    batch: i64,
}

/// An open connection of a lane.
pub struct Link {
    pub client: Client,
    pub statements: Vec<Statement>,
    pub opened_at: Instant,
    session: i64,
    _task: AbortOnDropHandle<()>,
}

/// The last batch that a lane has committed.
struct Receipt {
    batch: i64,
    verdicts: Vec<i64>,
}

impl<P> Lane<P> {
    pub fn new(shared: Arc<Shared>, kind: &'static Kind) -> (Self, mpsc::Sender<Request<P>>) {
        let (sender, queue) = mpsc::channel(QUEUE_MAX);
        (Self { shared, queue, wake: Arc::default(), kind, link: None, batch: 0 }, sender)
    }

    pub fn link(&self) -> io::Result<&Link> {
        self.link.as_ref().filter(|link| !link.client.is_closed()).ok_or_else(failure::away)
    }

    pub fn health(&self) -> &LaneHealth {
        (self.kind.health)(&self.shared)
    }

    pub fn disconnect(&mut self) {
        self.link = None;
    }

    /// Returns once the lane has a connection. Meanwhile it refuses whatever is waiting.
    pub async fn stay_connected(&mut self) {
        if self.link().is_err() {
            self.reconnect().await;
        }
    }

    /// Commits a batch, and returns its verdicts if the procedure has given any. After an error, nothing was committed.
    pub async fn commit(&mut self, batch: &[Argument<'_>], rows: usize) -> io::Result<Option<Vec<i64>>> {
        let (began_at, patience) = (Instant::now(), PATIENCE + TIME_PER_ROW * rows.try_into().unwrap_or(u32::MAX));
        if self.link().is_err() {
            self.connect().await?;
        }
        for _ in (0..TRIES).take_while(|tries| *tries == 0 || began_at.elapsed() < RETRY_TIME) {
            self.batch += 1;
            let outcome = {
                let link = self.link()?;
                let heading: [Argument; 3] = [&self.shared.admission.server, &link.session, &self.batch];
                let arguments = [&heading, batch].concat();
                timeout(patience, async { link.client.query_one(link.statement(0), &arguments).await?.try_get(0) })
                    .await
            };
            match outcome {
                Ok(Ok(verdicts)) => {
                    self.health().refused.clear("the database takes commits again");
                    return Ok(verdicts);
                }
                Ok(Err(error)) if error.code() == Some(&SqlState::T_R_DEADLOCK_DETECTED) => continue,
                Ok(Err(error)) if failure::is_a_rollback(&error) => return Err(self.note_refusal(error)),
                Ok(Err(error)) => tracing::warn!(error = failure::describe(&error), "a commit's answer was lost"),
                Err(_) => self.note_absence(&failure::no_answer()),
            }
            let receipt = self.reconnect().await;
            if receipt.batch == self.batch {
                return Ok(Some(receipt.verdicts));
            }
        }
        Err(failure::away())
    }

    pub fn note_refusal(&self, error: Error) -> io::Error {
        let error = failure::to_io(error);
        self.health().refused.raise(&error, "the database refuses commits, so players' changes are refused too");
        error
    }

    pub fn note_absence(&self, error: &io::Error) {
        self.health().away.raise(error, "the database is away; changes are refused until it is back");
    }

    async fn reconnect(&mut self) -> Receipt {
        loop {
            if let Ok(receipt) = self.connect().await {
                return receipt;
            }
            while let Ok(request) = self.queue.try_recv() {
                request.refuse(&failure::away().into());
            }
            sleep(RECONNECT_INTERVAL).await;
        }
    }

    async fn connect(&mut self) -> io::Result<Receipt> {
        self.link = None;
        let (link, receipt) = in_time(open(&self.shared, self.kind, &self.wake)).await.inspect_err(|error| {
            self.note_absence(error);
        })?;
        self.link = Some(link);
        self.health().away.clear("the database is back");
        Ok(receipt)
    }
}

impl Link {
    /// Returns one of the statements of the lane's [`Kind`].
    #[expect(clippy::indexing_slicing, reason = "the numbers are constants beside the list of statements")]
    pub fn statement(&self, number: usize) -> &Statement {
        &self.statements[number]
    }
}

async fn open(shared: &Shared, kind: &Kind, wake: &Arc<Notify>) -> Result<(Link, Receipt), Error> {
    let (server, (client, task)) = (shared.admission.server, shared.target.connect(Some(wake.clone())).await?);
    let (task, mut statements) = (AbortOnDropHandle::new(task), Vec::new());
    if kind.listens {
        client.batch_execute(&format!("LISTEN harvest_{server}")).await?;
        // Whatever was sent while nobody listened is looked for now.
        wake.notify_one();
    }
    for statement in kind.statements {
        statements.push(client.prepare(statement).await?);
    }
    let row = client.query_one(OPEN, &[&server, &kind.name]).await?;
    let link = Link { session: row.try_get(0)?, client, statements, opened_at: Instant::now(), _task: task };
    Ok((link, Receipt { batch: row.try_get(1)?, verdicts: row.try_get(2)? }))
}
