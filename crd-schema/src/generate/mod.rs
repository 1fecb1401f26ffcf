//! From Rust types to checked CRDs.

mod bundle;
#[cfg(all(test, feature = "cel"))]
pub(crate) mod catalogue;
mod lower;
#[cfg(all(test, feature = "cel"))]
mod promise_tests;

pub use bundle::{Bundle, ConversionWebhook, crd_for, schema_for};
