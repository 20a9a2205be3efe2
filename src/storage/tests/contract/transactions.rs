//! The checks of conditions, versions, notices and ids.

use std::{collections::BTreeSet, sync::mpsc};

use futures_util::{FutureExt, future::join_all};

use crate::storage::{
    Key, Query, Storage, StorageError, Transaction, key_of,
    tests::{
        change,
        documents::{COUNTED_INBOX, Hero, INBOX, Letter},
        get, inserting, levels, mailing, transaction,
    },
};

/// Returns whether a transaction committed. It must not fail in any other way than by a conflict.
async fn commits(storage: &Storage, transaction: Transaction) -> bool {
    match storage.commit(transaction).await {
        Err(StorageError::Conflict) => false,
        committed => committed.map(|_| true).unwrap(),
    }
}

/// Sends transactions at once, so that a back end may put them in one batch.
async fn commit_together(storage: &Storage, transactions: impl IntoIterator<Item = Transaction>) -> Vec<bool> {
    join_all(transactions.into_iter().map(|transaction| commits(storage, transaction))).await
}

async fn add_anna_and_a_letter(storage: &Storage) {
    assert!(commits(storage, inserting(Hero::new("Anna", 1))).await);
    assert!(commits(storage, mailing("1", Letter::new("anna", 1))).await);
}

pub async fn a_stale_write_conflicts_and_changes_nothing(storage: &Storage) {
    add_anna_and_a_letter(storage).await;
    let (anna, letter) = (get::<Hero>(storage, "anna").await, get::<Letter>(storage, "1").await);
    let version = change(storage, "anna", |anna| anna.coins = 5).await.unwrap();
    assert!(commits(storage, transaction(|t| t.replace(&letter, Letter::new("anna", 1)))).await);
    for mut stale in [
        transaction(|t| t.replace(&anna, anna.next(|anna| anna.level = 9))),
        transaction(|t| t.remove(&anna)),
        transaction(|t| t.expect(&anna)),
        transaction(|t| t.replace(&letter, Letter::new("anna", 2))),
        transaction(|t| t.insert::<Letter>("1".into(), Letter::default())),
        inserting(Hero::new("ANNA", 3)),
    ] {
        stale.put::<Letter>("2".into(), Letter::new("anna", 2));
        assert!(!commits(storage, stale).await);
    }
    let anna = get::<Hero>(storage, "anna").await;
    assert_eq!((anna.version, anna.coins, levels(storage).await), (version, 5, vec!["anna 1".to_owned()]));
    assert!(!storage.exists::<Letter>(&"2".into()).await.unwrap());
}

pub async fn a_document_that_was_removed_and_made_again_has_another_version(storage: &Storage) {
    add_anna_and_a_letter(storage).await;
    let (anna, letter) = (get::<Hero>(storage, "anna").await, get::<Letter>(storage, "1").await);
    assert_eq!(
        commit_together(storage, [transaction(|t| t.remove(&anna)), transaction(|t| t.remove(&letter))]).await,
        [true; 2]
    );
    assert!(storage.get::<Hero>(&anna.key).await.unwrap().is_none() && levels(storage).await.is_empty());
    storage.update_file::<Hero>(&anna.key).await.unwrap();
    add_anna_and_a_letter(storage).await;
    assert_eq!(
        commit_together(storage, [transaction(|t| t.expect(&anna)), transaction(|t| t.expect(&letter))]).await,
        [false; 2]
    );
}

pub async fn a_condition_on_existence_allows_changes_and_no_removal(storage: &Storage) {
    let expecting = || {
        [
            transaction(|t| t.expect_exists::<Hero>("anna".into())),
            transaction(|t| t.expect_exists::<Letter>("1".into())),
        ]
    };
    assert_eq!(commit_together(storage, expecting()).await, [false; 2]);
    add_anna_and_a_letter(storage).await;
    change(storage, "anna", |anna| anna.level = 2).await.unwrap();
    assert_eq!(commit_together(storage, expecting()).await, [true; 2]);
    let removing = transaction(|t| {
        t.discard::<Hero>("anna".into());
        t.discard::<Letter>("1".into());
    });
    assert!(commits(storage, removing).await);
    assert_eq!(commit_together(storage, expecting()).await, [false; 2]);
}

pub async fn a_list_never_grows_past_its_limit(storage: &Storage) {
    for (list, to) in [(INBOX, "anna"), (COUNTED_INBOX, "boris")] {
        let sending = |id| {
            let mut sending = mailing(&format!("{to}{id}"), Letter::new(to, id));
            sending.expect_at_most(Query::of(list, to), 4);
            sending
        };
        let sent = commit_together(storage, (0..50).map(sending)).await.into_iter().filter(|sent| *sent).count();
        assert_eq!((sent, storage.count(Query::of(list, to)).await.unwrap()), (5, 5));
    }
}

pub async fn a_conflict_fails_no_neighbour_and_later_ones_see_earlier_ones(storage: &Storage) {
    add_anna_and_a_letter(storage).await;
    let (anna, letter) = (get::<Hero>(storage, "anna").await, get::<Letter>(storage, "1").await);
    let rivals = |round: u64| {
        [
            transaction(|t| t.replace(&anna, anna.next(|anna| anna.coins = round))),
            transaction(|t| t.replace(&letter, Letter::new("anna", round))),
            inserting(Hero::new("Boris", round)),
            mailing(&format!("own{round}"), Letter::new("all", round)),
        ]
    };
    let committed = commit_together(storage, (0..40).flat_map(rivals)).await;
    let winners = |kind| committed.iter().skip(kind).step_by(4).filter(|won| **won).count();
    assert_eq!([0, 1, 2, 3].map(winners), [1, 1, 1, 40]);
    assert_eq!(storage.count(Query::of(INBOX, "all")).await.unwrap(), 40);
}

pub async fn two_writes_of_one_document_never_share_a_version(storage: &Storage) {
    let writing = |order| storage.commit(mailing("1", Letter::new("anna", order)));
    let versions: Vec<_> = join_all((0..40).map(writing)).await.into_iter().map(Result::unwrap).collect();
    assert_eq!(versions.iter().collect::<BTreeSet<_>>().len(), 40);
    let letter = get::<Letter>(storage, "1").await;
    assert_eq!(letter.version, versions[letter.order[0] as usize]);
}

pub async fn the_later_of_two_writes_in_one_transaction_counts(storage: &Storage) {
    add_anna_and_a_letter(storage).await;
    let anna = get::<Hero>(storage, "anna").await;
    let twice = transaction(|t| {
        t.replace(&anna, anna.next(|anna| anna.level = 7));
        t.replace(&anna, anna.next(|anna| anna.coins = 7));
        t.put::<Letter>("1".into(), Letter::new("anna", 5));
        t.discard::<Letter>("1".into());
    });
    assert!(commits(storage, twice).await);
    assert_eq!((get::<Hero>(storage, "anna").await.coins, levels(storage).await), (7, vec!["anna 1".to_owned()]));
    assert_eq!(storage.count(Query::of(COUNTED_INBOX, "anna")).await.unwrap(), 0);
}

pub async fn notices_come_once_in_order_and_only_for_what_was_committed(storage: &Storage) {
    let (announce, announced) = mpsc::channel();
    storage.subscribe(Box::new(move |committed| announce.send(committed).unwrap()));
    let noting = |mut transaction: Transaction, notice: u32| {
        transaction.notify(notice);
        transaction
    };
    let version = storage.commit(noting(inserting(Hero::new("Anna", 1)), 1)).await.unwrap();
    let first = announced.try_recv().unwrap();
    assert_eq!(first.writes[0].stored::<Hero>(first.version).unwrap().version, version);
    assert!(!commits(storage, noting(inserting(Hero::new("Anna", 1)), 2)).await);
    assert!(!commits(storage, noting(transaction(|t| t.expect_exists::<Hero>("boris".into())), 3)).await);
    assert!(commits(storage, noting(transaction(|t| t.expect_exists::<Hero>("anna".into())), 4)).await);
    assert!(commits(storage, noting(Transaction::default(), 5)).await);
    let notices = [first].into_iter().chain(announced.try_iter()).flat_map(|committed| committed.notices);
    assert_eq!(notices.map(|notice| *notice.downcast::<u32>().unwrap()).collect::<Vec<_>>(), [1, 4, 5]);
}

pub async fn a_commit_whose_future_is_dropped_happens_whole_or_not_at_all(storage: &Storage) {
    let (announce, announced) = mpsc::channel();
    storage.subscribe(Box::new(move |committed| announce.send(committed.notices.len()).unwrap()));
    let mut both = inserting(Hero::new("Anna", 1));
    both.put::<Letter>("1".into(), Letter::new("anna", 1));
    both.notify("hello");
    drop(storage.commit(both).now_or_never());
    // This conflicts exactly if the dropped one has happened.
    let happened = !commits(storage, inserting(Hero::new("Anna", 2))).await;
    assert_eq!(storage.exists::<Letter>(&"1".into()).await.unwrap(), happened);
    assert_eq!(announced.try_iter().sum::<usize>(), usize::from(happened));
}

pub async fn an_id_is_above_every_key_and_never_comes_twice(storage: &Storage) {
    assert!(commits(storage, mailing("70", Letter::default())).await);
    assert!(commits(storage, transaction(|t| t.discard::<Letter>(key_of(70)))).await);
    assert!(commits(storage, transaction(|t| t.discard::<Letter>(Key::from(u64::MAX.to_string())))).await);
    let next = |_| async { storage.add(&mut Transaction::default(), Letter::default()).await.unwrap() };
    let ids: BTreeSet<u64> = join_all((0..20).map(next)).await.into_iter().collect();
    assert!(ids.len() == 20 && ids.first() > Some(&70), "{ids:?}");
}
