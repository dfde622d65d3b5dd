#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| pykont::fuzzing::continuations(text));
