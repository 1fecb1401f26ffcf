//! Tests of the public API that need nothing but Rust.

mod bundles;
mod compile_errors;
mod forms;
mod golden;
mod hygiene;
mod reports;
mod structs;
mod support;
