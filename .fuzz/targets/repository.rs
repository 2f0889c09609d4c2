#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(repository::fuzz::repository(bytes)));
