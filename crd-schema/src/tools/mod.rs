//! What is made from finished CRDs: a diff, an API reference and JSON Schemas.

#[cfg(feature = "cli")]
mod diff;
mod json_schema;
#[cfg(feature = "cli")]
mod markdown;
#[cfg(feature = "cli")]
mod prose;

#[cfg(feature = "cli")]
pub use diff::{Change, Diff, Impact};
pub use json_schema::{HelmSchema, helm_schema_for};
#[cfg(feature = "cli")]
pub use markdown::api_reference;
