//! CRDs and objects from manifests.

#[cfg(feature = "cli")]
pub(crate) mod file;
