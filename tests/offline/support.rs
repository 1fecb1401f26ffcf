//! Shorthands that the tests share.

use crd_schema::{CustomResourceSchema, Error, crd_for, schema_for};
use serde_json::Value;

#[track_caller]
pub fn schema<T: CustomResourceSchema + ?Sized>() -> Value {
    serde_json::to_value(schema_for::<T>().unwrap()).unwrap()
}

#[track_caller]
pub fn manifest<T: CustomResourceSchema>() -> Value {
    serde_json::to_value(crd_for::<T>().unwrap()).unwrap()
}

/// The code and path of each finding.
#[track_caller]
pub fn findings<T>(result: Result<T, Error>) -> Vec<String> {
    let Err(error) = result else { panic!("there is no error") };
    error
        .diagnostics()
        .iter()
        .map(|found| format!("{} {}", found.code(), found.path()).trim().to_owned())
        .collect()
}

/// What generation says of a bundle, as `severity code path`.
pub fn verdict(bundle: crd_schema::Bundle) -> Vec<String> {
    let found = match bundle.build() {
        Ok(crds) => crds[0].warnings().to_vec(),
        Err(error) => error.diagnostics().to_vec(),
    };
    let found = found.iter().filter(|found| found.code() != "rules-unchecked");
    found
        .map(|found| {
            format!("{} {} {}", found.severity(), found.code(), found.path()).trim().to_owned()
        })
        .collect()
}
