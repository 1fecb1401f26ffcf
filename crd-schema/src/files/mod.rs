//! YAML and JSON, in and out, as kubectl reads them.

// The command line uses more of the reader than `read_crds` and `read_objects` do.
#[cfg(feature = "tools")]
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
pub(crate) mod read;
pub(crate) mod write;
