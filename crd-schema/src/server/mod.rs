//! The API server's verdict, without a server: it decodes a manifest, checks a CRD, and validates
//! an object.

pub(crate) mod check;
pub(crate) mod decode;
pub(crate) mod validate;
