//! What the world does by itself as time passes.

use std::{io, time::Duration};

use tokio::time::{Instant, sleep};
use tokio_util::sync::CancellationToken;

use super::World;

const LEADERBOARD_WRITE_INTERVAL: Duration = Duration::from_secs(2);
const TICK: Duration = Duration::from_millis(100);
const BULLETIN_INTERVAL: Duration = Duration::from_secs(1);
const SWEEP_INTERVAL_MS: u64 = 10 * 60_000;

impl World {
    pub async fn keep_up(&self, stop: &CancellationToken) {
        tokio::join!(self.keep_leaderboard_written(stop), self.keep_time(stop));
    }

    pub(super) async fn write_leaderboard(&self) -> io::Result<()> {
        let Some(standings) = self.leaderboard.take_changes() else { return Ok(()) };
        self.store.write_leaderboard(standings).await.inspect_err(|_| self.leaderboard.mark_changed())
    }

    async fn keep_leaderboard_written(&self, stop: &CancellationToken) {
        let mut failing = false;
        while !stop.is_cancelled() {
            let outcome = self.write_leaderboard().await;
            if let (Err(error), false) = (&outcome, failing) {
                tracing::error!(%error, "the leaderboard can't be written; it is tried again until it can");
            }
            failing = outcome.is_err();
            stop.run_until_cancelled(sleep(LEADERBOARD_WRITE_INTERVAL)).await;
        }
    }

    async fn keep_time(&self, stop: &CancellationToken) {
        let (mut swept_at_ms, mut bulletin_at) = (0, Instant::now());
        while !stop.is_cancelled() {
            self.leaderboard.turn_to(self.today());
            self.advance_the_siege().await;
            if bulletin_at.elapsed() >= BULLETIN_INTERVAL {
                self.send_bulletin();
                self.probe_a_failing_disk().await;
                bulletin_at = Instant::now();
            }
            let now_ms = self.clock.now_ms();
            if now_ms.abs_diff(swept_at_ms) >= SWEEP_INTERVAL_MS {
                self.sweep(now_ms).await;
                swept_at_ms = now_ms;
            }
            stop.run_until_cancelled(sleep(TICK)).await;
        }
    }

    /// Or with nobody playing, the server would never learn that it is healthy again.
    async fn probe_a_failing_disk(&self) {
        if self.store.commits_fail() {
            drop(self.store.commit_edits(self.archive.probe()).await);
        }
    }

    async fn sweep(&self, now_ms: u64) {
        let mut deal = self.deal();
        deal.crumble_old_risen(now_ms);
        deal.release_deserted_risen(now_ms);
        deal.clear_old_letters(now_ms);
        deal.lift_expired_sanctions(now_ms);
        // If it fails, the next sweep finds the same.
        drop(deal.commit().await);
    }
}
