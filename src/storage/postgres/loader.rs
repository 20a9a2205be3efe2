//! A [`Loader`] puts a whole world into a database that has no players. It is one transaction, so it happens whole or not at all.

use tokio_postgres::{Client, Error};

use super::{
    Target,
    membership::lock_and_count,
    plan::clamped,
    schema::{self, MIGRATIONS},
};
use crate::{
    storage::{AnyDocument, Census, Collection, place},
    textfile::Problem,
};

const BATCH_BYTES: usize = 2 << 20;
/// A document's places are sliced out of those of its batch, which takes longer the more there are.
const BATCH_PLACES: usize = 1024;
/// A server that has been started on the database has left a few documents of a world of its own. One that is only out of
/// touch finds that the content has changed, and stops.
const CLEAR: &str =
    "TRUNCATE harvest_documents, harvest_entries, harvest_spans, harvest_last_ids, harvest_servers, harvest_messages;
    UPDATE harvest_world SET content = NULL, content_version = content_version + 1";
const ADD_DOCUMENTS: &str = "INSERT INTO harvest_documents
    SELECT collection, key, $1, NULL, ($2::bytea[])[first:last], body
    FROM unnest($3::text[], $4::text[], $5::integer[], $6::integer[], $7::text[]) AS d (collection, key, first, last, body)";
const ADD_ENTRIES: &str = "INSERT INTO harvest_entries
    SELECT place, collection, key, NULL, summary
    FROM unnest($1::bytea[], $2::text[], $3::text[], $4::text[]) AS e (place, collection, key, summary)";
/// Each span is half full, as after a split.
const MAKE_SPANS: &str = "INSERT INTO harvest_spans
    SELECT CASE WHEN rank = 0 THEN group_start ELSE place END, least(total - rank, 256) FROM (
        SELECT place, group_start, row_number() OVER (PARTITION BY group_start ORDER BY place) - 1 AS rank,
            count(*) OVER (PARTITION BY group_start) AS total
        FROM harvest_entries, harvest_counted_group(place) AS group_start WHERE group_start IS NOT NULL
    ) AS ranked WHERE rank % 256 = 0";

/// An import that is under way. Dropping it leaves the database as it was.
pub struct Loader {
    target: Target,
    client: Client,
    version: i64,
    batch: Batch,
    loaded: u64,
}

/// The columns of the rows that are not sent yet.
#[derive(Default)]
struct Batch {
    collections: Vec<&'static str>,
    keys: Vec<String>,
    /// Each document's entries are those from its first to its last, counted from 1.
    firsts: Vec<i32>,
    lasts: Vec<i32>,
    bodies: Vec<String>,
    places: Vec<Vec<u8>>,
    entry_collections: Vec<&'static str>,
    entry_keys: Vec<String>,
    summaries: Vec<String>,
    bytes: usize,
}

impl Loader {
    /// Makes the tables. It refuses a database that has a running server, or any document of the collection `players`.
    pub async fn begin(target: &Target, players: &str) -> Result<Self, Problem> {
        let (mut client, explain) = (target.open().await?, |error| target.explain(&error));
        schema::migrate(target, &mut client, MIGRATIONS).await?;
        client.batch_execute("SET idle_in_transaction_session_timeout = '10min'; BEGIN").await.map_err(explain)?;
        let servers = lock_and_count(&client).await.map_err(explain)?;
        let any_player = "SELECT FROM harvest_documents WHERE collection = $1 LIMIT 1";
        if client.query_opt(any_player, &[&players]).await.map_err(explain)?.is_some() {
            return Err(target.problem("has players already").remedy("Name an empty database in `database.url`."));
        }
        if servers > 0 {
            return Err(target.problem("is in use by a running server").remedy("Stop it first."));
        }
        client.batch_execute(CLEAR).await.map_err(explain)?;
        let version = client.query_one("SELECT nextval('harvest_numbers')", &[]).await.and_then(|row| row.try_get(0));
        Ok(Self {
            target: target.clone(),
            version: version.map_err(explain)?,
            client,
            batch: Batch::default(),
            loaded: 0,
        })
    }

    pub async fn add(&mut self, collection: &Collection, key: &str, document: &AnyDocument) -> Result<(), Problem> {
        let body = collection.print_row(document).map_err(|error| self.target.problem(error))?;
        let (batch, entries, tail) =
            (&mut self.batch, (collection.entries)(&**document, key), place::tail(collection.name, key));
        batch.firsts.push(batch.places.len() as i32 + 1);
        for (head, summary) in place::heads_of(&entries) {
            batch.places.push([&head[..], &tail].concat());
            batch.entry_collections.push(collection.name);
            batch.entry_keys.push(key.to_owned());
            batch.summaries.push(summary.to_owned());
        }
        batch.lasts.push(batch.places.len() as i32);
        batch.bytes += body.len();
        batch.collections.push(collection.name);
        batch.keys.push(key.to_owned());
        batch.bodies.push(body);
        if batch.bytes >= BATCH_BYTES || batch.places.len() >= BATCH_PLACES {
            self.send().await.map_err(|error| self.target.explain(&error))?;
        }
        Ok(())
    }

    /// Commits, once the database has every document that the census has counted.
    pub async fn finish(mut self, census: &Census) -> Result<(), Problem> {
        self.send().await.map_err(|error| self.target.explain(&error))?;
        if self.loaded != census.total() {
            let cause = format!("was given {} documents of {}, so it was left as it was", self.loaded, census.total());
            return Err(self.target.problem(cause).remedy("Run `undead-harvest check` on the state directory."));
        }
        let commit = async {
            for (collection, id) in &census.last_ids {
                self.client
                    .execute("INSERT INTO harvest_last_ids VALUES ($1, $2)", &[collection, &clamped(*id)])
                    .await?;
            }
            self.client.batch_execute(MAKE_SPANS).await?;
            self.client.batch_execute("ANALYZE harvest_documents, harvest_entries; COMMIT").await
        };
        commit.await.map_err(|error| self.target.explain(&error))
    }

    async fn send(&mut self) -> Result<(), Error> {
        let Batch {
            collections, keys, firsts, lasts, bodies, places, entry_collections, entry_keys, summaries, ..
        } = std::mem::take(&mut self.batch);
        let client = &self.client;
        self.loaded += client
            .execute(ADD_DOCUMENTS, &[&self.version, &places, &collections, &keys, &firsts, &lasts, &bodies])
            .await?;
        client.execute(ADD_ENTRIES, &[&places, &entry_collections, &entry_keys, &summaries]).await.map(drop)
    }
}
