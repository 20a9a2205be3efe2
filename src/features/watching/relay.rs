//! Watching a player who is on another server. The watchers are that player's audience, and each frame is sent to the servers
//! that have any of them, as a [`RelayedFrame`].

use std::sync::Arc;

use foldhash::HashMap;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::sync::broadcast::Receiver;

use super::feed::{self, FRAMES_KEPT, Feed, Frame};
use crate::{
    account::format::StoredPlay,
    features::outposts::RelayedSpectacle,
    framework::{self, Context, Handled, Push, Relayed, Room, Services, View, presence, rooms},
    rules::{
        Event, Nickname,
        base::crafting::CraftingEvent,
        catacombs::RunEvent,
        hero::HeroEvent,
        hunts::{combat::CombatEvent, hunt::HuntEvent, risen::RisenEvent, stealth::StealthEvent},
        levels::LevelEvent,
    },
    storage::{Key, Storage, StorageError, Transaction, Version},
    text::{Fact, Tone, fact},
};

/// A watched player's seat keeps this while they have watchers on other servers.
pub struct Elsewhere {
    pub watchers: u64,
    storage: Storage,
}

/// A frame on its way to another server.
#[derive(Deserialize, Serialize)]
pub struct RelayedFrame {
    nickname: Nickname,
    play: StoredPlay,
    in_daily: bool,
    events: Vec<PublicEvent>,
    sequence: u64,
    outpost: Option<RelayedSpectacle>,
    is_first: bool,
}

/// The feeds of the players who are watched from this server. A feed outlasts its player's move to another server.
#[derive(Default)]
struct Feeds(Mutex<HashMap<Key, (Nickname, Feed)>>);

/// The players on this server who are watched from others.
#[derive(Default)]
struct Hosts(Mutex<HashMap<Key, Nickname>>);

/// This push is never shown. It has a player's connection send its screen to a watcher who has just come.
struct NewWatcher;

macro_rules! public_events {
    ($($area:ident($events:ty)),+) => {
        /// An event of the areas that occur on a hunt or in a run.
        #[derive(Deserialize, Serialize)]
        enum PublicEvent { $($area($events)),+ }

        impl PublicEvent {
            fn of(event: &Event) -> Option<Self> {
                match event {
                    $(Event::$area(event) => Some(Self::$area(event.clone())),)+
                    _ => None,
                }
            }

            fn open(self) -> Event {
                match self { $(Self::$area(event) => event.into()),+ }
            }
        }
    };
}

public_events!(
    Hunt(HuntEvent),
    Combat(CombatEvent),
    Stealth(StealthEvent),
    Risen(RisenEvent),
    Run(RunEvent),
    Hero(HeroEvent),
    Level(LevelEvent),
    Crafting(CraftingEvent)
);

/// Returns a player's frames, which begin to come once the watcher has entered that player's audience.
pub fn subscribe(services: &Services, player: &Nickname) -> (Receiver<Arc<Frame>>, u64) {
    let state = services.state::<Feeds>();
    let mut feeds = state.0.lock();
    let (_, feed) = feeds.entry(player.key().clone()).or_insert_with(|| (player.clone(), Feed::new(FRAMES_KEPT)));
    (feed.subscribe(), feed.receiver_count() as u64)
}

/// Connects a player who is here with their watchers, and ends the feed of one who has gone offline or is no longer watched.
pub async fn connect(services: &Services, player: &Nickname) -> Result<(), StorageError> {
    let (state, hosts) = (services.state::<Feeds>(), services.state::<Hosts>());
    if !services.online.has(player) {
        hosts.0.lock().remove(player.key());
    }
    if services.cluster.is_none() || !services.online.has(player) && !state.0.lock().contains_key(player.key()) {
        return Ok(());
    }
    let is_online = presence::is_online(services, player).await?;
    let feed = {
        let mut feeds = state.0.lock();
        let feed =
            feeds.get(player.key()).map(|(_, feed)| feed.clone()).filter(|feed| is_online && feed.receiver_count() > 0);
        if feed.is_none() {
            feeds.remove(player.key());
        }
        feed
    };
    let Some(shared) = services.online.shared_of(player) else { return Ok(()) };
    let watchers = rooms::elsewhere::<()>(services, &Room::audience_of(player)).await?.len() as u64;
    let mut shared = shared.lock();
    if let Some(feed) = feed {
        shared.set(feed);
    }
    shared.remove::<Elsewhere>();
    hosts.0.lock().remove(player.key());
    if watchers > 0 {
        hosts.0.lock().insert(player.key().clone(), player.clone());
        shared.set(Elsewhere { watchers, storage: services.storage.clone() });
        services.online.send(player, &(Arc::new(NewWatcher) as _));
    }
    Ok(())
}

pub async fn room_changed(services: &Services, room: &Room) -> Result<(), StorageError> {
    if let Some(player) = room.host() { connect(services, &player).await } else { Ok(()) }
}

/// A watched player, or their watchers, may have gone offline together with their server.
pub async fn check_every_feed(services: &Services) -> Result<(), StorageError> {
    let mut players: Vec<Nickname> =
        services.state::<Feeds>().0.lock().values().map(|(player, _)| player.clone()).collect();
    players.extend(services.state::<Hosts>().0.lock().values().cloned());
    for player in players {
        connect(services, &player).await?;
    }
    Ok(())
}

impl Elsewhere {
    /// The player doesn't wait for this, and a frame that can't be sent is skipped.
    pub fn send(&self, frame: &Frame) {
        let relayed = RelayedFrame {
            nickname: frame.nickname.clone(),
            play: StoredPlay::of(&frame.survivor, &frame.radio),
            in_daily: frame.in_daily,
            events: frame.events.iter().filter_map(PublicEvent::of).collect(),
            sequence: frame.sequence,
            outpost: frame.outpost.as_ref().map(RelayedSpectacle::of),
            is_first: frame.is_first,
        };
        let mut transaction = Transaction::default();
        framework::relay(&mut transaction, || (vec![Room::audience_of(&relayed.nickname)], relayed));
        self.storage.commit_soon(transaction);
    }
}

impl Relayed for RelayedFrame {
    const KIND: &'static str = "frame";
}

impl Handled for RelayedFrame {
    async fn handle(self, services: &Services, _: Version) -> Result<(), StorageError> {
        let Self { nickname, play, in_daily, events, sequence, outpost, is_first } = self;
        let feed = services.state::<Feeds>().0.lock().get(nickname.key()).map(|(_, feed)| feed.clone());
        let (Some(feed), Some((survivor, radio))) = (feed, play.open()) else { return Ok(()) };
        let outpost = match outpost {
            Some(relayed) => relayed.open(services).await?,
            None => None,
        };
        let events = events.into_iter().map(PublicEvent::open).collect();
        drop(feed.send(Arc::new(Frame {
            nickname,
            survivor,
            in_daily,
            events,
            radio: radio.into(),
            sequence,
            outpost,
            is_first,
        })));
        Ok(())
    }
}

impl Push for NewWatcher {
    fn describe(&self, _: &View) -> (Tone, Fact) {
        (Tone::Plain, fact!("watched"))
    }

    fn arrive(&self, context: &mut Context) -> bool {
        if let Some(seat) = &context.seat {
            feed::publish_first(seat);
        }
        false
    }
}
