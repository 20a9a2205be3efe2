//! An [`Inbox`] holds the pushes that wait for one player. It is nearly always empty, and then it is far smaller than a
//! channel.

use std::{collections::VecDeque, future::poll_fn, sync::Arc, task::Poll};

use futures_util::task::AtomicWaker;
use parking_lot::Mutex;

use super::Push;

/// A task empties its inbox between commands, so only a stalled disk can let this fill.
const MAX_PUSHES: usize = 4096;
const KEPT_ROOM: usize = 8;

/// A queue that anyone may add to, and that one task waits on.
#[derive(Default)]
pub struct Inbox {
    pushes: Mutex<VecDeque<Arc<dyn Push>>>,
    reader: AtomicWaker,
}

impl Inbox {
    /// Adds a push, and returns whether there was room for it.
    pub fn put(&self, push: &Arc<dyn Push>) -> bool {
        let mut pushes = self.pushes.lock();
        let has_room = pushes.len() < MAX_PUSHES;
        pushes.extend(has_room.then(|| push.clone()));
        drop(pushes);
        self.reader.wake();
        has_room
    }

    pub fn count(&self) -> usize {
        self.pushes.lock().len()
    }

    /// Takes the oldest push, if there is one.
    pub fn take(&self) -> Option<Arc<dyn Push>> {
        let mut pushes = self.pushes.lock();
        let push = pushes.pop_front()?;
        if pushes.is_empty() {
            pushes.shrink_to(KEPT_ROOM);
        }
        Some(push)
    }

    /// Waits for a push. It is safe to cancel, and a stream of pushes can't keep other tasks from their turn.
    pub fn next(&self) -> impl Future<Output = Arc<dyn Push>> {
        tokio::task::coop::cooperative(poll_fn(|context| {
            self.reader.register(context.waker());
            self.take().map_or(Poll::Pending, Poll::Ready)
        }))
    }
}
