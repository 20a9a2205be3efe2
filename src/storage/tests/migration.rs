//! Directories of format 1: the released fixtures, edited and damaged shelves, and a fault at every step.

use std::{collections::BTreeMap, path::Path};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    Home, contents,
    disk::{SimulatedDisk, Synced},
    documents::{COUNTED_INBOX, Hero, Letter},
    get, journal_line, keys_now, read_now, recover,
};
use crate::{
    storage::{
        Collection, Document, Entry, FileDocument, Key, Query, Storage,
        files::{FileBackend, OnDamage, inspect},
    },
    textfile::{self, Problem},
};

const NAMES: [&str; 13] = [
    "players",
    "lots",
    "letters",
    "parcels",
    "risen",
    "efforts",
    "news",
    "reports",
    "sanctions",
    "editions",
    "gate",
    "founding",
    "descents",
];

/// Any JSON, as a document of the collection `NAMES[N]`.
#[derive(Deserialize, Serialize)]
struct Loose<const N: usize>(Value);

impl<const N: usize> Document for Loose<N> {
    const COLLECTION: &'static str = NAMES[N];
}

impl FileDocument for Loose<0> {
    fn key_of(file_stem: &str) -> Option<Key> {
        Hero::key_of(file_stem)
    }

    fn file_stem(&self) -> String {
        self.0["nickname"].as_str().unwrap().to_lowercase()
    }

    fn entries_of_unreadable(_key: &str) -> Vec<Entry> {
        Vec::new()
    }

    fn sequence(&self) -> u64 {
        self.0["sequence"].as_u64().unwrap()
    }

    fn parse(file: &Path, _key: &str, text: &str) -> Result<Self, Problem> {
        textfile::from_json(file, text)
    }

    fn write_patch(&self, _before: &Self, _json: &mut Vec<u8>) -> bool {
        false
    }

    fn apply_patches(journal: &Path, whole: &str, patches: &[&str]) -> Result<(Self, usize), Problem> {
        let mut player: Self = textfile::from_json(journal, whole)?;
        for patch in patches {
            player.0["sequence"] = (player.sequence() + 1).into();
            assert_eq!(textfile::from_json::<Value>(journal, patch)?["sequence"], player.0["sequence"]);
        }
        Ok((player, patches.len()))
    }
}

macro_rules! loose {
    ($($n:literal)*) => {
        fn loose_collections() -> Vec<Collection> {
            vec![Collection::of_files::<Loose<0>>(), $(Collection::of::<Loose<$n>>()),*]
        }
    };
}
loose!(1 2 3 4 5 6 7 8 9 10 11 12);

/// Returns every document that `inspect` sees, by `collection/key`.
fn everything(root: &Path) -> BTreeMap<String, Value> {
    let (collections, mut found) = (loose_collections(), BTreeMap::new());
    let findings = inspect(root, &collections, &mut |name, key, document| {
        let (collection, mut json) =
            (collections.iter().find(|collection| collection.name == name).unwrap(), Vec::new());
        (collection.encode)(&*document, &mut json).unwrap();
        assert!(found.insert(format!("{name}/{key}"), serde_json::from_slice(&json).unwrap()).is_none());
    });
    assert!(findings.unwrap().damaged_journal.is_empty());
    found
}

#[tokio::test]
async fn the_released_fixtures_have_the_same_documents_after_the_migration_as_before() {
    for name in ["format-1", "format-1-world"] {
        let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name).join("state");
        let (home, before) = (Home::copy_of(&fixture), everything(&fixture));
        let (backend, findings) = FileBackend::open(home.root(), loose_collections(), OnDamage::Refuse).unwrap();
        assert!(findings.replayed > 0 && findings.bad_files.is_empty());
        let (storage, unused) = (Storage::new(backend.clone()), &mut Default::default());
        if name == "format-1-world" {
            let mail: Value = serde_json::from_slice(&std::fs::read(fixture.join("world/mail.json")).unwrap()).unwrap();
            assert_eq!(before["letters/1"], mail["entries"]["1"]["letter"]);
            for key in ["lots/2", "efforts/1", "news/6", "gate/0", "founding/0", "editions/2", "descents/2030-01-15"] {
                assert!(before.contains_key(key), "{key} is not in {:?}", before.keys());
            }
            assert!(!before.contains_key("lots/1") && !before.contains_key("parcels/2"));
            assert_eq!(storage.add(unused, Loose::<3>(Value::Null)).await.unwrap(), 3);
            assert_eq!(storage.add(unused, Loose::<9>(Value::Null)).await.unwrap(), 4);
        }
        backend.close().await.unwrap();
        assert_eq!(everything(home.root()), before);
        assert!(home.names("world") == ["archive.json"] && home.names("journal").is_empty());
        assert_eq!(home.read("leaderboard.json").as_bytes(), std::fs::read(fixture.join("leaderboard.json")).unwrap());
    }
}

fn shelf(last_id: u64, letters: impl IntoIterator<Item = (u64, Letter)>) -> String {
    let entries: BTreeMap<_, _> = letters.into_iter().map(|(id, letter)| (id, json!({"letter": letter}))).collect();
    serde_json::to_string_pretty(&json!({"format": 1, "last_id": last_id, "entries": entries})).unwrap()
}

/// Returns a shelf whose second letter has this text. With `padding`, it is too large to be read at once.
fn mail(text: &str, padding: usize) -> String {
    let second = Letter { text: text.to_owned(), ..Letter::new("anna", 2) };
    shelf(9, [(1, Letter::new("anna", 1)), (2, second)]) + &" ".repeat(padding)
}

#[tokio::test]
async fn a_shelf_opens_as_notepad_saves_it_at_any_size() {
    let text = "Привет, \"Anna\" \\ ";
    let edited = |padding| mail(text, padding).replace("\"letter\"", "\"Letter\"").replace("\"to\"", "\"TO\"");
    let utf16 = format!("\u{FEFF}{}", edited(0).replace('\n', "\r\n"));
    for bytes in [
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        encoding_rs::WINDOWS_1251.encode(&edited(0)).0.into(),
        format!("\u{FEFF}{}", edited(9 << 20).replace("\"entries\"", "\"Entries\"")).into_bytes(),
    ] {
        let home = Home::new();
        home.write("world/mail.json", bytes);
        let storage = home.start().storage;
        assert_eq!(get::<Letter>(&storage, "2").await.text, text);
        assert_eq!(storage.count(Query::of(COUNTED_INBOX, "anna")).await.unwrap(), 2);
        assert_eq!(storage.add(&mut Default::default(), Letter::default()).await.unwrap(), 10);
    }
}

#[tokio::test]
async fn imported_lists_can_be_paged_and_changed_and_the_later_of_two_entries_with_one_id_counts() {
    let letters = (1..=1300).map(|id| (id, Letter::new(if id <= 1000 { "anna" } else { "boris" }, id)));
    let home = Home::new();
    home.write("world/mail.json", shelf(0, letters).replace("\"1300\":", "\"1\":") + &" ".repeat(9 << 20));
    let storage = home.start().storage;
    storage.commit(super::mailing("first", Letter::new("boris", 0))).await.unwrap();
    for (to, count, skip, key) in [("anna", 999, 700, "702"), ("boris", 301, 300, "1")] {
        assert_eq!(storage.count(Query::of(COUNTED_INBOX, to)).await.unwrap(), count);
        assert_eq!(&*storage.rows(Query::of(COUNTED_INBOX, to).skip(skip)).await.unwrap()[0].key, key);
    }
}

#[test]
fn a_damaged_shelf_stops_the_start_and_is_left_as_it_is() {
    let bad_text = |padding| mail("?", padding).replace("\"?\"", "7");
    for (file, text, cause) in [
        ("mail", bad_text(0), "mail.json, line 22, key `entries.2.letter.text`: invalid type"),
        ("mail", bad_text(9 << 20), "mail.json, key `entries.2.letter.text`: invalid type"),
        ("mail", mail("", 0)[..100].to_owned(), "mail.json, line 8"),
        ("mail", mail("", 0).replace("9,", "9007199254740992,"), "has a number above"),
        ("mail", mail(&"x".repeat(17 << 20), 0), "has an entry of over 16 MiB"),
        ("market", mail("", 0), "key `entries.1`: belongs in mail.json"),
        ("archive", "damaged".to_owned(), "archive.json, line 1"),
    ] {
        let home = Home::new();
        home.write(&format!("world/{file}.json"), text);
        home.write("lock", "");
        let (before, refusal) = (contents(home.root()), home.refusal());
        assert!(refusal.contains(cause) && refusal.ends_with("has lost what it held."), "{refusal}");
        assert!(contents(home.root()) == before);
    }
}

#[test]
fn shelves_that_are_put_back_beside_a_database_are_refused_and_a_lost_fence_is_mended() {
    let home = Home::new();
    drop(home.start());
    home.write("world/archive.json", shelf(0, []));
    assert!(home.refusal().contains("Two states are mixed here"));
    home.write("world/archive.json", "{\"format\": 3}");
    assert!(home.refusal().contains("Upgrade the server"));
    std::fs::remove_dir_all(home.path("world")).unwrap();
    drop(home.start());
    assert!(home.read("world/archive.json").contains("\"format\": 2"));
}

/// Returns the files of a killed server of format 1, whose journal is ahead of both a shelf and a player's file.
fn old_files() -> [(&'static str, String); 4] {
    let anna = Hero::new("Anna", 1);
    let changes = json!([
        {"player": anna.next(|_| {})},
        {"step": {"nickname": "Anna", "sequence": 3, "coins": 5}},
        {"remove": ["mail", 1]},
        {"put": [3, {"letter": Letter::new("anna", 3)}]},
    ]);
    [
        ("state/world/archive.json", shelf(0, [])),
        ("state/world/mail.json", mail("", 0)),
        ("state/players/anna.json", anna.json()),
        ("state/journal/00000004.log", journal_line(&json!({"format": 1, "batch": 1, "changes": changes}).to_string())),
    ]
}

/// Fails unless a server of format 1 would either refuse the directory, or find all of its files as they were.
fn check_for_an_old_server(disk: &SimulatedDisk) -> Result<(), String> {
    let is_fenced = disk.get("state/world/archive.json").unwrap_or_default().starts_with(b"{\"format\": 2");
    let is_untouched = old_files().into_iter().all(|(file, text)| disk.get(file) == Some(text.into_bytes()));
    if is_fenced || is_untouched { Ok(()) } else { Err("an old server would run on a changed directory".to_owned()) }
}

/// Has the operations in `failing` fail, and checks the directory after a power cut, and with `kill` after a start.
fn migrate(disk: &SimulatedDisk, failing: std::ops::Range<u64>, kill: bool) -> Result<(), String> {
    let start = || {
        let (store, _) = recover(disk, OnDamage::Refuse).map_err(|problem| problem.to_string())?;
        let letters = keys_now(&store, Query::of(COUNTED_INBOX, "anna")).map_err(|error| error.to_string())?;
        let coins = read_now::<Hero>(&store, "anna").ok().flatten().map(|anna| anna.coins);
        let is_right = letters == [("2".to_owned(), 2), ("3".to_owned(), 3)] && coins == Some(5);
        if is_right && disk.get("state/world/mail.json").is_none() {
            Ok(())
        } else {
            Err(format!("{letters:?} {coins:?}"))
        }
    };
    disk.state().failing = failing;
    drop(recover(disk, OnDamage::Refuse));
    disk.state().failing = 0..0;
    check_for_an_old_server(disk)?;
    if kill {
        start()?;
    }
    disk.lose_power();
    check_for_an_old_server(disk)?;
    start()
}

fn first_violation(forgotten_sync: Option<(Synced, &'static str)>) -> Option<String> {
    let old_disk = |seed| {
        let disk = SimulatedDisk::new(seed);
        old_files().into_iter().for_each(|(file, text)| disk.put(file, text.as_bytes()));
        disk.state().operations = 0;
        disk.state().forgotten_sync = forgotten_sync;
        disk
    };
    let disk = old_disk(0);
    recover(&disk, OnDamage::Refuse).unwrap();
    let operations = disk.state().operations;
    let faults = |at| [(at..at + 1, false), (at..u64::MAX, true), (at..u64::MAX, false), (at..u64::MAX, false)];
    (0..=operations).flat_map(faults).zip(0..).find_map(|((failing, kill), seed)| {
        migrate(&old_disk(seed), failing.clone(), kill)
            .err()
            .map(|violation| format!("{failing:?}, {kill}: {violation}"))
    })
}

#[test]
fn a_migration_that_fails_or_is_killed_at_any_step_is_finished_by_the_next_start() {
    assert_eq!(first_violation(None), None);
}

#[test]
fn the_simulation_notices_each_missing_sync_of_a_migration() {
    for sync in [(Synced::Bytes, "state"), (Synced::Names, "state"), (Synced::Names, "world"), (Synced::Bytes, "tmp")] {
        assert!(first_violation(Some(sync)).is_some(), "{sync:?}");
    }
}
