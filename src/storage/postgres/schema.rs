//! Makes and migrates the tables, and says which of their versions this server can use.
//!
//! Each migration must leave a schema that the version before it still works with, so that servers can be upgraded one at a
//! time. It may add, and it may remove only what the version before it no longer uses.

use tokio_postgres::{Client, GenericClient};

use super::Target;
use crate::textfile::Problem;

/// The first of these makes schema 1, and each further one the next.
pub const MIGRATIONS: &[&str] = &[include_str!("schema-1.sql")];
/// This is not the lock of `harvest_lock`, so a server that only looks at the schema doesn't hold up any commit.
const LOCK: &str = "SELECT pg_advisory_xact_lock(7521977110938088449)";
const OLDEST_POSTGRESQL: i32 = 13;

/// Brings the database to the last of `migrations`. Of servers that start together, one does it and the others wait.
pub async fn migrate(target: &Target, client: &mut Client, migrations: &[&str]) -> Result<(), Problem> {
    let explain = |error| target.explain(&error);
    let transaction = client.transaction().await.map_err(explain)?;
    transaction.batch_execute(LOCK).await.map_err(explain)?;
    let found = version(target, &transaction, migrations).await?;
    for (version, migration) in (1..).zip(migrations).skip(found) {
        let migration = format!("{migration}; UPDATE harvest_world SET schema_version = {version}");
        transaction.batch_execute(&migration).await.map_err(explain)?;
        tracing::info!(version, "made the database's schema");
    }
    transaction.commit().await.map_err(explain)
}

/// Returns the schema's version, which is 0 if there are no tables. It fails if this server can't use the database.
pub async fn version(target: &Target, client: &impl GenericClient, migrations: &[&str]) -> Result<usize, Problem> {
    let read = async {
        // `to_regclass` would answer from a cache, which may not know yet of what another server has just made.
        let sql = "SELECT current_setting('server_version_num')::integer / 10000, current_setting('server_encoding'),
            EXISTS (SELECT FROM pg_tables WHERE tablename = 'harvest_world' AND schemaname = ANY (current_schemas(false)))";
        let row = client.query_one(sql, &[]).await?;
        let version: i32 = match row.try_get(2)? {
            true => client.query_one("SELECT schema_version FROM harvest_world", &[]).await?.try_get(0)?,
            false => 0,
        };
        Ok((row.try_get::<_, i32>(0)?, row.try_get::<_, String>(1)?, version))
    };
    let (release, encoding, version) = read.await.map_err(|error| target.explain(&error))?;
    if release < OLDEST_POSTGRESQL {
        let cause = format!("is PostgreSQL {release}, and this server needs {OLDEST_POSTGRESQL} or later");
        return Err(target.problem(cause).remedy("Upgrade PostgreSQL."));
    }
    if !["UTF8", "SQL_ASCII"].contains(&&*encoding) {
        let remedy = "Make it anew with `createdb --encoding UTF8 --locale C --template template0`.";
        return Err(target.problem(format!("has the encoding {encoding}, which lacks letters")).remedy(remedy));
    }
    check(target, version, migrations).map(|()| version.unsigned_abs() as usize)
}

/// Fails if the schema is further ahead than the one version that still works with this server.
pub fn check(target: &Target, version: i32, migrations: &[&str]) -> Result<(), Problem> {
    let newest = migrations.len() + 1;
    if version.unsigned_abs() as usize <= newest {
        return Ok(());
    }
    let cause =
        format!("has schema {version}, which a newer server has made, and this one works with schemas up to {newest}");
    Err(target.problem(cause).remedy("Upgrade this server."))
}
