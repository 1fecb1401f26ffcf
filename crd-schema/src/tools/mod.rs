//! What is made from finished CRDs: a diff, an API reference, JSON Schemas and Rust types.

#[cfg(feature = "tools")]
mod diff;
#[cfg(feature = "tools")]
mod digest;
#[cfg(feature = "tools")]
mod file_name;
#[cfg(feature = "tools")]
mod import;
mod json_schema;
#[cfg(feature = "tools")]
mod line_breaks;
#[cfg(feature = "tools")]
mod markdown;
#[cfg(feature = "tools")]
mod proof;
#[cfg(feature = "tools")]
mod prose;
#[cfg(feature = "tools")]
mod quantity;

#[cfg(feature = "tools")]
pub use diff::{Change, Diff, Impact};
#[cfg(feature = "cli")]
pub(crate) use diff::{change_codes, report as diff_report};
#[cfg(feature = "cli")]
pub(crate) use import::HEADER as IMPORT_HEADER;
#[cfg(feature = "tools")]
pub use import::Import;
pub use json_schema::{HelmSchema, helm_schema_for};
#[cfg(feature = "tools")]
pub use markdown::api_reference;
#[cfg(feature = "cli")]
pub(crate) use markdown::{Descriptions, reference, reference_pages};
