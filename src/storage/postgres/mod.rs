//! The back end that several servers share: [`PostgresBackend`] keeps everything in the database that a [`Target`] names.
//!
//! A commit becomes a `plan`, and waits for one of two `lane`s, each of which commits a batch at a time with one call.
//! The `solo` lane takes the changes of one document that concern no other, which servers commit side by side. The
//! `ordered` lane takes all the rest, which the whole world commits in one order, and also hears the other servers'
//! messages in that order. `membership` is how a server joins and leaves, `schema` makes the tables, and a [`Snapshot`] and
//! a [`Loader`] move whole worlds.

mod backend;
mod failure;
mod lane;
mod loader;
mod membership;
mod ordered;
mod plan;
mod reading;
pub(super) mod schema;
mod shared;
mod snapshot;
mod solo;
mod target;
mod tls;

pub use backend::PostgresBackend;
pub use loader::Loader;
pub use membership::{Applicant, Member, Published};
pub use snapshot::Snapshot;
pub use target::Target;
