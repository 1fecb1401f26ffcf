//! Tests of the public API that need nothing but Rust.

mod bundles;
mod check_serde;
mod codes;
mod compile_errors;
mod conversion;
mod existing;
mod foreign_serialisers;
mod forms;
mod golden;
mod growth;
mod hygiene;
mod import;
mod json_schemas;
mod keywords;
mod layers;
mod manual;
mod public_api;
mod releases;
mod reports;
#[path = "../import/round_trip.rs"]
mod round_trip;
mod silent_faults;
#[path = "../../crd-schema/src/model/skeleton.rs"]
mod skeleton;
mod structs;
mod support;
#[path = "../codes/table.rs"]
mod table;
