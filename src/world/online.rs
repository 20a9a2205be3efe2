//! Who is online. Each hero has one seat, and only its holder may change them.

use std::{collections::BTreeSet, sync::Arc};

use dashmap::{DashMap, Entry};
use parking_lot::Mutex;
use tokio::sync::{OwnedMutexGuard, mpsc};
use tokio_util::sync::CancellationToken;

use super::Push;
use crate::{
    game::{Nickname, Situation, Survivor, named, nickname::Key},
    store::Account,
};

const WHO_PAGE: usize = 15;
/// A task empties its inbox between commands, so only a stalled disk can let this fill.
const INBOX_PUSHES: usize = 4096;

named!(Place { Base, Hunt, Catacombs });

impl Place {
    fn of(survivor: &Survivor) -> Self {
        match survivor.situation() {
            Situation::Board | Situation::Fight | Situation::Stairs => Self::Catacombs,
            _ if survivor.hunt.is_some() => Self::Hunt,
            _ => Self::Base,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Listing {
    pub nickname: Nickname,
    pub level: u64,
    pub place: Place,
}

#[derive(Debug)]
pub struct Who {
    pub players: Vec<Listing>,
    pub online: u64,
    pub page: u64,
    pub pages: u64,
}

struct Presence {
    listing: Listing,
    inbox: mpsc::Sender<Arc<Push>>,
    eviction: Arc<CancellationToken>,
    /// Locked by the seat's holder, who leaves the hero in it for whoever takes over.
    handover: Arc<tokio::sync::Mutex<Option<Arc<Account>>>>,
}

#[derive(Clone, Default)]
pub struct Online {
    players: Arc<DashMap<Key, Presence>>,
    /// The keys of `players` in order, so that a page of `who` needs no sort.
    sorted: Arc<Mutex<BTreeSet<Key>>>,
}

/// The right to change one hero. Dropping it takes the player offline.
pub struct Seat {
    pub account: Arc<Account>,
    pub inbox: mpsc::Receiver<Arc<Push>>,
    handover: OwnedMutexGuard<Option<Arc<Account>>>,
    registration: Registration,
}

struct Registration {
    online: Online,
    key: Key,
    eviction: Arc<CancellationToken>,
}

impl Online {
    /// Evicts whoever is playing this hero and waits for them to hand it over, or loads it if
    /// nobody is. `None` if a still newer login got in first.
    pub async fn take_seat<E>(
        &self,
        known: &Account,
        load: impl Future<Output = Result<Arc<Account>, E>>,
    ) -> Result<Option<Seat>, E> {
        let (key, eviction) = (known.nickname.key().clone(), Arc::new(CancellationToken::new()));
        let (sender, inbox) = mpsc::channel(INBOX_PUSHES);
        let mut presence =
            Presence { listing: listing(known), inbox: sender, eviction: eviction.clone(), handover: Arc::default() };
        let handover = match self.players.entry(key.clone()) {
            Entry::Occupied(mut entry) => {
                presence.handover = entry.get().handover.clone();
                let evicted = entry.insert(presence);
                evicted.eviction.cancel();
                evicted.handover
            }
            Entry::Vacant(entry) => {
                self.sorted.lock().insert(key.clone());
                entry.insert(presence).handover.clone()
            }
        };
        let registration = Registration { online: self.clone(), key, eviction };
        let Some(mut handover) = registration.eviction.run_until_cancelled(handover.lock_owned()).await else {
            return Ok(None);
        };
        let account = match handover.take() {
            Some(account) => account,
            None => load.await?,
        };
        Ok(Some(Seat { account, inbox, handover, registration }))
    }

    pub fn count(&self) -> usize {
        self.sorted.lock().len()
    }

    pub fn broadcast(&self, push: Push, except: Option<&Nickname>) {
        let push = Arc::new(push);
        for presence in self.players.iter().filter(|presence| Some(&presence.listing.nickname) != except) {
            presence.deliver(push.clone());
        }
    }

    /// The addressee's nickname as they registered it, if they are online.
    pub fn send(&self, to: &Nickname, push: Push) -> Option<Nickname> {
        let presence = self.players.get(to.key())?;
        presence.deliver(Arc::new(push));
        Some(presence.listing.nickname.clone())
    }

    /// Pages count from 1; one past the end gives the last.
    pub fn who(&self, page: u64) -> Who {
        let sorted = self.sorted.lock();
        let (online, pages) = (sorted.len() as u64, sorted.len().div_ceil(WHO_PAGE).max(1) as u64);
        let page = page.clamp(1, pages);
        let keys: Vec<Key> = sorted.iter().skip((page - 1) as usize * WHO_PAGE).take(WHO_PAGE).cloned().collect();
        // Logins lock `players` and then `sorted`, so this must not hold `sorted` any longer.
        drop(sorted);
        let players = keys.iter().filter_map(|key| Some(self.players.get(key)?.listing.clone())).collect();
        Who { players, online, page, pages }
    }
}

impl Presence {
    fn deliver(&self, push: Arc<Push>) {
        if self.inbox.try_send(push).is_err() {
            tracing::debug!(nickname = %self.listing.nickname, "a message found no room in an inbox");
        }
    }
}

impl Seat {
    /// Cancelled when the player logs in elsewhere.
    pub fn eviction(&self) -> &Arc<CancellationToken> {
        &self.registration.eviction
    }

    /// Takes on a state that has been made durable.
    pub fn advance(&mut self, account: Arc<Account>) {
        let listed = |account: &Account| (account.survivor.hero.level, Place::of(&account.survivor));
        if listed(&account) != listed(&self.account)
            && let Some(mut presence) = self.registration.online.players.get_mut(&self.registration.key)
        {
            presence.listing = listing(&account);
        }
        self.account = account;
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        *self.handover = Some(self.account.clone());
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        if let Entry::Occupied(entry) = self.online.players.entry(self.key.clone())
            && Arc::ptr_eq(&entry.get().eviction, &self.eviction)
        {
            self.online.sorted.lock().remove(&self.key);
            entry.remove();
        }
    }
}

fn listing(account: &Account) -> Listing {
    let survivor = &account.survivor;
    Listing { nickname: account.nickname.clone(), level: survivor.hero.level, place: Place::of(survivor) }
}
