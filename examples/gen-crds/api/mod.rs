//! The operator's resources.

mod backup;
mod condition;
mod scaler;
mod storage_location;

use crd_schema::Bundle;

pub fn bundle() -> Bundle {
    Bundle::new()
        .resource::<scaler::ScalerSpec>()
        .resource::<backup::BackupSpec>()
        .resource::<storage_location::StorageLocationSpec>()
}
