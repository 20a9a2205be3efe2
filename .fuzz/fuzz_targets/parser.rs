//! Feeds arbitrary bytes to the game's command parser.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| undead_harvest::fuzz::parser(bytes));
