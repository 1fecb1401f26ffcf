//! Prints the CRDs of a small operator: `cargo run --example gen-crds > crds.yaml`.

mod backup;
mod condition;
mod scaler;
mod storage_location;

use crd_schema::Bundle;

fn main() -> Result<(), crd_schema::Error> {
    let bundle = Bundle::new()
        .resource::<scaler::ScalerSpec>()
        .resource::<backup::BackupSpec>()
        .resource::<storage_location::StorageLocationSpec>();
    print!("{}", bundle.to_yaml()?);
    Ok(())
}
