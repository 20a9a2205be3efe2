//! [`StoredPlay`] is as much of a player as their watchers get, on its way to another server.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{StoredRun, hero::StoredHero, player::StoredRadio};
use crate::{account::Radio, rules::Survivor};

/// A survivor without their records, recordings and daily try, and whom they let watch.
#[derive(Deserialize, Serialize)]
pub struct StoredPlay {
    hero: StoredHero,
    save: Option<StoredRun>,
    radio: StoredRadio,
}

impl StoredPlay {
    pub fn of(survivor: &Survivor, radio: &Radio) -> Self {
        Self { hero: StoredHero::of(survivor), save: survivor.run.as_ref().map(StoredRun::of), radio: radio.into() }
    }

    /// Returns `None` if the run makes no sense.
    pub fn open(self) -> Option<(Survivor, Radio)> {
        let run = self.save.map(StoredRun::open).transpose().ok()?;
        Some((self.hero.open(run, None, BTreeMap::new()), self.radio.into()))
    }
}
