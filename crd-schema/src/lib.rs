//! Kubernetes CRDs from Rust types.

// The stages that use the model are not all in place yet.
#![allow(dead_code, unused_imports)]
#![warn(missing_docs)]

mod check;
#[cfg(feature = "cli")]
mod cli;
mod diagnostic;
#[cfg(feature = "cli")]
mod diff;
mod formats;
mod model;
mod pattern;
mod read;
mod render;
mod rules;
mod validate;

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
pub use validate::{StoredObject, Validator};
