//! From Rust types to checked CRDs.

mod bundle;
#[cfg(all(test, feature = "cel"))]
pub(crate) mod catalogue;
mod check_serde;
mod lower;
#[cfg(all(test, feature = "cel"))]
mod promise_tests;
#[cfg(all(test, feature = "cel"))]
mod recover_tests;

#[cfg(feature = "convert")]
pub(crate) use bundle::pairs::{Pair, RustType, Typed, TypedFault, VersionTypes};
pub(crate) use bundle::schema_with_warnings;
pub use bundle::{Bundle, ConversionWebhook, crd_for, schema_for};
pub use check_serde::check_serde;
#[cfg(feature = "tools")]
pub(crate) use {
    bundle::version_priority,
    lower::{description_from_docs, limits_of_format},
};
