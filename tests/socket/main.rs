//! The real binary, driven through real sockets.

#![cfg(unix)]

mod accounts;
mod bad_input;
mod careers;
mod cluster;
mod guidance;
mod laws;
mod logins;
mod modding;
mod operator;
mod outposts;
mod page;
mod public;
mod release;
mod restart;
mod rules;
mod storage;
mod support;
mod together;
mod transcripts;
mod typing;
mod wire;
mod world;
