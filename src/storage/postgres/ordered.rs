//! The lane of the transactions that the whole world commits in one order. The same task hears the other servers' messages
//! and sends the heartbeats, so a server learns of its own commits and of everyone else's in that order.
//!
//! Messages are rows of a table. A notification only says that there are some, so losing one delays them until the next
//! heartbeat at the latest.

use std::{collections::VecDeque, io, sync::atomic::Ordering, time::Duration};

use tokio::time::{Instant, sleep_until, timeout, timeout_at};
use tokio_postgres::{Error, Row};

use super::{
    failure::{self, in_time},
    lane::{Kind, Lane},
    membership::SILENCE,
    plan::Step,
    schema::{self, MIGRATIONS},
    shared::{Request, Shared},
    target::PATIENCE,
};
use crate::storage::{Committed, Heard, StorageError, Write, collection};

pub static KIND: Kind = Kind {
    name: "ordered",
    statements: &[
        "CALL harvest_commit_ordered($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, NULL)",
        "SELECT id, subject, version, collection, key, body FROM harvest_messages
            WHERE server = $1 AND id > $2 ORDER BY id LIMIT $3",
        "SELECT harvest_heartbeat($1, $2, make_interval(secs => $3)), schema_version, content_version FROM harvest_world",
    ],
    health: |shared| &shared.ordered,
    listens: true,
};

/// These are the places of the last two statements.
const READ_MESSAGES: usize = 1;
const HEARTBEAT: usize = 2;
const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(3);
/// A batch holds the world's lock, so it is kept short.
const BATCH_MAX: usize = 128;
const MESSAGES_AT_ONCE: i64 = 256;

/// The lane, and what it has yet to hear.
struct Ordered {
    lane: Lane<Vec<Step>>,
    unread: VecDeque<Unread>,
    /// Whether the table may have more than `unread`.
    has_more: bool,
    /// Whether the listener is yet to be told of a gap, and if so whether this server was dropped.
    gap: Option<bool>,
    /// A listener that has failed is not told of a gap again before this.
    gap_at: Instant,
    heartbeat_at: Instant,
}

/// A row of `harvest_messages`.
struct Unread {
    id: i64,
    subject: String,
    version: i64,
    collection: String,
    key: String,
    body: Option<String>,
}

pub async fn run(lane: Lane<Vec<Step>>) {
    // Whatever was read before the listener was set may be out of date by then.
    let (gap, now) = (Some(false), Instant::now());
    let mut this = Ordered { lane, unread: VecDeque::new(), has_more: true, gap, gap_at: now, heartbeat_at: now };
    loop {
        this.lane.stay_connected().await;
        let mut batch = Vec::new();
        tokio::select! {
            biased;
            () = sleep_until(this.heartbeat_at) => this.send_heartbeat().await,
            count = this.lane.queue.recv_many(&mut batch, BATCH_MAX) => if count == 0 { return },
            () = this.lane.wake.notified() => {}
        }
        if batch.is_empty() {
            this.has_more = true;
            this.catch_up().await;
        } else {
            this.commit(batch).await;
        }
    }
}

impl Ordered {
    /// Each caller is answered once this server has heard all that was committed before, so a retry is planned on fresh state.
    async fn commit(&mut self, batch: Vec<Request<Vec<Step>>>) {
        let mut verdicts = self.send(&batch).await;
        if matches!(verdicts, Ok(None)) {
            self.send_heartbeat().await;
            verdicts = self.send(&batch).await;
        }
        let verdicts =
            match verdicts.and_then(|verdicts| verdicts.ok_or_else(failure::away)).map_err(StorageError::from) {
                Ok(verdicts) => verdicts,
                Err(error) => return batch.into_iter().for_each(|request| request.refuse(&error)),
            };
        self.has_more = true;
        if !self.hear_before(verdicts.iter().copied().find(|version| *version > 0).unwrap_or(0)).await {
            // Those messages will now be heard after later commits.
            self.note_gap();
        }
        let shared = self.lane.shared.clone();
        let answers: Vec<_> =
            batch.into_iter().zip(verdicts).map(|(request, verdict)| request.publish(&shared, verdict)).collect();
        self.catch_up().await;
        for answer in answers {
            answer();
        }
    }

    async fn send(&mut self, batch: &[Request<Vec<Step>>]) -> io::Result<Option<Vec<i64>>> {
        if let Some(dismissal) = self.lane.shared.dismissal.get() {
            return Err(io::Error::other(dismissal.clone()));
        }
        let steps = || batch.iter().flat_map(|request| &request.plan);
        let verbs: Vec<&str> = steps().map(|step| step.verb).collect();
        let collections: Vec<&str> = steps().map(|step| step.collection).collect();
        let keys: Vec<&str> = steps().map(|step| &*step.key).collect();
        let numbers: Vec<Option<i64>> = steps().map(|step| step.number).collect();
        let lows: Vec<&[u8]> = steps().map(|step| &*step.low).collect();
        let highs: Vec<&[u8]> = steps().map(|step| &*step.high).collect();
        let texts: Vec<Option<&str>> = steps().map(|step| step.text.as_deref()).collect();
        self.lane.commit(&[&verbs, &collections, &keys, &numbers, &lows, &highs, &texts], verbs.len()).await
    }

    /// Hears every message, and then of a gap if there has been one.
    async fn catch_up(&mut self) {
        let shared = self.lane.shared.clone();
        if self.hear_before(i64::MAX).await
            && let Some(listener) = shared.listener.get().filter(|_| self.gap_at <= Instant::now())
            && let Some(was_dropped) = self.gap.take()
        {
            // Reading everything again may take longer than a server may be silent.
            let mut hearing = listener(Heard::Gap { was_dropped });
            let heard = loop {
                match timeout_at(self.heartbeat_at, &mut hearing).await {
                    Ok(heard) => break heard,
                    Err(_) => self.send_heartbeat().await,
                }
            };
            if heard.is_err() {
                self.note_gap();
                self.gap_at = self.heartbeat_at;
            }
        }
    }

    /// Hears the messages whose ids are below `bound`, and returns whether they could be read.
    async fn hear_before(&mut self, bound: i64) -> bool {
        let shared = self.lane.shared.clone();
        while shared.listener.get().is_some() {
            if self.unread.is_empty() && self.has_more && self.read_messages().await.is_err() {
                self.lane.disconnect();
                return false;
            }
            let is_due = self.unread.front().is_some_and(|message| message.id < bound);
            let Some(message) = is_due.then(|| self.unread.pop_front()).flatten() else { break };
            let id = message.id;
            if message.subject == "gap" || hear(&shared, message).await.is_err() {
                self.note_gap();
            }
            shared.last_read.store(id, Ordering::Relaxed);
        }
        true
    }

    async fn read_messages(&mut self) -> io::Result<()> {
        let (link, shared) = (self.lane.link()?, &self.lane.shared);
        let (server, last_read) = (shared.admission.server, shared.last_read.load(Ordering::Relaxed));
        let read = async {
            let rows =
                link.client.query(link.statement(READ_MESSAGES), &[&server, &last_read, &MESSAGES_AT_ONCE]).await?;
            rows.iter().map(Unread::of).collect::<Result<VecDeque<_>, _>>()
        };
        self.unread = in_time(read).await?;
        self.has_more = self.unread.len() as i64 == MESSAGES_AT_ONCE;
        Ok(())
    }

    fn note_gap(&mut self) {
        self.gap = self.gap.or(Some(false));
    }

    async fn send_heartbeat(&mut self) {
        self.heartbeat_at = Instant::now() + HEARTBEAT_INTERVAL;
        let Ok(link) = self.lane.link() else { return };
        let (shared, admission) = (&self.lane.shared, &self.lane.shared.admission);
        // After an outage of the database everyone has been silent, and gets time to come back.
        let patience = (link.opened_at.elapsed() >= SILENCE).then_some(SILENCE.as_secs_f64());
        let beat = async {
            let last_read = shared.last_read.load(Ordering::Relaxed);
            let row =
                link.client.query_one(link.statement(HEARTBEAT), &[&admission.server, &last_read, &patience]).await?;
            let is_member: bool = row.try_get(0)?;
            if let Err(problem) = check_fitness(shared, row.try_get(1)?, row.try_get(2)?) {
                drop(shared.dismissal.set(problem));
            } else if !is_member {
                tracing::warn!("the other servers have taken this one for dead, so it joins them again");
                self.gap = Some(true);
                link.client
                    .execute("SELECT harvest_join($1, $2)", &[&admission.server, &admission.description])
                    .await?;
            }
            Ok(())
        };
        match timeout(PATIENCE, beat).await {
            Ok(Ok(())) => self.lane.health().refused.clear("the database takes commits again"),
            Ok(Err(error)) if failure::is_a_rollback(&error) => drop(self.lane.note_refusal(error)),
            Ok(Err(_)) => self.lane.disconnect(),
            Err(_) => {
                self.lane.note_absence(&failure::no_answer());
                self.lane.disconnect();
            }
        }
    }
}

impl Unread {
    fn of(row: &Row) -> Result<Self, Error> {
        Ok(Self {
            id: row.try_get(0)?,
            subject: row.try_get(1)?,
            version: row.try_get(2)?,
            collection: row.try_get(3)?,
            key: row.try_get(4)?,
            body: row.try_get(5)?,
        })
    }
}

/// Fails if the world has moved on to a schema or to content that this server doesn't have.
fn check_fitness(shared: &Shared, schema_version: i32, content_version: i64) -> Result<(), crate::textfile::Problem> {
    schema::check(&shared.target, schema_version, MIGRATIONS)?;
    if content_version == shared.admission.content_version {
        return Ok(());
    }
    let problem = shared.target.problem("has been given other content, while this server was out of touch");
    Err(problem.remedy("Start this server again, and it will play by that content."))
}

async fn hear(shared: &Shared, message: Unread) -> Result<(), StorageError> {
    let (Unread { key, body, .. }, version) = (&message, message.version.cast_unsigned());
    if message.subject != "mirror" {
        let Some(listener) = shared.listener.get() else { return Ok(()) };
        return listener(Heard::Message { kind: message.key, body: message.body.unwrap_or_default(), version }).await;
    }
    // A newer server may mirror a collection that this one doesn't have.
    let Ok(collection) = collection::named(&shared.collections, &message.collection) else { return Ok(()) };
    let document = body.as_ref().map(|body| collection.read_row(key, body)).transpose()?;
    let write = Write { collection: collection.name, key: key.as_str().into(), document, same_entries: false };
    shared.publish(Committed { version, writes: vec![write], notices: Vec::new() });
    Ok(())
}
