//! A journal that has been cut or damaged at every byte.

use std::{path::Path, sync::Arc};

use super::{disk::SimulatedDisk, newcomer, recover, wander};
use crate::{
    rules::Dice,
    store::{Account, OnDamage, disk::Disk},
};

const SEGMENT: &str = "state/journal/00000001.log";

/// A segment of three lines; and for each, where its JSON ends and the player after it.
fn segment() -> (Vec<u8>, Vec<(usize, Arc<Account>)>) {
    let (disk, mut dice) = (SimulatedDisk::new(0), Dice::new([4; 32]));
    let (ledger, _) = recover(&disk, OnDamage::Refuse).unwrap();
    let mut account = Arc::new(newcomer("Wanderer"));
    let lines = [(); 3].map(|()| {
        account = wander(&account, &mut dice);
        ledger.commit(std::slice::from_ref(&account), &[]).unwrap();
        (ledger.journal_bytes() as usize - 1, account.clone())
    });
    (disk.get(SEGMENT), lines.to_vec())
}

fn disk_with(segment: &[u8]) -> SimulatedDisk {
    let disk = SimulatedDisk::new(0);
    disk.put(SEGMENT, segment);
    disk
}

#[test]
fn a_journal_cut_at_any_byte_gives_every_whole_line_and_takes_more() {
    let (bytes, lines) = segment();
    for length in 0..=bytes.len() {
        let disk = disk_with(&bytes[..length]);
        let (ledger, findings) = recover(&disk, OnDamage::Refuse).unwrap();
        let whole = lines.iter().rfind(|(end, _)| *end <= length);
        assert_eq!(ledger.load(&lines[0].1.nickname).ok().as_ref(), whole.map(|(_, account)| account), "{length}");
        assert_eq!(
            findings.torn_journal.is_some(),
            !bytes[whole.map_or(0, |(end, _)| *end)..length].trim_ascii().is_empty()
        );

        ledger.commit(&[Arc::new(newcomer("Another")).next()], &[]).unwrap();
        assert_eq!(recover(&disk, OnDamage::Refuse).unwrap().1.players, findings.players + 1, "{length}");
    }
}

#[test]
fn damage_to_any_byte_before_the_last_line_is_refused_and_left_as_it_is() {
    let (bytes, lines) = segment();
    for (offset, wrong) in (0..=lines[1].0).flat_map(|offset| [(offset, 0), (offset, bytes[offset] ^ 1)]) {
        let mut damaged = bytes.clone();
        damaged[offset] = wrong;
        let disk = disk_with(&damaged);
        let refusal =
            recover(&disk, OnDamage::Refuse).err().unwrap_or_else(|| panic!("{wrong} at {offset}")).to_string();
        assert!(refusal.contains("00000001.log, line ") && refusal.contains("salvage"), "{refusal}");
        assert_eq!(disk.get(SEGMENT), damaged);
    }
}

#[test]
fn a_missing_line_or_segment_and_a_bad_end_that_no_crash_explains_are_damage_too() {
    let (bytes, lines) = segment();
    let mut two_bad_lines = bytes.clone();
    lines[1..].iter().for_each(|(end, _)| two_bad_lines[end - 1] = b'?');
    for (first, later_segment, cause) in [
        ([&bytes[..lines[0].0], &bytes[lines[1].0..]].concat(), None, "a line is missing"),
        (two_bad_lines, None, "line 4: is damaged"),
        (bytes[..bytes.len() - 5].to_vec(), Some("state/journal/00000002.log"), "line 6: is damaged"),
        (bytes.clone(), Some("state/journal/00000003.log"), "00000002.log: is missing"),
    ] {
        let disk = disk_with(&first);
        later_segment.into_iter().for_each(|file| disk.put(file, &bytes));
        let refusal = recover(&disk, OnDamage::Refuse).err().expect(cause).to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn salvage_keeps_a_player_as_they_were_before_the_damage() {
    let (mut bytes, lines) = segment();
    bytes[lines[1].0 - 1] = b'?';
    let disk = disk_with(&bytes);
    let (_, findings) = recover(&disk, OnDamage::Skip).unwrap();
    assert_eq!((findings.damaged_journal.len(), findings.set_back), (1, vec!["Wanderer".to_owned()]));
    assert_eq!(recover(&disk, OnDamage::Refuse).unwrap().0.load(&lines[0].1.nickname).unwrap(), lines[0].1);
}

#[test]
fn a_line_from_a_later_version_is_refused_even_by_salvage() {
    let json = r#"{"format":2,"something":"new"}"#;
    let line = format!("\n{:08x} {json}\n", crc32fast::hash(json.as_bytes()));
    let disk = disk_with(line.as_bytes());
    assert!(recover(&disk, OnDamage::Skip).err().unwrap().to_string().contains("Upgrade the server"));
    assert_eq!(disk.get(SEGMENT), line.as_bytes());
}

#[test]
fn a_player_whose_bad_file_goes_away_in_the_middle_of_a_checkpoint_stays_durable() {
    let (bytes, lines) = segment();
    let (disk, account) = (disk_with(&bytes), &lines[2].1);
    disk.put("state/players/wanderer.json", b"damaged");
    let ledger = Arc::new(recover(&disk, OnDamage::Refuse).unwrap().0);
    ledger.commit(&[Arc::new(newcomer("Another")).next()], &[]).unwrap();
    let (operator, login, nickname) = (disk.clone(), ledger.clone(), account.nickname.clone());
    disk.state().during_next_write = Some(Box::new(move || {
        operator.remove(Path::new("state/players/wanderer.json")).unwrap();
        login.load(&nickname).unwrap();
    }));
    ledger.checkpoint().unwrap();
    assert!(disk.state().during_next_write.is_none());
    assert_eq!(recover(&disk, OnDamage::Refuse).unwrap().0.load(&account.nickname).unwrap(), *account);
}
