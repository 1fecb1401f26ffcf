//! Any bytes as a YAML or JSON file.

#![no_main]

libfuzzer_sys::fuzz_target!(|content: &[u8]| {
    if let Err(error) = crd_schema::read_objects(content) {
        assert!(!error.to_string().is_empty());
    }
});
