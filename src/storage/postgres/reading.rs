//! [`Readers`] is the pool of connections that read documents and lists, and hand out ids.

use std::{io, sync::Arc};

use deadpool_postgres::{Connect, Manager, ManagerConfig, Object, Pool, PoolError};
use futures_util::future::BoxFuture;
use tokio::{task::JoinHandle, time::timeout};
use tokio_postgres::{Client, Config, Error};

use super::{Target, failure, lane::Argument, plan::clamped, shared::Shared, target::PATIENCE};
use crate::storage::{
    AnyDocument, Listing, Query, Row, StorageError, Version, Wanted, collection,
    place::{self, Stretch},
};

const CONNECTIONS: usize = 8;

/// The connections that are not those of the lanes. They are opened as they are needed.
pub struct Readers {
    shared: Arc<Shared>,
    pool: Pool,
}

impl Readers {
    pub fn new(shared: Arc<Shared>) -> io::Result<Self> {
        let manager = Manager::from_connect(Config::new(), shared.target.clone(), ManagerConfig::default());
        Ok(Self { shared, pool: Pool::builder(manager).max_size(CONNECTIONS).build().map_err(io::Error::other)? })
    }

    pub async fn get(&self, collection: &str, key: &str) -> Result<Option<(Version, AnyDocument)>, StorageError> {
        let sql = "SELECT version, body FROM harvest_documents WHERE collection = $1 AND key = $2";
        let rows = self.query(sql, &[&collection, &key]).await?;
        rows.first().map(|row| self.document(collection, key, column(row, 0)?, column(row, 1)?)).transpose()
    }

    pub async fn exists(&self, collection: &str, key: &str) -> Result<bool, StorageError> {
        let sql = "SELECT FROM harvest_documents WHERE collection = $1 AND key = $2";
        Ok(!self.query(sql, &[&collection, &key]).await?.is_empty())
    }

    pub async fn list(&self, query: &Query, wanted: Wanted) -> Result<Listing, StorageError> {
        let (Stretch { low, high, .. }, skip, take) = (Stretch::of(query), clamped(query.skip), clamped(query.take));
        let sql = "SELECT at, summary, collection, number, body FROM harvest_list($1, $2, $3, $4, $5, $6, $7)";
        let found =
            self.query(sql, &[&low, &high, &query.reversed, &skip, &take, &wanted.total, &wanted.documents]).await?;
        let mut listing = Listing::default();
        for row in &found {
            let Some(place) = column::<Option<&[u8]>>(row, 0)? else {
                listing.total = column::<i64>(row, 3)?.unsigned_abs();
                continue;
            };
            let (order, key, _) =
                place::read(place).ok_or_else(|| io::Error::other("an entry's place can't be read"))?;
            let read = || self.document(column(row, 2)?, &key, column(row, 3)?, column(row, 4)?);
            let document = wanted.documents.then(read).transpose()?;
            listing.rows.push(Row { key, order, summary: column(row, 1)?, document });
        }
        Ok(listing)
    }

    /// An id is committed before it is used, so no crash of the database can give it to a second server.
    pub async fn next_ids(&self, collection: &str, count: u64) -> Result<u64, StorageError> {
        let sql = "INSERT INTO harvest_last_ids AS last VALUES ($1, $2)
            ON CONFLICT (collection) DO UPDATE SET id = last.id + $2 RETURNING id - $2 + 1";
        let rows = self.query(sql, &[&collection, &clamped(count)]).await?;
        Ok(column::<i64>(rows.first().ok_or_else(failure::no_answer)?, 0)?.unsigned_abs())
    }

    /// Runs a statement that does no harm if it is run twice, as it is if a connection turns out to be broken.
    pub async fn query(&self, sql: &str, arguments: &[Argument<'_>]) -> io::Result<Vec<tokio_postgres::Row>> {
        let mut last_error = failure::away();
        for _ in 0..=CONNECTIONS {
            if self.shared.ordered.away.is_on() {
                break;
            }
            let client = match timeout(PATIENCE, self.pool.get()).await.map_err(|_| failure::no_answer())? {
                Ok(client) => client,
                Err(PoolError::Backend(error)) => return Err(failure::to_io(error)),
                Err(error) => return Err(io::Error::other(error)),
            };
            let outcome =
                timeout(PATIENCE, async { client.query(&client.prepare_cached(sql).await?, arguments).await }).await;
            match outcome {
                Ok(Ok(rows)) => return Ok(rows),
                Ok(Err(error)) if failure::is_a_rollback(&error) => return Err(failure::to_io(error)),
                Ok(Err(error)) => last_error = failure::to_io(error),
                Err(_) => {
                    // Whatever has silenced this connection has probably silenced the idle ones too.
                    drop((Object::take(client), self.pool.retain(|_, _| false)));
                    return Err(failure::no_answer());
                }
            }
            drop(Object::take(client));
        }
        Err(last_error)
    }

    fn document(
        &self,
        collection: &str,
        key: &str,
        version: i64,
        body: &str,
    ) -> Result<(Version, AnyDocument), StorageError> {
        Ok((version.cast_unsigned(), collection::named(&self.shared.collections, collection)?.read_row(key, body)?))
    }
}

impl Connect for Target {
    fn connect(&self, _: &Config) -> BoxFuture<'_, Result<(Client, JoinHandle<()>), Error>> {
        Box::pin(Self::connect(self, None))
    }
}

pub fn column<'a, T: tokio_postgres::types::FromSql<'a>>(row: &'a tokio_postgres::Row, number: usize) -> io::Result<T> {
    row.try_get(number).map_err(failure::to_io)
}
