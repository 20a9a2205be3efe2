//! How a server becomes a [`Member`] of the world. An [`Applicant`] is admitted under the world's lock, which also settles
//! the content that is [`Published`].

use std::time::Duration;

use tokio_postgres::{Client, Error, GenericClient};

use super::{Target, schema};
use crate::textfile::Problem;

/// A server that has sent no heartbeat for this long is dropped by the others.
pub const SILENCE: Duration = Duration::from_secs(12);
/// A receipt outlasts its server for a long time, in case that server is only cut off and has a commit in doubt.
const FORGET_RECEIPTS: &str = "DELETE FROM harvest_receipts
    WHERE used_at < now() - interval '30 days' AND server NOT IN (SELECT id FROM harvest_servers)";

/// A server that wants to join.
pub struct Applicant<'a> {
    /// A number that no server has had.
    pub id: u64,
    /// The id of an earlier run of this server, which has surely ended, so nobody need wait for its silence.
    pub predecessor: Option<u64>,
    pub description: String,
    /// Returns the content to publish in place of what is there, if any.
    pub publish: &'a (dyn Fn(&Published) -> Option<String> + Sync),
}

/// The content of the world, which the storage keeps without looking into it.
pub struct Published {
    pub content: Option<String>,
    /// Whether other servers are playing by it.
    pub is_in_use: bool,
}

/// One server of the world.
pub struct Member {
    pub description: String,
    pub is_this_one: bool,
    pub silent_for: Duration,
}

/// The terms on which this server has joined.
pub struct Admission {
    pub server: i64,
    pub description: String,
    pub content_version: i64,
}

/// Makes or migrates the tables, and joins. It also returns the content to play by.
pub async fn join(target: &Target, applicant: Applicant<'_>) -> Result<(Admission, Option<String>), Problem> {
    let mut client = target.open().await?;
    schema::migrate(target, &mut client, schema::MIGRATIONS).await?;
    admit(&mut client, applicant).await.map_err(|error| target.explain(&error))
}

/// Takes the world's lock, and returns how many servers are running.
pub async fn lock_and_count(client: &impl GenericClient) -> Result<i64, Error> {
    client.batch_execute("SELECT harvest_lock()").await?;
    let sql = "SELECT count(*) FROM harvest_servers WHERE seen_at > clock_timestamp() - make_interval(secs => $1)";
    client.query_one(sql, &[&SILENCE.as_secs_f64()]).await?.try_get(0)
}

async fn admit(client: &mut Client, applicant: Applicant<'_>) -> Result<(Admission, Option<String>), Error> {
    // The id is part of the name of a channel, which has no room for a minus.
    let stored_id = |id: u64| (id >> 1).cast_signed();
    let (server, description) = (stored_id(applicant.id), applicant.description);
    let transaction = client.transaction().await?;
    // If this server freezes with the world's lock, the others get the lock before their own patience ends.
    transaction.batch_execute("SET LOCAL idle_in_transaction_session_timeout = '3s'").await?;
    transaction.execute("SELECT harvest_join($1, $2)", &[&server, &description]).await?;
    transaction.execute("SELECT harvest_leave($1, 0)", &[&applicant.predecessor.map(stored_id)]).await?;
    transaction.execute(FORGET_RECEIPTS, &[]).await?;
    let is_in_use = lock_and_count(&transaction).await? > 1;
    let row = transaction.query_one("SELECT content, content_version FROM harvest_world", &[]).await?;
    let (mut published, mut content_version) = (Published { content: row.try_get(0)?, is_in_use }, row.try_get(1)?);
    if let Some(content) = (applicant.publish)(&published) {
        let sql =
            "UPDATE harvest_world SET content = $1, content_version = content_version + 1 RETURNING content_version";
        content_version = transaction.query_one(sql, &[&content]).await?.try_get(0)?;
        published.content = Some(content);
    }
    transaction.commit().await?;
    Ok((Admission { server, description, content_version }, published.content))
}
