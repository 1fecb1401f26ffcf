//! Compiles and runs the documentation's examples that need kube's derive or client.

#![cfg(all(doctest, feature = "server"))]

#[doc = include_str!("../../../docs/guides/tutorial.md")]
pub struct Tutorial;

#[doc = include_str!("../../../docs/guides/from-kube-derive.md")]
pub struct FromKubeDerive;

#[doc = include_str!("../../../crd-schema/src/generate/bundle/kube_example.md")]
pub struct KubeResource;

#[doc = include_str!("../../../docs/reference/foreign-types.md")]
pub struct ForeignTypes;
