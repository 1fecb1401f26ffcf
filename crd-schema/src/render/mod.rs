//! Writes CRDs out.

mod document;
mod json;
mod json_schema;
mod manifest;
#[cfg(feature = "cli")]
mod markdown;
#[cfg(feature = "cli")]
pub(crate) mod prose;
mod yaml;

pub(crate) use document::Document;
pub(crate) use json::go_json_size;
pub use json_schema::{HelmSchema, helm_schema_for};
#[cfg(feature = "cli")]
pub use markdown::api_reference;
pub(crate) use yaml::{YamlForm, yaml_stream};
