//! The API server's verdict, without a server: it decodes a manifest, checks a CRD, and validates
//! an object.

// Some items serve only a feature, so dead code is looked for in the build that has them all.
#![cfg_attr(not(all(feature = "cel", feature = "cli", feature = "schemars")), allow(dead_code))]

pub(crate) mod check;
pub(crate) mod decode;
pub(crate) mod validate;
