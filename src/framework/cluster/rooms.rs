//! A [`Room`] is somewhere that players on different servers can be together, such as an outpost or the wall. A connection is
//! in one for as long as it keeps its [`Occupancy`].

use std::{borrow::Cow, sync::Arc};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    Cluster,
    relay::{self, Handled, Relayed},
    writer::Change,
};
use crate::{
    framework::Services,
    rules::Nickname,
    storage::{Document, Entry, LISTENERS, List, Message, Query, StorageError, Transaction, Version, id_of},
};

/// The occupants of each kind of room, by the number that is their room's name.
const BY_KIND: List = List::plain("occupants_by_kind");
const AUDIENCE: &str = "audience";
const SEAT: &str = "seat";

/// The name of a room. Its kind is the same on every server, so it never changes.
#[derive(Clone, PartialEq, Eq, Deserialize, Serialize)]
pub struct Room {
    pub kind: Cow<'static, str>,
    pub name: String,
}

/// The transient document that says that a connection is in a room. Its key is a random token.
#[derive(Clone, Deserialize, Serialize)]
pub struct Occupant {
    pub(super) room: Room,
    server: u64,
    /// What the room's feature wants the other servers to know.
    details: serde_json::Value,
}

/// Keeps a connection in a room until it is dropped.
pub struct Occupancy {
    cluster: Arc<Cluster>,
    token: u64,
    occupant: Occupant,
}

/// Tells the servers that have someone in a room, and the sender too, that someone has come, gone or changed.
#[derive(Deserialize, Serialize)]
pub(super) struct RoomHasChanged(Room);

/// Enters a room, if the world has several servers. [`super::settle`] waits until they have been told.
pub fn enter(services: &Services, room: Room, details: &impl Serialize) -> Option<Occupancy> {
    let (cluster, token) = (services.cluster.clone()?, rand::random());
    let occupant = Occupant { room, server: cluster.id, details: serde_json::to_value(details).ok()? };
    cluster.writer.note(token, Change::Occupant(occupant.clone()));
    Some(Occupancy { cluster, token, occupant })
}

/// Returns the details of those who are in a room and on other servers.
pub async fn elsewhere<T: DeserializeOwned>(services: &Services, room: &Room) -> Result<Vec<T>, StorageError> {
    let Some(cluster) = &services.cluster else { return Ok(Vec::new()) };
    let occupants = services.storage.documents::<Occupant>(Query::of(LISTENERS, &room.topic())).await?;
    let others = occupants.iter().filter(|occupant| occupant.server != cluster.id);
    Ok(others.filter_map(|occupant| T::deserialize(&occupant.details).ok()).collect())
}

/// Returns the highest numbers that name occupied rooms of one kind, as far as so many occupants lead to them.
pub async fn occupied(services: &Services, kind: &str, occupants: u64) -> Result<Vec<u64>, StorageError> {
    if services.cluster.is_none() {
        return Ok(Vec::new());
    }
    let rows = services.storage.rows(Query::of(BY_KIND, kind).reversed().take(occupants)).await?;
    let mut numbers: Vec<u64> = rows.iter().filter_map(|row| row.order.first().copied()).collect();
    numbers.dedup();
    Ok(numbers)
}

/// Has every server that cares told of a change in a room.
pub(super) fn announce(transaction: &mut Transaction, room: Room) {
    transaction.relay(|| {
        let host = room.host().map(|player| Room::seat_of(&player));
        let rooms: Vec<Room> = host.into_iter().chain([room.clone()]).collect();
        Message { is_echoed: true, ..relay::to_rooms(RoomHasChanged::KIND, &rooms, &RoomHasChanged(room)) }
    });
}

impl Room {
    pub fn new(kind: &'static str, name: &impl ToString) -> Self {
        Self { kind: kind.into(), name: name.to_string() }
    }

    /// Names the room that only a player is in, for as long as they are online.
    pub fn seat_of(player: &Nickname) -> Self {
        Self::new(SEAT, player.key())
    }

    /// Names the room of those who follow a player. That player's server hears of its changes too, and the room counts as
    /// changed when the player goes offline.
    pub fn audience_of(player: &Nickname) -> Self {
        Self::new(AUDIENCE, player.key())
    }

    /// Returns the player whose audience this is, if it is one.
    pub fn host(&self) -> Option<Nickname> {
        Nickname::parse(&self.name).ok().filter(|_| self.kind == AUDIENCE)
    }

    pub(super) fn topic(&self) -> String {
        format!("{}/{}", self.kind, self.name)
    }
}

impl Occupancy {
    pub fn update(&mut self, details: &impl Serialize) {
        if let Some(details) = serde_json::to_value(details).ok().filter(|details| *details != self.occupant.details) {
            self.occupant.details = details;
            self.cluster.writer.note(self.token, Change::Occupant(self.occupant.clone()));
        }
    }
}

impl Drop for Occupancy {
    fn drop(&mut self) {
        self.cluster.writer.note(self.token, Change::Left(self.occupant.room.clone()));
    }
}

impl Document for Occupant {
    const COLLECTION: &'static str = "occupants";

    fn entries(&self, _: &str) -> Vec<Entry> {
        vec![LISTENERS.entry(&self.room.topic(), &[]), BY_KIND.entry(&self.room.kind, &[id_of(&self.room.name)])]
    }
}

impl Relayed for RoomHasChanged {
    const KIND: &'static str = "room";
}

impl Handled for RoomHasChanged {
    async fn handle(self, services: &Services, _: Version) -> Result<(), StorageError> {
        for feature in services.registry.features {
            if let Some(room_changed) = feature.room_changed {
                room_changed(services, &self.0).await?;
            }
        }
        Ok(())
    }
}
