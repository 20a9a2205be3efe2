//! Feeds arbitrary bytes to the gateway, as if a game had sent them.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| undead_harvest::fuzz::link(bytes));
