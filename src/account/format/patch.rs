//! A [`Patch`] holds resulting state, never commands, so applying it needs neither the rules nor the version that wrote it.

use serde::{Deserialize, Serialize};
use std::sync::Arc;

use super::{
    hero::StoredHero,
    player::{PlayerFile, StoredPreferences, StoredRadio},
    save::{RunStep, WholeRun},
};
use crate::{
    account::{Account, Receipt},
    rules::{
        Survivor,
        career::{Career, Tally},
        catacombs::Run,
    },
};

/// The parts of a player that have changed, so that a move doesn't write their replays again.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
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
    whole_save: Option<Box<WholeRun>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    whole_daily: Option<Box<WholeRun>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    preferences: Option<StoredPreferences>,
    #[serde(skip_serializing_if = "Option::is_none")]
    radio: Option<StoredRadio>,
    #[serde(skip_serializing_if = "Option::is_none")]
    career: Option<Arc<Career>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tally: Option<Tally>,
    #[serde(skip_serializing_if = "Option::is_none")]
    receipt: Option<Arc<Receipt>>,
}

impl Patch {
    /// Returns `None` if the change is more than a patch can hold.
    pub fn between(before: &Account, after: &Account) -> Option<Self> {
        // The fields are spelt out, so that a new field can't be forgotten here.
        let Account {
            nickname,
            password_hash,
            status,
            preferences,
            survivor,
            ranks,
            radio,
            career,
            tally,
            receipt,
            sequence,
        } = after;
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
        let beyond_a_patch =
            (nickname, password_hash, status, ranks, records, daily.as_ref().map(|daily| (daily.day, daily.ranked)));
        let as_before = (
            &before.nickname,
            &before.password_hash,
            &before.status,
            &before.ranks,
            &old.records,
            old.daily.as_ref().map(|daily| (daily.day, daily.ranked)),
        );
        if beyond_a_patch != as_before || *sequence != before.sequence + 1 {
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
            let whole = step.is_none().then(|| Box::new(WholeRun::between(old, new)));
            (step, whole)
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
            career: (*career != before.career).then(|| career.clone()),
            tally: (*tally != before.tally).then(|| **tally),
            receipt: receipt.clone().filter(|_| *receipt != before.receipt),
        })
    }

    /// Returns `None` if the patch was not made on this file.
    pub fn apply(self, file: &mut PlayerFile) -> Option<()> {
        let Self {
            nickname: _,
            sequence,
            revision,
            hero,
            save,
            daily,
            whole_save,
            whole_daily,
            preferences,
            radio,
            career,
            tally,
            receipt,
        } = self;
        if file.sequence.checked_add(1) != Some(sequence) {
            return None;
        }
        if let Some(step) = save {
            file.save.as_mut()?.apply_step(step, &mut file.save_moves)?;
        }
        if let Some(whole) = whole_save {
            file.save = whole.apply(&mut file.save_moves);
        }
        if let Some(step) = daily {
            file.daily.as_mut().and_then(|daily| daily.save.apply_step(step, &mut daily.moves))?;
        }
        if let Some(whole) = whole_daily {
            let daily = file.daily.as_mut()?;
            daily.save = whole.apply(&mut daily.moves)?;
        }
        if let Some(hero) = hero {
            file.hero = hero;
        }
        if let Some(preferences) = preferences {
            file.preferences = preferences;
        }
        (file.radio, file.receipt) = (radio.or(file.radio.take()), receipt.or(file.receipt.take()));
        (file.career, file.tally) = (career.or(file.career.take()), tally.or(file.tally));
        (file.hero.revision, file.sequence) = (revision, sequence);
        Some(())
    }
}
