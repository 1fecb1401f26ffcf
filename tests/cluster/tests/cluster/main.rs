//! What only a real API server can tell.

mod conversion;
mod differential;
mod example;
mod files;
mod harness;
mod helm;
#[cfg(feature = "kubernetes")]
mod kubernetes;
mod markers;
mod numbers;
mod program;
#[cfg(feature = "catalogue")]
mod promises;
mod releases;
mod reports;
mod resources;
mod second_writes;
mod size;
#[path = "../../../../crd-schema/src/model/skeleton.rs"]
mod skeleton;
#[path = "../../../codes/table.rs"]
mod table;
mod text;
mod tutorial;
