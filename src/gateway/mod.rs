//! The gateway: one process holds the connections, and runs the game as its child.
//!
//! The state of TLS, SSH, WebSockets and zlib can't be handed to a new process, so what holds the sockets must not be what
//! restarts. In the gateway, the [`supervisor`] starts each game, the [`hub`] stands in for it, and a [`relay`] carries each
//! connection. In the child, [`game`] serves those connections. They speak by the [`protocol`].

mod admin;
mod binary;
#[cfg(any(test, fuzzing))]
pub mod checks;
pub mod game;
mod hub;
mod link;
mod process;
mod protocol;
mod relay;
mod supervisor;

pub use protocol::check_version;
pub use supervisor::Gateway;
