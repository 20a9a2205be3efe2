//! Loading an outpost and committing its changes. An outpost is in memory, as a [`Live`], only while someone holds it.
//!
//! One server makes the changes of one outpost in turn, so its members don't conflict with each other. Each commit still
//! expects the version of the outpost's [`Head`], so a copy that is out of date can't be written. Other servers keep their
//! copies up to date through [`relay`].

mod change;
pub mod documents;
mod live;
pub mod relay;

use std::{
    io,
    sync::{Arc, Weak},
};

use foldhash::HashMap;
use parking_lot::Mutex;

pub use change::{change, found};
use documents::{Head, Membership, PARTS, StoredContent, StoredPart};
pub use live::{Live, Presence, Snapshot};

use crate::{
    content::OutpostContent,
    framework::{Services, rooms},
    rules::{Nickname, outposts::Outpost},
    storage::{Query, StorageError, Stored, Transaction, Version, key_of},
};

/// So many earlier versions of the content stay parsed after their last use.
const CONTENTS_KEPT: usize = 4;

/// What a server keeps in memory of all outposts.
#[derive(Default)]
struct Loaded {
    outposts: Mutex<HashMap<u64, Weak<Live>>>,
    contents: Mutex<Vec<Arc<OutpostContent>>>,
}

/// A player's membership as it was read, to be changed and written back.
pub struct MembershipDraft {
    player: Nickname,
    read: Option<Stored<Membership>>,
    pub next: Membership,
}

/// Returns an outpost whose season is under way.
pub async fn load(services: &Services, id: u64) -> Result<Option<Arc<Live>>, StorageError> {
    if let Some(live) = in_memory(services, id) {
        if services.cluster.is_some() && !live.has_anyone_here() {
            relay::catch_up(services, &live).await?;
        }
        return Ok(Some(live).filter(|live| !live.is_gone()));
    }
    let Some((head, outpost)) = read(services, id).await? else { return Ok(None) };
    let (content, present) = (
        content(services, outpost.charter().content).await?,
        rooms::elsewhere(services, &relay::room_of(&outpost)).await?,
    );
    let live = Live::new(head, outpost, content);
    live.set_present_elsewhere(present);
    Ok(Some(keep(services, live)))
}

fn in_memory(services: &Services, id: u64) -> Option<Arc<Live>> {
    services.state::<Loaded>().outposts.lock().get(&id).and_then(Weak::upgrade)
}

/// Returns the outposts that are in memory.
pub fn loaded(services: &Services) -> Vec<Arc<Live>> {
    let (state, mut all) = (services.state::<Loaded>(), Vec::new());
    state.outposts.lock().retain(|_, live| live.upgrade().map(|live| all.push(live)).is_some());
    all
}

/// Returns the version of the content that a season was begun under.
pub async fn content(services: &Services, id: u64) -> Result<Arc<OutpostContent>, StorageError> {
    let state = services.state::<Loaded>();
    if let Some(known) =
        [&services.content.outposts].into_iter().chain(&*state.contents.lock()).find(|known| known.id == id)
    {
        return Ok(known.clone());
    }
    let stored = services.storage.get::<StoredContent>(&key_of(id)).await?;
    let stored =
        stored.ok_or_else(|| io::Error::other(format!("version {id} of the content of outposts is missing")))?;
    let parsed = tokio::task::spawn_blocking(move || OutpostContent::restore(id, stored.0.clone()))
        .await
        .map_err(io::Error::other)?;
    let (content, mut contents) = (Arc::new(parsed.map_err(io::Error::other)?), state.contents.lock());
    contents.insert(0, content.clone());
    contents.truncate(CONTENTS_KEPT);
    Ok(content)
}

/// Of two that have loaded an outpost at once, both get the first one's.
fn keep(services: &Services, live: Live) -> Arc<Live> {
    let state = services.state::<Loaded>();
    let mut outposts = state.outposts.lock();
    let slot = outposts.entry(live.id).or_default();
    let live = slot.upgrade().unwrap_or_else(|| Arc::new(live));
    *slot = Arc::downgrade(&live);
    live
}

async fn read_again(services: &Services, live: &Live) -> Result<(), StorageError> {
    match read(services, live.id).await? {
        Some((head, outpost)) => live.take_on(head, &Arc::new(outpost)),
        None => live.mark_gone(),
    }
    live.wake_at(0);
    Ok(())
}

/// The head is read first, so parts that have changed since then can't be committed on top of.
async fn read(services: &Services, id: u64) -> Result<Option<(Stored<Head>, Outpost)>, StorageError> {
    let Some(head) = services.storage.get::<Head>(&key_of(id)).await? else { return Ok(None) };
    let parts = services.storage.documents::<StoredPart>(Query::of(PARTS, &head.key)).await?;
    if parts.is_empty() {
        return Ok(None);
    }
    let outpost = Outpost::of_parts(parts.iter().map(|part| part.0.clone()).chain([head.pulse.clone()]));
    Ok(Some((head, outpost.ok_or_else(|| io::Error::other(format!("a part of outpost {id} is missing")))?)))
}

impl MembershipDraft {
    pub async fn read(services: &Services, player: &Nickname) -> Result<Self, StorageError> {
        let read = services.storage.get::<Membership>(player.key()).await?;
        Ok(Self { player: player.clone(), next: read.as_deref().cloned().unwrap_or_default(), read })
    }

    /// Adds the membership to a transaction, if it has changed.
    pub fn write(self, transaction: &mut Transaction) {
        if self.read.as_deref().map_or(self.next != Membership::default(), |read| *read != self.next) {
            let version: Option<Version> = self.read.map(|read| read.version);
            transaction.expect_version::<Membership>(self.player.key().clone(), version);
            transaction.put::<Membership>(self.player.key().clone(), self.next);
        }
    }
}
