//! Messages between servers. A [`Relayed`] value travels as JSON, and the feature that sends it declares its [`Reception`].
//!
//! Servers of two versions run side by side during an upgrade. A message that one of them can't read is skipped, and that
//! server reads again whatever it keeps in memory.

use std::{io, sync::Arc};

use futures_util::future::BoxFuture;
use serde::{Serialize, de::DeserializeOwned};

use super::rooms::Room;
use crate::{
    framework::{Push, Services, print_json, push},
    storage::{Message, Recipients, StorageError, Transaction, Version},
};

/// A value that can be sent to other servers.
pub trait Relayed: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The name by which other servers know it, so it never changes.
    const KIND: &'static str;
}

/// A message that is not a push, and so is for the server itself.
pub trait Handled: Relayed {
    /// Takes the message in. It may read, but it must not wait for a commit. `version` is that of the message's transaction.
    fn handle(self, services: &Services, version: Version) -> impl Future<Output = Result<(), StorageError>> + Send;
}

/// What a server does with one kind of message.
pub struct Reception {
    pub(super) kind: &'static str,
    pub(super) receive: Receive,
}

type Receive = fn(Arc<Services>, String, Version) -> BoxFuture<'static, Result<(), StorageError>>;

impl Reception {
    pub const fn of<M: Handled>() -> Self {
        Self {
            kind: M::KIND,
            receive: |services, body, version| {
                Box::pin(async move { read::<M>(&services, M::KIND, &body)?.handle(&services, version).await })
            },
        }
    }

    /// Declares a push, which goes to those of its audience who are on this server.
    pub const fn of_push<P: Push + Relayed>() -> Self {
        Self {
            kind: P::KIND,
            receive: |services, body, _| {
                let received = read::<(_, P)>(&services, P::KIND, &body);
                let received = received.map(|(audience, push)| push::receive(&services, audience, Arc::new(push)));
                Box::pin(std::future::ready(received))
            },
        }
    }
}

/// Has a message sent, once `transaction` is durable, to the other servers that have someone in any of some rooms. `make`
/// returns the rooms and the message, and is called only on a database.
pub fn relay<M: Handled>(transaction: &mut Transaction, make: impl FnOnce() -> (Vec<Room>, M) + Send + Sync + 'static) {
    transaction.relay(|| {
        let (rooms, message) = make();
        to_rooms(M::KIND, &rooms, &message)
    });
}

pub(in crate::framework) fn to_rooms(kind: &'static str, rooms: &[Room], body: &impl Serialize) -> Message {
    let to = Recipients::Listeners(rooms.iter().map(Room::topic).collect());
    Message { kind, body: print_json(body), to, is_echoed: false, is_lasting: false }
}

fn read<T: DeserializeOwned>(services: &Services, kind: &str, body: &str) -> Result<T, StorageError> {
    serde_json::from_str(body).map_err(|error| {
        if let Some(omitted) = services.disk_log_budget.spend() {
            tracing::warn!(kind, %error, omitted, "another server's message can't be read. Is that server of another version?");
        }
        io::Error::other(error).into()
    })
}
