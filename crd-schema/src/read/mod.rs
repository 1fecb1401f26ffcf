//! CRDs and objects from manifests.

#[cfg(feature = "cli")]
pub(crate) mod file;
mod manifest;

pub(crate) use manifest::decode_crd;
