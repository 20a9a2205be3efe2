//! What players share: who is online, the leaderboards, and the messages between them.

mod leaderboard;
mod online;
mod push;

use std::time::Duration;

use tokio_util::sync::CancellationToken;

pub use leaderboard::{Leaderboard, Row, Top};
pub use online::{Online, Seat, Who};
pub use push::Push;

use crate::store::{Standing, Store};

const LEADERBOARD_WRITE_INTERVAL: Duration = Duration::from_secs(1);

pub struct World {
    pub store: Store,
    pub online: Online,
    pub leaderboard: Leaderboard,
}

impl World {
    pub fn new(store: Store, standings: Vec<Standing>) -> Self {
        Self { store, online: Online::default(), leaderboard: Leaderboard::new(standings) }
    }

    /// Ranks a record that is already durable, and tells everyone if it is the best.
    pub fn announce(&self, standing: Standing) -> u64 {
        let rank = self.leaderboard.submit(standing.clone());
        if rank == 1 {
            self.online.broadcast(Push::Record(standing), None);
        }
        rank
    }

    /// Keeps the leaderboard's file current until `stop`.
    pub async fn keep_leaderboard_written(&self, stop: &CancellationToken) {
        let mut failing = false;
        while stop.run_until_cancelled(tokio::time::sleep(LEADERBOARD_WRITE_INTERVAL)).await.is_some() {
            let outcome = self.write_leaderboard().await;
            if let (Err(error), false) = (&outcome, failing) {
                tracing::error!(%error, "the leaderboard can't be written; trying again every second");
            }
            failing = outcome.is_err();
        }
    }

    pub async fn write_leaderboard(&self) -> std::io::Result<()> {
        let Some(standings) = self.leaderboard.take_changes() else { return Ok(()) };
        self.store.write_leaderboard(standings).await.inspect_err(|_| self.leaderboard.mark_changed())
    }
}
