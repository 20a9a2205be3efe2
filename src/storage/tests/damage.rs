//! A journal that has been cut or damaged at every byte, and a database that has been damaged.

use std::{fs, path::Path, sync::Arc};

use super::{
    Home, commit_now,
    disk::SimulatedDisk,
    documents::{COUNTED_INBOX, Hero, Letter, collections},
    inserting, journal_line, mailing, read_now, recover, transaction,
};
use crate::{
    rules::{Dice, Span},
    storage::{
        Query, Transaction,
        files::{FileBackend, OnDamage, checkpoint::Checkpoint, disk::Disk, inspect, store::Store},
        key_of,
    },
};

const SEGMENT: &str = "state/journal/00000001.log";

/// Returns a segment of three lines, and for each line where its JSON ends and the hero after it.
fn segment() -> (Vec<u8>, Vec<(usize, Hero)>) {
    let disk = SimulatedDisk::new(0);
    let (store, _) = recover(&disk, OnDamage::Refuse).unwrap();
    let mut hero = Hero::new("Wanderer", 1);
    let lines = [(); 3].map(|()| {
        hero = hero.next(|next| next.coins += 7);
        commit_now(&store, transaction(|t| t.put::<Hero>(hero.key(), hero.clone()))).unwrap();
        (store.health().journal_bytes as usize - 1, hero.clone())
    });
    (disk.get(SEGMENT).unwrap(), lines.to_vec())
}

fn disk_with(segment: &[u8]) -> SimulatedDisk {
    let disk = SimulatedDisk::new(0);
    disk.put(SEGMENT, segment);
    disk
}

fn wanderer(store: &Store) -> Option<Hero> {
    read_now::<Hero>(store, "wanderer").unwrap().as_deref().cloned()
}

fn refusal(disk: &SimulatedDisk, on_damage: OnDamage) -> String {
    recover(disk, on_damage).err().map(|problem| problem.to_string()).unwrap_or_default()
}

#[test]
fn the_first_change_in_a_segment_is_whole_and_the_later_ones_are_patches() {
    let text = String::from_utf8(segment().0).unwrap();
    let lines: Vec<_> = text.lines().filter_map(|line| line.get(9..)).collect();
    assert!(lines[0].starts_with(r#"{"format":2,"batch":1,"changes":[{"put":["players","wanderer",{"nickname""#));
    assert_eq!(
        lines[1],
        r#"{"format":2,"batch":2,"changes":[{"patch":["players","wanderer",{"sequence":3,"coins":14}]}]}"#
    );
}

#[test]
fn a_journal_cut_at_any_byte_gives_every_whole_line_and_takes_more() {
    let (bytes, lines) = segment();
    for length in 0..=bytes.len() {
        let disk = disk_with(&bytes[..length]);
        let (store, findings) = recover(&disk, OnDamage::Refuse).unwrap();
        let whole = lines.iter().rfind(|(end, _)| *end <= length);
        assert_eq!(wanderer(&store).as_ref(), whole.map(|(_, hero)| hero), "{length}");
        let is_torn = !bytes[whole.map_or(0, |(end, _)| *end)..length].trim_ascii().is_empty();
        assert_eq!((findings.torn_journal.is_some(), disk.get("state/journal.torn-end").is_some()), (is_torn, is_torn));

        commit_now(&store, inserting(Hero::new("Another", 1))).unwrap();
        drop(store);
        assert_eq!(recover(&disk, OnDamage::Refuse).unwrap().1.file_documents, findings.file_documents + 1, "{length}");
    }
}

#[test]
fn damage_to_any_byte_before_the_last_line_is_refused_and_left_as_it_is() {
    let (bytes, lines) = segment();
    for (offset, wrong) in (0..=lines[1].0).flat_map(|offset| [(offset, 0), (offset, bytes[offset] ^ 1)]) {
        let mut damaged = bytes.clone();
        damaged[offset] = wrong;
        let disk = disk_with(&damaged);
        let refusal = refusal(&disk, OnDamage::Refuse);
        assert!(refusal.contains("00000001.log, line ") && refusal.contains("salvage"), "{offset}: {refusal}");
        assert_eq!(disk.get(SEGMENT), Some(damaged));
    }
}

#[test]
fn a_missing_line_or_segment_and_a_bad_end_that_no_crash_explains_are_damage_too() {
    let (bytes, lines) = segment();
    let mut two_bad_lines = bytes.clone();
    for (end, _) in &lines[1..] {
        two_bad_lines[end - 1] = b'?';
    }
    let stray_patch = r#"{"format":2,"batch":4,"changes":[{"patch":["players","wanderer",{"sequence":9,"coins":1}]}]}"#;
    let bad_letter = r#"{"format":2,"batch":4,"changes":[{"put":["letters","1",{"to":5}]}]}"#;
    for (first, later_segment, cause) in [
        ([&bytes[..lines[0].0], &bytes[lines[1].0..]].concat(), None, "a line is missing"),
        (two_bad_lines, None, "line 4: is damaged"),
        (bytes[..bytes.len() - 5].to_vec(), Some("state/journal/00000002.log"), "line 6: is damaged"),
        (bytes.clone(), Some("state/journal/00000003.log"), "00000002.log: is missing"),
        ([&bytes, journal_line(stray_patch).as_bytes()].concat(), None, "has a move that doesn't follow"),
        ([&bytes, journal_line(bad_letter).as_bytes()].concat(), None, "line 8, key `to`"),
    ] {
        let disk = disk_with(&first);
        if let Some(file) = later_segment {
            disk.put(file, &bytes);
        }
        let refusal = refusal(&disk, OnDamage::Refuse);
        assert!(refusal.contains(cause) && refusal.contains("salvage"), "{cause}: {refusal}");
    }
}

#[test]
fn salvage_keeps_a_player_as_they_were_before_the_damage() {
    let (mut bytes, lines) = segment();
    bytes[lines[1].0 - 1] = b'?';
    let disk = disk_with(&bytes);
    let (_, findings) = recover(&disk, OnDamage::Skip).unwrap();
    assert_eq!((findings.damaged_journal.len(), findings.set_back), (1, vec!["wanderer".to_owned()]));
    assert_eq!(wanderer(&recover(&disk, OnDamage::Refuse).unwrap().0).unwrap(), lines[0].1);
    let copies = disk.list(Path::new("state/journal")).unwrap();
    assert_eq!(copies.iter().map(|copy| disk.read(copy, u64::MAX).unwrap()).collect::<Vec<_>>(), [bytes]);
}

#[test]
fn a_line_from_a_later_version_is_refused_even_by_salvage() {
    for json in [r#"{"format":3,"something":"new"}"#, r#"{"format":2,"batch":1,"changes":[{"remove":["guilds","1"]}]}"#]
    {
        let disk = disk_with(journal_line(json).as_bytes());
        assert!(refusal(&disk, OnDamage::Skip).contains("Upgrade the server"));
        assert_eq!(disk.get(SEGMENT).unwrap(), journal_line(json).as_bytes());
    }
}

#[test]
fn absurd_numbers_and_sizes_in_the_journal_give_errors() {
    let deep = format!(r#"{{"format":2,"batch":1,"changes":[{{"put":["letters","1",{}]}}]}}"#, "[".repeat(200_000));
    for json in [&deep, r#"{"format":2,"batch":18446744073709551615,"changes":[]}"#, r#"{"format":0}"#, "[]"] {
        assert!(refusal(&disk_with(journal_line(json).as_bytes()), OnDamage::Refuse).contains("salvage"));
    }
    let disk = SimulatedDisk::new(0);
    disk.put(
        "state/journal/4294967295.log",
        journal_line(r#"{"format":2,"batch":4294967295,"changes":[]}"#).as_bytes(),
    );
    let (store, _) = recover(&disk, OnDamage::Skip).unwrap();
    assert!(commit_now(&store, mailing("1", Letter::new("anna", 1))).is_err());

    let home = Home::new();
    home.write("journal/00000001.log", "");
    fs::File::options().write(true).open(home.path("journal/00000001.log")).unwrap().set_len(1 << 40).unwrap();
    assert!(home.refusal().contains("over the limit"));
}

#[test]
fn a_player_whose_bad_file_goes_away_in_the_middle_of_a_checkpoint_stays_durable() {
    let (bytes, lines) = segment();
    let disk = disk_with(&bytes);
    disk.put("state/players/wanderer.json", b"damaged");
    let store = Arc::new(recover(&disk, OnDamage::Refuse).unwrap().0);
    commit_now(&store, inserting(Hero::new("Another", 1))).unwrap();
    let (operator, login) = (disk.clone(), store.clone());
    disk.state().during_next_write = Some(Box::new(move || {
        operator.remove(Path::new("state/players/wanderer.json")).unwrap();
        wanderer(&login).unwrap();
    }));
    Checkpoint::run(&store).unwrap();
    assert!(disk.state().during_next_write.is_none());
    drop(store);
    assert_eq!(wanderer(&recover(&disk, OnDamage::Refuse).unwrap().0).unwrap(), lines[2].1);
}

/// Returns a directory that was stopped cleanly, with a database of some dozens of pages.
async fn with_letters() -> Home {
    let (home, mut letters) = (Home::new(), Transaction::default());
    let running = home.start();
    for id in 1..=700 {
        letters.put::<Letter>(key_of(id), Letter::new("anna", id));
    }
    running.storage.commit(letters).await.unwrap();
    running.stop().await;
    home
}

#[tokio::test]
async fn a_database_that_is_junk_missing_or_from_a_later_version_is_refused_and_left_as_it_is() {
    let home = with_letters().await;
    let sound = fs::read(home.path("world.sqlite")).unwrap();
    let mut later = sound.clone();
    later[63] = 3;
    for (bytes, cause) in [
        (Some(vec![7; 100_000]), "Restore the state from a backup"),
        (Some(Vec::new()), "is damaged"),
        (Some(sound[..sound.len() / 2].to_vec()), "is damaged"),
        (Some(later), "Upgrade the server"),
        (None, "is missing"),
    ] {
        match &bytes {
            Some(bytes) => home.write("world.sqlite", bytes),
            None => fs::remove_file(home.path("world.sqlite")).unwrap(),
        }
        let inspected = inspect(home.root(), &collections(), &mut |_, _, _| {}).unwrap_err().to_string();
        for refusal in [home.refusal(), inspected] {
            assert!(refusal.contains("world.sqlite") && refusal.contains(cause), "{refusal}");
        }
        assert_eq!(fs::read(home.path("world.sqlite")).ok(), bytes);
    }
    fs::remove_dir_all(home.path("world")).unwrap();
    assert_eq!(home.start().storage.count(Query::of(COUNTED_INBOX, "anna")).await.unwrap(), 0);
}

#[tokio::test]
async fn junk_anywhere_in_the_database_never_panics_and_a_lost_page_is_found_by_inspect() {
    let (home, mut dice) = (with_letters().await, Dice::new([9; 32]));
    let sound = fs::read(home.path("world.sqlite")).unwrap();
    for page in 1..sound.len() / 4096 {
        let mut bytes = sound.clone();
        bytes[page * 4096..][..4096].fill(0);
        home.write("world.sqlite", &bytes);
        assert!(inspect(home.root(), &collections(), &mut |_, _, _| {}).is_err(), "{page}");
    }
    for _ in 0..25 {
        let mut bytes = sound.clone();
        for _ in 0..100 {
            bytes[dice.roll(Span { min: 4096, max: sound.len() as u64 - 1 }) as usize] =
                dice.roll(Span { min: 0, max: 255 }) as u8;
        }
        let copy = Home::new();
        copy.write("world.sqlite", bytes);
        drop(inspect(copy.root(), &collections(), &mut |_, _, _| {}));
        if let Ok((backend, _)) = FileBackend::open(copy.root(), collections(), OnDamage::Refuse) {
            let storage = crate::storage::Storage::new(backend);
            drop(storage.documents::<Letter>(Query::of(COUNTED_INBOX, "anna").skip(300)).await);
            let removing = transaction(|t| (1..=700).for_each(|id| t.discard::<Letter>(key_of(id))));
            let answer = storage.commit(removing).await.err().map(|error| error.to_string());
            assert_ne!(answer.as_deref(), Some("the server is stopping"));
        }
    }
}
