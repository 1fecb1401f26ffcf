//! YAML and JSON, in and out, as kubectl reads them.

#[cfg(feature = "tools")]
pub(crate) mod read;
mod write;

pub(crate) use write::{YamlForm, yaml_stream};
