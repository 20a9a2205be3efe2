//! A [`Spectacle`] is a member's screen as their watchers get it. It has none of what the crew has written.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Teller, json};
use crate::{
    features::outposts::{
        screens,
        seen::Seen,
        store,
        update::{Tale, Tidings},
    },
    framework::{Fields, Section, Services, Values, View, draw},
    rules::outposts::{Happening, MemberId},
    storage::StorageError,
    text::{Canvas, Style, Tone},
};

/// One move of a watched member.
#[derive(Clone)]
pub struct Spectacle {
    tale: Tale,
    /// Whether the member's screen was drawn again.
    draws: bool,
}

/// A spectacle on its way to another server, which reads the outpost for itself.
#[derive(Deserialize, Serialize)]
pub struct RelayedSpectacle {
    outpost: u64,
    me: MemberId,
    tidings: Vec<Tidings>,
    draws: bool,
}

impl RelayedSpectacle {
    pub fn of(Spectacle { tale, draws }: &Spectacle) -> Self {
        Self { outpost: tale.snapshot.outpost.charter().id, me: tale.me, tidings: tale.tidings.clone(), draws: *draws }
    }

    /// Returns `None` if the season has ended meanwhile.
    pub async fn open(self, services: &Services) -> Result<Option<Spectacle>, StorageError> {
        let (Self { me, tidings, draws, .. }, live) = (&self, store::load(services, self.outpost).await?);
        Ok(live.map(|live| Spectacle {
            tale: Tale { snapshot: live.latest(), me: *me, tidings: tidings.clone() },
            draws: *draws,
        }))
    }
}

impl Spectacle {
    pub(in crate::features::outposts) fn new(seen: &Seen, tale: &Tale, draws: bool) -> Self {
        let is_public = |tidings: &&Tidings| !matches!(tidings, Tidings::Happening(happening) if matches!(**happening, Happening::Said { .. }));
        let tidings = tale.tidings.iter().filter(is_public).cloned().collect();
        Self { tale: Tale { snapshot: seen.snapshot.clone(), me: seen.me, tidings }, draws }
    }

    /// Returns the screen without the move that has led to it.
    pub fn still(&self) -> Self {
        Self { tale: Tale { tidings: Vec::new(), ..self.tale.clone() }, draws: true }
    }

    pub fn write(&self, canvas: &mut Canvas, watcher: &View) {
        let (Tale { snapshot, me, .. }, mut values) = (&self.tale, Values::new());
        self.tale.write(canvas, watcher);
        if let Some(sight) = snapshot.sight(*me, watcher.now_ms).filter(|_| self.draws) {
            values.set(Arc::new(Seen::new(snapshot.clone(), *me, None, Vec::new())));
            let view = &View { values: &values, ..watcher.on(screens::of_phase(sight.phase)) };
            canvas.gap();
            canvas.title(&draw::title(view));
            draw::intro(canvas, view);
            canvas.line(
                Tone::Quiet,
                super::prompt(&View { style: Style { color: false, ..view.style }, ..*view })
                    .unwrap_or_default()
                    .trim_end_matches(['>', ':', ' ']),
            );
        }
    }

    pub fn add_fields(&self, watcher: &View, fields: &mut Fields) {
        let teller = Teller::of(watcher, &self.tale.snapshot, Some(self.tale.me));
        if let Some(sight) = teller.sight() {
            fields.add("screen", screens::of_phase(sight.phase).name).add("events", &self.tale.facts(watcher));
            fields.add("hp", &sight.member.hp).add("max_hp", &sight.max_hp_of(sight.member));
            json::add_season(&teller, &sight, fields);
        }
    }
}
