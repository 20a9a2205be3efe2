//! The lane of the transactions that replace one document and touch nothing else, which nearly every move is. A batch of
//! them is one `UPDATE`, and takes no lock but those of its rows.

use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::{
    failure,
    lane::{Kind, Lane},
    plan::Replacement,
    shared::Request,
};
use crate::storage::StorageError;

pub static KIND: Kind = Kind {
    name: "solo",
    statements: &["CALL harvest_commit_solo($1, $2, $3, $4, $5, $6, $7, NULL)"],
    health: |shared| &shared.solo,
    listens: false,
};

const BATCH_MAX: usize = 512;
/// A batch this large means a busy server, where a short pause makes the next batch larger and so cheaper for each move.
const CROWD: usize = 16;
const PAUSE: Duration = Duration::from_millis(2);
/// While the database refuses commits, an empty batch is sent this often to find out when it takes them again.
const PROBE_INTERVAL: Duration = Duration::from_secs(1);

pub async fn run(mut lane: Lane<Replacement>) {
    loop {
        let mut batch = Vec::new();
        if lane.health().away.is_on() {
            lane.stay_connected().await;
        }
        if lane.health().refused.is_on() {
            drop(timeout(PROBE_INTERVAL, lane.queue.recv_many(&mut batch, BATCH_MAX)).await);
        } else if lane.queue.recv_many(&mut batch, BATCH_MAX).await == 0 {
            return;
        }
        let is_crowded = (CROWD..BATCH_MAX).contains(&batch.len());
        commit(&mut lane, batch).await;
        if is_crowded {
            sleep(PAUSE).await;
        }
    }
}

async fn commit(lane: &mut Lane<Replacement>, batch: Vec<Request<Replacement>>) {
    let plans = || batch.iter().map(|request| &request.plan);
    let collections: Vec<&str> = plans().map(|plan| plan.collection).collect();
    let keys: Vec<&str> = plans().map(|plan| &*plan.key).collect();
    let expected: Vec<i64> = plans().map(|plan| plan.expected).collect();
    let bodies: Vec<&str> = plans().map(|plan| &*plan.body).collect();
    let verdicts = lane.commit(&[&collections, &keys, &expected, &bodies], keys.len()).await;
    match verdicts.and_then(|verdicts| verdicts.ok_or_else(failure::away)).map_err(StorageError::from) {
        Ok(verdicts) => {
            for (request, verdict) in batch.into_iter().zip(verdicts) {
                request.publish(&lane.shared, verdict)();
            }
        }
        Err(error) => batch.into_iter().for_each(|request| request.refuse(&error)),
    }
}
