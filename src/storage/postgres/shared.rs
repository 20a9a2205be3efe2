//! [`Shared`] is what the back end and its two lanes have in common, and a [`Request`] is a commit that waits for a lane.

use std::sync::{OnceLock, atomic::AtomicI64};

use tokio::sync::{SetOnce, oneshot};

use super::{Target, membership::Admission};
use crate::{
    storage::{Collection, Committed, Listener, Notice, StorageError, Subscriber, Version, Write, alarm::Alarm},
    textfile::Problem,
};

/// One server's standing with the database.
pub struct Shared {
    pub target: Target,
    pub collections: Vec<Collection>,
    pub admission: Admission,
    pub subscriber: OnceLock<Subscriber>,
    pub listener: OnceLock<Listener>,
    /// The id of the last message that has been heard.
    pub last_read: AtomicI64,
    pub solo: LaneHealth,
    pub ordered: LaneHealth,
    /// Why this server can no longer be part of the world.
    pub dismissal: SetOnce<Problem>,
}

/// How one lane is doing.
#[derive(Default)]
pub struct LaneHealth {
    /// It is on while the lane has no connection, and can't get one.
    pub away: Alarm,
    /// It is on while the database refuses what the lane sends, as it does when its disk is full.
    pub refused: Alarm,
}

/// A transaction in a lane's queue, with what is sent of it.
pub struct Request<P> {
    pub plan: P,
    pub writes: Vec<Write>,
    pub notices: Vec<Notice>,
    pub answer: oneshot::Sender<Result<Version, StorageError>>,
}

impl Shared {
    pub fn is_away(&self) -> bool {
        self.solo.away.is_on() || self.ordered.away.is_on()
    }

    pub fn publish(&self, committed: Committed) {
        if let Some(subscriber) = self.subscriber.get() {
            subscriber(committed);
        }
    }
}

impl<P> Request<P> {
    /// Tells the subscriber of the transaction if it has been committed, and returns what gives the caller their answer.
    pub fn publish(self, shared: &Shared, verdict: i64) -> impl FnOnce() + use<P> {
        let (version, answer) = (verdict.cast_unsigned(), self.answer);
        if version > 0 {
            shared.publish(Committed { version, writes: self.writes, notices: self.notices });
        }
        move || drop(answer.send(if version > 0 { Ok(version) } else { Err(StorageError::Conflict) }))
    }

    pub fn refuse(self, error: &StorageError) {
        drop(self.answer.send(Err(error.clone())));
    }
}
