//! An outpost whose members are on several servers. Each of those has it in memory, and a [`Change`] keeps them up to date.

use futures_util::{StreamExt, stream};
use std::{cmp::Ordering, io, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Live, Snapshot, documents::Head};
use crate::{
    features::outposts::update::{self, Tidings},
    framework::{self, Handled, Relayed, Room, Services, rooms},
    rules::{
        Named,
        outposts::{MemberId, Outpost, Pace, Part, Verdict},
    },
    storage::{StorageError, Stored, Transaction, Version, id_of, key_of},
};

const READS_AT_ONCE: usize = 4;

/// One commit of an outpost, as the other servers are told of it.
#[derive(Deserialize, Serialize)]
pub struct Change {
    id: u64,
    serial: u64,
    head: Arc<Head>,
    /// The parts that have changed. If the outpost is gone, it can't be read any more, so these are all of them.
    parts: Vec<Part>,
    members: Vec<MemberId>,
    is_gone: bool,
    verdict: Option<Verdict>,
    tidings: Vec<(Vec<MemberId>, Tidings)>,
}

/// Names the room of the members who are present.
pub fn room_of(outpost: &Outpost) -> Room {
    Room::new(outpost.charter().pace.name(), &outpost.charter().id)
}

/// Tells the servers on which a member is present, and those of the members who hear of this even at the base.
pub fn send(
    transaction: &mut Transaction,
    (before, after): (Arc<Outpost>, Arc<Outpost>),
    (head, is_gone): (Arc<Head>, bool),
    tidings: Vec<(Vec<MemberId>, Tidings)>,
) {
    framework::relay(transaction, move || {
        let mut rooms = vec![room_of(&after)];
        for (listeners, tidings) in &tidings {
            let anywhere = listeners.iter().filter(|id| tidings.reaches_the_base(**id));
            rooms.extend(anywhere.filter_map(|id| after.charter().nickname(*id)).map(Room::seat_of));
        }
        let (id, serial, verdict) = (after.charter().id, after.serial(), after.verdict());
        let (parts, members) =
            (after.parts_not_in((!is_gone).then_some(&before)), after.members().map(|(id, _)| id).collect());
        (rooms, Change { id, serial, head, parts, members, is_gone, verdict, tidings })
    });
}

/// Finds out who is present on other servers, and whether they have changed the outpost.
pub async fn catch_up(services: &Services, live: &Live) -> Result<(), StorageError> {
    live.set_present_elsewhere(rooms::elsewhere(services, &room_of(&live.latest().outpost)).await?);
    let stored = services.storage.get::<Head>(&key_of(live.id)).await?;
    if stored.map(|stored| stored.version) != Some(live.for_a_change().1.version) {
        super::read_again(services, live).await?;
    }
    Ok(())
}

pub async fn room_changed(services: &Services, room: &Room) -> Result<(), StorageError> {
    let live = Pace::called(&room.kind).and_then(|_| super::in_memory(services, id_of(&room.name)));
    if let Some(live) = live { catch_up(services, &live).await } else { Ok(()) }
}

pub async fn catch_up_with_all(services: &Services) -> Result<(), StorageError> {
    let each = |live: Arc<Live>| async move { catch_up(services, &live).await };
    let outcomes: Vec<_> =
        stream::iter(super::loaded(services)).map(each).buffer_unordered(READS_AT_ONCE).collect().await;
    outcomes.into_iter().collect()
}

impl Relayed for Change {
    const KIND: &'static str = "outpost";
}

impl Handled for Change {
    async fn handle(self, services: &Services, version: Version) -> Result<(), StorageError> {
        let (known, parts) =
            (super::in_memory(services, self.id), self.parts.into_iter().chain([self.head.pulse.clone()]));
        let incomplete = || io::Error::other(format!("a part of outpost {} is missing", self.id));
        let snapshot = if self.is_gone {
            let outpost = Arc::new(Outpost::of_parts(parts).ok_or_else(incomplete)?.ended_with(self.verdict));
            if let Some(live) = &known {
                live.advance(&outpost);
                live.mark_gone();
            }
            let present = known.map(|live| live.latest().present).unwrap_or_default();
            Snapshot { content: super::content(services, outpost.charter().content).await?, outpost, present }
        } else {
            let loaded = if known.is_some() { known } else { super::load(services, self.id).await? };
            let Some(live) = loaded else { return Ok(()) };
            let before = live.latest().outpost;
            match (before.serial() + 1).cmp(&self.serial) {
                Ordering::Less => super::read_again(services, &live).await?,
                Ordering::Equal => {
                    let outpost = Arc::new(before.with_parts(parts, &self.members).ok_or_else(incomplete)?);
                    live.take_on(Stored { key: key_of(self.id), version, document: self.head.clone() }, &outpost);
                }
                Ordering::Greater => {}
            }
            live.wake_at(0);
            live.latest()
        };
        update::deliver(services, &snapshot, self.tidings);
        Ok(())
    }
}
