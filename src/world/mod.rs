//! What players share: who is online, the leaderboards, the post, the market, the risen and sieges.

mod archive;
mod commons;
mod deal;
mod eviction;
mod indexed;
mod leaderboard;
mod market;
mod moderation;
mod news;
mod online;
mod paging;
mod post;
mod push;
mod ranking;
mod replays;
mod risen;
mod siege;
mod stage;
mod upkeep;

use anyhow::Context;
use parking_lot::Mutex;
use tokio::sync::RwLock;

pub use archive::Archive;
pub use deal::Deal;
pub use eviction::{Dismissal, Eviction};
pub use leaderboard::{Leaderboards, Row, Top};
pub use market::Aisle;
pub use moderation::Term;
pub use online::{Defender, Listing, Online, Seat};
pub use paging::Paged;
pub use post::Mailing;
pub use push::{Push, SiegeCall};
pub use siege::{Bulletin, Outlook, Timetable};
pub use stage::{FRAMES_KEPT, Frame, Stage};

use crate::{
    clock::Clock,
    config::Config,
    content::Content,
    rules::{Rules, catacombs::Leaderboard, catacombs::daily::Day},
    store::{Findings, OnDamage, Standing, Store, entry::Story},
    textfile::Problem,
};
use commons::Commons;

pub struct World {
    pub store: Store,
    pub online: Online,
    pub leaderboard: Leaderboards,
    pub archive: Archive,
    pub clock: Clock,
    rules: Rules,
    timetable: Timetable,
    commons: Mutex<Commons>,
    /// Shots hold it for reading, and whatever changes the gate for writing.
    gate_lock: RwLock<()>,
}

/// Why the world says no.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rebuff {
    /// With `own`, it is the sender's share that is full.
    PostFull {
        mailing: Mailing,
        own: bool,
        most: u64,
    },
    TooManyReports,
    NoSuchLot,
    TooManyLots {
        most: u64,
    },
    NoSuchRow,
    NoReplay,
    ReplayHidden,
}

impl World {
    pub fn open(config: &Config, content: &Content, on_damage: OnDamage) -> Result<(Self, Findings), Problem> {
        let (store, mut findings) = Store::open(&config.state_dir, on_damage)?;
        let (shelves, now_ms) = (std::mem::take(&mut findings.shelves), config.clock.now_ms());
        let world = Self {
            store,
            online: Online::default(),
            leaderboard: Leaderboards::new(std::mem::take(&mut findings.standings)),
            archive: Archive::of(&shelves, content, now_ms),
            clock: config.clock.clone(),
            rules: content.rules.clone(),
            timetable: config.siege.timetable(),
            commons: Mutex::new(Commons::of(&shelves)),
            gate_lock: RwLock::new(()),
        };
        world.leaderboard.turn_to(world.today());
        world.schedule_after(now_ms);
        Ok((world, findings))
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

    pub fn today(&self) -> Day {
        Day::of(self.clock.now_ms())
    }

    /// Ranks a row that is already durable, and tells everyone if it is a run's and the best.
    /// `None` if its leaderboard is no longer kept.
    pub async fn announce(&self, standing: Standing) -> Option<u64> {
        self.keeps(standing.ladder).then_some(())?;
        let (rank, nickname, score) = (self.leaderboard.submit(&standing), standing.nickname.clone(), standing.score);
        let story = match standing.ladder {
            Leaderboard::Runs(difficulty) if rank == 1 => Story::Record { nickname, difficulty, score },
            Leaderboard::Daily(day) if rank == 1 && day == self.today() => Story::DailyRecord { nickname, day, score },
            _ => return Some(rank),
        };
        let mut deal = self.deal();
        deal.break_news(story);
        // The record stands even if its news can't be kept.
        drop(deal.commit().await);
        self.online.broadcast(Push::Record(standing), None);
        Some(rank)
    }
}
