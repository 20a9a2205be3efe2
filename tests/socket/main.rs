//! The real binary, driven through real sockets.

#![cfg(unix)]

mod accounts;
mod bad_input;
mod bots;
mod careers;
mod cluster;
mod community;
mod gateway;
mod guidance;
mod laws;
mod logins;
mod modding;
mod operator;
mod outposts;
mod page;
mod public;
mod release;
mod reload;
mod restart;
mod rules;
mod ssh;
mod storage;
mod support;
mod together;
mod transcripts;
mod typing;
mod wire;
mod world;
