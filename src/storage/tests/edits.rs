//! Files that an operator has had a hand in, the stamps that tell of it, and what a stop leaves behind.

use std::fs;

use super::{
    Home, change,
    documents::{Hero, Letter},
    get, inserting, levels, mailing, transaction,
};
use crate::storage::{Key, StorageError};

/// Returns a directory that was stopped cleanly, with Anna at level 1 and Boris at level 2.
async fn stopped() -> Home {
    let home = Home::new();
    let running = home.start();
    running.storage.commit(inserting(Hero::new("Anna", 1))).await.unwrap();
    running.storage.commit(inserting(Hero::new("Boris", 2))).await.unwrap();
    running.stop().await;
    home
}

#[tokio::test]
async fn a_clean_stop_leaves_plain_private_files_and_the_next_start_reads_none() {
    let home = stopped().await;
    assert_eq!(home.names(""), ["journal", "lock", "players", "tmp", "world", "world.sqlite"]);
    assert!(home.names("journal").is_empty() && home.read("world/archive.json").starts_with("{\"format\": 2,"));
    // Junk with the same stamp shows whether the file is read.
    let file = home.path("players/anna.json");
    let before = file.metadata().unwrap();
    home.write("players/anna.json", vec![b'?'; before.len() as usize]);
    fs::File::options().write(true).open(&file).unwrap().set_modified(before.modified().unwrap()).unwrap();
    let running = home.start();
    let findings = &running.findings;
    assert_eq!((findings.file_documents, findings.edited_files, findings.stopped_cleanly), (2, 0, true));
    assert!(findings.bad_files.is_empty() && home.refusal().contains("is in use by another server"));
    #[cfg(unix)]
    for file in ["world.sqlite", "world.sqlite-wal", "world.sqlite-shm", "players/boris.json", "running"] {
        let mode = std::os::unix::fs::PermissionsExt::mode(&home.path(file).metadata().unwrap().permissions());
        assert_eq!(mode & 0o777, 0o600, "{file}");
    }
    drop(running);
    assert!(!home.start().findings.stopped_cleanly);
}

#[tokio::test]
async fn versions_ids_and_segments_keep_growing_across_restarts() {
    let (home, mut last_version) = (stopped().await, 0);
    for round in 1..=3 {
        let running = home.start();
        let version = change(&running.storage, "anna", |anna| anna.coins += 1).await.unwrap();
        assert!(version > std::mem::replace(&mut last_version, version));
        assert_eq!(home.names("journal"), [format!("{:08}.log", round + 1)]);
        running.stop().await;
    }
    let running = home.start();
    running.storage.commit(mailing("41", Letter::new("anna", 1))).await.unwrap();
    running.storage.commit(transaction(|t| t.discard::<Letter>("41".into()))).await.unwrap();
    running.stop().await;
    assert_eq!(home.start().storage.add(&mut Default::default(), Letter::default()).await.unwrap(), 42);
}

#[tokio::test]
async fn a_start_indexes_the_files_that_are_new_changed_or_gone() {
    let home = stopped().await;
    home.write("players/anna.json", Hero::new("Anna", 9).json());
    home.write("players/Ёж.JSON", Hero::new("Ёж", 5).json());
    home.write("players/read me.json", "not a key");
    fs::remove_file(home.path("players/boris.json")).unwrap();
    for edited in [3, 0] {
        let running = home.start();
        assert_eq!((running.findings.edited_files, running.findings.bad_files.len()), (edited, 0));
        assert_eq!(levels(&running.storage).await, ["еж 5", "anna 9"]);
        change(&running.storage, "еж", |hedgehog| hedgehog.coins += 1).await.unwrap();
        running.stop().await;
    }
    assert_eq!(home.names("players"), ["anna.json", "read me.json", "Ёж.JSON"]);
    assert!(home.read("players/Ёж.JSON").contains("\"coins\": 2"));
}

#[tokio::test]
async fn an_old_file_put_back_with_its_old_stamp_gets_its_old_entries() {
    let home = stopped().await;
    fs::hard_link(home.path("players/anna.json"), home.path("kept")).unwrap();
    let running = home.start();
    change(&running.storage, "anna", |anna| anna.level = 7).await.unwrap();
    running.backend.checkpoint().await.unwrap();
    drop(running);
    fs::rename(home.path("kept"), home.path("players/anna.json")).unwrap();
    assert_eq!(levels(&home.start().storage).await, ["anna 1", "boris 2"]);
}

#[tokio::test]
async fn an_unreadable_file_holds_its_key_is_never_overwritten_and_counts_once_it_is_corrected() {
    let (home, boris) = (stopped().await, Key::from("boris"));
    home.write("players/boris.json", "damaged");
    home.write("players/claire.json", "damaged");
    for _ in 0..2 {
        let running = home.start();
        let (storage, bad_files) = (&running.storage, &running.findings.bad_files);
        assert!(bad_files.len() == 2 && bad_files[0].to_string().ends_with("it is left as it is."), "{bad_files:?}");
        assert_eq!(levels(storage).await, ["claire 0", "anna 1", "boris 2"]);
        assert!(storage.exists::<Hero>(&boris).await.unwrap());
        assert!(matches!(storage.get::<Hero>(&boris).await, Err(StorageError::Unreadable(_))));
        let overwriting = transaction(|t| t.put::<Hero>(boris.clone(), Hero::new("Boris", 3)));
        assert!(matches!(storage.commit(overwriting).await, Err(StorageError::Conflict)));
        running.stop().await;
        assert_eq!(home.read("players/boris.json"), "damaged");
    }
    let running = home.start();
    home.write("players/claire.json", Hero::new("Claire", 6).json());
    change(&running.storage, "claire", |claire| claire.coins += 1).await.unwrap();
    assert_eq!(levels(&running.storage).await, ["anna 1", "boris 2", "claire 6"]);
}

#[tokio::test]
async fn the_journal_keeps_a_player_whose_file_is_bad_until_the_file_is_moved_away_or_corrected() {
    for (correction, level) in [(None, 4), (Some(1), 4), (Some(2), 8)] {
        let home = stopped().await;
        change(&home.start().storage, "anna", |anna| anna.level = 4).await.unwrap();
        home.write("players/anna.json", "damaged");
        let running = home.start();
        assert!(running.findings.bad_files[0].to_string().contains("The journal has this player too"));
        assert!(running.storage.get::<Hero>(&"anna".into()).await.is_err());
        running.stop().await;
        let running = home.start();
        match correction {
            Some(sequence) => home.write("players/anna.json", Hero { sequence, ..Hero::new("Anna", 8) }.json()),
            None => fs::remove_file(home.path("players/anna.json")).unwrap(),
        }
        assert_eq!(get::<Hero>(&running.storage, "anna").await.level, level);
        assert_eq!(levels(&running.storage).await, ["boris 2".to_owned(), format!("anna {level}")]);
        running.stop().await;
        assert!(home.names("journal").is_empty());
    }
}

#[tokio::test]
async fn a_second_file_for_one_key_is_warned_of_and_not_used() {
    let home = stopped().await;
    home.write("players/ёж.json", Hero::new("Ёж", 5).json());
    home.write("players/еж.json", Hero::new("Еж", 6).json());
    let running = home.start();
    assert!(running.findings.bad_files[0].to_string().contains("еж.json: is a second file for the player of ёж.json"));
    assert_eq!(get::<Hero>(&running.storage, "еж").await.level, 5);
}

#[tokio::test]
async fn a_file_that_appears_while_the_server_runs_keeps_its_key() {
    let home = Home::new();
    let storage = home.start().storage;
    home.write("players/anna.json", Hero::new("Anna", 5).json());
    assert!(matches!(storage.commit(inserting(Hero::new("Anna", 1))).await, Err(StorageError::Conflict)));
    assert!(storage.exists::<Hero>(&"anna".into()).await.unwrap());
    assert_eq!(get::<Hero>(&storage, "anna").await.level, 5);
    assert_eq!(levels(&storage).await, ["anna 5"]);
}

#[tokio::test]
async fn whoever_holds_a_document_overrules_an_edit_of_its_file_and_the_lists_follow() {
    for by_a_move in [true, false] {
        let home = stopped().await;
        let running = home.start();
        let (storage, held) = (&running.storage, get::<Hero>(&running.storage, "anna").await);
        home.write("players/anna.json", Hero::new("Anna", 9).json());
        assert_eq!(get::<Hero>(storage, "anna").await.level, 9);
        assert_eq!(levels(storage).await, ["boris 2", "anna 9"]);
        if by_a_move {
            storage.commit(transaction(|t| t.replace(&held, held.next(|anna| anna.coins = 3)))).await.unwrap();
            assert_eq!(levels(storage).await, ["anna 1", "boris 2"]);
        } else {
            storage.rewrite_file(&held).await.unwrap();
        }
        running.stop().await;
        assert!(home.read("players/anna.json").contains("\"level\": 1"));
        assert_eq!(levels(&home.start().storage).await, ["anna 1", "boris 2"]);
    }
}

#[tokio::test]
async fn a_file_is_current_or_gone_when_that_is_asked_for() {
    let (home, anna) = (stopped().await, Key::from("anna"));
    let running = home.start();
    change(&running.storage, "anna", |anna| anna.coins = 77).await.unwrap();
    running.storage.update_file::<Hero>(&anna).await.unwrap();
    assert!(home.read("players/anna.json").contains("77"));
    running.storage.commit(transaction(|t| t.discard::<Hero>(anna.clone()))).await.unwrap();
    running.storage.update_file::<Hero>(&anna).await.unwrap();
    assert_eq!(home.names("players"), ["boris.json"]);
    running.backend.stop_commits().await;
    assert!(change(&running.storage, "boris", |_| {}).await.is_err());
    assert_eq!(levels(&running.storage).await, ["boris 2"]);
}

#[test]
fn a_file_replaced_gently_is_whole() {
    let (home, bytes) = (Home::new(), "0123456789".repeat(60_000));
    let directory = home.start().backend.directory().clone();
    for bytes in [&bytes, ""] {
        directory.replace_gently(&home.path("large.json"), bytes.as_bytes()).unwrap();
        assert!(home.read("large.json") == bytes && home.names("tmp").is_empty());
    }
}
