//! The JSON of one line of the journal. It holds resulting state, never commands, so replaying it
//! needs neither the rules nor the version that wrote it.

use std::{collections::HashMap, io, path::Path, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{
    FORMAT, ReadError,
    entry::Entry,
    hero::StoredHero,
    player::{PlayerFile, StoredPreferences, StoredRadio},
    save::{RunLeap, RunStep},
};
use crate::{
    rules::{Survivor, catacombs::Run, nickname::fold},
    store::{Account, Edit, Shelf},
    textfile::Problem,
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

/// The parts of a player that have changed, so that a move doesn't write their replays again.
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
    #[serde(skip_serializing_if = "Option::is_none")]
    whole_save: Option<Box<RunLeap>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    whole_daily: Option<Box<RunLeap>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    preferences: Option<StoredPreferences>,
    #[serde(skip_serializing_if = "Option::is_none")]
    radio: Option<StoredRadio>,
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
        let beyond_a_step =
            (nickname, password_hash, ranks, records, daily.as_ref().map(|daily| (daily.day, daily.ranked)));
        let as_before = (
            &before.nickname,
            &before.password_hash,
            &before.ranks,
            &old.records,
            old.daily.as_ref().map(|daily| (daily.day, daily.ranked)),
        );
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
        let change = |old: Option<&Run>, new: Option<&Run>| {
            if old == new {
                return (None, None);
            }
            let step = old.zip(new).and_then(|(old, new)| RunStep::between(old, new));
            let leap = step.is_none().then(|| Box::new(RunLeap::between(old, new)));
            (step, leap)
        };
        let (save, whole_save) = change(old.run.as_ref(), run.as_ref());
        let (daily, whole_daily) =
            change(old.daily.as_ref().map(|daily| &daily.run), daily.as_ref().map(|daily| &daily.run));
        Some(Self {
            nickname: nickname.to_string(),
            sequence: *sequence,
            revision: *revision,
            hero: (!same_hero).then(|| StoredHero::of(survivor)),
            save,
            daily,
            whole_save,
            whole_daily,
            preferences: (*preferences != before.preferences).then(|| (*preferences).into()),
            radio: (*radio != before.radio).then(|| (&**radio).into()),
        })
    }

    /// `None` if it was not made on this file.
    fn apply(self, file: &mut PlayerFile) -> Option<()> {
        let Self { nickname: _, sequence, revision, hero, save, daily, whole_save, whole_daily, preferences, radio } =
            self;
        if file.sequence.checked_add(1) != Some(sequence) {
            return None;
        }
        if let Some(step) = save {
            file.save.as_mut()?.take(step, &mut file.save_moves)?;
        }
        if let Some(leap) = whole_save {
            file.save = leap.land(&mut file.save_moves);
        }
        if let Some(step) = daily {
            file.daily.as_mut().and_then(|daily| daily.save.take(step, &mut daily.moves))?;
        }
        if let Some(leap) = whole_daily {
            let daily = file.daily.as_mut()?;
            daily.save = leap.land(&mut daily.moves)?;
        }
        hero.into_iter().for_each(|hero| file.hero = hero);
        preferences.into_iter().for_each(|preferences| file.preferences = preferences);
        file.radio = radio.or(file.radio.take());
        (file.hero.revision, file.sequence) = (revision, sequence);
        Some(())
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
                let nickname = step.nickname.clone();
                self.players.get_mut(&fold(&nickname)).and_then(|file| step.apply(file)).ok_or(nickname)?;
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
