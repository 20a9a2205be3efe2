//! Telnet, encodings, real clients and limits.

mod clients;
pub mod compression;
mod encodings;
mod faults;
pub mod heard;
mod limits;
mod lines;
mod mud_clients;
mod options;
#[cfg(target_os = "linux")]
mod overload;
mod passwords;
pub mod peer;
mod proxy;
pub mod pty;
mod screens;
