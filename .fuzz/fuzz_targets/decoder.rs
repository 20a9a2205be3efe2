//! Feeds arbitrary bytes to the telnet decoder.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| undead_harvest::fuzz::decoder(bytes));
