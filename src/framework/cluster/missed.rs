//! [`Missed`] holds the lasting pushes whose players have left, until they have been made up for.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use parking_lot::Mutex;
use tokio::{sync::Notify, time::sleep};

use crate::{
    account::Account,
    framework::{Push, Services},
    rules::Nickname,
    storage::StorageError,
};

const RETRY_INTERVAL: Duration = Duration::from_millis(250);

/// The pushes that are yet to be made up for, oldest first. None comes while the database is away, so they are few.
#[derive(Default)]
pub struct Missed {
    queue: Mutex<VecDeque<(Nickname, Arc<dyn Push>)>>,
    wake: Notify,
}

impl Missed {
    pub fn note(&self, player: Nickname, push: Arc<dyn Push>) {
        self.queue.lock().push_back((player, push));
        self.wake.notify_one();
    }

    pub async fn run(&self, services: &Services) {
        loop {
            self.wake.notified().await;
            self.make_up_for_all(services).await;
        }
    }

    /// Returns once the queue is empty, however long the database is away.
    pub async fn make_up_for_all(&self, services: &Services) {
        loop {
            let Some((player, push)) = self.queue.lock().pop_front() else { return };
            if let Err(StorageError::Failed(_) | StorageError::Conflict) = make_up(services, &player, &*push).await {
                self.queue.lock().push_front((player, push));
                sleep(RETRY_INTERVAL).await;
            }
        }
    }
}

async fn make_up(services: &Services, player: &Nickname, push: &dyn Push) -> Result<(), StorageError> {
    if let Some(account) = services.storage.get::<Account>(player.key()).await?
        && !push.speaker().is_some_and(|speaker| account.radio.ignores(speaker))
        && let Some(make_up) = push.missed(services, &account)
    {
        make_up.await?;
    }
    Ok(())
}
