//! [`Online`] knows who is playing on this server. Each hero has one [`Seat`], and only its holder plays them.

use std::{
    borrow::Cow,
    collections::BTreeSet,
    future::poll_fn,
    net::IpAddr,
    sync::{Arc, OnceLock},
    task::Poll,
};

use dashmap::{DashMap, Entry};
use futures_util::task::AtomicWaker;
use parking_lot::Mutex;
use tokio::sync::OwnedMutexGuard;

use super::{Farewell, Page, Push, Values, cluster::seats::Lease, inbox::Inbox};
use crate::{
    account::{Account, Radio, Status},
    rules::{Id, Nickname, Situation, Survivor, nickname::Key},
    storage::Stored,
};

/// A player as `who` lists them.
#[derive(Clone, Debug)]
pub struct OnlinePlayer {
    pub nickname: Nickname,
    pub level: u64,
    pub title: Option<Id>,
    pub place: Cow<'static, str>,
    pub address: IpAddr,
    pub status: Arc<Status>,
}

/// The players who are logged in.
#[derive(Clone, Default)]
pub struct Online {
    players: Arc<DashMap<Key, Presence>>,
    /// The keys of `players` are also kept in order, so that a page of `who` needs no sort.
    sorted: Arc<Mutex<BTreeSet<Key>>>,
}

/// The right to play one hero. Dropping it takes the player offline.
pub struct Seat {
    /// The latest committed state.
    pub account: Stored<Account>,
    pub inbox: Arc<Inbox>,
    /// What features keep for a player until they leave. It outlasts a takeover.
    pub shared: Arc<Mutex<Values>>,
    whereabouts: Option<&'static str>,
    _turn: OwnedMutexGuard<()>,
    registration: Registration,
    /// On a database, this keeps the seat among all the servers.
    pub(super) lease: Option<Lease>,
}

/// Tells a connection to give up its seat, and why.
#[derive(Default)]
pub struct Eviction {
    cause: OnceLock<Farewell>,
    /// Only the connection that holds the seat, or is about to, waits for this.
    holder: AtomicWaker,
}

struct Presence {
    player: OnlinePlayer,
    /// This tells the connection from the player's others, on any server.
    token: u64,
    radio: Arc<Radio>,
    shared: Arc<Mutex<Values>>,
    inbox: Arc<Inbox>,
    eviction: Arc<Eviction>,
    /// The seat's holder keeps this locked, and whoever takes over waits for it.
    turn: Arc<tokio::sync::Mutex<()>>,
}

struct Registration {
    online: Online,
    key: Key,
    eviction: Arc<Eviction>,
}

impl Online {
    /// Evicts whoever is playing this hero, waits for them to go, and only then runs `load`. It returns `None` if a still
    /// newer login got in first, here or by what `load` says.
    pub(super) async fn take_seat<E>(
        &self,
        known: &Account,
        (address, token): (IpAddr, u64),
        cause: Farewell,
        load: impl Future<Output = Result<Option<Stored<Account>>, E>>,
    ) -> Result<Option<Seat>, E> {
        let (key, eviction) = (known.nickname.key().clone(), Arc::new(Eviction::default()));
        let inbox = Arc::new(Inbox::default());
        let (level, place) = (known.survivor.hero.level, place_of(&known.survivor).into());
        let mut presence = Presence {
            player: OnlinePlayer {
                nickname: known.nickname.clone(),
                level,
                title: known.career.title,
                place,
                address,
                status: known.status.clone(),
            },
            token,
            radio: known.radio.clone(),
            shared: Arc::default(),
            inbox: inbox.clone(),
            eviction: eviction.clone(),
            turn: Arc::default(),
        };
        let (turn, shared) = match self.players.entry(key.clone()) {
            Entry::Occupied(mut entry) => {
                (presence.turn, presence.shared) = (entry.get().turn.clone(), entry.get().shared.clone());
                let evicted = entry.insert(presence);
                evicted.eviction.serve(cause);
                (evicted.turn, evicted.shared)
            }
            Entry::Vacant(entry) => {
                self.sorted.lock().insert(key.clone());
                let presence = entry.insert(presence);
                (presence.turn.clone(), presence.shared.clone())
            }
        };
        let registration = Registration { online: self.clone(), key, eviction };
        let turn = tokio::select! {
            biased;
            _ = registration.eviction.arrives() => return Ok(None),
            turn = turn.lock_owned() => turn,
        };
        let Some(account) = load.await? else { return Ok(None) };
        let seat = Seat { account, inbox, shared, whereabouts: None, _turn: turn, registration, lease: None };
        // The hero may have moved on since `known` was read.
        seat.update_presence();
        Ok(Some(seat))
    }

    pub fn count(&self) -> usize {
        self.sorted.lock().len()
    }

    pub fn has(&self, player: &Nickname) -> bool {
        self.players.contains_key(player.key())
    }

    pub(super) fn player(&self, player: &Nickname) -> Option<OnlinePlayer> {
        self.players.get(player.key()).map(|presence| presence.player.clone())
    }

    pub fn broadcast(&self, push: &Arc<dyn Push>, except: Option<&Nickname>) {
        for presence in self.players.iter().filter(|presence| Some(&presence.player.nickname) != except) {
            presence.deliver(push);
        }
    }

    pub fn send(&self, to: &Nickname, push: &Arc<dyn Push>) {
        if let Some(presence) = self.players.get(to.key()) {
            presence.deliver(push);
        }
    }

    /// Sends chat to a player who is online and listening to chat, and returns their nickname as they registered it.
    pub fn send_if_listening(&self, to: &Nickname, push: &Arc<dyn Push>) -> Option<Nickname> {
        let presence = self.players.get(to.key()).filter(|presence| !presence.radio.quiet)?;
        presence.deliver(push);
        Some(presence.player.nickname.clone())
    }

    /// Returns the [`Seat::shared`] of a player who is online.
    pub fn shared_of(&self, player: &Nickname) -> Option<Arc<Mutex<Values>>> {
        self.players.get(player.key()).map(|presence| presence.shared.clone())
    }

    /// Lists players in order of nickname.
    pub fn page(&self, number: u64, size: u64) -> Page<OnlinePlayer> {
        // Logins lock `players` and then `sorted`, so this must let go of `sorted` first.
        let keys = {
            let sorted = self.sorted.lock();
            Page::of(sorted.iter(), sorted.len(), number, size).filter_map(|key| Some(key.clone()))
        };
        keys.filter_map(|key| Some(self.players.get(&key)?.player.clone()))
    }

    /// Lists the first few players whose keys begin like this.
    pub fn beginning_with(&self, folded: &str, most: usize) -> Vec<Nickname> {
        let keys: Vec<Key> = {
            let sorted = self.sorted.lock();
            sorted.range(Key::from(folded)..).take_while(|key| key.starts_with(folded)).take(most).cloned().collect()
        };
        keys.iter().filter_map(|key| Some(self.players.get(key)?.player.nickname.clone())).collect()
    }

    /// Disconnects the players that `is_meant` picks, and returns how many they were.
    pub fn evict(&self, is_meant: impl Fn(&OnlinePlayer) -> bool, cause: Farewell) -> usize {
        let meant = self.players.iter().filter(|presence| is_meant(&presence.player));
        meant.map(|presence| presence.eviction.serve(cause)).count()
    }

    pub(super) fn connection_of(&self, player: &Nickname) -> Option<u64> {
        self.players.get(player.key()).map(|presence| presence.token)
    }

    /// Disconnects a player, unless a later connection than the one with this token has their seat.
    pub(super) fn evict_holder(&self, player: &Nickname, token: u64, cause: Farewell) {
        if let Some(presence) = self.players.get(player.key()).filter(|presence| presence.token == token) {
            presence.eviction.serve(cause);
        }
    }
}

impl Presence {
    fn deliver(&self, push: &Arc<dyn Push>) {
        let unwanted = push.speaker().is_some_and(|from| self.radio.quiet || self.radio.ignores(from));
        if !unwanted && !self.inbox.put(push) {
            tracing::debug!(nickname = %self.player.nickname, "a message found no room in an inbox");
        }
    }
}

impl Seat {
    pub(super) fn eviction(&self) -> &Arc<Eviction> {
        &self.registration.eviction
    }

    /// Takes on a state that is durable, and returns the one before it.
    pub(super) fn advance(&mut self, account: Stored<Account>) -> Stored<Account> {
        let before = std::mem::replace(&mut self.account, account);
        let listed =
            |account: &Account| (account.survivor.hero.level, account.career.title, place_of(&account.survivor));
        if listed(&before) != listed(&self.account)
            || before.radio != self.account.radio
            || before.status != self.account.status
        {
            self.update_presence();
        }
        before
    }

    pub(super) fn set_whereabouts(&mut self, whereabouts: Option<&'static str>) {
        if std::mem::replace(&mut self.whereabouts, whereabouts) != whereabouts {
            self.update_presence();
            if let Some(lease) = &mut self.lease {
                lease.set_whereabouts(whereabouts);
            }
        }
    }

    /// Takes the player offline, and returns their account and the pushes that they have not seen.
    pub fn give_up(self) -> (Stored<Account>, Arc<Inbox>) {
        (self.account, self.inbox)
    }

    fn update_presence(&self) {
        if let Some(mut presence) = self.registration.online.players.get_mut(&self.registration.key) {
            presence.player.level = self.account.survivor.hero.level;
            presence.player.place = self.whereabouts.unwrap_or_else(|| place_of(&self.account.survivor)).into();
            presence.player.title = self.account.career.title;
            presence.player.status = self.account.status.clone();
            presence.radio = self.account.radio.clone();
        }
    }
}

impl Eviction {
    pub fn arrives(&self) -> impl Future<Output = Farewell> {
        poll_fn(|context| {
            self.holder.register(context.waker());
            self.cause.get().copied().map_or(Poll::Pending, Poll::Ready)
        })
    }

    pub(super) fn cause(&self) -> Option<Farewell> {
        self.cause.get().copied()
    }

    /// The first cause given is the one that is told.
    pub(super) fn serve(&self, cause: Farewell) {
        self.cause.get_or_init(|| cause);
        self.holder.wake();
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

pub(super) fn place_of(survivor: &Survivor) -> &'static str {
    match survivor.situation() {
        _ if survivor.in_daily => "daily",
        Situation::Board | Situation::Fight | Situation::Stairs => "catacombs",
        _ if survivor.hunt.is_some() => "hunt",
        _ => "base",
    }
}
