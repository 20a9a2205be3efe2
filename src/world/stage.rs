//! Showing a player to their watchers. The player never waits: a watcher who falls behind skips frames.

use std::sync::{Arc, OnceLock};

use tokio::sync::broadcast::{Receiver, Sender};

use crate::{
    rules::{Event, Nickname, Survivor},
    store::{Account, Radio},
};

pub const FRAMES_KEPT: usize = 16;

/// It costs nothing until someone watches.
#[derive(Default)]
pub struct Stage(OnceLock<Sender<Arc<Frame>>>);

/// All that a watcher's task is given.
#[derive(Debug)]
pub struct Frame {
    pub nickname: Nickname,
    /// Without the daily run: a player who is on it seems to be at the base.
    pub survivor: Survivor,
    pub in_daily: bool,
    pub events: Vec<Event>,
    pub radio: Arc<Radio>,
    pub sequence: u64,
}

impl Frame {
    pub fn of(account: &Account, events: &[Event]) -> Self {
        let (in_daily, in_catacombs) = (account.survivor.in_daily, account.survivor.in_catacombs);
        let survivor = Survivor {
            daily: None,
            in_daily: false,
            in_catacombs: in_catacombs && !in_daily,
            ..account.survivor.clone()
        };
        let (nickname, radio) = (account.nickname.clone(), account.radio.clone());
        Self { nickname, survivor, in_daily, events: events.to_vec(), radio, sequence: account.sequence }
    }

    /// Whether the player is on a hunt or in their ordinary run.
    pub fn is_out(&self) -> bool {
        is_out(&self.survivor)
    }
}

impl Stage {
    /// Also returns how many are watching now.
    pub fn admit(&self) -> (Receiver<Arc<Frame>>, u64) {
        (self.0.get_or_init(|| Sender::new(FRAMES_KEPT)).subscribe(), self.watchers())
    }

    pub fn watchers(&self) -> u64 {
        self.0.get().map_or(0, Sender::receiver_count) as u64
    }

    pub(super) fn show(&self, before: &Account, after: &Account, events: &[Event]) {
        let Some(sender) = self.0.get().filter(|sender| sender.receiver_count() > 0) else { return };
        let public = is_out(&before.survivor) || is_out(&after.survivor);
        if public || before.survivor.in_daily != after.survivor.in_daily || before.radio != after.radio {
            drop(sender.send(Arc::new(Frame::of(after, if public { events } else { &[] }))));
        }
    }
}

fn is_out(survivor: &Survivor) -> bool {
    survivor.hunt.is_some() || survivor.in_catacombs && !survivor.in_daily
}
