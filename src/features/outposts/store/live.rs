//! A [`Live`] outpost is one that is in memory. It knows its last committed [`Snapshot`], and who has a [`Presence`] in it.

use std::sync::{
    Arc,
    atomic::{AtomicBool, AtomicU64, Ordering},
};

use parking_lot::Mutex;

use super::{documents::Head, relay};
use crate::{
    content::OutpostContent,
    framework::{Occupancy, Services, rooms},
    rules::outposts::{MemberId, Now, Outpost, Sight},
    storage::Stored,
};

/// An outpost that someone is using.
pub struct Live {
    pub id: u64,
    /// Whoever changes the outpost on this server holds this until the commit has ended.
    pub(super) turn: tokio::sync::Mutex<()>,
    state: Mutex<State>,
    /// The Unix time at which its timers should next be looked at.
    due_ms: AtomicU64,
    is_gone: AtomicBool,
}

struct State {
    latest: Snapshot,
    /// The head, and the serial of the state that it belongs to. It is never ahead of `latest`.
    head: (u64, Stored<Head>),
    /// The members who are present on this server, and those on others.
    here: Vec<MemberId>,
    elsewhere: Vec<MemberId>,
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
    _occupancy: Option<Occupancy>,
}

impl Live {
    pub(super) fn new(head: Stored<Head>, outpost: Outpost, content: Arc<OutpostContent>) -> Self {
        let (id, head) = (outpost.charter().id, (outpost.serial(), head));
        let latest = Snapshot { outpost: Arc::new(outpost), content, present: Arc::default() };
        let state = State { latest, head, here: Vec::new(), elsewhere: Vec::new() }.into();
        Self { id, turn: ().into(), state, due_ms: u64::MAX.into(), is_gone: false.into() }
    }

    pub fn latest(&self) -> Snapshot {
        self.state.lock().latest.clone()
    }

    /// Returns the latest state, and the head that a change of it must expect.
    pub(super) fn for_a_change(&self) -> (Snapshot, Stored<Head>) {
        let state = self.state.lock();
        (state.latest.clone(), state.head.1.clone())
    }

    /// Takes on a committed state, unless a later one is known.
    pub fn advance(&self, outpost: &Arc<Outpost>) {
        let latest = &mut self.state.lock().latest;
        if outpost.serial() > latest.outpost.serial() {
            latest.outpost = outpost.clone();
        }
    }

    /// Does the same for a state whose head is known too.
    pub(super) fn take_on(&self, head: Stored<Head>, outpost: &Arc<Outpost>) {
        self.advance(outpost);
        let mut state = self.state.lock();
        if outpost.serial() >= state.head.0 {
            state.head = (outpost.serial(), head);
        }
    }

    /// Returns whether anyone is present on this server, so that it hears of what other servers do to the outpost.
    pub(super) fn has_anyone_here(&self) -> bool {
        !self.state.lock().here.is_empty()
    }

    pub(super) fn set_present_elsewhere(&self, members: Vec<MemberId>) {
        if self.state.lock().elsewhere != members {
            self.change_present(|state| state.elsewhere = members);
            self.wake_at(0);
        }
    }

    fn change_present(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state.lock();
        change(&mut state);
        state.latest.present = state.here.iter().chain(&state.elsewhere).copied().collect();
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
    pub fn new(services: &Services, live: Arc<Live>, me: MemberId) -> Self {
        live.change_present(|state| state.here.push(me));
        Self { _occupancy: rooms::enter(services, relay::room_of(&live.latest().outpost), &me), live, me }
    }
}

impl Drop for Presence {
    fn drop(&mut self) {
        self.live.change_present(|state| {
            if let Some(own) = state.here.iter().position(|id| *id == self.me) {
                state.here.remove(own);
            }
        });
        // A round or a night may have been waiting for this member.
        self.live.wake_at(0);
    }
}
