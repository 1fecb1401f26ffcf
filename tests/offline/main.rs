//! Tests of the public API that need nothing but Rust.

mod bundles;
mod codes;
mod compile_errors;
mod forms;
mod golden;
mod hygiene;
mod json_schemas;
mod layers;
mod public_api;
mod reports;
#[path = "../../crd-schema/src/model/skeleton.rs"]
mod skeleton;
mod structs;
mod support;
#[path = "../codes/table.rs"]
mod table;
