//! The checks of lists.

use std::collections::BTreeMap;

use crate::{
    rules::{Dice, Span},
    storage::{
        Key, Query, Storage, Transaction, Wanted, key_of,
        tests::{
            documents::{COUNTED_INBOX, INBOX, Letter},
            get, mailing,
        },
    },
};

type Place = (Vec<u64>, Key);

fn roll(dice: &mut Dice, max: u64) -> u64 {
    dice.roll(Span { min: 0, max })
}

/// Returns a number of any length, and often one that others have too.
fn number(dice: &mut Dice) -> u64 {
    let near = *dice.pick(&[0, 0, 255, 65_535, 1 << 40, i64::MAX as u64, u64::MAX - 2]).unwrap();
    near + roll(dice, 2)
}

fn bound(dice: &mut Dice) -> Option<Place> {
    let order = (0..roll(dice, 2)).map(|_| number(dice)).collect();
    let key = if roll(dice, 1) == 0 { key_of(roll(dice, 3000)) } else { Key::default() };
    (roll(dice, 2) == 0).then_some((order, key))
}

/// Asks for a random stretch of one group in both lists, and compares it with what a sorted vector gives.
async fn check_a_stretch(storage: &Storage, dice: &mut Dice, to: &str, sorted: &[(Place, String)]) {
    let (from, before, reversed) = (bound(dice), bound(dice), roll(dice, 1) == 0);
    let is_inside = |(place, _): &&(Place, String)| {
        from.as_ref().is_none_or(|from| place >= from) && before.as_ref().is_none_or(|before| place < before)
    };
    let mut stretch: Vec<_> = sorted.iter().filter(is_inside).cloned().collect();
    if reversed {
        stretch.reverse();
    }
    let (length, any) = (stretch.len() as u64, roll(dice, stretch.len() as u64));
    let skip = *dice.pick(&[0, any, any, any, length.saturating_sub(1), length, u64::MAX]).unwrap();
    let take = *dice.pick(&[0, 1, 10, 10, 10, 10, u64::MAX]).unwrap();
    let expected: Vec<_> = stretch.into_iter().skip(skip as usize).take(take as usize).collect();
    for list in [INBOX, COUNTED_INBOX] {
        let query = Query { from: from.clone(), before: before.clone(), reversed, skip, take, ..Query::of(list, to) };
        let listing = storage.list(query.clone(), Wanted { total: true, documents: false }).await.unwrap();
        let rows: Vec<_> = listing.rows.into_iter().map(|row| ((row.order, row.key), row.summary)).collect();
        assert!(listing.total == length && rows == expected, "{query:?}: {} of {}", rows.len(), listing.total);
    }
}

/// The lists grow to thousands of entries, shrink to nothing, and grow again.
pub async fn lists_match_a_sorted_vector(storage: &Storage) {
    let (mut dice, mut letters) = (Dice::new([7; 32]), BTreeMap::<Key, Letter>::new());
    for (writes, removed_below) in [(40, 0), (1500, 0), (1500, 0), (900, 255), (900, 1 << 41), (0, u64::MAX), (900, 0)]
    {
        let mut transaction = Transaction::default();
        for (key, _) in letters.iter().filter(|(_, letter)| letter.order[0] <= removed_below && removed_below > 0) {
            transaction.discard::<Letter>(key.clone());
        }
        letters.retain(|_, letter| letter.order[0] > removed_below || removed_below == 0);
        for _ in 0..writes {
            let (key, to) = (key_of(roll(&mut dice, 3000)), if roll(&mut dice, 9) == 0 { "few" } else { "many" });
            let order = match letters.get(&key) {
                Some(old) if roll(&mut dice, 1) == 0 => old.order,
                _ => [number(&mut dice), number(&mut dice)],
            };
            let letter = Letter { to: to.to_owned(), order, text: "x".repeat(roll(&mut dice, 2) as usize) };
            transaction.put::<Letter>(key.clone(), letter.clone());
            letters.insert(key, letter);
        }
        storage.commit(transaction).await.unwrap();
        for (to, checks) in [("few", 10), ("many", 60)] {
            let own = letters.iter().filter(|(_, letter)| letter.to == to);
            let mut sorted: Vec<_> =
                own.map(|(key, letter)| ((letter.order.to_vec(), key.clone()), letter.text.clone())).collect();
            sorted.sort();
            for _ in 0..checks {
                check_a_stretch(storage, &mut dice, to, &sorted).await;
            }
        }
    }
}

pub async fn groups_and_keys_are_told_apart_whatever_they_begin_with(storage: &Storage) {
    let names = ["", "\"\n", "a", "a\u{1}", "ab", "я"];
    for (to, key) in names.iter().flat_map(|to| names.map(|key| (to, key))) {
        storage.commit(mailing(&format!("{to}/{key}"), Letter::new(to, 0))).await.unwrap();
    }
    for (to, list) in names.iter().flat_map(|to| [(to, INBOX), (to, COUNTED_INBOX)]) {
        let rows = storage.rows(Query::of(list, to)).await.unwrap();
        assert!(rows.iter().map(|row| row.key.to_string()).eq(names.map(|key| format!("{to}/{key}"))));
        assert_eq!(storage.count(Query::of(list, to)).await.unwrap(), names.len() as u64);
    }
}

pub async fn a_list_gives_its_documents_with_their_versions(storage: &Storage) {
    for id in 1..=4 {
        storage.commit(mailing(&key_of(id), Letter::new("anna", id * 10))).await.unwrap();
    }
    let letters =
        storage.documents::<Letter>(Query::of(INBOX, "anna").from(&[20]).before(&[40]).reversed()).await.unwrap();
    assert_eq!(letters.iter().map(|letter| (letter.id(), letter.order[0])).collect::<Vec<_>>(), [(3, 30), (2, 20)]);
    assert_eq!(letters[0].version, get::<Letter>(storage, "3").await.version);
}
