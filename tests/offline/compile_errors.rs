//! Each compile error, word for word. `TRYBUILD=overwrite` writes the snapshots anew.

#[rustversion::attr(
    not(stable(1.95)),
    ignore = "the compile errors are NOT tested: their snapshots need `cargo +1.95 test`"
)]
#[test]
fn mistakes_are_reported_at_the_users_tokens() {
    // trybuild passes if its pattern matches no file.
    assert!(std::fs::read_dir("tests/offline/ui").unwrap().next().is_some());
    // With a `pass` case here, trybuild would build, and so hide a check that `cargo check` misses.
    trybuild::TestCases::new().compile_fail("tests/offline/ui/*.rs");
}
