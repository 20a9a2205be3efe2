//! Who stands on the wall. A connection is among the defenders while it keeps its [`Post`], on whichever server it is.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use super::state::Shared;
use crate::{
    framework::{Context, Occupancy, Room, Services, cluster, rooms},
    rules::Nickname,
    storage::{Key, StorageError},
};

/// However busy the wall is, a server reads who is on it elsewhere no more often.
const READ_INTERVAL: Duration = Duration::from_millis(500);

/// A player on the wall, as the others there see them.
#[derive(Clone, Deserialize, Serialize)]
pub struct Defender {
    pub nickname: Nickname,
    pub hp: u64,
    pub max_hp: u64,
    pub medkits: u64,
    /// Whether they are connected to this server.
    #[serde(skip)]
    pub is_here: bool,
}

/// A player is among the defenders until this is dropped, which leaving the screen does.
struct Post {
    siege: Arc<Shared>,
    player: Key,
    occupancy: Option<Occupancy>,
}

/// When the defenders on other servers were last read. It is locked while they are being read.
#[derive(Default)]
struct LastRead(tokio::sync::Mutex<Option<Instant>>);

pub fn room() -> Room {
    Room::new("wall", &"")
}

/// Lets the others on the wall see how this player is doing, and finds out how they are.
pub async fn stand(context: &mut Context<'_>) -> Result<(), StorageError> {
    let (services, Some(seat)) = (context.services, &context.seat) else { return Ok(()) };
    let (siege, player, hero) = (services.state::<Shared>(), seat.account.key.clone(), &seat.account.survivor.hero);
    let (nickname, max_hp) = (seat.account.nickname.clone(), hero.max_hp(&services.content.rules));
    let own = Defender { nickname, hp: hero.hp, max_hp, medkits: hero.medkits, is_here: true };
    siege.lock().defenders.insert(player.clone(), own.clone());
    if let Some(post) = context.screen_values.get_mut::<Post>() {
        if let Some(occupancy) = &mut post.occupancy {
            occupancy.update(&own);
        }
        return read_the_others(services, READ_INTERVAL).await;
    }
    context.screen_values.set(Post { siege, player, occupancy: rooms::enter(services, room(), &own) });
    cluster::settle(services).await;
    read_the_others(services, Duration::ZERO).await
}

/// Reads who is on the wall on other servers, if that has changed and what is known is at least this old.
pub async fn read_the_others(services: &Services, age: Duration) -> Result<(), StorageError> {
    let siege = services.state::<Shared>();
    if !siege.lock().others_have_changed {
        return Ok(());
    }
    let state = services.state::<LastRead>();
    let mut last_read = state.0.lock().await;
    if last_read.is_some_and(|at| at.elapsed() < age) || !std::mem::take(&mut siege.lock().others_have_changed) {
        return Ok(());
    }
    *last_read = Some(Instant::now());
    let others = rooms::elsewhere::<Defender>(services, &room()).await.inspect_err(|_| note_a_change(services))?;
    let defenders = &mut siege.lock().defenders;
    defenders.retain(|_, defender| defender.is_here);
    for other in others {
        defenders.entry(other.nickname.key().clone()).or_insert(other);
    }
    Ok(())
}

pub fn note_a_change(services: &Services) {
    services.state::<Shared>().lock().others_have_changed = true;
}

impl Drop for Post {
    fn drop(&mut self) {
        self.siege.lock().defenders.remove(&self.player);
    }
}
