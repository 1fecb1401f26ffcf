//! The two command-line fronts: the `crd-schema` program, and a user's own generator.

mod check;
#[cfg(feature = "cel")]
mod costs;
mod crds;
mod diff;
mod drift;
mod export;
mod finding;
mod flags;
mod generator;
mod input;
mod out_dir;
mod parallel;
mod paths;
mod program;
mod report;
mod validate;

pub use program::run_program;

use crate::diagnostic::codes;

codes! {
    enum Fault {
        CannotRead = "cannot-read",
        CannotWrite = "cannot-write",
        NoObject = "no-object",
        RepeatedCrd = "repeated-crd",
        RefusedCrd = "refused-crd",
        NeedsOutDir = "needs-out-dir",
        NoServedVersion = "no-served-version",
        NearKind = "near-kind",
        NothingValidated = "nothing-validated",
        NothingUpdated = "nothing-updated",
        MissingFile = "missing-file",
        OutdatedFile = "outdated-file",
        StaleFile = "stale-file",
    }
}
