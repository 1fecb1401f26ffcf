//! What is made from finished CRDs: a diff, an API reference and JSON Schemas.

#[cfg(feature = "tools")]
mod diff;
#[cfg(feature = "tools")]
mod digest;
mod json_schema;
#[cfg(feature = "tools")]
mod markdown;
#[cfg(feature = "tools")]
mod prose;

#[cfg(feature = "tools")]
pub use diff::{Change, Diff, Impact};
pub use json_schema::{HelmSchema, helm_schema_for};
#[cfg(feature = "tools")]
pub use markdown::api_reference;
