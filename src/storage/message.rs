//! What the servers of one world tell each other. A transaction sends a [`Message`], and its recipients have [`Heard`] it.

use futures_util::future::BoxFuture;

use super::{List, StorageError, Version};

/// Each group of this list is a topic. A server listens to a topic while one of its transient documents has an entry there.
pub const LISTENERS: List = List::plain("listeners");

/// Something that other servers get once its transaction is durable, in the order of the commits.
pub struct Message {
    /// The name by which the recipients know how to read the body.
    pub kind: &'static str,
    pub body: String,
    pub to: Recipients,
    /// Whether the server that sends it gets it too.
    pub is_echoed: bool,
    /// Whether another server gets it, should its recipient be gone before it has read it. If no other server
    /// listens for it, it comes back to its sender.
    pub is_lasting: bool,
}

/// The servers that get a message.
pub enum Recipients {
    All,
    /// Those that listen to any of these topics, before the transaction's own writes.
    Listeners(Vec<String>),
}

/// What reaches a server from the others.
pub enum Heard {
    Message {
        kind: String,
        body: String,
        /// The version that the message's transaction gave to its documents.
        version: Version,
    },
    /// Something has changed without a message, so whatever is kept in memory must be read again. With `was_dropped`, the
    /// others have taken this server for dead and have removed its transient documents.
    Gap { was_dropped: bool },
}

/// A function that hears one thing at a time. It may read, but it must not wait for a commit, because commits wait for it.
/// If it fails, it later hears of a gap.
pub type Listener = Box<dyn Fn(Heard) -> BoxFuture<'static, Result<(), StorageError>> + Send + Sync>;
