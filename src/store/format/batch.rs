//! The JSON of one line of the journal. It holds resulting state, never commands, so replaying it
//! needs neither the rules nor the version that wrote it.

use std::{collections::HashMap, io, path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{FORMAT, ReadError, entry::Entry, hero::StoredHero, player::PlayerFile, save::RunStep};
use crate::{
    document::Problem,
    game::{Survivor, nickname::fold},
    store::{Account, Edit, Shelf},
};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Batch {
    format: u64,
    /// Counts from 1 in each segment.
    pub batch: u64,
    pub changes: Vec<Change>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Change {
    Player(Box<PlayerFile>),
    Step(Box<Step>),
    Put(u64, Arc<Entry>),
    Remove(Shelf, u64),
}

/// A move: the hero after it, unless that is as before, and what it did to the run.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    nickname: String,
    sequence: u64,
    revision: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    hero: Option<StoredHero>,
    #[serde(skip_serializing_if = "Option::is_none")]
    save: Option<RunStep>,
    #[serde(skip_serializing_if = "Option::is_none")]
    daily: Option<RunStep>,
}

/// What a series of changes comes to.
#[derive(Default)]
pub struct Outcome {
    players: HashMap<String, PlayerFile>,
    pub edits: Vec<Edit>,
}

impl From<&Edit> for Change {
    fn from(edit: &Edit) -> Self {
        match edit.clone() {
            Edit::Put(id, entry) => Self::Put(id, entry),
            Edit::Remove(shelf, id) => Self::Remove(shelf, id),
        }
    }
}

impl Change {
    pub fn between(before: Option<&Account>, after: &Account) -> Self {
        let step = before.and_then(|before| Step::between(before, after));
        step.map_or_else(|| Self::Player(Box::new(PlayerFile::of(after))), |step| Self::Step(Box::new(step)))
    }
}

impl Step {
    fn between(before: &Account, after: &Account) -> Option<Self> {
        // Spelt out, so that a new field can't be forgotten here.
        let Account { nickname, password_hash, preferences, survivor, ranks, radio, sequence } = after;
        let Survivor {
            hero,
            hunt,
            run,
            in_catacombs,
            daily,
            in_daily,
            last_daily,
            last_difficulty,
            records,
            dice,
            revision,
        } = survivor;
        let old = &before.survivor;
        let beyond_a_step = (nickname, password_hash, preferences, ranks, radio, records);
        let as_before =
            (&before.nickname, &before.password_hash, &before.preferences, &before.ranks, &before.radio, &old.records);
        if beyond_a_step != as_before || *sequence != before.sequence + 1 {
            return None;
        }
        let same_hero = (dice, hunt, in_catacombs, in_daily, last_daily, last_difficulty, hero)
            == (
                &old.dice,
                &old.hunt,
                &old.in_catacombs,
                &old.in_daily,
                &old.last_daily,
                &old.last_difficulty,
                &old.hero,
            );
        let save = match (&old.run, run) {
            (old, new) if old == new => None,
            (old, new) => Some(RunStep::between(old.as_ref()?, new.as_ref()?)?),
        };
        let daily = match (&old.daily, daily) {
            (old, new) if old == new => None,
            (Some(old), Some(new)) if (old.day, old.ranked) == (new.day, new.ranked) => {
                Some(RunStep::between(&old.run, &new.run)?)
            }
            _ => return None,
        };
        let hero = (!same_hero).then(|| StoredHero::of(survivor));
        Some(Self { nickname: nickname.to_string(), sequence: *sequence, revision: *revision, hero, save, daily })
    }
}

impl Outcome {
    /// Fails with the nickname if a step doesn't follow on from what is known of its player.
    pub fn take(&mut self, change: Change) -> Result<(), String> {
        match change {
            Change::Player(file) => drop(self.players.insert(fold(&file.nickname), *file)),
            Change::Put(id, entry) => self.edits.push(Edit::Put(id, entry)),
            Change::Remove(shelf, id) => self.edits.push(Edit::Remove(shelf, id)),
            Change::Step(step) => {
                let Step { nickname, sequence, revision, hero, save, daily } = *step;
                let file = self
                    .players
                    .get_mut(&fold(&nickname))
                    .filter(|file| file.sequence.checked_add(1) == Some(sequence));
                let follows = file.and_then(|file| {
                    save.map_or(Some(()), |step| file.save.as_mut()?.take(step, &mut file.save_moves))?;
                    daily.map_or(Some(()), |step| {
                        file.daily.as_mut().and_then(|daily| daily.save.take(step, &mut daily.moves))
                    })?;
                    hero.into_iter().for_each(|hero| file.hero = hero);
                    (file.hero.revision, file.sequence) = (revision, sequence);
                    Some(())
                });
                follows.ok_or(nickname)?;
            }
        }
        Ok(())
    }

    pub fn accounts(self, segment: &Path) -> impl Iterator<Item = Result<Account, Problem>> {
        self.players.into_iter().map(move |(nickname, file)| {
            file.open().map_err(|(key, cause)| Problem::new(segment, cause).key(format!("{nickname}.{key}")))
        })
    }
}

pub fn print(json: &mut Vec<u8>, batch: u64, changes: impl Iterator<Item = Change>) -> io::Result<()> {
    Ok(serde_json::to_writer(json, &Batch { format: FORMAT, batch, changes: changes.collect() })?)
}

pub fn parse(segment: &Path, json: &str) -> Result<Batch, ReadError> {
    super::parse(segment, json)
}
