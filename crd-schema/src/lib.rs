//! Kubernetes CRDs from Rust types: the CRD installs, the cluster keeps what your type writes, and
//! your type reads what the cluster keeps.
//!
//! ```
//! use crd_schema::{Bundle, CustomResourceSchema};
//!
//! /// Keeps a workload near a target load.
//! #[derive(CustomResourceSchema)]
//! #[crd(group = "example.com", version = "v1")]
//! struct ScalerSpec {
//!     #[crd(minimum = 1)]
//!     replicas: u16,
//! }
//!
//! print!("{}", Bundle::new().resource::<ScalerSpec>().to_yaml()?);
//! # Ok::<(), crd_schema::Error>(())
//! ```
//!
//! - [The derive](derive@CustomResourceSchema) lists every key of `#[crd(...)]`.
//! - [`Bundle`] turns types into checked [`Crd`]s; [`crd_for`] and [`schema_for`] do so for one.
//! - [`Validator`] gives the API server's verdict on an object, without a cluster.
//!
//! The README lists the Cargo features and the pages of the manual.

#![warn(missing_docs)]
#![cfg_attr(not(test), warn(unused_crate_dependencies))]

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
