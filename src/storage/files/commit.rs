//! Commits a batch of transactions: it stages them, appends one line to the journal, commits the database, and shows
//! the result in the slots. Every call blocks.

use std::io;

use super::{
    staging::{Reach, Staging},
    store::{Store, Writer},
};
use crate::storage::{StorageError, Transaction, Version};

/// A probe's line is longer than a usual commit's, so that a disk with a few bytes left doesn't pass for a sound one.
const PROBE_BYTES: usize = 8 << 10;

/// What became of one transaction.
pub type Verdict = Result<Version, StorageError>;

/// The step at which a batch failed as a whole.
enum Failure {
    Journal(io::Error),
    Database(io::Error),
}

/// Commits as many of `transactions` as fit one line, which is at least one, and returns what became of each.
///
/// When the database or the journal fails, the batch is tried again without it. So a failure refuses only the
/// transactions that need what has failed.
pub fn commit(store: &Store, transactions: &[Transaction], mut reach: Reach) -> Vec<Verdict> {
    let mut writer = store.writer.lock();
    loop {
        let attempt = attempt(store, &mut writer, transactions, &reach);
        writer.database.roll_back();
        writer.changes.clear();
        reach = match attempt {
            Ok(verdicts) => return verdicts,
            Err(Failure::Database(error)) if matches!(reach, Reach::Everything) => {
                raise_database_alarm(store, &error);
                Reach::Journal(error.into())
            }
            Err(Failure::Journal(error) | Failure::Database(error)) => {
                raise_journal_alarm(store, &error);
                Reach::Nothing(error.into())
            }
        };
    }
}

/// Writes a batch that changes nothing, to find out whether a failing disk works again.
pub fn probe(store: &Store) {
    let mut writer = store.writer.lock();
    if store.alarms.journal.is_on() {
        writer.changes.pad(PROBE_BYTES);
    }
    let appended = store.append(&writer);
    writer.changes.clear();
    match appended {
        Ok(position) => writer.last_position = position,
        Err(error) => return raise_journal_alarm(store, &error),
    }
    let position = writer.last_position;
    match writer.commit_database(position) {
        Ok(()) => clear_alarms(store, true),
        Err(error) => {
            raise_database_alarm(store, &error);
            clear_alarms(store, false);
        }
    }
}

pub fn raise_journal_alarm(store: &Store, error: &io::Error) {
    store.alarms.journal.raise(error, "the journal can't be written: changes are refused until it can");
}

fn raise_database_alarm(store: &Store, error: &io::Error) {
    store.alarms.database.raise(error, "world.sqlite can't be written: changes to it are refused until it can");
}

fn clear_alarms(store: &Store, database_too: bool) {
    store.alarms.journal.clear("the journal can be written again");
    if database_too {
        store.alarms.database.clear("world.sqlite can be written again");
    }
}

fn attempt(
    store: &Store,
    writer: &mut Writer,
    transactions: &[Transaction],
    reach: &Reach,
) -> Result<Vec<Verdict>, Failure> {
    let mut staging = Staging::new(store, reach, transactions.len());
    let mut verdicts = Vec::with_capacity(transactions.len());
    for transaction in transactions {
        verdicts.push(staging.add(writer, transaction).map_err(Failure::Database)?);
        if writer.changes.is_full() {
            break;
        }
    }
    if writer.changes.is_empty() {
        return Ok(verdicts);
    }
    let position = store.append(writer).map_err(Failure::Journal)?;
    let has_database = writer.database.is_writing();
    let publishing = store.publishing.lock();
    if has_database {
        if let Err(error) = writer.commit_database(position) {
            drop(publishing);
            store.take_back();
            return Err(Failure::Database(error));
        }
        writer.unsynced = Some(position);
    }
    staging.publish();
    drop(publishing);
    writer.last_position = position;
    clear_alarms(store, has_database);
    Ok(verdicts)
}
