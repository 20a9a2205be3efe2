//! What players share: who is online, the leaderboards, and the messages between them.

mod leaderboard;
mod online;
mod push;
mod ranking;

use std::{path::Path, time::Duration};

use anyhow::Context;
use tokio_util::sync::CancellationToken;

pub use leaderboard::{Leaderboard, Row, Top};
pub use online::{Online, Seat, Who};
pub use push::Push;

use crate::{
    document::Problem,
    store::{Findings, OnDamage, Standing, Store},
};

const LEADERBOARD_WRITE_INTERVAL: Duration = Duration::from_secs(2);

pub struct World {
    pub store: Store,
    pub online: Online,
    pub leaderboard: Leaderboard,
}

impl World {
    pub fn open(state_dir: &Path, on_damage: OnDamage) -> Result<(Self, Findings), Problem> {
        let (store, mut findings) = Store::open(state_dir, on_damage)?;
        let leaderboard = Leaderboard::new(std::mem::take(&mut findings.standings));
        Ok((Self { store, online: Online::default(), leaderboard }, findings))
    }

    /// Leaves the files alone as the truth.
    pub async fn close(&self) -> anyhow::Result<()> {
        let close = async {
            self.store.close().await?;
            // Whoever is still here may yet rank a record that they have just committed.
            let all_have_left = self.online.count() == 0;
            self.write_leaderboard().await?;
            if all_have_left {
                self.store.mark_stopped().await?;
            }
            anyhow::Ok(())
        };
        close.await.context(
            "the files could not be brought up to date. Nothing is lost: keep the journal with them, and the next \
             start will finish the job. The cause",
        )
    }

    /// Ranks a record that is already durable, and tells everyone if it is the best.
    pub fn announce(&self, standing: Standing) -> u64 {
        let rank = self.leaderboard.submit(&standing);
        if rank == 1 {
            self.online.broadcast(Push::Record(standing), None);
        }
        rank
    }

    /// Keeps the leaderboard's file current until `stop`.
    pub async fn keep_leaderboard_written(&self, stop: &CancellationToken) {
        let mut failing = false;
        while !stop.is_cancelled() {
            let outcome = self.write_leaderboard().await;
            if let (Err(error), false) = (&outcome, failing) {
                tracing::error!(%error, "the leaderboard can't be written; it is tried again until it can");
            }
            failing = outcome.is_err();
            stop.run_until_cancelled(tokio::time::sleep(LEADERBOARD_WRITE_INTERVAL)).await;
        }
    }

    async fn write_leaderboard(&self) -> std::io::Result<()> {
        let Some(standings) = self.leaderboard.take_changes() else { return Ok(()) };
        self.store.write_leaderboard(standings).await.inspect_err(|_| self.leaderboard.mark_changed())
    }
}
