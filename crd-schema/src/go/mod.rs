//! What Go's libraries decide, and so what the API server does: regular expressions, string
//! formats, JSONPath and the text of JSON.

pub(crate) mod float;
pub(crate) mod formats;
pub(crate) mod json_path;
mod json_size;
pub(crate) mod regex;

pub(crate) use json_size::go_json_size;
