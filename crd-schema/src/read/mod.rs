//! CRDs and objects from manifests.

#[cfg(feature = "cli")]
pub(crate) mod file;
#[cfg(feature = "k8s-openapi")]
mod k8s_openapi;
mod manifest;

#[cfg(feature = "cli")]
pub(crate) use manifest::decode_crd;
#[cfg(feature = "schemars")]
pub(crate) use manifest::decode_rule;
