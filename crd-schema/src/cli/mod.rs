//! The two command-line fronts: the `crd-schema` program, and a user's own generator.

mod check;
#[cfg(feature = "cel")]
mod costs;
mod crds;
mod diff;
mod drift;
mod export;
mod flags;
mod generator;
mod input;
mod kinds;
mod out_dir;
mod parallel;
mod paths;
mod program;
mod render;
mod report;
mod stored;
mod validate;

pub use program::run_program;
