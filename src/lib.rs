//! Undead Harvest, a multiplayer zombie-survival MUD server.
//!
//! This crate is a program. Its only public item is the program's entry point; bots talk to it
//! over the game's port.

#![forbid(unsafe_code)]
#![cfg_attr(
    not(any(test, fuzzing)),
    deny(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::indexing_slicing)
)]
// Printing panics if the stream is closed.
#![cfg_attr(not(test), deny(clippy::print_stdout, clippy::print_stderr))]

mod account;
mod admin;
mod bot;
mod chart;
mod cli;
mod clock;
mod config;
mod content;
mod features;
mod framework;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
#[cfg(unix)]
mod gateway;
mod net;
mod rate;
mod rules;
mod server;
mod session;
mod simulation;
mod storage;
mod text;
mod textfile;

pub use cli::main;
