//! A [`Live`] outpost is one that is in memory. It knows its last committed [`Snapshot`], and who has a [`Presence`] in it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering},
};

use parking_lot::Mutex;

use super::documents::Head;
use crate::{
    content::OutpostContent,
    rules::outposts::{MemberId, Now, Outpost, Sight},
    storage::Stored,
};

/// An outpost that someone is using.
pub struct Live {
    pub id: u64,
    /// Whoever changes the outpost holds this until the commit has ended.
    pub(super) head: tokio::sync::Mutex<Stored<Head>>,
    latest: Mutex<Snapshot>,
    /// The Unix time at which its timers should next be looked at.
    due_ms: AtomicU64,
    is_gone: AtomicBool,
}

/// An outpost as one commit has left it.
#[derive(Clone)]
pub struct Snapshot {
    pub outpost: Arc<Outpost>,
    pub content: Arc<OutpostContent>,
    /// During a takeover, a member is listed twice.
    pub present: Arc<[MemberId]>,
}

/// Counts a member as present, and keeps their outpost in memory, until it is dropped.
pub struct Presence {
    pub live: Arc<Live>,
    pub me: MemberId,
}

impl Live {
    pub(super) fn new(head: Stored<Head>, outpost: Outpost, content: Arc<OutpostContent>) -> Self {
        let (id, latest) =
            (outpost.charter().id, Snapshot { outpost: Arc::new(outpost), content, present: Arc::default() });
        Self { id, head: head.into(), latest: latest.into(), due_ms: u64::MAX.into(), is_gone: false.into() }
    }

    pub fn latest(&self) -> Snapshot {
        self.latest.lock().clone()
    }

    /// Takes on a committed state, unless a later one is known.
    pub fn advance(&self, outpost: &Arc<Outpost>) {
        let mut latest = self.latest.lock();
        if outpost.serial() > latest.outpost.serial() {
            latest.outpost = outpost.clone();
        }
    }

    /// Returns whether its season has ended, or its last member has left.
    pub fn is_gone(&self) -> bool {
        self.is_gone.load(Ordering::Relaxed)
    }

    pub(super) fn mark_gone(&self) {
        self.is_gone.store(true, Ordering::Relaxed);
    }

    /// Has its timers looked at by this time.
    pub fn wake_at(&self, due_ms: u64) {
        self.due_ms.fetch_min(due_ms, Ordering::Relaxed);
    }

    /// Returns whether its timers should be looked at now. They then wait for the next [`Self::wake_at`].
    pub fn take_due(&self, now_ms: u64) -> bool {
        self.due_ms
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |due_ms| (due_ms <= now_ms).then_some(u64::MAX))
            .is_ok()
    }
}

impl Snapshot {
    pub fn sight(&self, me: MemberId, now_ms: u64) -> Option<Sight<'_>> {
        Sight::of(&self.outpost, &self.content.tables, me, Now { ms: now_ms, present: &self.present })
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.outpost, &other.outpost) && Arc::ptr_eq(&self.present, &other.present)
    }
}

impl Presence {
    pub fn new(live: Arc<Live>, me: MemberId) -> Self {
        let mut latest = live.latest.lock();
        latest.present = latest.present.iter().copied().chain([me]).collect();
        drop(latest);
        Self { live, me }
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        let mut latest = self.live.latest.lock();
        let own = latest.present.iter().position(|id| *id == self.me);
        latest.present =
            latest.present.iter().enumerate().filter(|(place, _)| Some(*place) != own).map(|(_, id)| *id).collect();
        // A round or a night may have been waiting for this member.
        self.live.wake_at(0);
    }
}
