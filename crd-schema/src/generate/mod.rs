//! From Rust types to checked CRDs.

mod bundle;
mod lower;

pub use bundle::{Bundle, ConversionWebhook, crd_for, schema_for};
