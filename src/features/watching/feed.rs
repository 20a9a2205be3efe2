//! The watched player's side: each of their public moves becomes a [`Frame`]. It costs nothing until someone watches.

use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::broadcast::{Receiver, Sender};

use super::relay::Elsewhere;
use crate::{
    account::{Account, Radio},
    features::outposts::Spectacle,
    framework::{Context, Seat, Values},
    rules::{Event, Nickname, Survivor},
};

pub const FRAMES_KEPT: usize = 16;

/// Where a player's frames go on one server.
pub type Feed = Sender<Arc<Frame>>;

/// All that a watcher's connection is given.
pub struct Frame {
    pub nickname: Nickname,
    /// The daily run is left out, so a player who is on it seems to be at the base.
    pub survivor: Survivor,
    pub in_daily: bool,
    pub events: Vec<Event>,
    pub radio: Arc<Radio>,
    pub sequence: u64,
    /// What the player sees of their outpost, while they are in one.
    pub outpost: Option<Spectacle>,
    /// Whether it shows no move, and is only for a watcher who has just come.
    pub is_first: bool,
}

impl Frame {
    pub fn of(account: &Account, events: &[Event]) -> Self {
        let in_daily = account.survivor.in_daily;
        let in_catacombs = account.survivor.in_catacombs && !in_daily;
        let survivor = Survivor { daily: None, in_daily: false, in_catacombs, ..account.survivor.clone() };
        let (nickname, radio) = (account.nickname.clone(), account.radio.clone());
        Self {
            nickname,
            survivor,
            in_daily,
            events: events.iter().filter(|event| !matches!(event, Event::Career(_))).cloned().collect(),
            radio,
            sequence: account.sequence,
            outpost: None,
            is_first: false,
        }
    }
}

/// Returns whether a player is on a hunt or in their ordinary run, which is all that watchers see.
pub fn is_out(survivor: &Survivor) -> bool {
    survivor.hunt.is_some() || survivor.in_catacombs && !survivor.in_daily
}

/// Returns a player's frames from now on, and how many are watching them now. The frames end when the player leaves.
pub fn subscribe(shared: Arc<Mutex<Values>>) -> (Receiver<Arc<Frame>>, u64) {
    let mut shared = shared.lock();
    let feed = shared.get::<Feed>().cloned().unwrap_or_else(|| Feed::new(FRAMES_KEPT));
    shared.set(feed.clone());
    (feed.subscribe(), feed.receiver_count() as u64)
}

pub fn count_watchers(context: &Context) -> u64 {
    context.seat.as_ref().map_or(0, |seat| count(&seat.shared.lock()))
}

pub fn publish(seat: &Seat, before: &Account, events: &[Event]) {
    let (shared, after) = (seat.shared.lock(), &*seat.account);
    if count(&shared) == 0 {
        return;
    }
    let is_public = is_out(&before.survivor) || is_out(&after.survivor);
    if is_public || before.survivor.in_daily != after.survivor.in_daily || before.radio != after.radio {
        let frame = Frame::of(after, if is_public { events } else { &[] });
        send(&shared, Frame { outpost: shared.get().map(Spectacle::still), ..frame });
    }
}

/// Publishes a move in an outpost, or that the player has left it.
pub fn publish_move(seat: &Seat) {
    let shared = seat.shared.lock();
    if count(&shared) > 0 {
        send(&shared, Frame { outpost: shared.get().cloned(), ..Frame::of(&seat.account, &[]) });
    }
}

/// Publishes the player's screen as it is, for a watcher on another server.
pub fn publish_first(seat: &Seat) {
    let shared = seat.shared.lock();
    if let Some(elsewhere) = shared.get::<Elsewhere>() {
        elsewhere.send(&Frame {
            outpost: shared.get().map(Spectacle::still),
            is_first: true,
            ..Frame::of(&seat.account, &[])
        });
    }
}

fn count(shared: &Values) -> u64 {
    shared.get().map_or(0, Feed::receiver_count) as u64
        + shared.get::<Elsewhere>().map_or(0, |elsewhere| elsewhere.watchers)
}

fn send(shared: &Values, frame: Frame) {
    if let Some(elsewhere) = shared.get::<Elsewhere>() {
        elsewhere.send(&frame);
    }
    if let Some(feed) = shared.get::<Feed>() {
        drop(feed.send(Arc::new(frame)));
    }
}
