//! Kubernetes CRDs from Rust types.

// The stages that use the model are not all in place yet.
#![allow(dead_code, unused_imports)]
#![warn(missing_docs)]

#[doc(hidden)]
pub mod __private;
mod assemble;
mod check;
#[cfg(feature = "cli")]
mod cli;
mod diagnostic;
#[cfg(feature = "cli")]
mod diff;
mod formats;
mod lower;
mod model;
mod pattern;
mod read;
mod render;
mod rules;
mod shape;
mod validate;
mod verify;

pub use assemble::{Bundle, ConversionWebhook, crd_for, schema_for};
#[doc = include_str!("derive.md")]
pub use crd_derive::CustomResourceSchema;
pub use shape::{CustomResourceSchema, Shape};

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_program;
pub use diagnostic::{Diagnostic, Error, Severity};
#[cfg(feature = "cli")]
pub use diff::{Change, Diff, Impact};
pub use model::{Crd, Release, Schema};
#[cfg(feature = "cli")]
pub use read::file::{read_crds, read_objects};
#[cfg(feature = "cli")]
pub use render::api_reference;
pub use render::{HelmSchema, helm_schema_for};
pub use validate::{StoredObject, Validator};
