//! Feeds arbitrary keys to the line editor of SSH.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| undead_harvest::fuzz::editor(bytes));
