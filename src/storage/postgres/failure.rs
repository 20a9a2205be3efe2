//! What the driver's errors mean: their words, their remedies, and whether they settle a commit.

use std::{error::Error as _, io};

use tokio::time::timeout;
use tokio_postgres::{
    Error,
    error::{Severity, SqlState},
};
use tokio_rustls::rustls;

use super::target::PATIENCE;

pub const UNREACHABLE_REMEDY: &str =
    "Check the host and the port in `database.url`, that PostgreSQL is running, and that it listens there.";
const PASSWORD_REMEDY: &str = "Check the user in `database.url`, and give their password there or in PGPASSWORD.";

/// Puts an error into words. PostgreSQL's details are left out, because they may quote a player's row.
pub fn describe(error: &Error) -> String {
    match (error.as_db_error(), error.source()) {
        (Some(refusal), _) => refusal.message().to_owned(),
        (None, Some(source)) => format!("{error}: {source}"),
        (None, None) => error.to_string(),
    }
}

pub fn remedy(error: &Error) -> &'static str {
    match error.code() {
        Some(&SqlState::INVALID_PASSWORD) => PASSWORD_REMEDY,
        Some(&SqlState::INVALID_AUTHORIZATION_SPECIFICATION) => {
            "Check the user and `sslmode` in `database.url`, and that pg_hba.conf lets that user in from this machine."
        }
        Some(&SqlState::INVALID_CATALOG_NAME) => {
            "Make it with `createdb --owner USER NAME`, or correct its name in `database.url`."
        }
        Some(&SqlState::INSUFFICIENT_PRIVILEGE | &SqlState::INVALID_SCHEMA_NAME) => {
            "Connect as the user who has made the tables. If there are none yet, make this user the database's owner: \
             ALTER DATABASE name OWNER TO user."
        }
        Some(&SqlState::READ_ONLY_SQL_TRANSACTION) => "Name the primary in `database.url`, and not a standby.",
        Some(&SqlState::TOO_MANY_CONNECTIONS) => "Raise PostgreSQL's max_connections. Each server takes up to ten.",
        Some(_) => "PostgreSQL's log says more. Try again once that is put right.",
        None if is_of_tls(error) => {
            "Check `sslmode` and `sslrootcert` in `database.url`, that PostgreSQL has ssl = on, and that its certificate \
             names this host."
        }
        None if describe(error).contains("password") => PASSWORD_REMEDY,
        None => UNREACHABLE_REMEDY,
    }
}

/// Returns whether connecting with TLS, or without it, might succeed where the other has failed.
pub fn may_depend_on_tls(error: &Error) -> bool {
    is_of_tls(error) || error.code() == Some(&SqlState::INVALID_AUTHORIZATION_SPECIFICATION)
}

/// Returns whether a call has surely been rolled back. A lost connection, a cancellation or a lack of memory may come after
/// its commit.
pub fn is_a_rollback(error: &Error) -> bool {
    error.as_db_error().is_some_and(|refusal| {
        let may_come_later = ["08", "57", "XX", "53200"].iter().any(|class| refusal.code().code().starts_with(class));
        refusal.parsed_severity() == Some(Severity::Error) && !may_come_later
    })
}

pub fn to_io(error: Error) -> io::Error {
    io::Error::other(describe(&error))
}

/// Waits for the database, and no longer than its time.
pub async fn in_time<T>(call: impl Future<Output = Result<T, Error>>) -> io::Result<T> {
    timeout(PATIENCE, call).await.map_err(|_| no_answer())?.map_err(to_io)
}

pub fn no_answer() -> io::Error {
    io::Error::new(io::ErrorKind::TimedOut, "the database does not answer")
}

pub fn away() -> io::Error {
    io::Error::other("the database is away")
}

fn is_of_tls(error: &Error) -> bool {
    let cause = error.source().and_then(|source| source.downcast_ref::<io::Error>()?.get_ref());
    // The driver tells the kinds of its errors apart only by their words.
    cause.is_some_and(|cause| cause.is::<rustls::Error>()) || error.to_string().contains("TLS")
}
