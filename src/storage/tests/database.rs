//! What only the back end on PostgreSQL does: migrations, two servers on one list, and loading a world.

#[allow(dead_code, reason = "the socket tests use the rest")]
#[path = "../../../tests/socket/support/postgres.rs"]
mod service;

use std::{collections::BTreeMap, path::Path, sync::Arc};

use futures_util::future::join_all;

use super::{documents::*, mailing};
use crate::storage::{
    AnyDocument, Census, Collection, Query, Storage, StorageError, key_of,
    postgres::{Applicant, Loader, PostgresBackend, Target, schema},
};

/// An empty database.
pub struct Database {
    url: String,
    target: Target,
}

impl Database {
    pub fn new() -> Option<Self> {
        let url = service::Postgres::shared()?.new_database();
        Some(Self { target: Target::parse(&url, Path::new("the test")).unwrap(), url })
    }

    pub async fn join(&self) -> Arc<PostgresBackend> {
        let applicant =
            Applicant { id: rand::random(), predecessor: None, description: String::new(), publish: &|_| None };
        PostgresBackend::open(self.target.clone(), collections(), applicant).await.unwrap().0
    }

    async fn migrate(&self, migrations: &[&str]) -> Result<(), String> {
        let mut client = self.target.open().await.unwrap();
        schema::migrate(&self.target, &mut client, migrations).await.map_err(|problem| problem.to_string())
    }
}

#[tokio::test]
async fn a_migration_runs_once_whole_and_beside_a_server_of_the_version_before() {
    let Some(database) = Database::new() else { return };
    let old = Storage::new(database.join().await);
    let broken = [schema::MIGRATIONS, &["CREATE TABLE later (); SELECT 1 / 0"]].concat();
    assert!(database.migrate(&broken).await.unwrap_err().contains("division by zero"));
    let next = [schema::MIGRATIONS, &["CREATE TABLE later (); SELECT pg_sleep(0.1)"]].concat();
    assert_eq!(join_all((0..3).map(|_| database.migrate(&next))).await, [Ok(()), Ok(()), Ok(())]);
    assert_eq!(service::sql(&database.url, "SELECT schema_version FROM harvest_world"), next.len().to_string());
    old.commit(mailing("1", Letter::new("anna", 1))).await.unwrap();
}

#[tokio::test]
async fn two_servers_keep_one_limit_and_never_share_an_id() {
    let Some(database) = Database::new() else { return };
    let servers = [Storage::new(database.join().await), Storage::new(database.join().await)];
    let send = async |storage: &Storage| {
        let id = storage.next_id::<Letter>().await.unwrap();
        let mut sending = mailing(&key_of(id), Letter::new("anna", id));
        sending.expect_at_most(Query::of(COUNTED_INBOX, "anna"), 29);
        (id, storage.commit(sending).await)
    };
    let sent: BTreeMap<_, _> = join_all(servers.iter().cycle().take(100).map(send)).await.into_iter().collect();
    let conflicts = sent.values().filter(|sent| matches!(sent, Err(StorageError::Conflict))).count();
    assert_eq!((sent.len(), conflicts, servers[0].count(Query::of(INBOX, "anna")).await.unwrap()), (100, 70, 30));
}

#[tokio::test]
async fn a_loaded_list_is_counted_ranked_and_changed_like_one_that_has_grown() {
    let Some(database) = Database::new() else { return };
    let mut loader = Loader::begin(&database.target, "players").await.unwrap();
    for id in 1..=1500 {
        let letter: AnyDocument = Arc::new(Letter::new(if id > 1280 { "boris" } else { "anna" }, id));
        loader.add(&Collection::of::<Letter>(), &key_of(id), &letter).await.unwrap();
    }
    let counts = BTreeMap::from([("letters".to_owned(), 1500)]);
    loader.finish(&Census { documents: counts.clone(), last_ids: counts }).await.unwrap();
    let (storage, annas) = (Storage::new(database.join().await), Query::of(COUNTED_INBOX, "anna"));
    storage.commit(mailing("700", Letter::new("boris", 0))).await.unwrap();
    assert_eq!(storage.count(annas.clone()).await.unwrap(), 1279);
    assert_eq!(storage.count(Query::of(COUNTED_INBOX, "boris").before(&[1400])).await.unwrap(), 120);
    assert_eq!(&*storage.rows(annas.skip(1000).take(1)).await.unwrap()[0].key, "1002");
    assert_eq!(storage.next_id::<Letter>().await.unwrap(), 1501);
}
