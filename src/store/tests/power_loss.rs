//! Commits, saves, checkpoints and restarts in a random order, with a fault at each operation in turn.

use std::sync::Arc;

use super::{
    disk::{SimulatedDisk, Synced},
    newcomer, recover, wander,
};
use crate::{
    rules::{Dice, Span},
    store::{
        Account, Claim, Edit, Entry, OnDamage, Shelf,
        entry::Report,
        ledger::{Checkpoint, Ledger},
    },
};

const STEPS: usize = 24;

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
    /// What the players have been told. A sequence of 0 is nobody yet.
    told: Vec<Arc<Account>>,
    /// Batches that the disk would neither take nor let go of. One may turn up, but only whole.
    in_doubt: Vec<Vec<Arc<Account>>>,
    server: Option<(Ledger, Option<Checkpoint>)>,
}

/// With each commit a player replaces an entry that names it, so the shelf must match the players.
fn trace(account: &Account) -> [Edit; 2] {
    let id = |sequence: u64| sequence * 10 + account.nickname.as_str().len() as u64;
    let report = Report { from: account.nickname.clone(), message: String::new(), at_ms: account.sequence };
    [Edit::Remove(Shelf::Reports, id(account.sequence - 1)), Edit::put(id(account.sequence), Entry::Report(report))]
}

impl Trial {
    fn new(seed: u64, disk_seed: u64) -> Self {
        let told = ["Anna", "Boris", "Claire"].map(|name| Arc::new(newcomer(name))).to_vec();
        let dice = Dice::new([1; 32]).for_level(seed);
        Self { disk: SimulatedDisk::new(disk_seed), dice, told, in_doubt: Vec::new(), server: None }
    }

    fn run(mut self, fault: Fault, at: u64) -> Result<u64, String> {
        let last = match fault {
            Fault::FailureThenPowerLoss => at + 1,
            Fault::Failures(count) => at.saturating_add(count),
            Fault::Kill | Fault::PowerLoss => u64::MAX,
        };
        self.disk.state().failing = at..last;
        let mut struck = false;
        for _ in 0..STEPS {
            self.step()?;
            if !struck && self.disk.state().operations > at && !matches!(fault, Fault::Failures(_)) {
                (struck, self.server, self.disk.state().failing) = (true, None, 0..0);
                if fault == Fault::Kill {
                    self.start()?;
                }
                self.lose_power();
            }
        }
        let operations = self.disk.state().operations;
        self.disk.state().failing = 0..0;
        self.lose_power();
        self.start().map(|()| operations)
    }

    fn lose_power(&mut self) {
        self.server = None;
        self.disk.lose_power();
    }

    /// Runs `work`, and counts the operations that were made to fail in it.
    fn count_failures<T>(disk: &SimulatedDisk, work: impl FnOnce() -> T) -> (T, u64) {
        let first = disk.state().operations;
        let outcome = work();
        let state = disk.state();
        (outcome, state.operations.min(state.failing.end).saturating_sub(first.max(state.failing.start)))
    }

    fn step(&mut self) -> Result<(), String> {
        let Some((ledger, checkpoint)) = &mut self.server else { return self.start() };
        let player = self.dice.roll(Span { min: 0, max: 2 }) as usize;
        match (self.dice.roll(Span { min: 0, max: 11 }), checkpoint.take()) {
            (0, _) => self.server = None,
            (1, under_way) => {
                ledger.write_files(&[self.told[player].nickname.key().clone()]);
                *checkpoint = under_way;
            }
            (2..=6, Some(mut under_way)) => match ledger.advance(&mut under_way, 2) {
                true => *checkpoint = Some(under_way),
                false => drop(ledger.finish(under_way)),
            },
            (2..=4, None) => *checkpoint = Some(ledger.begin_checkpoint()),
            (_, under_way) => {
                *checkpoint = under_way;
                let mut next = self.told.clone();
                next[player..].iter_mut().for_each(|account| *account = wander(account, &mut self.dice));
                let edits: Vec<Edit> = next[player..].iter().flat_map(|account| trace(account)).collect();
                match Self::count_failures(&self.disk, || ledger.commit(&next[player..], &edits)) {
                    (Ok(()), _) => (self.told, self.in_doubt) = (next, Vec::new()),
                    (Err(error), 0) => return Err(format!("a sound disk refused a commit: {error}")),
                    (Err(_), 1) => {}
                    (Err(_), _) => self.in_doubt.push(next),
                }
            }
        }
        Ok(())
    }

    fn start(&mut self) -> Result<(), String> {
        let read = || {
            let (ledger, findings) = recover(&self.disk, OnDamage::Refuse)?;
            let stored = |told: &Arc<Account>| {
                let claim = ledger.roster.lock().claim(&told.nickname);
                (claim == Claim::Registered).then(|| ledger.load(&told.nickname)).transpose()
            };
            let found = self.told.iter().map(stored).collect::<Result<Vec<_>, _>>()?;
            Ok::<_, crate::textfile::Problem>((ledger, findings, found))
        };
        let (ledger, shelves, found) = match Self::count_failures(&self.disk, read) {
            (Ok((ledger, findings, found)), failures) if failures > 0 || findings.bad_players.is_empty() => {
                (ledger, findings.shelves, found)
            }
            (Err(_), 1..) => return Ok(()),
            (Ok((_, findings, _)), _) => return Err(findings.bad_players[0].to_string()),
            (Err(problem), 0) => return Err(problem.to_string()),
        };
        let is_found = |accounts: &[Arc<Account>]| {
            accounts
                .iter()
                .map(|account| Some(account).filter(|account| account.sequence > 0))
                .eq(found.iter().map(Option::as_ref))
        };
        if let Some(turned_up) = std::mem::take(&mut self.in_doubt).into_iter().find(|batch| is_found(batch)) {
            self.told = turned_up;
        }
        if !is_found(&self.told) {
            let sequences: Vec<_> = self
                .told
                .iter()
                .zip(&found)
                .map(|(told, found)| (told.sequence, found.as_ref().map(|found| found.sequence)))
                .collect();
            return Err(format!("told and found differ: {sequences:?}"));
        }
        let traces: Vec<Edit> = found.iter().flatten().map(|account| trace(account)[1].clone()).collect();
        let shelved: Vec<_> = shelves.contents.values().flat_map(|contents| contents.entries.clone()).collect();
        if shelved.len() != traces.len()
            || !shelved.into_iter().all(|(id, entry)| traces.contains(&Edit::Put(id, entry)))
        {
            return Err(format!("the shelves differ from the players: {shelves:?}"));
        }
        self.server = Some((ledger, None));
        Ok(())
    }
}

/// The first broken promise, if a fault at any operation leads to one.
fn first_violation(seeds: u64, faults: &[Fault], forgotten_sync: Option<(Synced, &'static str)>) -> Option<String> {
    let trials = (0..seeds).flat_map(|seed| {
        let operations = Trial::new(seed, 0).run(Fault::Failures(0), u64::MAX).unwrap();
        (0..operations).flat_map(move |at| faults.iter().map(move |fault| (seed, at, *fault)))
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
        (Synced::Names, "world"),
    ] {
        assert!(first_violation(8, &[Fault::PowerLoss], Some(sync)).is_some(), "{sync:?}");
    }
}
