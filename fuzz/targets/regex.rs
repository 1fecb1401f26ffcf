//! The first line is a pattern in Go's syntax, and the rest is a text to search.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (pattern, text) = input.split_once('\n').unwrap_or((input, ""));
    crd_schema::fuzzing::regex_searches_agree(pattern, text);
});
