#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| apimachinery_fuzz::request_path(input));
