//! What goes on working while a part of the disk does not, and the limits on sizes.

use std::{sync::Arc, time::Duration};

use super::{
    Home, change, commit_now,
    disk::SimulatedDisk,
    documents::{Hero, INBOX, Letter},
    get, inserting, levels, mailing, read_now, recover, transaction,
};
use crate::storage::{
    Query, Storage, StorageError, Transaction,
    files::{FileBackend, OnDamage, checkpoint::Checkpoint, commit, staging::Reach, store::Store},
};

/// Returns a store in which Anna has a file and a letter.
fn with_anna(disk: &SimulatedDisk) -> Store {
    let (store, _) = recover(disk, OnDamage::Refuse).unwrap();
    commit_now(&store, inserting(Hero::new("Anna", 1))).unwrap();
    commit_now(&store, mailing("1", Letter::new("anna", 1))).unwrap();
    Checkpoint::run(&store).unwrap();
    store
}

fn start(store: Store, journal_max_bytes: u64) -> (Arc<FileBackend>, Storage) {
    let backend = Arc::new(FileBackend::start(store, None, journal_max_bytes).unwrap());
    (backend.clone(), Storage::new(backend))
}

fn earning(store: &Store) -> Transaction {
    let anna = read_now::<Hero>(store, "anna").unwrap().unwrap();
    transaction(|t| t.replace(&anna, anna.next(|next| next.coins += 1)))
}

async fn until_healthy(storage: &Storage) {
    for _ in 0..1000 {
        if !storage.health().saving_fails {
            return;
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    panic!("the storage never recovers");
}

#[test]
fn a_move_needs_no_database_at_all_and_its_document_is_let_go_once_it_is_filed() {
    let disk = SimulatedDisk::new(0);
    let store = with_anna(&disk);
    store.close_database().unwrap();
    for _ in 0..3 {
        commit_now(&store, earning(&store)).unwrap();
    }
    let latest = Arc::downgrade(&read_now::<Hero>(&store, "anna").unwrap().unwrap().document);
    assert!(store.folders[0].write_files(&["anna".into()]).is_empty());
    assert!(latest.upgrade().is_none());
    Checkpoint::run(&store).unwrap();
    assert_eq!((store.health().journal_bytes, store.health().saving_fails), (0, false));
}

#[test]
fn a_failing_database_refuses_only_the_transactions_of_a_batch_that_need_it() {
    let disk = SimulatedDisk::new(0);
    let store = with_anna(&disk);
    disk.state().refuses_database = true;
    let needs_the_letter = transaction(|t| t.expect_exists::<Letter>("2".into()));
    let batch = [mailing("2", Letter::new("anna", 2)), earning(&store), needs_the_letter, Transaction::default()];
    let verdicts = commit::commit(&store, &batch, Reach::Everything);
    assert!(matches!(verdicts[..], [Err(StorageError::Failed(_)), Ok(_), Err(StorageError::Conflict), Ok(_)]));
    assert!(store.health().saving_fails);
    drop(store);
    disk.state().refuses_database = false;
    disk.lose_power();
    let (store, _) = recover(&disk, OnDamage::Refuse).unwrap();
    assert_eq!(read_now::<Hero>(&store, "anna").unwrap().unwrap().coins, 1);
    assert!(read_now::<Letter>(&store, "2").unwrap().is_none());
}

#[test]
fn a_start_needs_no_write_to_the_database_and_an_edit_reaches_the_lists_later() {
    let disk = SimulatedDisk::new(0);
    commit_now(&with_anna(&disk), mailing("2", Letter::new("anna", 2))).unwrap();
    disk.put("state/players/anna.json", Hero::new("Anna", 8).json().as_bytes());
    disk.state().refuses_database = true;
    let (store, _) = recover(&disk, OnDamage::Refuse).unwrap();
    assert!(read_now::<Letter>(&store, "2").unwrap().is_some());
    let next = earning(&store);
    disk.state().refuses_database = false;
    commit_now(&store, next).unwrap();
    assert_eq!(super::keys_now(&store, Query::of(super::LEVELS, "")).unwrap(), [("anna".to_owned(), 8)]);
}

#[tokio::test]
async fn on_a_failing_disk_nothing_is_announced_reads_go_on_and_health_returns_with_nobody_playing() {
    let disk = SimulatedDisk::new(0);
    let (_backend, storage) = start(with_anna(&disk), u64::MAX);
    let (announce, announced) = std::sync::mpsc::channel();
    storage.subscribe(Box::new(move |committed| announce.send(committed.notices.len()).unwrap()));
    change(&storage, "anna", |anna| anna.coins = 5).await.unwrap();
    assert_eq!(levels(&storage).await, ["anna 1"]);
    disk.state().failing = 0..u64::MAX;
    let mut letter = mailing("2", Letter::new("anna", 2));
    letter.notify("a letter");
    assert!(matches!(storage.commit(letter).await, Err(StorageError::Failed(_))));
    assert!(change(&storage, "anna", |anna| anna.coins = 6).await.is_err());
    storage.commit(transaction(|t| (0..2).for_each(|_| t.notify("talk")))).await.unwrap();
    assert!(storage.health().saving_fails);
    assert_eq!(get::<Hero>(&storage, "anna").await.coins, 5);
    assert_eq!(storage.count(Query::of(INBOX, "anna")).await.unwrap(), 1);
    disk.state().failing = 0..0;
    until_healthy(&storage).await;
    assert_eq!(announced.try_iter().collect::<Vec<_>>(), [0, 2]);
}

#[tokio::test]
async fn a_full_journal_waits_for_a_checkpoint_and_refuses_changes_if_none_makes_room() {
    let disk = SimulatedDisk::new(0);
    let (backend, storage) = start(with_anna(&disk), 300);
    for _ in 0..20 {
        change(&storage, "anna", |anna| anna.coins += 1).await.unwrap();
        assert!(storage.health().journal_bytes < 600);
    }
    let hold = backend.hold_for_backup().await.unwrap();
    let mut refusal = None;
    for _ in 0..20 {
        refusal = change(&storage, "anna", |anna| anna.coins += 1).await.err().or(refusal);
    }
    assert!(refusal.unwrap().to_string().contains("the journal is full"));
    drop(hold);
    backend.checkpoint().await.unwrap();
    change(&storage, "anna", |anna| anna.coins += 1).await.unwrap();
}

#[test]
fn a_key_stays_taken_until_its_old_file_is_gone() {
    let disk = SimulatedDisk::new(0);
    let store = with_anna(&disk);
    commit_now(&store, transaction(|t| t.discard::<Hero>("anna".into()))).unwrap();
    disk.state().refuses_removals = true;
    assert!(Checkpoint::run(&store).is_err());
    assert!(read_now::<Hero>(&store, "anna").unwrap().is_none());
    assert!(matches!(commit_now(&store, inserting(Hero::new("Anna", 2))), Err(StorageError::Conflict)));
    drop(store);
    disk.state().refuses_removals = false;
    let (store, findings) = recover(&disk, OnDamage::Refuse).unwrap();
    assert_eq!((findings.file_documents, disk.get("state/players/anna.json")), (0, None));
    commit_now(&store, inserting(Hero::new("Anna", 2))).unwrap();
}

#[tokio::test]
async fn a_stop_that_cannot_write_a_file_says_so_and_the_journal_keeps_the_moves() {
    let home = Home::new();
    let running = home.start();
    running.storage.commit(inserting(Hero::new("Anna", 1))).await.unwrap();
    std::fs::remove_dir(home.path("players")).unwrap();
    assert!(running.storage.update_file::<Hero>(&"anna".into()).await.is_err());
    assert!(running.backend.close().await.is_err() && running.storage.health().saving_fails);
    drop(running);
    assert_eq!(home.start().findings.replayed, 1);
}

#[tokio::test]
async fn whatever_is_committed_can_be_read_back_whatever_its_size() {
    let home = Home::new();
    let running = home.start();
    // Its file would be over the limit if it were indented.
    let story = vec!["x".repeat(1018); 16 << 10];
    let hero = Hero { story, ..Hero::new("Anna", 1) };
    running.storage.commit(inserting(hero.clone())).await.unwrap();
    let refused = change(&running.storage, "anna", |anna| anna.story.push("x".repeat(1 << 20))).await;
    assert!(refused.unwrap_err().to_string().contains("over the limit of 16 MiB"));
    running.stop().await;
    assert!(*get::<Hero>(&home.start().storage, "anna").await == hero);
}
