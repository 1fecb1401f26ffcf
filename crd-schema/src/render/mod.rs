//! Writes CRDs out.

mod document;
mod json;
mod manifest;
mod yaml;

pub(crate) use document::Document;
pub(crate) use json::go_json_size;
pub(crate) use yaml::{YamlForm, yaml_stream};
