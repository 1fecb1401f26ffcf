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
//! - [`check_serde`] checks a type's `Serialize` and `Deserialize` against its schema.
//! - `Converter`, with the feature `convert`, answers a conversion webhook with your own `From`.
//!
//! The README lists the Cargo features and the pages of the manual.

#![warn(missing_docs)]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg_attr(not(test), warn(unused_crate_dependencies))]

// The derive names this crate, also in its own tests.
#[cfg(test)]
extern crate self as crd_schema;

#[doc(hidden)]
pub mod __private;
mod cel;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "convert")]
mod convert;
mod files;
#[cfg(all(fuzzing, feature = "cel", feature = "tools"))]
#[doc(hidden)]
pub mod fuzzing;
mod generate;
mod go;
mod meaning;
mod model;
mod server;
mod shape;
mod tools;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_program;
#[cfg(feature = "convert")]
pub use convert::Converter;
#[doc = include_str!("derive.md")]
pub use crd_derive::CustomResourceSchema;
#[cfg(feature = "tools")]
pub use files::read::{read_crds, read_objects};
pub use generate::{Bundle, ConversionWebhook, check_serde, crd_for, schema_for};
pub use model::{Crd, Diagnostic, Error, Location, Release, Schema, Severity};
pub use server::validate::{StoredObject, Validator};
pub use shape::{CustomResourceSchema, Shape};
#[cfg(feature = "tools")]
pub use tools::{Change, Diff, Impact, Import, api_reference};
pub use tools::{HelmSchema, helm_schema_for};
