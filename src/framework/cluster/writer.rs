//! The [`Writer`] stores what has become of a server's seats and rooms. Of several changes of one, only the last is written,
//! and what can't be written is tried again until it can.

use std::time::Duration;

use foldhash::HashMap;
use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use tokio::{
    sync::{Notify, oneshot},
    time::sleep,
};

use super::{
    rooms::{self, Occupant, Room},
    seats::Holder,
};
use crate::{
    framework::Services,
    rules::Nickname,
    storage::{StorageError, Transaction, key_of},
};

const WRITES_AT_ONCE: usize = 64;
const RETRY_INTERVAL: Duration = Duration::from_millis(250);

/// The changes that are yet to be written.
#[derive(Default)]
pub struct Writer {
    state: Mutex<State>,
    wake: Notify,
}

/// What has happened to the seat or the occupancy that has some token.
#[derive(Clone)]
pub enum Change {
    Holder(Holder),
    Released(Nickname),
    Occupant(Occupant),
    Left(Room),
}

#[derive(Default)]
struct State {
    unwritten: HashMap<u64, Change>,
    /// Everyone who is in a room, in case they have to be written again.
    occupants: HashMap<u64, Occupant>,
    waiting: Vec<oneshot::Sender<()>>,
}

impl Writer {
    pub fn note(&self, token: u64, change: Change) {
        let mut state = self.state.lock();
        match &change {
            Change::Occupant(occupant) => drop(state.occupants.insert(token, occupant.clone())),
            Change::Left(_) => drop(state.occupants.remove(&token)),
            Change::Holder(_) | Change::Released(_) => {}
        }
        state.unwritten.insert(token, change);
        self.wake.notify_one();
    }

    /// Puts everyone back into their rooms, after the other servers have taken this one for dead.
    pub fn write_again(&self) {
        let State { unwritten, occupants, .. } = &mut *self.state.lock();
        unwritten.extend(occupants.iter().map(|(token, occupant)| (*token, Change::Occupant(occupant.clone()))));
        self.wake.notify_one();
    }

    /// Waits until each change that is noted by now has been tried.
    pub async fn written(&self) {
        let (done, is_done) = oneshot::channel();
        self.state.lock().waiting.push(done);
        self.wake.notify_one();
        drop(is_done.await);
    }

    pub async fn run(&self, services: &Services) {
        loop {
            self.wake.notified().await;
            let (changes, waiting) = {
                let mut state = self.state.lock();
                (std::mem::take(&mut state.unwritten), std::mem::take(&mut state.waiting))
            };
            let attempt = |(token, change): (u64, Change)| async move {
                write(services, token, change.clone()).await.err().map(|_| (token, change))
            };
            let outcomes: Vec<_> = stream::iter(changes).map(attempt).buffer_unordered(WRITES_AT_ONCE).collect().await;
            drop(waiting);
            let mut has_failed = false;
            for (token, change) in outcomes.into_iter().flatten() {
                self.state.lock().unwritten.entry(token).or_insert(change);
                has_failed = true;
            }
            if has_failed {
                sleep(RETRY_INTERVAL).await;
                self.wake.notify_one();
            }
        }
    }
}

async fn write(services: &Services, token: u64, change: Change) -> Result<(), StorageError> {
    let mut transaction = Transaction::default();
    let own_seat = async |player: &Nickname| {
        Ok::<_, StorageError>(
            services.storage.get::<Holder>(player.key()).await?.filter(|holder| holder.token == token),
        )
    };
    match change {
        Change::Holder(holder) => {
            let Some(stored) = own_seat(&holder.nickname).await? else { return Ok(()) };
            transaction.replace::<Holder>(&stored, holder);
        }
        Change::Released(player) => {
            let Some(stored) = own_seat(&player).await? else { return Ok(()) };
            transaction.remove(&stored);
            rooms::announce(&mut transaction, Room::audience_of(&player));
        }
        Change::Occupant(occupant) => {
            rooms::announce(&mut transaction, occupant.room.clone());
            transaction.put::<Occupant>(key_of(token), occupant);
        }
        Change::Left(room) => {
            rooms::announce(&mut transaction, room);
            transaction.discard::<Occupant>(key_of(token));
        }
    }
    services.storage.commit(transaction).await.map(drop)
}
