//! What a player is looking at, on the screens that have a state of their own. None of it is stored.

use std::{future::pending, sync::Arc, time::Duration};

use tokio::{
    sync::broadcast::{Receiver, error::RecvError},
    time::{Instant, sleep_until},
};

use crate::{
    rules::catacombs::Playback,
    session::Screen,
    view::{Browsing, Showing, Sight},
    world::Frame,
};

/// A watcher's task wakes no more often, so a fast player costs their watchers little more than a slow one.
pub const FRAME_INTERVAL: Duration = Duration::from_millis(200);

pub enum Pastime {
    Market(Browsing),
    Watching(Watching),
    Replay(Box<Replaying>),
}

pub struct Watching {
    pub frames: Receiver<Arc<Frame>>,
    pub shown: Arc<Frame>,
    pub rests_until: Instant,
}

pub struct Replaying {
    pub showing: Showing,
    pub playback: Playback,
    /// While it plays by itself.
    pub next_move_at: Option<Instant>,
}

pub enum Cue {
    Frame(Result<Arc<Frame>, RecvError>),
    NextMove,
}

impl Pastime {
    pub fn screen(&self) -> Screen {
        match self {
            Self::Market(_) => Screen::Market,
            Self::Watching(_) => Screen::Watching,
            Self::Replay(_) => Screen::Replay,
        }
    }

    pub fn sight(&self) -> Sight<'_> {
        match self {
            Self::Market(browsing) => Sight::Market(*browsing),
            Self::Watching(watching) => Sight::Player(&watching.shown),
            Self::Replay(replaying) => Sight::Replay(&replaying.showing),
        }
    }
}

/// Nothing is lost if it is cancelled.
pub async fn next_cue(pastime: &mut Option<Box<Pastime>>) -> Cue {
    match pastime.as_deref_mut() {
        Some(Pastime::Watching(Watching { frames, rests_until, .. })) => {
            // Boxed, so that it takes no room in the task of a player who isn't watching.
            Box::pin(async {
                sleep_until(*rests_until).await;
                Cue::Frame(frames.recv().await)
            })
            .await
        }
        Some(Pastime::Replay(replaying)) => {
            let Some(due) = replaying.next_move_at else { return pending().await };
            Box::pin(sleep_until(due)).await;
            Cue::NextMove
        }
        _ => pending().await,
    }
}
