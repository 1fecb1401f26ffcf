//! Each compile error, word for word. `TRYBUILD=overwrite` writes the snapshots anew.

#[rustversion::attr(not(stable(1.95)), ignore = "the snapshots hold for Rust 1.95")]
#[test]
fn mistakes_are_reported_at_the_users_tokens() {
    // With a `pass` case here, trybuild would build, and so hide a check that `cargo check` misses.
    trybuild::TestCases::new().compile_fail("tests/offline/ui/*.rs");
}
