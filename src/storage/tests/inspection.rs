//! Reading a directory without starting on it, and backups.

use std::{
    fs,
    path::Path,
    sync::atomic::{AtomicBool, Ordering},
};

use super::{
    Home, change, contents,
    documents::{Hero, Letter, collections},
    get, inserting, levels, mailing, transaction,
};
use crate::storage::{
    Storage,
    files::{
        backup::{Copier, DRAFT},
        inspect, look_up,
    },
};

/// Returns each hero as `key coins` and each letter as its key, in order.
fn seen(root: &Path) -> Vec<String> {
    let mut seen = Vec::new();
    let findings = inspect(root, &collections(), &mut |_, key, document| {
        seen.push(document.downcast_ref::<Hero>().map_or(key.to_owned(), |hero| format!("{key} {}", hero.coins)));
    });
    assert!(findings.unwrap().bad_files.is_empty());
    seen.sort();
    seen
}

#[tokio::test]
async fn inspect_sees_the_latest_state_and_changes_nothing_however_the_server_was_left() {
    let home = Home::new();
    assert!(seen(&home.path("none")).is_empty() && home.names("").is_empty());
    let running = home.start();
    running.storage.commit(inserting(Hero::new("Anna", 1))).await.unwrap();
    running.storage.commit(mailing("1", Letter::new("anna", 1))).await.unwrap();
    running.storage.commit(mailing("2", Letter::new("anna", 2))).await.unwrap();
    running.backend.checkpoint().await.unwrap();
    running.storage.commit(transaction(|t| t.discard::<Letter>("1".into()))).await.unwrap();
    running.storage.commit(mailing("3", Letter::new("anna", 3))).await.unwrap();
    change(&running.storage, "anna", |anna| anna.coins = 5).await.unwrap();
    let expected = ["2", "3", "anna 5"];
    assert_eq!(seen(home.root()), expected);

    // The copies are as after a kill, as after a plain copy that skipped SQLite's index, and as after a power cut.
    let copies = [&[][..], &["world.sqlite-shm"], &["world.sqlite-shm", "world.sqlite-wal"]].map(|lost| {
        let copy = Home::copy_of(home.root());
        lost.iter().for_each(|file| fs::remove_file(copy.path(file)).unwrap());
        copy
    });
    running.stop().await;
    for copy in copies.iter().chain([&home]) {
        let before = contents(copy.root());
        assert_eq!(seen(copy.root()), expected);
        assert_eq!(look_up::<Hero>(copy.root(), "anna").unwrap().unwrap().coins, 5);
        assert!(look_up::<Hero>(copy.root(), "boris").unwrap().is_none());
        assert!(contents(copy.root()) == before, "{:?}", copy.names(""));
        copy.start().stop().await;
        assert_eq!(seen(copy.root()), expected);
    }
}

#[test]
fn an_interrupted_backup_is_refused() {
    let home = Home::new();
    Copier::new(Path::new("elsewhere"), &home.path(DRAFT)).unwrap();
    for refusal in [home.refusal(), inspect(home.root(), &[], &mut |_, _, _| {}).unwrap_err().to_string()] {
        assert!(refusal.contains("a backup that was interrupted") && refusal.contains("another backup"), "{refusal}");
    }
    assert_eq!(home.names(""), [DRAFT]);
}

/// Moves a coin between Anna and a letter, again and again, so that one moment's state has it in exactly one place.
async fn pass_a_coin(storage: &Storage, done: &AtomicBool) {
    while !done.load(Ordering::Relaxed) {
        let anna = get::<Hero>(storage, "anna").await;
        let mut passing = transaction(|t| t.replace(&anna, anna.next(|next| next.coins = 1 - anna.coins)));
        match anna.coins {
            0 => passing.discard::<Letter>("1".into()),
            _ => passing.put::<Letter>("1".into(), Letter::new("anna", 1)),
        }
        storage.commit(passing).await.unwrap();
        storage.update_file_soon::<Hero>(&anna.key);
    }
}

#[tokio::test]
async fn a_backup_under_load_is_one_moments_state() {
    let (home, done) = (Home::new(), AtomicBool::new(false));
    let running = home.start();
    running.storage.commit(inserting(Hero { coins: 1, ..Hero::new("Anna", 1) })).await.unwrap();
    home.write("leaderboard.json", "{}");
    home.write("admin.json", "{}");
    let back_up = async {
        for _ in 0..4 {
            let (copy, hold) = (Home::new(), running.backend.hold_for_backup().await.unwrap());
            let copier = Copier::new(home.root(), copy.root()).unwrap();
            let copying = tokio::task::spawn_blocking(move || copier.copy_files(&collections()).map(|()| copier));
            let copier = copying.await.unwrap().unwrap();
            running.backend.checkpoint().await.unwrap();
            copier.copy_journal(&hold.segments()).unwrap();
            drop(hold);
            running.backend.checkpoint().await.unwrap();
            let restored = copy.start();
            assert!(!restored.findings.stopped_cleanly && levels(&restored.storage).await == ["anna 1"]);
            restored.stop().await;
            assert!([&["anna 1"][..], &["1", "anna 0"]].iter().any(|state| seen(copy.root()) == *state));
            assert_eq!(
                copy.names(""),
                ["journal", "leaderboard.json", "lock", "players", "tmp", "world", "world.sqlite"]
            );
        }
        done.store(true, Ordering::Relaxed);
    };
    tokio::join!(pass_a_coin(&running.storage, &done), back_up);
}

#[tokio::test]
async fn a_backup_has_the_new_holder_of_a_key_whose_old_file_it_copied() {
    let (home, copy) = (Home::new(), Home::new());
    let running = home.start();
    running.storage.commit(inserting(Hero { sequence: 50, ..Hero::new("Anna", 1) })).await.unwrap();
    running.backend.checkpoint().await.unwrap();
    let (hold, copier) =
        (running.backend.hold_for_backup().await.unwrap(), Copier::new(home.root(), copy.root()).unwrap());
    copier.copy_files(&collections()).unwrap();
    running.storage.commit(transaction(|t| t.discard::<Hero>("anna".into()))).await.unwrap();
    running.storage.update_file::<Hero>(&"anna".into()).await.unwrap();
    running.storage.commit(inserting(Hero::new("Anna", 2))).await.unwrap();
    copier.copy_journal(&hold.segments()).unwrap();
    assert_eq!(levels(&copy.start().storage).await, ["anna 2"]);
}
