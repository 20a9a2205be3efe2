//! What every back end promises. Each check takes an empty [`Storage`] with the tests' collections, and nothing else.

mod lists;
mod transactions;

use crate::storage::Storage;

/// Declares a test for each check. `$open` is an async function that returns an empty storage, and a value that has to
/// live as long as the storage is used. It returns `None` if the back end is not installed.
macro_rules! contract {
    ($open:path) => {
        contract!($open, transactions:
            a_stale_write_conflicts_and_changes_nothing
            a_document_that_was_removed_and_made_again_has_another_version
            a_condition_on_existence_allows_changes_and_no_removal
            a_list_never_grows_past_its_limit
            a_conflict_fails_no_neighbour_and_later_ones_see_earlier_ones
            two_writes_of_one_document_never_share_a_version
            the_later_of_two_writes_in_one_transaction_counts
            notices_come_once_in_order_and_only_for_what_was_committed
            a_commit_whose_future_is_dropped_happens_whole_or_not_at_all
            an_id_is_above_every_key_and_never_comes_twice
        );
        contract!($open, lists:
            lists_match_a_sorted_vector
            groups_and_keys_are_told_apart_whatever_they_begin_with
            a_list_gives_its_documents_with_their_versions
        );
    };
    ($open:path, $module:ident: $($check:ident)*) => {$(
        #[tokio::test]
        async fn $check() {
            let Some((storage, _kept)) = $open().await else { return };
            super::$module::$check(&storage).await;
        }
    )*};
}

mod on_files {
    use super::Storage;
    use crate::storage::tests::Home;

    async fn open() -> Option<(Storage, Home)> {
        let home = Home::new();
        Some((home.start().storage, home))
    }

    contract!(open);
}

#[cfg(unix)]
mod on_postgres {
    use crate::storage::{Storage, tests::database::Database};

    async fn open() -> Option<(Storage, ())> {
        Some((Storage::new(Database::new()?.join().await), ()))
    }

    contract!(open);
}
