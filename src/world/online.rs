//! Who is online. Each hero has one seat, and only its holder may change them.

use std::{
    collections::{BTreeMap, BTreeSet},
    net::IpAddr,
    ops::Bound,
    sync::Arc,
};

use dashmap::{DashMap, Entry};
use parking_lot::Mutex;
use tokio::sync::{OwnedMutexGuard, mpsc};

use super::{Dismissal, Eviction, Paged, Push, Stage};
use crate::{
    rules::{Event, Nickname, Situation, Survivor, named, nickname::Key},
    store::{Account, Radio, entry::Target},
};

const WHO_PAGE: usize = 15;
const NEIGHBOURS: usize = 4;
/// A task empties its inbox between commands, so only a stalled disk can let this fill.
const INBOX_PUSHES: usize = 4096;

named!(Place { Base, Hunt, Catacombs, Daily, Wall });

impl Place {
    fn of(survivor: &Survivor) -> Self {
        match survivor.situation() {
            _ if survivor.in_daily => Self::Daily,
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

/// A player on the wall, as the others there see them.
#[derive(Clone, Debug)]
pub struct Defender {
    pub nickname: Nickname,
    pub hp: u64,
    pub max_hp: u64,
    pub medkits: u64,
}

struct Presence {
    listing: Listing,
    address: IpAddr,
    radio: Arc<Radio>,
    stage: Arc<Stage>,
    inbox: mpsc::Sender<Arc<Push>>,
    eviction: Arc<Eviction>,
    /// Locked by the seat's holder, who leaves the hero in it for whoever takes over.
    handover: Arc<tokio::sync::Mutex<Option<Arc<Account>>>>,
}

#[derive(Clone, Default)]
pub struct Online {
    players: Arc<DashMap<Key, Presence>>,
    /// The keys of `players` in order, so that a page of `who` needs no sort.
    sorted: Arc<Mutex<BTreeSet<Key>>>,
    wall: Arc<Mutex<BTreeMap<Key, Defender>>>,
}

/// The right to change one hero. Dropping it takes the player offline.
pub struct Seat {
    pub account: Arc<Account>,
    pub inbox: mpsc::Receiver<Arc<Push>>,
    pub stage: Arc<Stage>,
    on_the_wall: bool,
    abandoned: bool,
    handover: OwnedMutexGuard<Option<Arc<Account>>>,
    registration: Registration,
}

struct Registration {
    online: Online,
    key: Key,
    eviction: Arc<Eviction>,
}

impl Online {
    /// Evicts whoever is playing this hero and waits for them to hand it over, or loads it if
    /// nobody is. `None` if a still newer login got in first.
    pub async fn take_seat<E>(
        &self,
        known: &Account,
        address: IpAddr,
        cause: Dismissal,
        load: impl Future<Output = Result<Arc<Account>, E>>,
    ) -> Result<Option<Seat>, E> {
        let (key, eviction) = (known.nickname.key().clone(), Arc::new(Eviction::default()));
        let (sender, inbox) = mpsc::channel(INBOX_PUSHES);
        let mut presence = Presence {
            listing: listing(known),
            address,
            radio: known.radio.clone(),
            stage: Arc::default(),
            inbox: sender,
            eviction: eviction.clone(),
            handover: Arc::default(),
        };
        let (handover, stage) = match self.players.entry(key.clone()) {
            Entry::Occupied(mut entry) => {
                (presence.handover, presence.stage) = (entry.get().handover.clone(), entry.get().stage.clone());
                let evicted = entry.insert(presence);
                evicted.eviction.serve(cause);
                (evicted.handover, evicted.stage)
            }
            Entry::Vacant(entry) => {
                self.sorted.lock().insert(key.clone());
                let presence = entry.insert(presence);
                (presence.handover.clone(), presence.stage.clone())
            }
        };
        let registration = Registration { online: self.clone(), key, eviction };
        let Some(mut handover) = registration.eviction.unless_served(handover.lock_owned()).await else {
            return Ok(None);
        };
        let account = match handover.take() {
            Some(account) => account,
            None => load.await?,
        };
        let seat = Seat { account, inbox, stage, on_the_wall: false, abandoned: false, handover, registration };
        // The hero may have moved on since `known` was read.
        seat.update_presence();
        Ok(Some(seat))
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

    pub fn send(&self, to: &Nickname, push: Push) {
        if let Some(presence) = self.players.get(to.key()) {
            presence.deliver(Arc::new(push));
        }
    }

    /// The addressee's nickname as they registered it, if they are online and listening to chat.
    pub fn tell(&self, to: &Nickname, from: Nickname, message: String) -> Option<Nickname> {
        let presence = self.players.get(to.key()).filter(|presence| !presence.radio.quiet)?;
        presence.deliver(Arc::new(Push::Tell { from, message }));
        Some(presence.listing.nickname.clone())
    }

    pub fn stage_of(&self, player: &Nickname) -> Option<Arc<Stage>> {
        self.players.get(player.key()).map(|presence| presence.stage.clone())
    }

    pub fn who(&self, page: u64) -> Paged<Listing> {
        // Logins lock `players` and then `sorted`, so this must let go of `sorted` first.
        let keys = {
            let sorted = self.sorted.lock();
            Paged::of(sorted.iter(), sorted.len(), page, WHO_PAGE).filter_map(|key| Some(key.clone()))
        };
        keys.filter_map(|key| {
            let listing = self.players.get(&key)?.listing.clone();
            Some(if self.wall.lock().contains_key(&key) { Listing { place: Place::Wall, ..listing } } else { listing })
        })
    }

    /// For the operator, in order of nickname.
    pub fn everyone(&self) -> Vec<(Listing, IpAddr)> {
        let mut everyone: Vec<_> =
            self.players.iter().map(|presence| (presence.listing.clone(), presence.address)).collect();
        everyone.sort_by(|(a, _), (b, _)| a.nickname.key().cmp(b.nickname.key()));
        everyone
    }

    /// Returns how many were online.
    pub fn dismiss(&self, target: &Target, cause: Dismissal) -> usize {
        let covered =
            self.players.iter().filter(|presence| target.covers(Some(&presence.listing.nickname), presence.address));
        covered.map(|presence| presence.eviction.serve(cause)).count()
    }

    pub fn defender(&self, nickname: &Nickname) -> Option<Defender> {
        self.wall.lock().get(nickname.key()).cloned()
    }

    /// How many are on the wall, and the few who stand next to this player.
    pub fn neighbours(&self, player: &Nickname) -> (u64, Vec<Defender>) {
        let (wall, own) = (self.wall.lock(), player.key());
        let around = wall.range::<Key, _>((Bound::Excluded(own), Bound::Unbounded)).chain(wall.range::<Key, _>(..own));
        (wall.len() as u64, around.take(NEIGHBOURS).map(|(_, defender)| defender.clone()).collect())
    }

    pub(super) fn send_to_the_wall(&self, push: Push) {
        let (push, keys) = (Arc::new(push), self.wall.lock().keys().cloned().collect::<Vec<_>>());
        keys.iter().filter_map(|key| self.players.get(key)).for_each(|presence| presence.deliver(push.clone()));
    }
}

impl Presence {
    fn deliver(&self, push: Arc<Push>) {
        let unwanted = match &*push {
            Push::Say { from, .. } | Push::Tell { from, .. } => self.radio.quiet || self.radio.ignores(from),
            _ => false,
        };
        if !unwanted && self.inbox.try_send(push).is_err() {
            tracing::debug!(nickname = %self.listing.nickname, "a message found no room in an inbox");
        }
    }
}

impl Seat {
    pub fn eviction(&self) -> &Arc<Eviction> {
        &self.registration.eviction
    }

    /// Takes on a state that has been made durable.
    pub fn advance(&mut self, account: Arc<Account>, events: &[Event]) {
        let before = std::mem::replace(&mut self.account, account);
        let listed = |account: &Account| (account.survivor.hero.level, Place::of(&account.survivor));
        if listed(&before) != listed(&self.account) || before.radio != self.account.radio {
            self.update_presence();
        }
        self.stage.show(&before, &self.account, events);
    }

    /// The hero is no more, so there is nothing to hand over.
    pub(super) fn abandon(&mut self) {
        self.abandoned = true;
    }

    /// It goes on filling until the seat is dropped.
    pub fn take_inbox(&mut self) -> mpsc::Receiver<Arc<Push>> {
        std::mem::replace(&mut self.inbox, mpsc::channel(1).1)
    }

    /// With `None`, the player is not on the wall.
    pub fn stand_on_the_wall(&mut self, defender: Option<Defender>) {
        let Registration { online, key, .. } = &self.registration;
        match (std::mem::replace(&mut self.on_the_wall, defender.is_some()), defender) {
            (_, Some(defender)) => drop(online.wall.lock().insert(key.clone(), defender)),
            (true, None) => drop(online.wall.lock().remove(key)),
            (false, None) => {}
        }
    }

    fn update_presence(&self) {
        if let Some(mut presence) = self.registration.online.players.get_mut(&self.registration.key) {
            (presence.listing, presence.radio) = (listing(&self.account), self.account.radio.clone());
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.stand_on_the_wall(None);
        *self.handover = (!self.abandoned).then(|| self.account.clone());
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
