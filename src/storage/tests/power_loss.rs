//! Commits, saves, checkpoints and restarts in a random order, with a fault at each operation in turn.

use super::{
    commit_now,
    disk::{SimulatedDisk, Synced},
    documents::{COUNTED_INBOX, Hero, LEVELS, Letter},
    keys_now, read_now, recover,
};
use crate::{
    rules::{Dice, Span},
    storage::{
        Key, Query, StorageError, Stored, Transaction,
        files::{OnDamage, checkpoint::Checkpoint, commit, store::Store},
        key_of,
    },
};

const STEPS: usize = 24;
const NAMES: [&str; 3] = ["Anna", "Boris", "Claire"];

type Heroes = [Option<Hero>; 3];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    /// One operation fails, and the power does at the end of that step.
    FailureThenPowerLoss,
    /// So many operations fail in a row, and play goes on.
    Failures(u64),
    /// The process dies, and later the power fails too.
    Kill,
    PowerLoss,
}

struct Trial {
    disk: SimulatedDisk,
    dice: Dice,
    steps_left: usize,
    /// What the players have been told.
    told: Heroes,
    /// Batches that the disk would neither take nor let go of. One may turn up, but only whole.
    in_doubt: Vec<Heroes>,
    last_level: u64,
    /// The highest id of a letter that anyone was told of.
    last_id: u64,
}

/// A hero always has one letter, whose id is their level, so the database must match the files.
fn letter_of(hero: &Hero) -> (Key, Letter) {
    (key_of(hero.level), Letter::new("all", hero.level))
}

impl Trial {
    fn new(seed: u64, disk_seed: u64) -> Self {
        let (disk, dice) = (SimulatedDisk::new(disk_seed), Dice::new([1; 32]).for_level(seed));
        Self { disk, dice, steps_left: STEPS, told: Heroes::default(), in_doubt: Vec::new(), last_level: 0, last_id: 0 }
    }

    /// Returns how many operations the play took.
    fn run(mut self, fault: Fault, at: u64) -> Result<u64, String> {
        let last = match fault {
            Fault::FailureThenPowerLoss => at + 1,
            Fault::Failures(count) => at.saturating_add(count),
            Fault::Kill | Fault::PowerLoss => u64::MAX,
        };
        self.disk.state().failing = at..last;
        let mut strikes_after = if matches!(fault, Fault::Failures(_)) { u64::MAX } else { at };
        while self.steps_left > 0 {
            self.serve(strikes_after)?;
            if self.disk.state().operations > strikes_after {
                (strikes_after, self.disk.state().failing) = (u64::MAX, 0..0);
                if fault == Fault::Kill {
                    self.start()?;
                }
                self.disk.lose_power();
            }
        }
        let operations = self.disk.state().operations;
        self.disk.state().failing = 0..0;
        self.disk.lose_power();
        self.start().map(|_| operations)
    }

    /// Runs `work`, and counts the operations that were made to fail in it.
    fn count_failures<T>(&self, work: impl FnOnce() -> T) -> (T, u64) {
        let first = self.disk.state().operations;
        let value = work();
        let state = self.disk.state();
        (value, state.operations.min(state.failing.end).saturating_sub(first.max(state.failing.start)))
    }

    fn roll(&mut self, max: u64) -> u64 {
        self.dice.roll(Span { min: 0, max })
    }

    /// Runs one server from its start until it ends, or the fault has struck.
    fn serve(&mut self, strikes_after: u64) -> Result<(), String> {
        self.steps_left -= 1;
        let Some(store) = self.start()? else { return Ok(()) };
        let mut checkpoint: Option<Checkpoint> = None;
        while self.steps_left > 0 && self.disk.state().operations <= strikes_after {
            self.steps_left -= 1;
            let player = self.roll(2) as usize;
            match (self.roll(12), &mut checkpoint) {
                (0, _) => {
                    if player == 0 {
                        drop((Checkpoint::run(&store), store.record_stamps()));
                    }
                    break;
                }
                (1, _) => drop(store.folders[0].write_files(&[NAMES[player].to_lowercase().into()])),
                (2..=6, Some(under_way)) => {
                    if !under_way.advance(2) {
                        drop(checkpoint.take().unwrap().finish());
                    }
                }
                (2..=4, None) => checkpoint = Some(Checkpoint::begin(&store)),
                (12, _) if store.commits_fail() => commit::probe(&store),
                _ => self.commit(&store, player)?,
            }
        }
        Ok(())
    }

    /// Commits a change of each player from `first` on: a move, a new level with its letter, or their removal.
    fn commit(&mut self, store: &Store, first: usize) -> Result<(), String> {
        let (mut next, mut transaction, kind) = (self.told.clone(), Transaction::default(), self.roll(6));
        for (hero, name) in next.iter_mut().zip(NAMES).skip(first) {
            let stored: Option<Stored<Hero>> = match self.count_failures(|| read_now(store, &name.to_lowercase())) {
                (Ok(stored), _) if stored.as_deref() == hero.as_ref() => stored,
                (Err(_), 1..) => return Ok(()),
                (read, _) => return Err(format!("{hero:?} was read as {read:?}")),
            };
            self.last_level += 1;
            let new = match (&stored, kind) {
                (None, _) => Some(Hero::new(name, self.last_level)),
                (Some(_), 0) => None,
                (Some(old), 1..=3) => Some(old.next(|next| next.level = self.last_level)),
                (Some(old), _) => Some(old.next(|next| next.coins += 1)),
            };
            if hero.as_ref().map(letter_of) != new.as_ref().map(letter_of) {
                if let Some((key, _)) = hero.as_ref().map(letter_of) {
                    transaction.discard::<Letter>(key);
                }
                if let Some((key, letter)) = new.as_ref().map(letter_of) {
                    transaction.insert::<Letter>(key, letter);
                }
            }
            match (&stored, new.clone()) {
                (Some(old), Some(new)) => transaction.replace(old, new),
                (Some(old), None) => transaction.remove(old),
                (None, new) => transaction.insert::<Hero>(name.to_lowercase().into(), new.unwrap()),
            }
            *hero = new;
        }
        let awaits_removal =
            |(name, told): (&&str, &Option<Hero>)| told.is_none() && store.folders[0].is_behind(&name.to_lowercase());
        let may_conflict = NAMES.iter().zip(&self.told).skip(first).any(awaits_removal);
        match self.count_failures(|| commit_now(store, transaction)) {
            (Ok(_), _) => {
                self.last_id = next.iter().flatten().map(|hero| hero.level).fold(self.last_id, u64::max);
                (self.told, self.in_doubt) = (next, Vec::new());
            }
            (Err(StorageError::Conflict), _) if may_conflict => {}
            (Err(error), 0) => return Err(format!("a sound disk refused a commit: {error}")),
            (Err(_), 1) => {}
            (Err(_), _) => self.in_doubt.push(next),
        }
        Ok(())
    }

    /// Starts a server and checks all that it finds. It returns `None` if the disk was failing.
    fn start(&mut self) -> Result<Option<Store>, String> {
        let read = || {
            let (store, findings) = recover(&self.disk, OnDamage::Refuse)?;
            let mut found = Heroes::default();
            for (hero, name) in found.iter_mut().zip(NAMES) {
                *hero = read_now::<Hero>(&store, &name.to_lowercase())?.as_deref().cloned();
            }
            let lists = (keys_now(&store, Query::of(LEVELS, ""))?, keys_now(&store, Query::of(COUNTED_INBOX, "all"))?);
            Ok::<_, StorageError>((store, findings, found, lists))
        };
        let ((store, findings, found, (levels, letters)), failures) = match self.count_failures(read) {
            (Ok(started), failures) => (started, failures),
            (Err(_), 1..) => return Ok(None),
            (Err(problem), 0) => return Err(problem.to_string()),
        };
        if let Some(bad) = findings.bad_files.first().filter(|_| failures == 0) {
            return Err(bad.to_string());
        }
        if std::mem::take(&mut self.in_doubt).contains(&found) {
            self.told = found.clone();
        }
        if found != self.told {
            return Err(format!("the players were told {:?}, and {found:?} was found", self.told));
        }
        let mut heroes: Vec<&Hero> = found.iter().flatten().collect();
        heroes.sort_by_key(|hero| hero.level);
        if !letters.iter().cloned().eq(heroes.iter().map(|hero| (hero.level.to_string(), hero.level))) {
            return Err(format!("the letters {letters:?} differ from {heroes:?}"));
        }
        // A start that can't write the database goes on with the entries that the files had.
        if failures == 0 && !levels.iter().cloned().eq(heroes.iter().map(|hero| (hero.key().to_string(), hero.level))) {
            return Err(format!("the list {levels:?} differs from {heroes:?}"));
        }
        if store.last_id("letters").unwrap().load(std::sync::atomic::Ordering::Relaxed) < self.last_id {
            return Err(format!("the id {} would be used again", self.last_id));
        }
        Ok(Some(store))
    }
}

/// Returns the first broken promise, if a fault at any operation leads to one.
fn first_violation(seeds: u64, faults: &[Fault], forgotten_sync: Option<(Synced, &'static str)>) -> Option<String> {
    // A new directory is made as a migration is, and the tests of that have a fault at each of its operations.
    let first = {
        let disk = SimulatedDisk::new(0);
        recover(&disk, OnDamage::Refuse).unwrap();
        disk.state().operations
    };
    let trials = (0..seeds).flat_map(|seed| {
        let operations = Trial::new(seed, 0).run(Fault::Failures(0), u64::MAX).unwrap();
        let first = if seed == 0 { 0 } else { first };
        (first..operations).flat_map(move |at| faults.iter().map(move |fault| (seed, at, *fault)))
    });
    trials.zip(0..).find_map(|((seed, at, fault), disk_seed)| {
        let trial = Trial::new(seed, disk_seed);
        trial.disk.state().forgotten_sync = forgotten_sync;
        trial.run(fault, at).err().map(|violation| format!("seed {seed}, {fault:?} at operation {at}: {violation}"))
    })
}

#[test]
fn no_crash_at_any_operation_loses_what_a_player_was_told() {
    assert_eq!(first_violation(8, &[Fault::Kill, Fault::PowerLoss], None), None);
}

#[test]
fn no_failed_operation_loses_a_change_or_keeps_a_refused_one() {
    let faults = [Fault::FailureThenPowerLoss, Fault::Failures(1), Fault::Failures(5)];
    assert_eq!(first_violation(6, &faults, None), None);
}

#[test]
fn the_simulation_notices_each_missing_sync() {
    for sync in [
        (Synced::Bytes, "journal"),
        (Synced::Names, "journal"),
        (Synced::Bytes, "tmp"),
        (Synced::Names, "players"),
        (Synced::Database, "state"),
    ] {
        assert!(first_violation(8, &[Fault::PowerLoss], Some(sync)).is_some(), "{sync:?}");
    }
}
