//! Telnet, encodings, real clients and limits.

mod clients;
mod encodings;
mod faults;
mod heard;
mod limits;
mod lines;
mod options;
#[cfg(target_os = "linux")]
mod overload;
mod passwords;
mod peer;
mod proxy;
mod pty;
mod screens;
