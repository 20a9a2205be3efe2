//! A [`Snapshot`] reads the whole world as it was at one moment. It changes nothing, so it is safe beside running servers.

use std::{collections::BTreeMap, sync::Arc};

use tokio_postgres::{Client, Error};

use super::{
    Target,
    schema::{self, MIGRATIONS},
};
use crate::{
    storage::{AnyDocument, Census, Collection, Document, RawDocument, collection, files::Findings},
    textfile::Problem,
};

const BEGIN: &str =
    "SET idle_in_transaction_session_timeout = '10min'; BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
const PAGE: &str = "SELECT key, body FROM harvest_documents
    WHERE collection = $1 AND ($2::text IS NULL OR key > $2) AND key >= coalesce($2, '') AND owner IS NULL ORDER BY key LIMIT 500";

/// An open transaction that sees no later commit. Transient documents are no part of it.
pub struct Snapshot {
    target: Target,
    client: Client,
    pub census: Census,
    pub content: Option<String>,
    /// The collections that are yet to be read, and the last key that was read of the last of them.
    unread: Vec<String>,
    last_key: Option<String>,
}

impl Snapshot {
    /// Returns `None` if the database has no tables yet.
    pub async fn take(target: &Target) -> Result<Option<Self>, Problem> {
        let (client, explain) = (target.open().await?, |error| target.explain(&error));
        client.batch_execute(BEGIN).await.map_err(explain)?;
        if schema::version(target, &client, MIGRATIONS).await? == 0 {
            return Ok(None);
        }
        let read = async {
            let counts = "SELECT collection, count(*) FROM harvest_documents WHERE owner IS NULL GROUP BY collection";
            let documents = numbers(&client, counts).await?;
            let last_ids = numbers(&client, "SELECT collection, id FROM harvest_last_ids").await?;
            let content = client.query_one("SELECT content FROM harvest_world", &[]).await?.try_get(0)?;
            Ok((Census { documents, last_ids }, content))
        };
        let (census, content): (Census, _) = read.await.map_err(explain)?;
        let unread = census.documents.keys().cloned().collect();
        Ok(Some(Self { target: target.clone(), client, census, content, unread, last_key: None }))
    }

    /// Fails unless the user may make the tables, in a database that has none.
    pub async fn check_rights(target: &Target) -> Result<(), Problem> {
        let trial = "BEGIN; CREATE TABLE harvest_trial (); ROLLBACK";
        target.open().await?.batch_execute(trial).await.map_err(|error| target.explain(&error))
    }

    /// Reads one document, and nothing else of the world.
    pub async fn look_up<D: Document>(target: &Target, key: &str) -> Result<Option<Arc<D>>, Problem> {
        let (client, explain) = (target.open().await?, |error| target.explain(&error));
        if schema::version(target, &client, MIGRATIONS).await? == 0 {
            return Ok(None);
        }
        let sql = "SELECT body FROM harvest_documents WHERE collection = $1 AND key = $2";
        let row = client.query_opt(sql, &[&D::COLLECTION, &key]).await.map_err(explain)?;
        let document =
            row.map(|row| Collection::of::<D>().read_row(key, row.try_get(0).map_err(explain)?)).transpose()?;
        Ok(document.and_then(|document| document.downcast().ok()))
    }

    /// Returns the next few documents, and none once all have been read.
    pub async fn next_documents(&mut self) -> Result<Vec<RawDocument>, Problem> {
        while let Some(collection) = self.unread.last() {
            let document = |row: &tokio_postgres::Row| {
                Ok(RawDocument { collection: collection.clone(), key: row.try_get(0)?, body: row.try_get(1)? })
            };
            let rows = self.client.query(PAGE, &[collection, &self.last_key]).await;
            let documents = rows.and_then(|rows| rows.iter().map(document).collect::<Result<Vec<_>, _>>());
            let documents = documents.map_err(|error| self.target.explain(&error))?;
            self.last_key = documents.last().map(|last| last.key.clone());
            if self.last_key.is_some() {
                return Ok(documents);
            }
            self.unread.pop();
        }
        Ok(Vec::new())
    }

    /// Shows `visit` every document of these collections, as [`crate::storage::files::inspect`] does for a directory.
    pub async fn inspect(
        mut self,
        collections: &[Collection],
        visit: &mut dyn FnMut(&'static str, &str, AnyDocument),
    ) -> Result<Findings, Problem> {
        let mut findings = Findings::default();
        self.unread.retain(|name| collection::named(collections, name).is_ok());
        loop {
            let documents = self.next_documents().await?;
            let Some(Ok(collection)) = documents.first().map(|first| collection::named(collections, &first.collection))
            else {
                return Ok(findings);
            };
            for RawDocument { key, body, .. } in documents {
                match collection.read_row(&key, &body) {
                    Ok(document) => {
                        findings.file_documents += usize::from(collection.files.is_some());
                        visit(collection.name, &key, document);
                    }
                    Err(problem) => findings.bad_files.push(problem),
                }
            }
        }
    }
}

async fn numbers(client: &Client, sql: &str) -> Result<BTreeMap<String, u64>, Error> {
    let rows = client.query(sql, &[]).await?;
    rows.iter().map(|row| Ok((row.try_get(0)?, row.try_get::<_, i64>(1)?.unsigned_abs()))).collect()
}
