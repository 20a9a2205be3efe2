//! What a siege tells players unasked: a [`Proclamation`] to everyone, and a [`Bulletin`] to those on the wall.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    defenders,
    state::{Outlook, Shared},
    wall::WALL,
};
use crate::{
    framework::{self, Context, Handled, Push, Relayed, Services, View},
    rules::Nickname,
    storage::{StorageError, Transaction, Version},
    text::{Canvas, Fact, Tone, Value, fact, key},
};

/// A bulletin names this many, and counts the rest.
const NAMES_PER_BULLETIN: usize = 3;

/// A turn in the course of a siege.
#[derive(Deserialize, Serialize)]
pub enum Proclamation {
    Warning { in_ms: u64 },
    Start { hp: u64, lasts_ms: u64 },
    End { won: bool, defenders: u64, best: Option<Nickname> },
}

/// What has happened on the wall since the last bulletin. Its size doesn't depend on the crowd's.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Bulletin {
    killers: Vec<Nickname>,
    kills: u64,
    downed: Vec<Nickname>,
    horde_hp: u64,
}

/// Each server tells of its own defenders' deeds.
pub fn send_bulletin(services: &Services) {
    let bulletin = {
        let shared = services.state::<Shared>();
        let mut siege = shared.lock();
        let horde_hp = if let Outlook::Siege { hp, .. } = siege.outlook(0) { hp } else { 0 };
        Bulletin { horde_hp, ..std::mem::take(&mut siege.bulletin) }
    };
    if bulletin.kills > 0 || !bulletin.downed.is_empty() {
        deliver(services, bulletin.clone());
        if services.cluster.is_some() {
            let mut transaction = Transaction::default();
            framework::relay(&mut transaction, || (vec![defenders::room()], bulletin));
            services.storage.commit_soon(transaction);
        }
    }
}

fn deliver(services: &Services, bulletin: Bulletin) {
    let readers: Vec<Nickname> = {
        let shared = services.state::<Shared>();
        let siege = shared.lock();
        siege.defenders.values().filter(|defender| defender.is_here).map(|defender| defender.nickname.clone()).collect()
    };
    let bulletin: Arc<dyn Push> = Arc::new(bulletin);
    for reader in readers {
        services.online.send(&reader, &bulletin);
    }
}

impl Proclamation {
    fn phase(&self) -> &'static str {
        match self {
            Self::Warning { .. } => "warning",
            Self::Start { .. } => "start",
            Self::End { won: true, .. } => "won",
            Self::End { won: false, .. } => "lost",
        }
    }
}

impl Relayed for Proclamation {
    const KIND: &'static str = "siege";
}

impl Push for Proclamation {
    fn describe(&self, _: &View) -> (Tone, Fact) {
        let phase = self.phase();
        match *self {
            Self::Warning { in_ms: ms } => (Tone::Bad, fact!("siege", phase, in_ms = Value::Duration { ms })),
            Self::Start { hp, lasts_ms: ms } => {
                (Tone::Bad, fact!("siege", phase, hp, lasts_ms = Value::Duration { ms }))
            }
            Self::End { won, defenders, ref best } => {
                (if won { Tone::Good } else { Tone::Bad }, fact!("siege", phase, defenders, best = best.as_slice()))
            }
        }
    }

    fn write(&self, canvas: &mut Canvas, view: &View) {
        let (tone, fact) = self.describe(view);
        canvas.quote(tone, view.words().fill(&key(["push-siege.", self.phase()]), &fact.fields).trim());
    }

    /// The wall's choices change when a siege begins, and its end may have brought a parcel.
    fn arrive(&self, context: &mut Context) -> bool {
        context.needs_redraw |= matches!(self, Self::Start { .. }) && context.screen() == &WALL;
        context.has_deliveries |= matches!(self, Self::End { .. });
        true
    }
}

impl Bulletin {
    /// Notes what a shot that is already durable has come to.
    pub fn note(&mut self, defender: &Nickname, has_killed: bool, is_downed: bool) {
        self.kills += u64::from(has_killed);
        for (names, has_happened) in [(&mut self.killers, has_killed), (&mut self.downed, is_downed)] {
            if has_happened && names.len() < NAMES_PER_BULLETIN && !names.contains(defender) {
                names.push(defender.clone());
            }
        }
    }
}

impl Relayed for Bulletin {
    const KIND: &'static str = "bulletin";
}

impl Handled for Bulletin {
    async fn handle(self, services: &Services, _: Version) -> Result<(), StorageError> {
        deliver(services, self);
        Ok(())
    }
}

/// The reader has been told of their own deeds already.
impl Push for Bulletin {
    fn describe(&self, view: &View) -> (Tone, Fact) {
        let is_other = |name: &Nickname| view.player.is_none_or(|(reader, _)| reader != name);
        let (killers, kills) =
            if self.killers.iter().any(is_other) { (&self.killers[..], self.kills) } else { (&[][..], 0) };
        let downed: Vec<Nickname> = self.downed.iter().filter(|name| is_other(name)).cloned().collect();
        let (any_downed, horde_hp) = (!downed.is_empty(), self.horde_hp);
        (Tone::Chat, fact!("wall", killers, kills, downed = &downed[..], any_downed, horde_hp))
    }

    fn arrive(&self, context: &mut Context) -> bool {
        context
            .account()
            .is_ok_and(|account| self.killers.iter().chain(&self.downed).any(|name| *name != account.nickname))
    }
}
