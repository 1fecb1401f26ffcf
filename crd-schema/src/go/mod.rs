//! What Go's libraries decide, and so what the API server does: regular expressions, string
//! formats, the three syntaxes of paths, and the text of numbers and of JSON.

// Some items serve only a feature, so dead code is looked for in the build that has them all.
#![cfg_attr(not(all(feature = "cel", feature = "cli", feature = "schemars")), allow(dead_code))]

pub(crate) mod field_path;
pub(crate) mod float;
pub(crate) mod formats;
pub(crate) mod json_path;
mod json_size;
pub(crate) mod number_format;
pub(crate) mod regex;
pub(crate) mod scale_path;
pub(crate) mod unicode;

pub(crate) use json_size::{go_json_size, go_string_size, go_value_size};
