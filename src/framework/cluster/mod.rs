//! What makes several servers one world. A server has a [`Cluster`] only if its world is on a database.
//!
//! Whatever a server's connections are doing that other servers must know of is a transient document: who holds a hero's
//! `seats`, and who is in `rooms`. Each makes its server listen to a topic, so a message that is `relay`ed reaches only the
//! servers that need it. The `writer` keeps those documents up to date, so no move waits for them.

pub(super) mod allowance;
pub(super) mod missed;
pub(super) mod relay;
pub mod rooms;
pub(super) mod seats;
mod writer;

use std::{
    fs::File,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use tokio::sync::Notify;

use super::{Services, players, presence};
use crate::storage::{Collection, Heard, Message, Recipients, StorageError, Transaction, postgres::PostgresBackend};
use relay::Reception;
use writer::Writer;

pub(super) const COLLECTIONS: &[Collection] = &[
    Collection::of::<seats::Holder>().transient(),
    Collection::of::<rooms::Occupant>().transient(),
    Collection::of::<allowance::Allowance>().transient(),
];
/// A player waits no longer for something that only concerns the other servers.
pub(super) const PATIENCE: Duration = Duration::from_secs(2);
const RECEPTIONS: &[Reception] = &[
    Reception::of::<seats::Eviction>(),
    Reception::of::<rooms::RoomHasChanged>(),
    Reception::of_push::<players::AccountHasChanged>(),
];
const NEW_CONTENT: &str = "new_content";
const UPKEEP_INTERVAL: Duration = Duration::from_secs(60);

/// One server's part in a world that has several.
pub struct Cluster {
    pub backend: Arc<PostgresBackend>,
    id: u64,
    writer: Writer,
    pub(super) missed: missed::Missed,
    pub(super) content_may_be_new: Notify,
    online_elsewhere: AtomicU64,
    /// This keeps other servers out of the state directory.
    _lock: Option<File>,
}

impl Cluster {
    pub(super) fn new(backend: Arc<PostgresBackend>, id: u64, lock: Option<File>) -> Self {
        Self {
            backend,
            id,
            writer: Writer::default(),
            missed: missed::Missed::default(),
            content_may_be_new: Notify::new(),
            online_elsewhere: AtomicU64::new(0),
            _lock: lock,
        }
    }

    pub(super) fn online_elsewhere(&self) -> u64 {
        self.online_elsewhere.load(Ordering::Relaxed)
    }

    pub(super) fn set_online_elsewhere(&self, count: u64) {
        self.online_elsewhere.store(count, Ordering::Relaxed);
    }
}

/// Waits a short while for the other servers to be told where this one's players are now.
pub async fn settle(services: &Services) {
    if let Some(cluster) = services.cluster.as_ref().filter(|_| !services.storage.health().saving_fails) {
        drop(tokio::time::timeout(PATIENCE, cluster.writer.written()).await);
    }
}

/// Stores the content that all servers are to play by, and tells them.
pub(super) async fn publish_content(services: &Services, content: &str) -> Result<(), StorageError> {
    let (Some(cluster), mut transaction) = (&services.cluster, Transaction::default()) else { return Ok(()) };
    cluster.backend.publish(content).await?;
    let (kind, body, to) = (NEW_CONTENT, String::new(), Recipients::All);
    transaction.relay(move || Message { kind, body, to, is_echoed: true, is_lasting: false });
    if let Err(error) = services.storage.commit(transaction).await {
        tracing::warn!(%error, "the content is published, but the other servers were not told. Reload each of them.");
    }
    Ok(())
}

/// Begins to hear the other servers. Every feature has started by now.
pub(super) async fn listen(services: &Services) -> Result<(), StorageError> {
    let (Some(cluster), listener) = (&services.cluster, services.latest.clone()) else { return Ok(()) };
    let hear = move |heard| {
        let services = listener.read().upgrade();
        Box::pin(async move { if let Some(services) = services { hear(services, heard).await } else { Ok(()) } }) as _
    };
    cluster.backend.listen(Box::new(hear)).await
}

/// Runs beside the players until it is cancelled.
pub async fn run(services: &Services) {
    let Some(cluster) = &services.cluster else { return };
    let keep_up = async {
        loop {
            presence::count(services).await;
            drop(allowance::forget_full_ones(services).await);
            tokio::time::sleep(UPKEEP_INTERVAL).await;
        }
    };
    tokio::join!(cluster.writer.run(services), cluster.missed.run(services), keep_up);
}

async fn hear(services: Arc<Services>, heard: Heard) -> Result<(), StorageError> {
    if let Some(cluster) = &services.cluster
        && !matches!(&heard, Heard::Message { kind, .. } if kind != NEW_CONTENT)
    {
        cluster.content_may_be_new.notify_one();
    }
    match heard {
        Heard::Message { kind, body, version } => {
            let declared = services.registry.features.iter().flat_map(|feature| feature.receptions);
            // A kind that is not known comes from a newer server.
            let Some(reception) = RECEPTIONS.iter().chain(declared).find(|known| known.kind == kind) else {
                return Ok(());
            };
            (reception.receive)(services, body, version).await
        }
        Heard::Gap { was_dropped } => {
            if let Some(cluster) = services.cluster.as_ref().filter(|_| was_dropped) {
                cluster.writer.write_again();
                services.online.broadcast(&(Arc::new(players::MessagesWereMissed) as _), None);
            }
            presence::count(&services).await;
            // One feature's failure must not leave the others out of date.
            let mut outcome = Ok(());
            for feature in services.registry.features {
                if let Some(read_again) = feature.read_again {
                    outcome = outcome.and(read_again(&services).await);
                }
            }
            outcome
        }
    }
}
