//! Prints the CRDs of a small operator: `cargo run --example gen-crds > crds.yaml`.
//!
//! `cargo run --example gen-crds -- --help` lists what else it can write.

mod backup;
mod condition;
mod scaler;
mod storage_location;

use std::process::ExitCode;

use crd_schema::Bundle;

fn main() -> ExitCode {
    Bundle::new()
        .resource::<scaler::ScalerSpec>()
        .resource::<backup::BackupSpec>()
        .resource::<storage_location::StorageLocationSpec>()
        .run()
}
