//! The real binary, driven through real sockets.

#![cfg(unix)]

mod support;
mod wire;
