//! Tests of the public API that need nothing but Rust.

mod reports;
